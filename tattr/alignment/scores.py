"""How strongly a few units of one text match a few of another. Scores are roughly log-odds."""

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.alignment.units import Units
from tattr.arrays import Floats, Ints

SHAPES = np.array(
    [(1, 1), (2, 2), (3, 3)]
    + [
        shape
        for a, b in [(1, 2), (1, 3), (2, 3), (1, 4), (2, 4), (1, 5), (1, 6)]
        for shape in [(a, b), (b, a)]
    ]
)
"""How many units of each text a link can join."""
LONGEST = int(SHAPES.max())

CLUE_WEIGHT = 0.4
"""Clues overlap, so each counts for less than it would alone."""
MERGE_COST = 2.0
LENGTH_WEIGHT = 1.0
DEMAND = 0.2
"""The share of the usual likeness that a link must show to beat a gap."""
LINK_BONUS = 2.0
PARAGRAPH_WEIGHT = 1.5


class Scorer:
    """Compares a stretch of one text with a stretch of another. Units count from each stretch's start."""

    def __init__(self, a: Units, b: Units, rows: range, columns: range, guide: Ints) -> None:
        """`guide` is, for each of the rows, a column near its match."""
        self._a, self._b = _weighted_clues(a, b, rows, columns)
        self._words = [
            np.pad(units.words_before[part.start : part.stop + 1], (LONGEST, 0), "edge").astype(np.float64)
            for units, part in ((a, rows), (b, columns))
        ]
        self._breaks = [
            a.opens_paragraph[rows.start : rows.stop + 1],
            b.opens_paragraph[columns.start : columns.stop + 1],
        ]
        self._chance, self.likeness, self._ratio = self._calibrate(guide)

    def shared(self, rows: range, columns: range) -> Floats:
        """The weight of the clues that each pair of units shares, less what chance would give."""
        found = (self._a[rows.start : rows.stop] @ self._b[columns.start : columns.stop].T).toarray()
        return np.asarray(found - self._chance * np.outer(self._sizes(0, rows), self._sizes(1, columns)))

    def links(self, rows: range, columns: range) -> Floats:
        """For each of these bounds in the first text, shape, and bound in the second: the link that ends there."""
        above = range(max(rows.start - LONGEST, 0), rows.stop - 1)
        before = range(max(columns.start - LONGEST, 0), columns.stop - 1)
        summed = np.zeros((len(rows) + LONGEST, len(columns) + LONGEST), dtype=np.float32)
        if len(above) and len(before):
            summed[-len(above) :, -len(before) :] = self.shared(above, before).cumsum(axis=0).cumsum(axis=1)
        bonus = self._break_bonus(rows, columns) + np.float32(LINK_BONUS)
        sizes_a = self._sizes_ending(0, rows) * np.float32(self._ratio**0.5)
        sizes_b = self._sizes_ending(1, columns) / np.float32(self._ratio**0.5)
        scores = np.empty((len(rows), len(SHAPES), len(columns)), dtype=np.float32)
        for shape, (down, across) in enumerate(SHAPES.tolist()):
            strip = summed[LONGEST:] - summed[LONGEST - down : -down]
            size_a, size_b = sizes_a[down][:, None], sizes_b[across]
            size = size_a + size_b
            mismatch = np.log1p(np.square(size_a - size_b) / (size * (1.5 + 0.01 * size) + 6))
            scores[:, shape] = (
                strip[:, LONGEST:]
                - strip[:, LONGEST - across : -across]
                - 3 * LENGTH_WEIGHT * mismatch
                - DEMAND * self.likeness / 2 * size
                + (bonus - MERGE_COST * (down + across - 2) / 2)
            )
        return scores

    def _sizes(self, side: int, units: range) -> Floats:
        return np.diff(self._words[side][LONGEST + units.start : LONGEST + units.stop + 1])

    def _sizes_ending(self, side: int, bounds: range) -> Floats:
        """Row `n` is the words in the `n` units before each bound."""
        at = np.arange(bounds.start, bounds.stop) + LONGEST
        words = self._words[side]
        return np.asarray(words[at] - words[at - np.arange(LONGEST + 1)[:, None]], dtype=np.float32)

    def _break_bonus(self, rows: range, columns: range) -> Floats:
        """Paragraphs tend to end together, as far as the text with fewer of them can tell."""
        rates = [float(breaks.mean()) for breaks in self._breaks]
        a = self._breaks[0][rows.start : rows.stop, None] - np.float32(rates[0])
        b = self._breaks[1][columns.start : columns.stop] - np.float32(rates[1])
        return np.asarray(4 * PARAGRAPH_WEIGHT * a * b, dtype=np.float32)

    def _calibrate(self, guide: Ints, probes: int = 12, size: int = 24) -> tuple[float, float, float]:
        """From a few places: the likeness by chance, the likeness a word of true matches, and the length ratio."""
        self._chance = 0.0
        height, width = self._a.shape[0], self._b.shape[0]
        count = min(probes, height // size + 1)
        best, words, by_chance, area, ratios = [], [], 0.0, 0.0, []
        for first in (np.arange(count) * height // count).tolist():
            rows = range(first, min(first + size, height))
            low = max(int(guide[rows.start]) - size // 2, 0)
            columns = range(low, min(int(guide[rows.stop - 1]) + size // 2, low + 6 * size, width))
            shared = self.shared(rows, columns)
            areas = np.outer(self._sizes(0, rows), self._sizes(1, columns))
            match = (shared / np.sqrt(areas + 25)).argmax(axis=1)
            far = np.abs(np.arange(len(columns)) - match[:, None]) > 1
            by_chance, area = by_chance + shared[far].sum(), area + areas[far].sum()
            on_path = np.arange(len(rows)), match
            best.append((shared[on_path].sum(), areas[on_path].sum()))
            words.append(self._sizes(0, rows).sum())
        chance = by_chance / (area + 100)
        found, expected = np.array(best).T
        likeness = float(np.median((found - chance * expected) / np.maximum(words, 1)))
        at = np.linspace(0, height - 1, min(height // (4 * size), 40) + 2).astype(int)
        ratios = (np.diff(self._words[1][guide[at] + LONGEST]) + 50) / (
            np.diff(self._words[0][at + LONGEST]) + 50
        )
        return chance, max(likeness, 0.0), float(np.clip(np.median(ratios), 0.6, 1.6))


def _weighted_clues(a: Units, b: Units, rows: range, columns: range) -> tuple[sparse.csr_array, ...]:
    """A row for each unit, such that the product of two rows is the weight of the clues they share."""
    sides = []
    for units, part in ((a, rows), (b, columns)):
        bounds = np.searchsorted(units.clue_unit, np.arange(part.start, part.stop + 1, dtype=np.int32))
        sides.append((units.clue[bounds[0] : bounds[-1]], bounds - bounds[0]))
    codes, distinct = pd.factorize(np.concatenate([clue for clue, _ in sides]))
    parts = np.split(codes.astype(np.int32), [len(sides[0][0])])
    counts = [np.bincount(part, minlength=len(distinct)) for part in parts]
    matrices = []
    for part, (_, bounds) in zip(parts, sides, strict=True):
        useful = ((counts[0] > 0) & (counts[1] > 0))[part]
        starts = np.append(0, np.cumsum(useful))[bounds]
        matrix = sparse.csr_array(
            (np.ones(starts[-1], np.float32), part[useful], starts), (len(bounds) - 1, len(distinct))
        )
        matrix.sum_duplicates()
        matrices.append(matrix)
    share = (counts[0] + counts[1]) / (len(rows) + len(columns) + 40)
    weight = CLUE_WEIGHT * np.log1p(0.5 / np.maximum(share, 1 / 400))
    matrices[0].data = weight[matrices[0].indices].astype(np.float32)
    matrices[1].data[:] = 1
    return tuple(matrices)
