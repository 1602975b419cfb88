"""How strongly a few units of one text match a few of another. Scores are roughly log-odds."""

import numpy as np
import pandas as pd

from tattr.alignment.units import Units
from tattr.arrays import Floats, Ints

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


class _Side:
    """A stretch of one text. In each table, row `n` describes the `n` units before each bound."""

    def __init__(self, units: Units, part: range, unit: Ints, clue: Ints) -> None:
        """`unit` and `clue` say, in the order of the units, which has which."""
        self.unit, self.clue = unit, clue
        self._clues_before = np.searchsorted(unit, np.arange(len(part) + 1)).tolist()
        self.words_before = units.words_before[part.start : part.stop + 1]
        self.sizes = np.diff(self.words_before)
        self.words = _running(self.words_before)
        self.breaks = units.opens_paragraph[part.start : part.stop + 1]
        breaks = _running(np.cumsum(self.breaks))
        self.inner_breaks = breaks - breaks[1]

    def clues_of(self, units: slice) -> tuple[Ints, Ints]:
        """Each clue's unit, counted from the first of these, and the clue."""
        own = slice(self._clues_before[units.start], self._clues_before[units.stop])
        return self.unit[own] - units.start, self.clue[own]

    def merge_costs(self, weight: Floats, chance: float) -> Floats:
        # Sorted by clue and then by unit, a clue's repeats stand together and differ by their distance.
        span = len(self.sizes) + LONGEST
        places = np.sort(self.clue * span + self.unit)
        shared = np.zeros(LONGEST * span)
        for back in range(1, LONGEST):
            gaps = places[back:] - places[:-back]
            near = np.flatnonzero(gaps < LONGEST)
            clue, unit = np.divmod(places[near + back], span)
            shared += np.bincount(gaps[near] * span + unit, weight[clue], len(shared))
        costs = np.zeros_like(self.words)
        repeats = np.zeros(len(self.sizes), dtype=np.float32)  # with the units before, as far as `gap`
        for gap in range(1, min(LONGEST, len(self.sizes))):
            found = shared.reshape(LONGEST, span)[gap, gap : len(self.sizes)]
            repeats[gap:] += found - chance * self.sizes[gap:] * self.sizes[:-gap]
            costs[gap + 1, 1:] = costs[gap, :-1] + REPEAT_WEIGHT * repeats + MERGE_COST
        return costs


class Scorer:
    """Compares a stretch of one text with a stretch of another. Units count from each stretch's start."""

    def __init__(self, a: Units, b: Units, rows: range, columns: range, guide: Ints) -> None:
        """`guide` is, for each bound of the rows, a column near its match."""
        sides, self._weight = _shared_clues(a, b, rows, columns)
        self._a, self._b = sides
        self._chance, likeness = self._calibrate(guide)
        stretch = np.float32(self._length_ratio(guide) ** 0.5)
        self._sizes = self._a.words * stretch, self._b.words / stretch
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
        """By bound in one text, shape and bound in the other: the score of the link that ends there."""
        above = slice(max(rows.start - LONGEST, 0), rows.stop - 1)
        before = slice(max(columns.start - LONGEST, 0), columns.stop - 1)
        found, areas = self._compare(above, before)
        summed = np.zeros((len(rows) + LONGEST, len(columns) + LONGEST), dtype=np.float32)
        summed[len(summed) - len(found) :, summed.shape[1] - found.shape[1] :] = (
            (found - self._chance * areas).cumsum(axis=0).cumsum(axis=1)
        )
        ours, theirs = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        bonus = np.outer(self._breaks[0][ours], self._breaks[1][theirs]).astype(np.float32)
        scores = np.empty((len(SHAPES), len(rows), len(columns)), dtype=np.float32)
        strips = [summed[LONGEST:] - summed[LONGEST - down :][: len(rows)] for down in range(LONGEST + 1)]
        for score, (down, across) in zip(scores, SHAPES.tolist(), strict=True):
            np.subtract(strips[down][:, LONGEST:], strips[down][:, LONGEST - across : -across], out=score)
        a, b = (SHAPES[:, 0], ours, None), (SHAPES[:, 1], None, theirs)
        size = self._sizes[0][a] + self._sizes[1][b]
        mismatch = np.square(self._sizes[0][a] - self._sizes[1][b]) / (size * (1.5 + 0.01 * size) + 6)
        scores += bonus
        scores -= self._costs[0][a] + self._costs[1][b]
        scores -= LENGTH_WEIGHT * np.log1p(mismatch)
        scores -= STRAY_BREAK_COST * np.abs(self._a.inner_breaks[a] - self._b.inner_breaks[b])
        return scores.swapaxes(0, 1)

    def evidence(self, points: Ints) -> tuple[Floats, Ints]:
        """For each step between these points: its clues' weight above chance, and each text's words."""
        kinds = len(self._weight)
        ours, theirs = (
            (np.searchsorted(bounds, np.arange(len(side.sizes)), side="right") - 1)[side.unit] * kinds
            + side.clue
            for side, bounds in zip((self._a, self._b), points.T, strict=True)
        )
        theirs.sort()
        step, clue = np.divmod(ours, kinds)
        matches = np.searchsorted(theirs, ours, side="right") - np.searchsorted(theirs, ours)
        found = np.bincount(step, matches * self._weight[clue], len(points) - 1)
        words = np.diff(np.stack([self._a.words_before[points[:, 0]], self._b.words_before[points[:, 1]]]))
        return found - self._chance * words.prod(axis=0), words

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


def _running(so_far: Ints) -> Floats:
    """From a running count at each bound, the count in the 0, 1, 2… units before it."""
    back = np.maximum(np.arange(len(so_far)) - np.arange(LONGEST + 1)[:, None], 0)
    return np.asarray(so_far - so_far[back], dtype=np.float32)


def _shared_clues(a: Units, b: Units, rows: range, columns: range) -> tuple[list[_Side], Floats]:
    """Each stretch with the clues that both have, numbered; and each clue's weight."""
    parts = (a, rows), (b, columns)
    bounds = [units.clues_before[part.start : part.stop + 1] for units, part in parts]
    clues = [units.clue[each[0] : each[-1]] for (units, _), each in zip(parts, bounds, strict=True)]
    codes, distinct = pd.factorize(np.concatenate(clues))
    numbered = np.split(codes, [len(clues[0])])
    counts = np.array([np.bincount(side, minlength=len(distinct)) for side in numbered])
    in_both = (counts[0] > 0) & (counts[1] > 0)
    sides, renumbered = [], np.cumsum(in_both) - 1
    for (units, part), each, clue in zip(parts, bounds, numbered, strict=True):
        kept = np.flatnonzero(in_both[clue])
        unit = np.repeat(np.arange(len(part)), np.diff(each))
        pairs = np.sort(unit[kept] << 32 | renumbered[clue[kept]])
        pairs = pairs[np.diff(pairs, prepend=-1) > 0]  # a clue counts once in a unit
        sides.append(_Side(units, part, pairs >> 32, pairs & 0xFFFFFFFF))
    # A short text can't show which words are common, so it is taken to have some ordinary units more.
    ordinary = (distinct[in_both] % 2 == 0) * PRIOR_UNITS / 2
    share = (counts[:, in_both].sum(axis=0) + ordinary) / (len(rows) + len(columns) + PRIOR_UNITS)
    weight = CLUE_WEIGHT * np.log1p(0.5 / np.maximum(share, 1 / 400))
    # Multiples of a power of two add up exactly, so no library's order of summing can change a row.
    return sides, (np.round(weight * 1024) / 1024).astype(np.float32)
