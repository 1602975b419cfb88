"""The one search for a path: dynamic programming over links of a few units, after Gale and Church (1993).

It keeps to a band round the anchors, and a gap has a cost for opening, as in Gotoh (1982), but none for its
length. Rows are the bounds of the first text, and columns those of the second. Constants: see `scorers`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from tattr.alignment.filters import in_step
from tattr.alignment.paths import Path
from tattr.alignment.scorers import LONGEST, SHAPES, MakeScorer, Scorer
from tattr.alignment.units import Stretch, words_along
from tattr.arrays import Floats, Ints

GAP_COST = 3.5
"""Paid once however long the gap is, so that an omission stays in one piece."""
MARGIN_WORDS = 125
STRIP = 48
"""Rows scored at a time."""


class Band(NamedTuple):
    """For each row: the first and last column to try, and the likeliest."""

    low: Ints
    high: Ints
    guide: Ints


def find_path(a: Stretch, b: Stretch, anchors: Ints, scorer: MakeScorer, at_edges: Sequence[bool]) -> Path:
    """`anchors` are rows of two word positions that probably match.

    `at_edges` says whether the stretches are known to start together, and to end together.
    """
    band = band_around(anchors, a.words_before, b.words_before)
    scoring = scorer(a, b, band.guide)
    path = best_path(a, b, band, scoring)
    evidence, words = scoring.evidence(path.bounds - path.bounds[0]), words_along(path, a.units, b.units)
    return path.with_only(path.is_link & in_step(path.is_link, evidence, words, at_edges))


def best_path(a: Stretch, b: Stretch, band: Band, scorer: Scorer, gap_cost: float = GAP_COST) -> Path:
    bounds, scores = _search(scorer, band.low, band.high, gap_cost)
    origin = np.array([a.part.start, b.part.start])
    return Path(texts=(a.text, b.text), bounds=bounds + origin, confidence=_confidence(scores))


def band_around(anchors: Ints, words_a: Ints, words_b: Ints) -> Band:
    """Wide enough for every anchor, also those out of order. The words are those before each bound.

    >>> words = np.arange(0, 601, 100)
    >>> band_around(np.array([[200, 200], [400, 400]]), words, words).high.tolist()
    [4, 6, 6, 6, 6, 6, 6]
    """
    corners = np.array([[words_a[0], words_b[0]], [words_a[-1], words_b[-1]]])
    inside = anchors[((anchors > corners[0]) & (anchors < corners[1])).all(axis=1)]
    x, y = np.concatenate([corners[:1], inside[np.lexsort(inside.T[::-1])], corners[1:]]).T
    floor, ceiling = np.minimum.accumulate(y[::-1])[::-1], np.maximum.accumulate(y)
    low = floor[np.maximum(np.searchsorted(x, words_a - MARGIN_WORDS) - 1, 0)]
    high = ceiling[np.minimum(np.searchsorted(x, words_a + MARGIN_WORDS), len(x) - 1)]
    return Band(
        low=np.maximum(np.searchsorted(words_b, low - MARGIN_WORDS) - 1, 0),
        high=np.minimum(np.searchsorted(words_b, high + MARGIN_WORDS), len(words_b) - 1),
        guide=np.minimum(np.searchsorted(words_b, np.interp(words_a, x, ceiling)), len(words_b) - 2),
    )


def _search(scorer: Scorer, low: Ints, high: Ints, gap_cost: float = GAP_COST) -> tuple[Ints, Floats]:
    """The bounds of the best path from corner to corner, and each step's score.

    A cell's `total` is the best of ending there with a link and ending there in a gap. A gap may come from
    above or from any cell to the left, which is a running maximum, so each row is filled at once.
    """
    strips = []
    above, gap, left = np.full((LONGEST, 1), -np.inf), np.full((1, 1), -np.inf), -LONGEST
    for first in range(0, len(low), STRIP):
        rows = range(first, min(first + STRIP, len(low)))
        columns = range(int(low[max(first - 1, 0)]), int(high[rows[-1]]) + 1)
        links = scorer.links(rows, columns)
        # `total` has a rim of the cells above and to the left, which links can start from.
        total = _carried(above[:, columns.start - LONGEST - left :], len(rows), LONGEST + len(columns))
        gaps = _carried(gap[:, columns.start - LONGEST - left :], len(rows), len(columns))
        width = total.shape[1]
        # By shape and column: where in the flat table a link into the first row starts.
        sources = ((LONGEST - SHAPES) @ [width, 1])[:, None] + np.arange(len(columns))
        flat, offers = total.ravel(), np.empty(links.shape)
        for row in range(len(rows)):
            linked = np.add(flat[row * width :].take(sources), links[row], out=offers[row]).max(axis=0)
            if first + row == 0:
                linked[0] = 0
            np.maximum.accumulate(np.maximum(linked - gap_cost, gaps[row]), out=gaps[row + 1])
            np.maximum(linked, gaps[row + 1], out=total[LONGEST + row, LONGEST:])
        strips.append(_Strip(columns.start, offers, links, gaps, gap_cost))
        above, gap, left = total[-LONGEST:], gaps[-1:], columns.start - LONGEST
    return _trace_back(strips, len(low) - 1, int(high[-1]))


def _carried(top: Floats, height: int, width: int) -> Floats:
    """A table of cells not yet reached, under some rows that are carried over."""
    table = np.full((len(top) + height, width), -np.inf)
    table[: len(top), : top.shape[1]] = top
    return table


class _Strip:
    """What the search must remember of some rows in order to retrace its steps."""

    def __init__(self, left: int, offers: Floats, links: Floats, gaps: Floats, gap_cost: float) -> None:
        shape = offers.argmax(axis=1)[:, None]
        linked = np.take_along_axis(offers, shape, axis=1)[:, 0]
        self.left = left
        self.shape = shape[:, 0].astype(np.int8)
        self.score = np.take_along_axis(links, shape, axis=1)[:, 0].astype(np.float16)
        self.ends_link = linked >= gaps[1:]
        self.opens_gap = linked - gap_cost >= gaps[1:]
        self.gap_is_from_above = gaps[:-1] >= gaps[1:]


def _trace_back(strips: list[_Strip], row: int, column: int) -> tuple[Ints, Floats]:
    bounds, scores, in_gap = [(row, column)], [], False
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
        bounds.append((row, column))
        scores.append(-GAP_COST if in_gap else strip.score[cell])
    return np.array(bounds[::-1]), np.array(scores[::-1], dtype=np.float64)


def _confidence(scores: Floats) -> Floats:
    """A link is trusted for its own evidence, and for standing between links that have theirs."""
    context = np.pad(np.clip(scores, -GAP_COST, 6), 1)
    return np.asarray(expit(0.4 * scores + 0.15 * (context[:-2] + context[2:])))
