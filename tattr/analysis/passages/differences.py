"""How the renderings in a row differ."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

import numpy as np

from tattr.analysis.counting import tokens_of
from tattr.analysis.passages import Cell, parallel_corpus
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Reading, Tokens
from tattr.arrays import Floats, Ints, true_runs
from tattr.corpus.text import Corpus
from tattr.runtime.cache import cached

DOUBT = 0.5
"""A link with less confidence is flagged."""
PRIOR_WORDS = 20
"""A row counts as having so many more words of the usual divergence, or the shortest would top every list.
Set by eye."""
LONGEST_COMPARED = 2000
"""In a row of more tokens the commonest are ignored, since matching takes quadratic time."""


def tokens_in(corpus: Corpus, cell: Cell) -> Tokens:
    tokens = neutral_tokens(corpus.all_texts[cell.text])
    first, stop = np.searchsorted(tokens.start, np.array(cell[1:], dtype=tokens.start.dtype)).tolist()
    return tokens.take(slice(first, stop))


def forms_of(tokens: Tokens) -> list[str]:
    """In lower case. For a few tokens this is quicker than `lower`, which reads the whole vocabulary."""
    return [tokens.form.values[code].lower() for code in tokens.form.codes.tolist()]


def matching(ours: Sequence[str], theirs: Sequence[str]) -> Ints:
    """Rows of two places, one in each sequence, that hold the same item in the same order."""
    blocks = SequenceMatcher(
        None, ours, theirs, autojunk=len(theirs) > LONGEST_COMPARED
    ).get_matching_blocks()
    pairs = [(a + step, b + step) for a, b, size in blocks for step in range(size)]
    return np.array(pairs, dtype=np.int64).reshape(-1, 2)


def own_words(corpus: Corpus, cells: Sequence[Cell]) -> list[Cell]:
    """The runs of words in a row that no other column has in that place."""
    filled = [(cell.text, tokens_in(corpus, cell)) for cell in cells if cell.start < cell.end]
    words = [tokens.take(tokens.is_word) for _, tokens in filled]
    forms = [forms_of(each) for each in words]
    own = [np.full(len(each), len(filled) > 1) for each in words]
    for a, b in combinations(range(len(words)), 2):
        pairs = matching(forms[a], forms[b])
        own[a][pairs[:, 0]] = own[b][pairs[:, 1]] = False
    return [
        Cell(text, int(each.start[first]), int(each.end[stop - 1]))
        for (text, _), each, alone in zip(filled, words, own, strict=True)
        for first, stop in true_runs(alone)
    ]


@cached(disk=False)
def divergence(corpus: Corpus) -> Floats:
    """For each row, one minus Dice's coefficient of its renderings' vocabularies; NaN with fewer than two."""
    aligned, tokens = parallel_corpus(corpus), tokens_of(corpus, Reading())
    words = tokens.take(tokens.is_word)
    shared, possible, others = _overlaps(
        aligned.cell_numbers(words.text, words.start),
        words.lower.codes,
        aligned.cell_rows,
        int(aligned.first_rows[-1]),
    )
    usual, prior = shared.sum() / max(possible.sum(), 1), PRIOR_WORDS * others
    return np.where(others > 0, 1 - (shared + usual * prior) / np.maximum(possible + prior, 1), np.nan)


def _overlaps(cells: Ints, words: Ints, cell_rows: Ints, rows: int) -> Ints:
    """For each row, over its pairs of cells: Dice's numerator and denominator. Then its cells less one.

    >>> _overlaps(np.array([0, 0, 1, 1]), np.array([7, 8, 8, 9]), np.array([0, 0]), 1).tolist()
    [[2], [4], [1]]
    """
    kinds = int(words.max(initial=0)) + 1
    cell, word = np.divmod(np.unique(cells * kinds + words), kinds)
    row = cell_rows[cell]
    in_row, cells_with = np.unique(row * kinds + word, return_counts=True)
    shared = np.bincount(in_row // kinds, cells_with * (cells_with - 1), rows).astype(np.int64)
    others = np.bincount(cell_rows[np.unique(cell)], minlength=rows) - 1
    return np.stack([shared, np.bincount(row, minlength=rows) * np.maximum(others, 0), others])


ORDERS = {
    "": "In order",
    "different": "Most different first",
    "alike": "Most alike first",
    "unsure": "Least sure first",
}


def in_order(corpus: Corpus, rows: Ints, order: str) -> Ints:
    """Rows with nothing to compare come last, and so do doubtful links, which differ for another reason."""
    if order not in ("different", "alike", "unsure"):
        return rows
    confidence = np.concatenate([block.confidence for block in parallel_corpus(corpus).blocks])[rows]
    if order == "unsure":
        return rows[np.argsort(np.where(confidence > 0, confidence, 2), kind="stable")]
    values = np.where(confidence >= DOUBT, divergence(corpus)[rows], np.nan)
    return rows[np.argsort(values if order == "alike" else -values, kind="stable")]
