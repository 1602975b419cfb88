"""Where in its sources a translation belongs, roughly: by blocks of words, before any sentence is linked.

Viterbi's algorithm gives each block of the translation a block of a source, or none. Moving on is cheap and
jumping is dear, so a place is believed only where several blocks in a row agree.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.keys import longest_rise
from tattr.alignment.terms import Terms, incidence, row_of_entries
from tattr.arrays import Floats, Ints, totals_before, true_runs

BLOCK = 100
MOST_BLOCKS = 2000
"""Longer sources have longer blocks, so that the work grows with the translations alone."""
DEMAND = 1.3
"""The standard deviations above its usual likeness that a block must show."""
COMMON = 0.3
STRONGEST = 4.5
JUMP_COST = 4.0
"""And the logarithm of the number of places to jump to."""
STEP_COSTS = np.array([0.8, 0.0, 0.8, 2.0], dtype=np.float32)
"""For moving on by 0, 1, 2… blocks of the source."""
DRIFT = 1500
"""How many words a path without anchors may stray from a straight line."""
LONGEST_GAP = 6000
"""In words. Across a longer gap, what follows is placed on its own."""


class Placement(NamedTuple):
    source: int
    anchors: Ints
    """Rows of two positions in words, the source's first."""

    @classmethod
    def round_line(cls, source: int, start: Floats, end: Floats) -> "Placement":
        """With anchors to both sides of a straight line, which widen the search's band."""
        along = np.linspace(start, end, int(end[0] - start[0]) // BLOCK + 2)
        aside = [np.clip(np.add(along[1:-1], [0, drift]), start + 1, end - 1) for drift in (-DRIFT, DRIFT)]
        return cls(source, np.concatenate([along, *aside]).astype(np.int64))

    def holds_in_order(self, pieces: Sequence["Placement"]) -> bool:
        """Whether they lie one after another between its ends, give or take a drift."""
        ends = [each for piece in pieces for each in (piece.anchors[0, 0], piece.anchors[-1, 0])]
        moves = np.diff([self.anchors[:, 0].min(), *ends, self.anchors[:, 0].max()])
        return all(piece.source == self.source for piece in pieces) and bool(moves.min() > -DRIFT)

    def through(self, pieces: Sequence["Placement"]) -> "Placement":
        """Between the same ends, by as many of these anchors as are in order, and straight where they lack."""
        start, end = self.anchors.min(axis=0), self.anchors.max(axis=0)
        anchors = np.concatenate([piece.anchors for piece in pieces])
        points = np.clip(np.vstack([start, anchors[longest_rise(anchors[:, 0].tolist())], end]), start, end)
        far = np.flatnonzero(np.diff(points, axis=0).min(axis=1) > DRIFT)
        lines = [self.round_line(self.source, *points[at : at + 2]).anchors for at in far]
        return Placement(self.source, np.concatenate([points, *lines]))


class Blocks:
    """The sources, end to end."""

    def __init__(self, sources: Sequence[Terms]) -> None:
        self.size = max(BLOCK, sum(source.length for source in sources) // MOST_BLOCKS)
        counts = np.array([source.length // self.size + 1 for source in sources])
        self._source, self._firsts = np.repeat(np.arange(len(sources)), counts), totals_before(counts)
        # Blocks overlap by half, so that one of them holds most of any block of a translation.
        halves = [self._by_block(source, shift) @ source.has for source in sources for shift in (0.5, -0.5)]
        has = sparse.vstack([a + b for a, b in zip(halves[::2], halves[1::2], strict=True)], format="csr")
        self._has = sparse.csr_array(has.sign().T)
        self._rarity = _rarity(has.sign())

    def place(self, text: Terms, expected: sparse.csr_array, allowed: Sequence[int]) -> list[Placement]:
        """`expected` gives the source terms that each entry of `text.has` suggests."""
        unit = row_of_entries(text.has)
        by_entry = self._by_block(text, 0) @ incidence(
            unit, np.arange(len(unit)), (len(text.units), len(unit))
        )
        suggested = by_entry @ expected
        np.minimum(suggested.data, 1, out=suggested.data)
        # The longer side shows what is usual. A story's names are everywhere in it, but not in a collection.
        if suggested.shape[0] > 2 * len(self._source):
            gains = _standardised(self._likeness(suggested, _rarity(suggested)).T).T - DEMAND
        else:
            gains = _standardised(self._likeness(suggested, self._rarity)) - DEMAND
        gains[:, ~np.isin(self._source, allowed)] = -np.inf
        states = _best_states(gains)
        placed = np.flatnonzero(states >= 0)
        source = self._source[states[placed]]
        anchors = (np.stack([states[placed] - self._firsts[source], placed], axis=1) + 0.5) * self.size
        moves = np.diff(anchors, axis=0)
        goes_on = (np.diff(source) == 0) & (moves[:, 0] >= -self.size) & (moves.max(axis=1) < LONGEST_GAP)
        return [
            Placement(int(source[first]), anchors[first : last + 1].astype(np.int64))
            for first, last in true_runs(goes_on)
        ]

    def _likeness(self, suggested: sparse.csr_array, weight: Floats) -> Floats:
        weighted = sparse.csr_array(suggested * weight)
        weighted.eliminate_zeros()
        return np.asarray((weighted @ self._has).toarray())

    def _by_block(self, text: Terms, shift: float) -> sparse.csr_array:
        before, count = text.units.words_before, text.length // self.size + 1
        block = np.clip(((before[:-1] + before[1:]) / 2 / self.size + shift).astype(np.int64), 0, count - 1)
        return incidence(block, np.arange(len(block)), (count, len(block)))


def _rarity(blocks: sparse.csr_array) -> Floats:
    """For each term, its inverse document frequency; 0 if it is common."""
    share = (np.bincount(blocks.indices, minlength=blocks.shape[1]) + 1) / (blocks.shape[0] + 1)
    return np.where(share < COMMON, -np.log(share), 0).astype(np.float32)


def _standardised(likeness: Floats) -> Floats:
    """In standard deviations of its row, less what a column has with every row."""
    likeness -= likeness.mean(axis=1, keepdims=True)
    likeness /= likeness.std(axis=1, keepdims=True) + 0.2
    likeness -= likeness.sum(axis=0) / (len(likeness) + 20)
    return np.minimum(likeness, STRONGEST, out=likeness)


def _best_states(gains: Floats) -> Ints:
    """For each row its column, or -1. `gains` becomes the table of best totals."""
    jump, reach = JUMP_COST + np.log(gains.shape[1]), len(STEP_COSTS) - 1
    before = np.full(reach + gains.shape[1], -np.inf, dtype=np.float32)
    moves = np.lib.stride_tricks.sliding_window_view(before, gains.shape[1])[::-1]
    best = np.zeros(len(gains) + 1)  # of the rows before, whatever their last state
    for row, totals in enumerate(gains):
        totals += np.maximum((moves - STEP_COSTS[:, None]).max(axis=0), best[row] - jump)
        before[reach:], best[row + 1] = totals, max(best[row], totals.max())
    states, state = np.full(len(gains), -1), -1
    for row in reversed(range(len(gains))):
        if state >= 0:
            offers = gains[row, max(state - reach, 0) : state + 1][::-1]
            offers = offers - STEP_COSTS[: len(offers)]
            state = state - int(offers.argmax()) if offers.max() >= best[row + 1] - jump else -1
        if state < 0 and best[row + 1] > best[row]:
            state = int(gains[row].argmax())
        states[row] = state
    return states
