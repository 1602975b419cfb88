"""From paths between pairs of texts to rows across all of them.

The text with most in common with the others is the spine. Every other text is aligned with it, and a row
ends where all those paths end a step. What the spine leaves over is woven in the same way.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tattr.alignment.candidates import Echo
from tattr.alignment.pairs import Matcher
from tattr.alignment.rows import Parallel
from tattr.alignment.search import Path, gap_steps
from tattr.arrays import Bools, Floats, Ints, true_runs
from tattr.runtime import progress

SCRAP = 300
"""So few words at the edge of a parallel are taken into it, rather than left over."""


class Strand(NamedTuple):
    """A text's path beside the spine, which is the first column of its points."""

    text: int
    path: Path


def weave(
    matcher: Matcher, echoes: Sequence[Echo], exclusive: Callable[[int, int], bool]
) -> Iterator[Parallel]:
    """Of two `exclusive` texts, only the likelier is set beside any one stretch of a spine."""
    by_spine: dict[int, list[Echo]] = defaultdict(list)
    for echo in sorted(echoes, key=lambda echo: -echo.weight):
        by_spine[echo.texts[0]].append(echo)
        by_spine[echo.texts[1]].append(echo.turned())
    spines = sorted(by_spine, key=lambda text: (-sum(echo.weight for echo in by_spine[text]), text))
    free = {text: np.ones(len(matcher.units(text)), dtype=bool) for text in spines}
    tried_pairs: set[tuple[int, int]] = set()
    reached: set[int] = set()
    for spine in spines:
        strands: list[Strand] = []
        for echo in by_spine[spine]:
            other = echo.texts[1]
            if (other, spine) in tried_pairs or not _has_room(matcher, echo, free):
                continue
            progress.report("Aligning the translations", len(reached) / len(spines))
            tried_pairs.add(echo.texts)
            reached.update(echo.texts)
            if (path := matcher.path(echo)) is not None:
                for piece in _free_pieces(matcher, echo, path, free):
                    if any(exclusive(other, each.text) and _overlap(piece, each.path) for each in strands):
                        continue
                    free[other][piece.points[0, 1] : piece.points[-1, 1]] = False
                    strands.append(Strand(other, piece))
        for bundle in _bundles(matcher, spine, strands, free[spine].copy()):
            texts = (spine, *(strand.text for strand in bundle))
            bounds, confidence = _rows(matcher, bundle)
            free[spine][bounds[0, 0] : bounds[-1, 0]] = False
            offsets = [
                matcher.units(text).offsets[column] for text, column in zip(texts, bounds.T, strict=True)
            ]
            yield Parallel(texts=texts, bounds=np.stack(offsets, axis=1), confidence=confidence)


def _overlap(path: Path, other: Path) -> bool:
    """Whether most of a path's stretch of the spine is the other's too."""
    (start, end), (other_start, other_end) = path.points[[0, -1], 0], other.points[[0, -1], 0]
    return bool(min(end, other_end) - max(start, other_start) > (end - start) / 2)


def _has_room(matcher: Matcher, echo: Echo, free: dict[int, Bools]) -> bool:
    a, b = (
        free[text][matcher.units(text).holding(words)] if len(words) else free[text].any()
        for text, words in zip(echo.texts, echo.anchors.T, strict=True)
    )
    return bool(np.mean(a & b) > 0.2 or np.sum(a & b) > 10)


def _free_pieces(matcher: Matcher, echo: Echo, path: Path, free: dict[int, Bools]) -> Iterator[Path]:
    """The parts of a path that no parallel has taken, each with the scraps at its ends."""
    taken = sum(
        np.append(0, np.cumsum(~free[text]))[path.points[:, side]] for side, text in enumerate(echo.texts)
    )
    spine, other = map(matcher.units, echo.texts)
    for first, last in true_runs(np.diff(taken) == 0):
        piece = path.part(first, last).trimmed()
        start, end = piece.points[0].copy(), piece.points[-1].copy()
        if spine.words_between(start[0], end[0]) < SCRAP and piece.is_link.sum() <= path.is_link.sum() / 2:
            continue
        for side, units in enumerate((spine, other)):
            is_free = free[echo.texts[side]]
            if units.words_between(0, start[side]) < SCRAP and is_free[: start[side]].all():
                start[side] = 0
            if units.words_between(end[side], len(units)) < SCRAP and is_free[end[side] :].all():
                end[side] = len(units)
        yield piece.padded(start, end)


def _bundles(matcher: Matcher, spine: int, strands: list[Strand], free: Bools) -> Iterator[list[Strand]]:
    """Cut the spine wherever a strand starts or ends, and give the strands beside each piece."""
    words = matcher.units(spine).words_before
    cuts: list[int] = []
    extents = {}
    for place in sorted(range(len(strands)), key=lambda place: np.ptp(strands[place].path.points[:, 0])):
        ends = strands[place].path.points[[0, -1], 0].tolist()
        slack = min(SCRAP, np.ptp(words[ends]) / 4)
        for side, end in enumerate(ends):
            at = bisect_left(cuts, end)
            nearest = min(cuts[max(at - 1, 0) : at + 1], key=lambda cut: abs(cut - end), default=None)
            if nearest is not None:
                low, high = sorted((nearest, end))
                if words[high] - words[low] <= slack and free[low:high].all():
                    ends[side] = nearest
                    continue
            insort(cuts, end)
        extents[place] = ends
    bundles: dict[int, dict[int, Strand]] = defaultdict(dict)
    for place, (text, path) in enumerate(strands):
        own = cuts[bisect_left(cuts, extents[place][0]) : bisect_left(cuts, extents[place][1]) + 1]
        points = [0, *np.searchsorted(path.points[:, 0], own[1:-1]).tolist(), len(path.points) - 1]
        for (start, end), (first, last) in zip(pairwise(own), pairwise(points), strict=False):
            piece = _between(path.part(first, last), start, end)
            if piece.is_link.any():
                bundles[start].setdefault(text, Strand(text, piece))
    return (list(bundles[start].values()) for start in sorted(bundles))


def _between(path: Path, start: int, end: int) -> Path:
    """The path made to run between exactly these bounds of the spine."""
    points = np.stack([np.clip(path.points[:, 0], start, end), path.points[:, 1]], axis=1)
    moves = np.diff(points, axis=0).any(axis=1)
    path = Path(points[np.append(True, moves)], path.confidence[moves])
    return path.padded(np.array([start, points[0, 1]]), np.array([end, points[-1, 1]]))


def _rows(matcher: Matcher, strands: Sequence[Strand]) -> tuple[Ints, Floats]:
    """Bounds in units, with the spine as the first column, and each row's confidence."""
    spines = [strand.path.points[:, 0] for strand in strands]
    common = reduce(np.intersect1d, spines, np.unique(spines[0]))
    arrive = [np.searchsorted(spine, common) for spine in spines]
    leave = [np.searchsorted(spine, common, side="right") - 1 for spine in spines]
    arrivals, departures = (
        np.stack([common, *(s.path.points[at, 1] for s, at in zip(strands, ats, strict=True))], axis=1)
        for ats in (arrive, leave)
    )
    sums, counts = np.zeros((2, len(common) - 1))
    for (_, path), arriving, leaving in zip(strands, arrive, leave, strict=True):
        so_far = np.pad(np.cumsum([path.confidence * path.is_link, path.is_link], axis=1), ((0, 0), (1, 0)))
        sums += so_far[0, arriving[1:]] - so_far[0, leaving[:-1]]
        counts += so_far[1, arriving[1:]] - so_far[1, leaving[:-1]]
    along = np.clip(sums / np.maximum(counts, 1), 0, 1)

    bounds, confidence, done = [arrivals[:1]], [], 0
    for at in np.flatnonzero((arrivals != departures).any(axis=1)).tolist():
        added, sure = _not_in_spine(matcher, strands, arrivals[at], departures[at])
        bounds += [arrivals[done + 1 : at + 1], added[1:]]
        confidence += [along[done:at], sure]
        done = at
    return np.concatenate([*bounds, arrivals[done + 1 :]]), np.concatenate([*confidence, along[done:]])


def _not_in_spine(matcher: Matcher, strands: Sequence[Strand], start: Ints, end: Ints) -> tuple[Ints, Floats]:
    """Rows for what the spine leaves out at one place, and other texts may have in common."""
    columns = sorted(np.flatnonzero(end > start).tolist(), key=lambda column: start[column] - end[column])
    if len(columns) == 1:
        bounds = gap_steps(start, end)
        return bounds, np.zeros(len(bounds) - 1)
    texts = [strands[column - 1].text for column in columns]
    spans = [range(start[column], end[column]) for column in columns]
    inner, confidence = _rows(
        matcher,
        [
            Strand(text, matcher.fill(texts[0], text, spans[0], span))
            for text, span in zip(texts[1:], spans[1:], strict=True)
        ],
    )
    bounds = np.tile(start, (len(inner), 1))
    bounds[:, columns] = inner
    return bounds, confidence
