"""The best way through two texts in step, searched in a band round the anchors."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from tattr.alignment.filters import in_step
from tattr.alignment.scorers import LONGEST, SHAPES, Scorer
from tattr.alignment.units import Units
from tattr.arrays import Bools, Floats, Ints, true_runs

GAP_COST = 3.5
"""Paid once however long the gap is, so that an omission stays in one piece."""
MARGIN_WORDS = 250
STRIP = 48
"""Rows scored at a time."""


@dataclass(frozen=True)
class Path:
    """Steps through two texts. A step that moves in both is a link; a gap moves by one unit of one."""

    points: Ints
    """Rows of two unit bounds."""
    confidence: Floats
    """For each step; 0 for a gap."""

    @property
    def is_link(self) -> Bools:
        return np.asarray((np.diff(self.points, axis=0) > 0).all(axis=1))

    def part(self, first: int, last: int) -> "Path":
        return Path(self.points[first : last + 1], self.confidence[first:last])

    def trimmed(self) -> "Path":
        """From the first link to the last."""
        links = np.flatnonzero(self.is_link)
        return self.part(links[0], links[-1] + 1) if len(links) else self.part(0, 0)

    def with_only(self, links: Bools) -> "Path":
        """With its other steps as gaps, and no gap in one text interrupted by a gap in the other."""
        points, confidence, done = [self.points[:1]], [], 0
        for first, last in true_runs(~links):
            gap = gap_steps(self.points[first], self.points[last])[1:]
            points += [self.points[done + 1 : first + 1], gap]
            confidence += [self.confidence[done:first], np.zeros(len(gap))]
            done = last
        return Path(
            np.concatenate([*points, self.points[done + 1 :]]),
            np.concatenate([*confidence, self.confidence[done:]]),
        )

    def padded(self, start: Ints, end: Ints) -> "Path":
        """With gaps, so that it runs between these two points."""
        before, after = gap_steps(start, self.points[0])[:-1], gap_steps(self.points[-1], end)[1:]
        points = np.concatenate([before, self.points, after])
        return Path(points, np.pad(self.confidence, (len(before), len(after))))


def gap_steps(start: Ints, end: Ints) -> Ints:
    """The points from one to the other, both included, moving a unit at a time, column by column."""
    moves = np.repeat(np.eye(len(start), dtype=np.int64), np.asarray(end) - start, axis=0)
    return np.concatenate([[start], start + np.cumsum(moves, axis=0)])


def best_path(
    a: Units, b: Units, rows: range, columns: range, anchors: Ints, at_edges: Sequence[bool]
) -> Path:
    """Align two stretches of units. `anchors` are rows of two word positions that probably match.

    `at_edges` says whether the two are known to start together, and to end together.
    """
    low, high, guide = _band(a, b, rows, columns, anchors)
    scorer = Scorer(a, b, rows, columns, guide)
    points, scores = _search(scorer, low, high)
    path = Path(points + np.array([rows.start, columns.start]), scores)
    is_link = path.is_link
    believed = is_link & in_step(is_link, *scorer.evidence(points), at_edges)
    return Path(path.points, _confidence(scores) * is_link).with_only(believed)


def path_by_keys(a: Units, b: Units, rows: range | None = None, columns: range | None = None) -> Path:
    """Link the units that have the same label, as far as they come in the same order."""
    rows, columns = rows or range(len(a)), columns or range(len(b))
    ours, theirs = _numbered(a.labels, rows), _numbered(b.labels, columns)
    pairs = [(unit, theirs[label]) for label, unit in ours.items() if label in theirs]
    points = [(rows.start, columns.start)]
    for place in longest_rise([column for _, column in pairs]):
        row, column = pairs[place]
        if (row, column) != points[-1]:
            points += gap_steps(np.array(points[-1]), np.array([row, column]))[1:].tolist()
        points.append((row + 1, column + 1))
    path = Path(np.array(points), np.empty(0))
    path = Path(path.points, path.is_link.astype(float))
    return path.padded(path.points[0], np.array([rows.stop, columns.stop]))


def longest_rise(values: list[int]) -> list[int]:
    """The places of a longest strictly rising subsequence."""
    ends: list[int] = []
    previous = []
    for place, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        previous.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    chain = ends[-1:]
    while chain and previous[chain[-1]] >= 0:
        chain.append(previous[chain[-1]])
    return chain[::-1]


def _numbered(labels: tuple[str, ...], units: range) -> dict[tuple[str, int], int]:
    """Each unit by its label, and by how often that label has come before."""
    seen: Counter[str] = Counter()
    numbered = {}
    for unit in units:
        numbered[labels[unit], seen[labels[unit]]] = unit
        seen[labels[unit]] += 1
    return numbered


def _band(a: Units, b: Units, rows: range, columns: range, anchors: Ints) -> tuple[Ints, Ints, Ints]:
    """For each bound of the rows, the first and last bound of the columns to try, and the likeliest."""
    words_a = a.words_before[rows.start : rows.stop + 1]
    words_b = b.words_before[columns.start : columns.stop + 1]
    corners = np.array([[words_a[0], words_b[0]], [words_a[-1], words_b[-1]]])
    inside = anchors[((anchors > corners[0]) & (anchors < corners[1])).all(axis=1)]
    x, y = np.concatenate([corners[:1], inside[np.lexsort(inside.T[::-1])], corners[1:]]).T
    floor, ceiling = np.minimum.accumulate(y[::-1])[::-1], np.maximum.accumulate(y)
    low = floor[np.maximum(np.searchsorted(x, words_a - MARGIN_WORDS / 2) - 1, 0)]
    high = ceiling[np.minimum(np.searchsorted(x, words_a + MARGIN_WORDS / 2), len(x) - 1)]
    return (
        np.maximum(np.searchsorted(words_b, low - MARGIN_WORDS / 2) - 1, 0),
        np.minimum(np.searchsorted(words_b, high + MARGIN_WORDS / 2), len(columns)),
        np.minimum(np.searchsorted(words_b, np.interp(words_a, x, ceiling)), len(columns) - 1),
    )


def _search(scorer: Scorer, low: Ints, high: Ints) -> tuple[Ints, Floats]:
    """The points of the best path from corner to corner, and each step's score."""
    strips = []
    above, gap, left = np.full((LONGEST, 1), -np.inf), np.full(1, -np.inf), -LONGEST
    for first in range(0, len(low), STRIP):
        rows = range(first, min(first + STRIP, len(low)))
        columns = range(int(low[max(first - 1, 0)]), int(high[rows[-1]]) + 1)
        links = scorer.links(rows, columns)
        # `total` has a rim of the cells above and to the left, which links can start from.
        total = np.full((LONGEST + len(rows), LONGEST + len(columns)), -np.inf)
        carried = above[:, columns.start - LONGEST - left :]
        total[:LONGEST, : carried.shape[1]] = carried
        gaps = np.full((1 + len(rows), len(columns)), -np.inf)
        carried = gap[columns.start - LONGEST - left :]
        gaps[0, : len(carried)] = carried
        width = total.shape[1]
        sources = ((LONGEST - SHAPES) @ [width, 1])[:, None] + np.arange(len(columns))
        flat, offers = total.ravel(), np.empty(links.shape)
        for row in range(len(rows)):
            linked = np.add(flat[row * width :].take(sources), links[row], out=offers[row]).max(axis=0)
            if first + row == 0:
                linked[0] = 0
            np.maximum.accumulate(np.maximum(linked - GAP_COST, gaps[row]), out=gaps[row + 1])
            np.maximum(linked, gaps[row + 1], out=total[LONGEST + row, LONGEST:])
        strips.append(_Strip(columns.start, offers, links, gaps))
        above, gap, left = total[-LONGEST:], gaps[-1], columns.start - LONGEST
    return _trace_back(strips, len(low) - 1, int(high[-1]))


class _Strip:
    """What the search must remember of some rows in order to retrace its steps."""

    def __init__(self, left: int, offers: Floats, links: Floats, gaps: Floats) -> None:
        shape = offers.argmax(axis=1)[:, None]
        linked = np.take_along_axis(offers, shape, axis=1)[:, 0]
        self.left = left
        self.shape = shape[:, 0].astype(np.int8)
        self.score = np.take_along_axis(links, shape, axis=1)[:, 0].astype(np.float16)
        self.ends_link = linked >= gaps[1:]
        self.opens_gap = linked - GAP_COST >= gaps[1:]
        self.gap_is_from_above = gaps[:-1] >= gaps[1:]


def _trace_back(strips: list[_Strip], row: int, column: int) -> tuple[Ints, Floats]:
    points, scores, in_gap = [(row, column)], [], False
    shapes = SHAPES.tolist()
    while row or column:
        strip = strips[row // STRIP]
        cell = row % STRIP, column - strip.left
        in_gap = not (strip.opens_gap if in_gap else strip.ends_link)[cell]
        if in_gap:
            down, across = (1, 0) if strip.gap_is_from_above[cell] else (0, 1)
        else:
            down, across = shapes[strip.shape[cell]]
        row, column = row - down, column - across
        points.append((row, column))
        scores.append(-GAP_COST if in_gap else strip.score[cell])
    return np.array(points[::-1]), np.array(scores[::-1], dtype=np.float64)


def _confidence(scores: Floats) -> Floats:
    """A link is believed for its own evidence, and for standing between links that have theirs."""
    context = np.pad(np.clip(scores, -GAP_COST, 6), 1)
    return np.asarray(expit(0.4 * scores + 0.15 * (context[:-2] + context[2:])))
