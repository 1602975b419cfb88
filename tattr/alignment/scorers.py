"""How strongly a few units of one text match a few of another. Scores are roughly log-odds.

The constants here and in `search` were chosen on Acts, *A Doll's House*, five books of the *Odyssey* and
eight chapters of *Don Quixote*; the rule for repeats after reading errors in *Ghosts* and *Don Quixote*.
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np
import pandas as pd

from tattr.alignment.units import Stretch
from tattr.arrays import Floats, Ints, run_starts

_UNEVEN = [(1, 2), (1, 3), (2, 3), (1, 4), (2, 4), (1, 5), (1, 6)]
SHAPES = np.array([(1, 1), (2, 2), (3, 3), *_UNEVEN, *(shape[::-1] for shape in _UNEVEN)])
"""How many units of each text a link can join."""
LONGEST = int(SHAPES.max())

CLUE_WEIGHT = 0.4
"""Clues overlap, so each counts for less than it would alone."""
PRIOR_UNITS = 40
REPEAT_WEIGHT = 0.7
"""A clue that recurs in the merged units would otherwise match more than once."""
LINK_BONUS = 3.0
MERGE_COST = 1.25
LENGTH_WEIGHT = 2.4
DEMAND = 0.25
"""The share of the usual likeness that a link must show to beat a gap."""
PARAGRAPH_WEIGHT = 4.0
STRAY_BREAK_COST = 2.0
"""For a paragraph that ends inside a link in one text only."""


class Scorer(Protocol):
    """Compares two stretches for the search. Bounds count from each stretch's start."""

    def links(self, rows: range, columns: range) -> Floats:
        """By bound in the first, shape and bound in the second: the score of the link that ends there."""

    def evidence(self, bounds: Ints) -> Floats:
        """For each step between these bounds, what speaks for it above chance (see `filters.BY_CHANCE`)."""


MakeScorer = Callable[[Stretch, Stretch, Ints], Scorer]
"""Takes the stretches and a guide: for each bound of the first, a unit of the second near its match."""


def length_mismatch(a: Floats, b: Floats) -> Floats:
    """The squared difference of two lengths in words, over its variance, after Gale and Church (1993).

    Their variance is proportional to the length. This one grows a little faster, and never reaches 0.

    >>> length_mismatch(np.array([20, 10]), np.array([20, 30])).round(1).tolist()
    [0.0, 4.9]
    """
    size = a + b
    return np.asarray(np.square(a - b) / (size * (1.5 + 0.01 * size) + 6))


def link_sums(pairs: Floats, height: int, width: int) -> Floats:
    """By shape and the last so many bounds of each text: the sum over the pairs of units in a link.

    It reads them off a summed-area table. Here are the links of one with one, and of two with two:

    >>> link_sums(np.array([[1, 2], [3, 4]]), 1, 2)[:2].tolist()
    [[[3.0, 4.0]], [[4.0, 10.0]]]
    """
    summed = np.zeros((height + LONGEST, width + LONGEST), dtype=np.float32)
    summed[len(summed) - len(pairs) :, summed.shape[1] - pairs.shape[1] :] = pairs.cumsum(0).cumsum(1)
    strips = [summed[LONGEST:] - summed[LONGEST - down :][:height] for down in range(LONGEST + 1)]
    sums = np.empty((len(SHAPES), height, width), dtype=np.float32)
    for each, (down, across) in zip(sums, SHAPES.tolist(), strict=True):
        np.subtract(strips[down][:, LONGEST:], strips[down][:, LONGEST - across : -across], out=each)
    return sums


class _Side:
    """One stretch. In each table, row `n` describes the `n` units before each bound."""

    def __init__(self, stretch: Stretch, unit: Ints, clue: Ints) -> None:
        """`unit` and `clue` say, in the order of the units, which has which."""
        pairs = np.sort(unit << 32 | clue)
        pairs = pairs[run_starts(pairs)]  # a clue counts once in a unit
        self.unit, self.clue = pairs >> 32, pairs & 0xFFFFFFFF
        self._clues_before = np.searchsorted(self.unit, np.arange(len(stretch.part) + 1)).tolist()
        self.words_before = stretch.words_before
        self.sizes, self.words = np.diff(self.words_before), running(self.words_before)
        self.breaks = stretch.units.opens_paragraph[stretch.part.start : stretch.part.stop + 1]
        breaks = running(np.cumsum(self.breaks))
        self.inner_breaks = breaks - breaks[1]

    def clues_of(self, units: slice) -> tuple[Ints, Ints]:
        """Each clue's unit, counted from the first of these, and the clue."""
        own = slice(self._clues_before[units.start], self._clues_before[units.stop])
        return self.unit[own] - units.start, self.clue[own]

    def merge_costs(self, weight: Floats, chance: float) -> Floats:
        shared = repeated_weight(self.unit, self.clue, weight, len(self.sizes))
        costs = np.zeros_like(self.words)
        repeats = np.zeros(len(self.sizes), dtype=np.float32)  # with the units before, as far as `gap`
        for gap in range(1, min(LONGEST, len(self.sizes))):
            repeats[gap:] += shared[gap, gap:] - chance * self.sizes[gap:] * self.sizes[:-gap]
            costs[gap + 1, 1:] = costs[gap, :-1] + REPEAT_WEIGHT * repeats + MERGE_COST
        return costs


def repeated_weight(unit: Ints, clue: Ints, weight: Floats, units: int) -> Floats:
    """By distance and unit: the weight of the clues that it shares with the unit so far before it.

    >>> repeated_weight(np.array([0, 2]), np.array([0, 0]), np.array([0.5]), 3)[2].tolist()
    [0.0, 0.0, 0.5]
    """
    # Sorted by clue and then by unit, a clue's repeats stand together and differ by their distance.
    span = units + LONGEST
    places = np.sort(clue * span + unit)
    shared = np.zeros(LONGEST * span)
    for back in range(1, LONGEST):
        gaps = places[back:] - places[:-back]
        near = np.flatnonzero(gaps < LONGEST)
        repeated, again_in = np.divmod(places[near + back], span)
        shared += np.bincount(gaps[near] * span + again_in, weight[repeated], len(shared))
    return shared.reshape(LONGEST, span)[:, :units]


class WordingScorer:
    """For two texts in one language: by their shared clues, their lengths and their paragraphs."""

    def __init__(self, a: Stretch, b: Stretch, guide: Ints) -> None:
        sides, self._weight = _shared_clues(a, b)
        self._a, self._b = sides
        self._chance, likeness = self._calibrate(guide)
        scale = np.float32(self._length_ratio(guide) ** 0.5)
        self._sizes = self._a.words * scale, self._b.words / scale
        self._costs = [
            side.merge_costs(self._weight, self._chance)
            + np.float32(DEMAND * likeness / 2) * sizes
            - LINK_BONUS / 2
            for side, sizes in zip(sides, self._sizes, strict=True)
        ]
        # Texts with about as many paragraphs, as two versions of a play have, tend to end them together.
        fewer, more = sorted(side.breaks.sum() + 1 for side in sides)
        together = PARAGRAPH_WEIGHT * (1 + (fewer / more) ** 4)
        self._breaks = [(side.breaks - side.breaks.mean()) * together**0.5 for side in sides]

    def links(self, rows: range, columns: range) -> Floats:
        above = slice(max(rows.start - LONGEST, 0), rows.stop - 1)
        before = slice(max(columns.start - LONGEST, 0), columns.stop - 1)
        found, areas = self._compare(above, before)
        scores = link_sums(found - self._chance * areas, len(rows), len(columns))
        ours, theirs = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        a, b = (SHAPES[:, 0], ours, None), (SHAPES[:, 1], None, theirs)  # a side's table by shape and bound
        scores += np.outer(self._breaks[0][ours], self._breaks[1][theirs]).astype(np.float32)
        scores -= self._costs[0][a] + self._costs[1][b]
        scores -= LENGTH_WEIGHT * np.log1p(length_mismatch(self._sizes[0][a], self._sizes[1][b]))
        scores -= STRAY_BREAK_COST * np.abs(self._a.inner_breaks[a] - self._b.inner_breaks[b])
        return scores.swapaxes(0, 1)

    def evidence(self, bounds: Ints) -> Floats:
        kinds, steps = len(self._weight), np.arange(len(bounds) - 1)
        ours, theirs = (
            np.repeat(steps, np.diff(column))[side.unit] * kinds + side.clue
            for side, column in zip((self._a, self._b), bounds.T, strict=True)
        )
        theirs.sort()
        step, clue = np.divmod(ours, kinds)
        matches = np.searchsorted(theirs, ours, side="right") - np.searchsorted(theirs, ours)
        areas = np.diff(self._a.words_before[bounds[:, 0]]) * np.diff(self._b.words_before[bounds[:, 1]])
        return np.asarray(np.bincount(step, matches * self._weight[clue], len(steps)) - self._chance * areas)

    def _compare(self, rows: slice, columns: slice) -> tuple[Floats, Ints]:
        """For each pair of units: the weight of the clues they share, and the product of their lengths."""
        areas = np.outer(self._a.sizes[rows], self._b.sizes[columns])
        (row, ours), (column, theirs) = self._a.clues_of(rows), self._b.clues_of(columns)
        # Tables this small multiply quickest as dense ones. Slot 0 takes the clues that the rows lack.
        slot = np.zeros(len(self._weight), dtype=np.int32)
        slot[ours] = 1
        both = pd.unique(theirs[slot[theirs] > 0])
        slot[ours] = 0
        slot[both] = np.arange(1, len(both) + 1)
        a, b = (np.zeros((size, len(both) + 1), dtype=np.float32) for size in areas.shape)
        a[row, slot[ours]], b[column, slot[theirs]] = self._weight[ours], 1
        return a[:, 1:] @ b[:, 1:].T, areas

    def _calibrate(self, guide: Ints, probes: int = 12, size: int = 24) -> tuple[float, float]:
        """From a few places: what two words share by chance, and what a word shares in true matches."""
        height = len(self._a.sizes)
        count = min(probes, height // size + 1)
        matches, by_chance, area = [], 0.0, 100.0
        for first in (np.arange(count) * height // count).tolist():
            rows = slice(first, min(first + size, height))
            low = max(int(guide[first]) - size // 2, 0)
            found, areas = self._compare(
                rows, slice(low, min(guide[rows.stop - 1] + size // 2, low + 6 * size, len(self._b.sizes)))
            )
            best = (found / np.sqrt(areas + 25)).argmax(axis=1)
            apart = np.abs(np.arange(found.shape[1]) - best[:, None])
            by_chance, area = by_chance + found[apart > 1].sum(), area + areas[apart > 1].sum()
            matches.append((found[apart == 0].sum(), areas[apart == 0].sum(), self._a.sizes[rows].sum() + 1))
        chance = float(by_chance / area)
        shared, products, words = np.array(matches).T
        return chance, max(float(np.median((shared - chance * products) / words)), 0.0)

    def _length_ratio(self, guide: Ints) -> float:
        """The median over a few stretches, which a cut in one of them leaves as it is."""
        at = np.linspace(0, len(guide) - 1, min(len(guide) // 100, 40) + 2).astype(int)
        ratios = (np.diff(self._b.words_before[guide[at]]) + 50) / (np.diff(self._a.words_before[at]) + 50)
        return float(np.clip(np.median(ratios), 0.6, 1.6))


def running(so_far: Ints) -> Floats:
    """From a running count at each bound, the count in the 0, 1, 2… units before it.

    >>> running(np.array([0, 3, 8]))[:3].tolist()
    [[0.0, 0.0, 0.0], [0.0, 3.0, 5.0], [0.0, 3.0, 8.0]]
    """
    back = np.maximum(np.arange(len(so_far)) - np.arange(LONGEST + 1)[:, None], 0)
    return np.asarray(so_far - so_far[back], dtype=np.float32)


def _shared_clues(a: Stretch, b: Stretch) -> tuple[list[_Side], Floats]:
    """Each stretch with the clues that both have, numbered; and their weights, by inverse frequency."""
    clues, units = [], []
    for _, whole, part in (a, b):
        own = slice(*np.searchsorted(whole.clues.unit, [part.start, part.stop]))
        clues.append(whole.clues.clue[own])
        units.append(whole.clues.unit[own] - part.start)
    codes, distinct = pd.factorize(np.concatenate(clues))
    numbered = np.split(codes, [len(clues[0])])
    counts = np.array([np.bincount(side, minlength=len(distinct)) for side in numbered])
    in_both = counts.min(axis=0) > 0
    sides, renumbered = [], np.cumsum(in_both) - 1
    for stretch, unit, clue in zip((a, b), units, numbered, strict=True):
        kept = np.flatnonzero(in_both[clue])
        sides.append(_Side(stretch, unit[kept], renumbered[clue[kept]]))
    # A short text can't show which words are common, so it is taken to have some ordinary units more.
    ordinary = np.where(distinct[in_both] % 2 == 0, PRIOR_UNITS / 2, 0)
    share = (counts[:, in_both].sum(axis=0) + ordinary) / (len(a.part) + len(b.part) + PRIOR_UNITS)
    weight = CLUE_WEIGHT * np.log1p(0.5 / np.maximum(share, 1 / 400))
    # Multiples of a power of two add up exactly, so no library's order of summing can change a row.
    return sides, (np.round(weight * 1024) / 1024).astype(np.float32)
