"""A user's corrections to the rows: making them, and laying them over the automatic alignment."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from tattr.alignment.rows import Alignment, Parallel
from tattr.arrays import Ints
from tattr.corpus.text import Corpus, RowEdit


def merged(corpus: Corpus, parallel: Parallel, row: int) -> RowEdit:
    """This row and the next as one."""
    return _edit(corpus, parallel, parallel.bounds[[row, row + 2]])


def split(corpus: Corpus, parallel: Parallel, row: int, cuts: Mapping[int, int]) -> RowEdit:
    """The row as two, at an offset for each column in `cuts`. The other columns stay whole in the first."""
    start, end = parallel.bounds[row : row + 2]
    return _edit(corpus, parallel, [start, _with_cuts(end, cuts), end])


def moved(corpus: Corpus, parallel: Parallel, row: int, cuts: Mapping[int, int]) -> RowEdit:
    """This row and the next, with the line between them moved to an offset for each column in `cuts`."""
    start, between, end = parallel.bounds[row : row + 3]
    return _edit(corpus, parallel, [start, _with_cuts(between, cuts), end])


def apply_edits(alignment: Alignment, corpus: Corpus) -> Alignment:
    """An edit still holds, for the texts that it names, after others are added or taken away."""
    parallels = list(alignment.parallels)
    for edit in corpus.row_edits:
        for place, parallel in enumerate(parallels):
            if edit.checksums and (shared := _shared_columns(corpus, parallel, edit)):
                parallels[place] = _edited(
                    parallel, list(shared), np.array(edit.bounds)[:, list(shared.values())]
                )
    return replace(alignment, parallels=tuple(parallels))


def _edit(corpus: Corpus, parallel: Parallel, bounds: Ints | Sequence[Ints]) -> RowEdit:
    checksums = tuple(corpus.all_texts[text].checksum for text in parallel.texts)
    return RowEdit(checksums, tuple(map(tuple, np.array(bounds).tolist())))


def _with_cuts(bound: Ints, cuts: Mapping[int, int]) -> Ints:
    return np.array([cuts.get(column, offset) for column, offset in enumerate(bound.tolist())])


def _shared_columns(corpus: Corpus, parallel: Parallel, edit: RowEdit) -> dict[int, int]:
    """For each of the parallel's columns that the edit names, the edit's own column, if there are two."""
    shared: dict[int, int] = {}
    for column, text in enumerate(parallel.texts):
        for own, checksum in enumerate(edit.checksums):
            if checksum == corpus.all_texts[text].checksum and own not in shared.values():
                shared.setdefault(column, own)
    return shared if len(shared) > 1 else {}


def _edited(parallel: Parallel, columns: list[int], fixed: Ints) -> Parallel:
    old = parallel.bounds
    fixed = np.maximum.accumulate(np.clip(fixed, old[0, columns], old[-1, columns]))
    if (fixed[0] == fixed[-1]).all():  # it is about another part of these texts
        return parallel
    last_before = np.flatnonzero((old[:, columns] <= fixed[0]).all(axis=1))[-1]
    first_after = np.flatnonzero((old[:, columns] >= fixed[-1]).all(axis=1))[0]
    # A text that the edit doesn't name keeps whichever of its old bounds is nearest.
    replaced = old[last_before : first_after + 1]
    new = replaced[np.abs(replaced[:, columns].sum(axis=1) - fixed.sum(axis=1)[:, None]).argmin(axis=1)]
    new[:, columns] = fixed
    bounds = np.concatenate([old[: last_before + 1], new, old[first_after:]])
    sure = parallel.confidence
    confidence = np.concatenate(
        [sure[: last_before + 1], np.count_nonzero(np.diff(new, axis=0), axis=1) > 1, sure[first_after - 1 :]]
    )
    return parallel.with_steps(bounds, confidence)
