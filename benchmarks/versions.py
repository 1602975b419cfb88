"""How alignment scales with the number of versions, and how far a gap can be believed.

The first 13 versions are the Marks of lineage/. Each further one takes every verse from one of three of them.
"""

import random
import time
import timeit
from collections import Counter
from itertools import pairwise

import numpy as np

from benchmarks.alignment import Gold, Pieces, read
from tattr.alignment.align import align
from tattr.alignment.gaps import doubtful_gaps
from tattr.corpus.text import Corpus
from tattr.runtime import cache


def marks(count: int, chapters: int = 16) -> list[Pieces]:
    rows = [line.split("\t") for line in read("lineage/en.tsv").splitlines()[1:]]
    rows = [row for row in rows if row[0] == "Mark" and int(row[1]) <= chapters]
    real, draw = range(3, len(rows[0])), random.Random(0)
    parents = [[column] for column in real] + [draw.sample(real, 3) for _ in range(count)]
    versions = [[(f"{row[1]}:{row[2]}", row[draw.choice(own)]) for row in rows] for own in parents[:count]]
    return [[verse for verse in version if verse[1]] for version in versions]


def corpus_of(golds: list[Gold]) -> Corpus:
    return Corpus(name="", texts=tuple(gold.text for gold in golds))


def scaling(count: int) -> str:
    golds = [Gold.of(version, " ") for version in marks(count)]
    corpus = corpus_of(golds)
    seconds = min(
        timeit.repeat(lambda: align(corpus), cache.clear_memory, time.process_time, repeat=3, number=1)
    )
    parallels = align(corpus).parallels
    rows, right = max(parallels, key=len), []
    for starts, ends in pairwise(rows.bounds.tolist()):
        cells = [golds[text].labels_in(*cell) for text, *cell in zip(rows.texts, starts, ends, strict=True)]
        votes = Counter(verse for cell in cells for verse in cell)
        right += [any(2 * votes[verse] >= len(cells) for verse in cell) for cell in cells if cell]
    words = np.mean([len(gold.text.content.split()) for gold in golds]) / len(rows)
    return f"| {count} | {len(parallels)} | {words:.0f} | {np.mean(right):.1%} | {seconds:.2f} |"


def gaps() -> str:
    """In threes, with a verse in fifty cut from each. A gap is true if the text lacks a verse of its row."""
    draw, found = random.Random(0), Counter[tuple[bool, bool]]()
    versions = [[verse for verse in version if draw.random() > 0.02] for version in marks(12)]
    for first in range(4):
        golds = [Gold.of(version, " ") for version in versions[first::4]]
        for rows in align(corpus := corpus_of(golds)).parallels:
            is_doubtful = doubtful_gaps(corpus, rows)
            for row, column in np.argwhere(np.diff(rows.bounds, axis=0) == 0):
                cells = zip(rows.texts, *rows.bounds[row : row + 2], strict=True)
                verses = {verse for text, start, end in cells for verse in golds[text].labels_in(start, end)}
                found[is_doubtful[row, column], not verses <= set(golds[rows.texts[column]].labels)] += 1
    return "; ".join(
        f"{name}: {found[doubt, True]} true of {found[doubt, True] + found[doubt, False]}"
        for name, doubt in (("Plain gaps", False), ("doubtful gaps", True))
    )


def main() -> None:
    print(gaps())
    print(
        "\n| Versions | Works | Words a row | Cells with the row's verse | CPU seconds |"
        + "\n|"
        + "---:|" * 5
    )
    for count in (3, 10, 30, 100):
        print(scaling(count), flush=True)


if __name__ == "__main__":
    main()
