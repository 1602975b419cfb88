"""Translated or original: Europarl by speaker, fiction by author, and each against the other."""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from tattr.analysis.translationese import accuracy, verdict
from tattr.analysis.translationese.verdict import Verdict
from tattr.corpus.loading import open_corpus, open_text
from tattr.corpus.text import Text
from tattr.datasets.material import Material, open_material
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.models.evaluation import Evaluation, cross_validate

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"
TAGGED = ["top-pos2", "top-pos3", "function-words+top-pos2", "function-words+top-pos3"]
OFFICES = "presiden|commissioner|colleague|fellow|honourable|member|rapporteur|minister"
"""Outside forms of address these stay in the text, and the record's editors treat them differently."""


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def figure(result: Evaluation) -> str:
    return f"{100 * result.accuracy:.1f} ({100 * result.low:.1f}–{100 * result.high:.1f})"


def without(material: Material, features: str, pattern: str) -> Evaluation:
    """With the features whose names match left out."""
    dataset = accuracy.dataset_of(material, CONTROLLED, features)
    kept = ~dataset.counts.features["feature"].str.contains(pattern).to_numpy()
    counts = dataset.counts.of_features(kept)
    return cross_validate(replace(dataset, counts=counts), ["lr"])[0]


def excerpts(text: Text, words: int, most: int = 8) -> list[Text]:
    """Evenly spaced runs of so many words, from between a fifth and 85% of the way through."""
    pieces = re.findall(r"\S+\s*", text.kept())
    pieces = pieces[len(pieces) // 5 : len(pieces) * 85 // 100]
    starts = np.linspace(0, len(pieces) - words, min(most, len(pieces) // words)).astype(int)
    return [
        Text(name=text.name, content="".join(pieces[start : start + words]), private=True) for start in starts
    ]


def print_verdicts(title: str, judge: Callable[[Text], Verdict], known: Sequence[tuple[Text, bool]]) -> None:
    """For texts that are known to be translated or not: whole, and in pieces of a chapter's length."""
    heading(title, "Class", "Texts", "Right", "Undecided", "Wrong")
    for words, kind in product((None, 4000, 2000), (accuracy.TRANSLATED, accuracy.ORIGINAL)):
        wholes = [text for text, is_translated in known if is_translated == (kind == accuracy.TRANSLATED)]
        texts = [piece for text in wholes for piece in excerpts(text, words)] if words else wholes
        given = Counter(judge(text).verdict for text in texts)
        right, undecided = given[kind], given[verdict.UNDECIDED]
        size = f"{words:,} words" if words else "Whole"
        row(size, kind, len(texts), right, undecided, len(texts) - right - undecided)


def shared_books() -> list[tuple[Text, bool]]:
    """The reference model has learned from none of these authors."""
    folders = ("originals", "annotated", "russian", "homer", "outsiders", "ibsen")
    paths = [path for folder in folders for path in sorted((CORPORA / folder).iterdir())]
    return [(open_text(str(path)), path.parent.name != "originals") for path in paths]


def print_quixote(judge: Callable[[Text], Verdict]) -> None:
    heading("Chapters of Don Quixote", "Translated", "Undecided", "Original")
    for translator in ("Shelton", "Jarvis", "Ormsby"):
        chapters = [text for text in open_corpus("quixote").texts if text.translator == translator]
        given = Counter(judge(text).verdict for text in chapters)
        row(
            translator, *(given[each] for each in (accuracy.TRANSLATED, verdict.UNDECIDED, accuracy.ORIGINAL))
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="French only, and no tagger")
    quick = parser.parse_args().quick
    europarl, fiction = open_material(str(CORPORA / "europarl"))[0], open_material("fiction")[0]
    parts = {language: europarl.only([language]) for language in (["fr"] if quick else ["fr", "de", "es"])}
    parts |= {"Fiction": fiction} if quick else {"Pooled": europarl, "Fiction": fiction}

    heading("Features", *parts)
    for features in ["style", "function-words", *([] if quick else TAGGED)]:
        row(f"`{features}`", *(figure(accuracy.evaluate(part, features=features)) for part in parts.values()))
    row("Single function words", *(figure(without(part, "function-words", " ")) for part in parts.values()))
    row("`style`, less offices", *(figure(without(part, "style", OFFICES)) for part in parts.values()))
    row("`style`, SVM", *(figure(accuracy.evaluate(part, classifier="svc")) for part in parts.values()))
    svm = (accuracy.evaluate(part, features="function-words", classifier="svc") for part in parts.values())
    row("`function-words`, SVM", *map(figure, svm))
    row("Chunks", *(f"{accuracy.evaluate(part).samples:,}" for part in parts.values()))
    if quick:
        return
    for name, protocol, mixed in (("shuffled", PUBLISHED, False), ("mixed", CONTROLLED, True)):
        results = (
            accuracy.evaluate(part, protocol, "function-words", mixed=mixed) for part in parts.values()
        )
        row(f"`function-words`, {name}", *map(figure, results))
    print(f"\nWhich of three source languages: {figure(accuracy.source_languages(europarl))}")

    heading("Learn from", "Test on", "Chunk words", "Forced to choose", "Undecided", "Wrong")
    for known, other in ((europarl, fiction), (fiction, parts["fr"])):
        for words in (accuracy.DEFAULT_WORDS, verdict.SHORTER_CHUNK):
            found = verdict.transfer(known, other, replace(CONTROLLED, words=words))
            row(
                known.name,
                other.name,
                words,
                figure(found.forced),
                f"{found.undecided:.1%}",
                f"{found.wrong:.1%}",
            )
    heading("The trial of", "Chunks in a text", "Get a verdict", "Wrong, in the worse class")
    for known, chunks in product((europarl, fiction), (1, 10)):
        limits = verdict.trial_of(known, accuracy.adapted(CONTROLLED), "style", "lr").limits(chunks)
        row(known.name, chunks, f"{limits.decided:.0%}", f"{limits.wrong:.1%}")
    print_verdicts("The reference, on other books", verdict.judge_by_reference, shared_books())
    print_quixote(verdict.judge_by_reference)


if __name__ == "__main__":
    main()
