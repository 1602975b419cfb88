"""How strongly a few units of a source match a few of its translation. Scores are roughly log-odds.

A term counts for how much likelier it is beside the other text's units than anywhere, after Moore (2002).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.scorers import LONGEST, SHAPES, length_mismatch, running
from tattr.alignment.terms import BOUND_KINDS, incidence, row_of_entries, shared_signs
from tattr.arrays import Floats, Ints

TERM_WEIGHT = 0.5
"""Each pair of terms is counted from both sides."""
SUREST = 0.9
"""No term is certain to have its counterpart."""
LENGTH_WEIGHT = 3.0
LENGTH_SCALE = 1.5
ALIKE_ENDS = 2.0
"""Before anything is learned, each sign that two bounds share makes them so much likelier to end a link."""
LINK_BONUS = 1.5
WORD_BONUS = 0.06
"""For each word linked: most of a translation renders something."""
MERGE_COST = 1.25
PRIOR_LINKS = 30


class Side(NamedTuple):
    """One stretch, as the lexicon sees it."""

    has: sparse.csr_array
    """By unit and term: one over the term's share of its language."""
    expected: sparse.csr_array
    """By entry of `has` and term of the other language: the chance that it is the counterpart."""
    words_before: Ints
    bound_kind: Ints


class LinkPrior(NamedTuple):
    """What links look like in one pair of languages, whatever their terms."""

    shapes: Floats
    """The score of each of `SHAPES`."""
    ends: Floats
    """By the kind of bound in each text: the score for ending there."""

    @classmethod
    def of(cls, shapes: Ints, ends: Ints, bounds: Sequence[Ints]) -> "LinkPrior":
        """From links' numbers of units and kinds of end, and the kinds of all bounds in each language."""
        usual = np.exp(-MERGE_COST * (SHAPES.sum(axis=1) - 2))
        seen = (shapes[:, None] == SHAPES).all(axis=2).sum(axis=0) + PRIOR_LINKS * usual / usual.sum()
        shares = [np.bincount(kinds, minlength=BOUND_KINDS) / len(kinds) for kinds in bounds]
        together = np.bincount(ends @ [BOUND_KINDS, 1], minlength=BOUND_KINDS**2).reshape(BOUND_KINDS, -1)
        lift = (together + 3 * ALIKE_ENDS ** shared_signs()) / (len(ends) * np.outer(*shares) + 3)
        return cls(
            shapes=(np.log(seen / seen.max()) + LINK_BONUS).astype(np.float32),
            ends=np.log(lift).astype(np.float32),
        )


class LexiconScorer:
    """For a source and its translation: by their terms, their lengths and their punctuation."""

    def __init__(self, a: Side, b: Side, prior: LinkPrior, length_ratio: float) -> None:
        self._a, self._b, self._prior = a, b, prior
        scale = np.float32(length_ratio**0.5)
        self._sizes = running(a.words_before) * scale, running(b.words_before) / scale
        self._forward, self._backward = _Explained(b, by=a), _Explained(a, by=b)

    def links(self, rows: range, columns: range) -> Floats:
        ours, theirs = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        a, b = (SHAPES[:, 0], ours, None), (SHAPES[:, 1], None, theirs)
        scores = self._backward.table(rows, columns, SHAPES)
        scores += self._forward.table(columns, rows, SHAPES[:, ::-1]).swapaxes(1, 2)
        scores *= TERM_WEIGHT
        scores -= LENGTH_WEIGHT * np.log1p(
            length_mismatch(self._sizes[0][a], self._sizes[1][b]) * LENGTH_SCALE
        )
        scores += WORD_BONUS * (self._sizes[0][a] + self._sizes[1][b])
        scores += self._prior.shapes[:, None, None]
        scores += self._prior.ends[self._a.bound_kind[ours, None], self._b.bound_kind[theirs]]
        return scores.swapaxes(0, 1)

    def evidence(self, bounds: Ints) -> Floats:
        return TERM_WEIGHT * (self._backward.along(bounds) + self._forward.along(bounds[:, ::-1]))


class _Explained:
    """The log-likelihood ratio of one side's terms, given some units of the other side."""

    def __init__(self, side: Side, by: Side) -> None:
        known = np.flatnonzero(np.diff(side.expected.indptr))
        self._unit, self._expected = row_of_entries(side.has)[known], side.expected[known]
        self._unexplained = 1 - SUREST * np.minimum(self._expected.sum(axis=1), 1)
        self._known_before = np.searchsorted(self._unit, np.arange(side.has.shape[0] + 1))
        self._other = by.has
        self._dilution = SUREST / (running(by.has.indptr) + 1)

    def table(self, own: range, other: range, shapes: Ints) -> Floats:
        """By shape, own bound and other bound. A shape gives own units first."""
        first, other_first = max(own.start - LONGEST, 0), max(other.start - LONGEST, 0)
        starts = self._known_before[first : own.stop]
        terms = slice(starts[0], starts[-1])
        met = (self._other[other_first : other.stop - 1] @ self._expected[terms].T).toarray()
        met = _with_rim(met, len(other))
        is_filled = np.diff(starts) > 0
        by_unit = np.zeros((LONGEST, len(other), len(starts) - 1), dtype=np.float32)
        summed = np.zeros((len(other), met.shape[1]), dtype=np.float32)
        for count in range(1, LONGEST + 1):
            summed += met[LONGEST - count :][: len(other)]
            ratios = summed * self._dilution[count, other.start : other.stop, None]
            ratios += self._unexplained[terms]
            if is_filled.any():
                np.log(ratios, out=ratios)
                by_unit[count - 1][:, is_filled] = np.add.reduceat(
                    ratios, starts[:-1][is_filled] - starts[0], axis=1
                )
        so_far = np.zeros((LONGEST, len(own) + LONGEST, len(other)), dtype=np.float32)
        so_far[:, so_far.shape[1] - by_unit.shape[2] :] = by_unit.cumsum(axis=2).swapaxes(1, 2)
        return np.stack(
            [
                so_far[others - 1, LONGEST:] - so_far[others - 1, LONGEST - units : -units]
                for units, others in shapes.tolist()
            ]
        )

    def along(self, bounds: Ints) -> Floats:
        """For each step between these bounds, own ones first."""
        steps = len(bounds) - 1
        own, other = (np.repeat(np.arange(steps), np.diff(column)) for column in bounds.T)
        if not len(self._unit):
            return np.zeros(steps)
        has = incidence(other, np.arange(len(other)), (steps, len(other))) @ self._other
        has.sort_indices()
        step, term = own[self._unit], row_of_entries(self._expected)
        met = np.bincount(term, self._expected.data * has[step[term], self._expected.indices])
        ratios = self._unexplained + SUREST * met / (np.diff(self._other.indptr[bounds[:, 1]]) + 1)[step]
        return np.bincount(step, np.log(ratios), steps).astype(np.float64)


def _with_rim(table: Floats, bounds: int) -> Floats:
    """With rows of zeros on top, so that the first of so many bounds has `LONGEST` units before it."""
    missing = bounds - 1 + LONGEST - len(table)
    return np.pad(table, ((missing, 0), (0, 0))) if missing else table
