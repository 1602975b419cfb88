"""Which pairs of texts are aligned.

The text with most in common with the others is the pivot, and each of them is aligned with it alone, as in
the centre-star method for many sequences. A text that is too unlike the pivot is aligned through its
neighbour. What the pivot leaves over gets a pivot of its own.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from tattr.alignment.candidates import Candidate
from tattr.alignment.pairs import MOSTLY, Aligner
from tattr.alignment.paths import Path
from tattr.alignment.rows import merge_paths
from tattr.alignment.units import words_along
from tattr.arrays import Bools, Ints, totals_before, true_runs
from tattr.runtime import progress

SCRAP = 300
"""So few words at the edge of a parallel are taken into it, rather than left over. Set by eye."""
WELL_LINKED = 0.9
"""A text with so much of itself linked, or of what its neighbour links, needs no other way. Set by eye."""

Exclusive = Callable[[int, int], bool]


def paths_from_pivots(
    aligner: Aligner, candidates: Sequence[Candidate], exclusive: Exclusive
) -> Iterator[tuple[Path, ...]]:
    """The paths beside each stretch of a pivot. Of two `exclusive` texts, only the likelier has one there."""
    by_text: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda each: -each.weight):
        by_text[candidate.texts[0]].append(candidate)
        by_text[candidate.texts[1]].append(candidate.turned())
    pivots = sorted(by_text, key=lambda text: (-sum(each.weight for each in by_text[text]), text))
    free = {text: np.ones(len(aligner.units(text)), dtype=bool) for text in range(len(aligner.texts))}
    tried: set[tuple[int, int]] = set()
    reached: set[int] = set()
    for pivot in pivots:
        paths: list[Path] = []
        for candidate in by_text[pivot]:
            other = candidate.texts[1]
            if (other, pivot) in tried or not _has_room(aligner, candidate, free):
                continue
            progress.report("Aligning the translations", len(reached) / len(pivots))
            tried.add(candidate.texts)
            reached.update(candidate.texts)
            if (path := aligner.path(candidate)) is not None:
                _take(aligner, path, paths, free, exclusive)
        _add_through_neighbours(aligner, paths, free, exclusive)
        for group in _by_stretch(paths, aligner.units(pivot).words_before, free[pivot]):
            free[pivot][slice(*_extent(group[0]))] = False
            yield group


def _take(
    aligner: Aligner, path: Path, paths: list[Path], free: dict[int, Bools], exclusive: Exclusive
) -> None:
    """Add to a pivot's paths what is free of this one."""
    other = path.texts[1]
    for piece in _free_pieces(aligner, path, free):
        if not any(exclusive(other, each.texts[1]) and _overlap(piece, each) for each in paths):
            free[other][slice(*piece.bounds[[0, -1], 1])] = False
            paths.append(piece)


def _add_through_neighbours(
    aligner: Aligner, paths: list[Path], free: dict[int, Bools], exclusive: Exclusive
) -> None:
    """Give a pivot a path by way of a neighbour to each text for which that links clearly more."""

    def linked(some: list[Path]) -> Ints:
        """The words in the pivot, and in the other text."""
        return sum(
            (words_along(each, *map(aligner.units, each.texts)) @ each.is_link for each in some),
            np.zeros(2, int),
        )

    reached = list(dict.fromkeys(path.texts[1] for path in paths))
    for neighbour in reached:  # the list grows, because one neighbour can lead to the next
        pivot, legs = paths[0].texts[0], [path for path in paths if path.texts[1] == neighbour]
        for text in aligner.neighbours.adjacent(neighbour):
            if text == pivot or exclusive(text, pivot) or exclusive(text, neighbour):
                continue
            own = [path for path in paths if path.texts[1] == text]
            so_far, possible = linked(own), np.array([linked(legs)[0], len(aligner.words(text))])
            if (so_far >= WELL_LINKED * possible).any():
                continue
            trial, room = [path for path in paths if path.texts[1] != text], free | {text: free[text].copy()}
            for path in own:
                room[text][slice(*path.bounds[[0, -1], 1])] = True
            candidates = aligner.candidates_of(neighbour, text) if room[text].any() else []
            for leg, onward in product(legs, filter(None, map(aligner.path, candidates))):
                if through := _composed(aligner, leg, onward):
                    _take(aligner, through, trial, room, exclusive)
            found = linked([path for path in trial if path.texts[1] == text])
            # Retellings agree for a page or two, and each further pair that is tried may hit on one.
            if WELL_LINKED * found[1] > so_far[1] and (found > MOSTLY * possible).any():
                paths[:], free[text] = trial, room[text]
                reached.append(text)


def _composed(aligner: Aligner, first: Path, second: Path) -> Path | None:
    """The path from the first's first text to the second's second, by way of the text that they share."""
    legs = [first.turned(), second]
    starts, ends = zip(*map(_extent, legs), strict=True)
    start, end = max(starts), min(ends)
    steps = [np.flatnonzero((leg.bounds[:, 0] >= start) & (leg.bounds[:, 0] <= end)) for leg in legs]
    if start >= end or min(map(len, steps)) < 2:
        return None
    shared = [_between(leg.part(at[0], at[-1]), start, end) for leg, at in zip(legs, steps, strict=True)]
    path = merge_paths(shared, aligner.fill).narrowed([first.texts[0], second.texts[1]])
    return path.with_only(path.is_link).trimmed()


def _extent(path: Path) -> list[int]:
    """Where it starts and ends in the pivot."""
    return [int(path.bounds[0, 0]), int(path.bounds[-1, 0])]


def _overlap(path: Path, other: Path) -> bool:
    """Whether most of a path's stretch of the pivot is the other's too."""
    (start, end), (other_start, other_end) = _extent(path), _extent(other)
    return min(end, other_end) - max(start, other_start) > (end - start) / 2


def _has_room(aligner: Aligner, candidate: Candidate, free: dict[int, Bools]) -> bool:
    a, b = (
        free[text][aligner.units(text).holding(words)] if len(words) else free[text].any()
        for text, words in zip(candidate.texts, candidate.anchors.T, strict=True)
    )
    return bool(np.mean(a & b) > 0.2 or np.sum(a & b) > 10)


def _free_pieces(aligner: Aligner, path: Path, free: dict[int, Bools]) -> Iterator[Path]:
    """The parts of a path that no parallel has taken, each with the scraps at its ends."""
    taken = sum(totals_before(~free[text])[path.bounds[:, side]] for side, text in enumerate(path.texts))
    for first, stop in true_runs(np.diff(taken) == 0):
        piece = path.part(first, stop).trimmed()
        is_scrap = aligner.units(path.texts[0]).words_between(*_extent(piece)) < SCRAP
        if is_scrap and piece.is_link.sum() <= path.is_link.sum() / 2:
            continue
        start, end = piece.bounds[[0, -1]]
        for side, text in enumerate(path.texts):
            units = aligner.units(text)
            if units.words_between(0, start[side]) < SCRAP and free[text][: start[side]].all():
                start[side] = 0
            if units.words_between(end[side], len(units)) < SCRAP and free[text][end[side] :].all():
                end[side] = len(units)
        yield piece.padded(start, end)


def _by_stretch(paths: list[Path], words_before: Ints, free: Bools) -> list[tuple[Path, ...]]:
    """Cut the pivot wherever a path starts or ends, and give the paths beside each piece."""
    cuts: list[int] = []

    def cut_near(end: int, slack: float) -> int:
        at = bisect_left(cuts, end)
        if cuts:
            nearest = min(cuts[max(at - 1, 0) : at + 1], key=lambda cut: abs(cut - end))
            low, high = sorted((nearest, end))
            if words_before[high] - words_before[low] <= slack and free[low:high].all():
                return nearest
        insort(cuts, end)
        return end

    extents = [_extent(path) for path in paths]
    for ends in sorted(extents, key=np.ptp):
        slack = min(SCRAP, np.ptp(words_before[ends]) / 4)
        ends[:] = [cut_near(end, slack) for end in ends]
    groups: dict[int, dict[int, Path]] = defaultdict(dict)
    for path, ends in zip(paths, extents, strict=True):
        own = cuts[bisect_left(cuts, ends[0]) : bisect_left(cuts, ends[1]) + 1]
        steps = [0, *np.searchsorted(path.bounds[:, 0], own[1:-1]).tolist(), len(path)]
        for (start, end), (first, stop) in zip(pairwise(own), pairwise(steps), strict=False):
            piece = _between(path.part(first, stop), start, end)
            if piece.is_link.any():
                groups[start].setdefault(path.texts[1], piece)
    return [tuple(groups[start].values()) for start in sorted(groups)]


def _between(path: Path, start: int, end: int) -> Path:
    """The path made to run between exactly these bounds of the pivot."""
    pivot, other = path.bounds.T
    path = path.with_steps(np.stack([np.clip(pivot, start, end), other], axis=1), path.confidence)
    return path.padded(np.array([start, other[0]]), np.array([end, other[-1]]))
