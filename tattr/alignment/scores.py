"""How strongly a few units of one text match a few of another. Scores are roughly log-odds."""

import numpy as np
import pandas as pd
from scipy import sparse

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

    def __init__(self, units: Units, part: range, clues: sparse.csr_array, weight: Floats) -> None:
        self.clues = clues
        self.weighted = sparse.csr_array((weight[clues.indices], clues.indices, clues.indptr), clues.shape)
        self.words_before = units.words_before[part.start : part.stop + 1]
        self.sizes = np.diff(self.words_before)
        self.words = _running(self.words_before)
        self.breaks = units.opens_paragraph[part.start : part.stop + 1]
        breaks = _running(np.cumsum(self.breaks))
        self.inner_breaks = breaks - breaks[1]

    def merge_costs(self, chance: float) -> Floats:
        costs = np.zeros_like(self.words)
        repeats = np.zeros(len(self.sizes), dtype=np.float32)  # with the units before, as far as `gap`
        for gap in range(1, min(LONGEST, len(self.sizes))):
            shared = self.weighted[gap:].multiply(self.clues[:-gap]).sum(axis=1)
            repeats[gap:] += shared - chance * self.sizes[gap:] * self.sizes[:-gap]
            costs[gap + 1, 1:] = costs[gap, :-1] + REPEAT_WEIGHT * repeats + MERGE_COST
        return costs


class Scorer:
    """Compares a stretch of one text with a stretch of another. Units count from each stretch's start."""

    def __init__(self, a: Units, b: Units, rows: range, columns: range, guide: Ints) -> None:
        """`guide` is, for each bound of the rows, a column near its match."""
        ours, theirs, weight = _shared_clues(a, b, rows, columns)
        self._a, self._b = sides = _Side(a, rows, ours, weight), _Side(b, columns, theirs, weight)
        self._chance, likeness = self._calibrate(guide)
        stretch = np.float32(self._length_ratio(guide) ** 0.5)
        self._sizes = self._a.words * stretch, self._b.words / stretch
        self._costs = [
            side.merge_costs(self._chance) + np.float32(DEMAND * likeness / 2) * sizes - LINK_BONUS / 2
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
        scores = np.empty((len(rows), len(SHAPES), len(columns)), dtype=np.float32)
        for shape, (down, across) in enumerate(SHAPES.tolist()):
            strip = summed[LONGEST:] - summed[LONGEST - down : -down]
            a, b = (down, ours, None), (across, theirs)
            size = self._sizes[0][a] + self._sizes[1][b]
            mismatch = np.square(self._sizes[0][a] - self._sizes[1][b]) / (size * (1.5 + 0.01 * size) + 6)
            scores[:, shape] = (
                (strip[:, LONGEST:] - strip[:, LONGEST - across : -across] + bonus)
                - (self._costs[0][a] + self._costs[1][b])
                - LENGTH_WEIGHT * np.log1p(mismatch)
                - STRAY_BREAK_COST * np.abs(self._a.inner_breaks[a] - self._b.inner_breaks[b])
            )
        return scores

    def evidence(self, points: Ints) -> tuple[Floats, Ints]:
        """For each step between these points: its clues' weight above chance, and each text's words."""
        a, b = (
            sparse.csr_array(
                (clues.data, clues.indices, clues.indptr[bounds]),
                (len(bounds) - 1, clues.shape[1]),
                copy=True,
            )
            for clues, bounds in zip((self._a.weighted, self._b.clues), points.T, strict=True)
        )
        words = np.diff(np.stack([self._a.words_before[points[:, 0]], self._b.words_before[points[:, 1]]]))
        return a.multiply(b).sum(axis=1) - self._chance * words.prod(axis=0), words

    def _compare(self, rows: slice, columns: slice) -> tuple[Floats, Ints]:
        """For each pair of units: the weight of the clues they share, and the product of their lengths."""
        found = (self._a.weighted[rows] @ self._b.clues[columns].T).toarray()
        return found, np.outer(self._a.sizes[rows], self._b.sizes[columns])

    def _calibrate(self, guide: Ints, probes: int = 12, size: int = 24) -> tuple[float, float]:
        """From a few places: what two words share by chance, and what a word shares in true matches."""
        height = len(self._a.sizes)
        count = min(probes, height // size + 1)
        matches, by_chance, area = [], 0.0, 100.0
        for first in (np.arange(count) * height // count).tolist():
            rows = slice(first, min(first + size, height))
            low = max(int(guide[first]) - size // 2, 0)
            found, areas = self._compare(
                rows, slice(low, min(guide[rows.stop - 1] + size // 2, low + 6 * size))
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


def _shared_clues(
    a: Units, b: Units, rows: range, columns: range
) -> tuple[sparse.csr_array, sparse.csr_array, Floats]:
    """For each stretch, which units have which of the clues that both have; and each clue's weight."""
    clues, starts = [], []
    for units, part in ((a, rows), (b, columns)):
        bounds = units.clues_before[part.start : part.stop + 1]
        clues.append(units.clue[bounds[0] : bounds[-1]])
        starts.append(bounds - bounds[0])
    codes, distinct = pd.factorize(np.concatenate(clues))
    sides = np.split(codes.astype(np.int32), [len(clues[0])])
    counts = np.array([np.bincount(side, minlength=len(distinct)) for side in sides])
    in_both = (counts[0] > 0) & (counts[1] > 0)
    renumbered = np.cumsum(in_both, dtype=np.int32) - 1
    matrices = []
    for side, bounds in zip(sides, starts, strict=True):
        kept = renumbered[side[in_both[side]]]
        before = np.append(0, np.cumsum(in_both[side]))[bounds]
        matrix = sparse.csr_array(
            (np.ones(len(kept), np.float32), kept, before), (len(bounds) - 1, in_both.sum() + 1)
        )
        matrix.sum_duplicates()
        matrix.data[:] = 1
        matrices.append(matrix)
    # A short text can't show which words are common, so it is taken to have some ordinary units more.
    ordinary = (distinct[in_both] % 2 == 0) * PRIOR_UNITS / 2
    share = (counts[:, in_both].sum(axis=0) + ordinary) / (len(rows) + len(columns) + PRIOR_UNITS)
    weight = CLUE_WEIGHT * np.log1p(0.5 / np.maximum(share, 1 / 400))
    return matrices[0], matrices[1], weight.astype(np.float32)
