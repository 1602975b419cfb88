"""The word aligner against gold/word_links.tsv, and Choices against the model-labelled counterpart_labels.csv.

docs/sources.md says how each is scored.
"""

import argparse
import os
import time
from pathlib import Path

import numpy as np
import pandas as pd

from tattr.alignment.links.training import train
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import totals_before
from tattr.corpus.text import Text
from tattr.languages import ENGLISH, Language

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=os.environ.get("TATTR_MIRROR"))
    print_gold(parser.parse_args().corpora)


if __name__ == "__main__":
    main()
