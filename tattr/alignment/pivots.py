"""Which pairs of texts are aligned.

The text with most in common with the others is the pivot, and each of them is aligned with it alone, as in
the centre-star method for many sequences. What the pivot leaves over gets a pivot of its own.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from tattr.alignment.candidates import Candidate
from tattr.alignment.pairs import Aligner
from tattr.alignment.paths import Path
from tattr.arrays import Bools, Ints, totals_before, true_runs
from tattr.runtime import progress

SCRAP = 300
"""So few words at the edge of a parallel are taken into it, rather than left over. Set by eye."""


def paths_from_pivots(
    aligner: Aligner, candidates: Sequence[Candidate], exclusive: Callable[[int, int], bool]
) -> Iterator[tuple[Path, ...]]:
    """The paths beside each stretch of a pivot. Of two `exclusive` texts, only the likelier has one there."""
    by_text: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda each: -each.weight):
        by_text[candidate.texts[0]].append(candidate)
        by_text[candidate.texts[1]].append(candidate.turned())
    pivots = sorted(by_text, key=lambda text: (-sum(each.weight for each in by_text[text]), text))
    free = {text: np.ones(len(aligner.units(text)), dtype=bool) for text in pivots}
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
            if (path := aligner.path(candidate)) is None:
                continue
            for piece in _free_pieces(aligner, path, free):
                if not any(exclusive(other, each.texts[1]) and _overlap(piece, each) for each in paths):
                    free[other][slice(*piece.bounds[[0, -1], 1])] = False
                    paths.append(piece)
        for group in _by_stretch(paths, aligner.units(pivot).words_before, free[pivot]):
            free[pivot][slice(*_extent(group[0]))] = False
            yield group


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
