"""The word aligner against gold/word_links.tsv, and Choices against the model-labelled counterpart_labels.csv.

docs/sources.md says how each is scored.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.alignment import CORPORA
from tattr.alignment.links.training import train
from tattr.analysis.passages.counterparts import NO_PASSAGE, NOTHING, UNCLEAR, counterparts_of
from tattr.analysis.passages.search import find_words
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import totals_before
from tattr.corpus.loading import open_corpus
from tattr.corpus.text import Text
from tattr.datasets.protocol import CONTROLLED
from tattr.languages import ENGLISH, Language

LABELS = Path(__file__).with_name("counterpart_labels.csv")
TUNED_ON = ("Matthew", "Mark", "John")


def gold_scores(verses: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    """For each listed Greek word its `book`, whether it `is_linked` and `is_right`; and the CPU seconds."""
    sides = {"greek": Language("grc"), "english": ENGLISH}
    texts = [
        Text(name=name, content="\n".join(verses[name]), language=language, private=True)
        for name, language in sides.items()
    ]
    starts = [totals_before(verses[name].str.len().to_numpy() + 1) for name in sides]
    began = time.process_time()
    ours, theirs = (
        neutral_tokens(text).start.searchsorted(at) for text, at in zip(texts, starts, strict=True)
    )
    rows = np.stack([ours[:-1], ours[1:], theirs[:-1], theirs[1:]], axis=1)
    pairs = train(texts[:1], texts[1:], rows.tolist())
    seconds = time.process_time() - began
    for column, text in zip(("first", "second"), texts, strict=True):
        word_starts = totals_before(np.array([len(word) + 1 for word in text.content.split()]))
        words = word_starts.searchsorted(neutral_tokens(text).start, side="right") - 1
        pairs = pairs.assign(**{column: words[pairs[column]]})
    best = pairs.sort_values("probability").groupby("first")["second"].last()
    before = [totals_before(verses[name].str.split().str.len().to_numpy()) for name in sides]
    listed = verses["links"].str.extractall(r"(\d+):(\d+)-(\d+)").astype(int).droplevel("match")
    linked = best.reindex(listed[0] + before[0][listed.index]).to_numpy() - before[1][listed.index]
    table = {"book": verses["verse"].str.split().str[0][listed.index], "is_linked": ~np.isnan(linked)}
    return pd.DataFrame(table | {"is_right": (listed[1] <= linked) & (linked <= listed[2])}), seconds


def print_gold(corpora: Path) -> None:
    verses = pd.read_csv(corpora / "gold" / "word_links.tsv", sep="\t", quoting=3, keep_default_na=False)
    words, seconds = gold_scores(verses)
    is_tuned = words["book"].isin(TUNED_ON)
    for name, own in {"Tuned on": words[is_tuned], "Held out": words[~is_tuned], "All": words}.items():
        precision, recall = own["is_right"].sum() / own["is_linked"].sum(), own["is_right"].mean()
        f1 = 2 * precision * recall / (precision + recall)
        print(f"{name}: {len(own):,} words, precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    print(f"{seconds:.1f} CPU seconds, tokenising included")


def answers(name: str, labels: pd.DataFrame) -> pd.DataFrame:
    """What Choices gives for each labelled word when it is searched for, and whether that `is_right`."""
    corpus = replace(open_corpus(name), sources=(), relations=())
    places, found = {text.name: place for place, text in enumerate(corpus.texts)}, []
    for label in labels.itertuples():
        text, other = corpus.texts[places[label.text]], corpus.texts[places[label.other]]
        uses = find_words(corpus, CONTROLLED, text.content[label.start : label.end])
        hits, table = uses.hits, counterparts_of(corpus, uses, text.translator)
        hit = hits.index[(hits["text"] == places[label.text]) & (hits["start"] == label.start)]
        own = table[table["hit"].isin(hit) & (table["translator"] == other.translator)]
        answer, start, end = own[["counterpart", "start", "end"]].iloc[0] if len(own) else (UNCLEAR, 0, 0)
        kind = answer if answer in (NOTHING, UNCLEAR, NO_PASSAGE) else "a phrase"
        overlaps = start < label.other_end and label.other_start < end
        found.append((kind, overlaps if kind == "a phrase" else label.other_start == label.other_end))
    return pd.DataFrame(found, labels.index, ["answer", "is_right"])


def print_counterparts() -> None:
    labels = pd.read_csv(LABELS)
    found = pd.concat([answers(name, own) for name, own in labels.groupby("corpus")]).sort_index()
    is_tuned, is_verse = found.index % 2 == 0, labels["corpus"] == "homer"
    parts = {"Tuned on": is_tuned, "Held out": ~is_tuned, "Prose": ~is_verse, "Homer": is_verse}
    for name, own in ({name: found[chosen] for name, chosen in parts.items()} | {"All": found}).items():
        kinds = own.groupby("answer")["is_right"].agg(["sum", "size"])
        detail = ", ".join(f"{kind} {right} of {size}" for kind, right, size in kinds.itertuples())
        print(f"{name}: {own['is_right'].mean():.1%} of {len(own)} right ({detail})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the Greek")
    print_gold(CORPORA)
    if not parser.parse_args().quick:
        print_counterparts()


if __name__ == "__main__":
    main()
