"""Rows: a view of the paths between pairs of texts, across any number of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from tattr.alignment.paths import Path, Steps
from tattr.arrays import Ints, totals_before

Fill = Callable[[int, int, range, range], Path]
"""Gives the path through two texts' ranges of units."""


class Parallel(Steps):
    """One work, story or chapter, as rows that match across two or more texts.

    Row `r` of column `c` is `content[bounds[r, c]:bounds[r + 1, c]]`; equal bounds are a gap. No stretch
    of a text is in two parallels.
    """


@dataclass(frozen=True, kw_only=True)
class Alignment:
    paths: tuple[tuple[Path, ...], ...] = ()
    """For each stretch of a pivot, the path from it to each other text that renders it."""
    parallels: tuple[Parallel, ...]
    copies: tuple[tuple[int, ...], ...]
    """Groups of texts that are, wholly or in part, one translation: uploaded twice, or in two editions."""


def merge_paths(paths: Sequence[Path], fill: Fill) -> Path:
    """Paths from one stretch of a pivot as one. A step ends where they all end one."""
    texts = (paths[0].texts[0], *(path.texts[1] for path in paths))
    common = reduce(np.intersect1d, [path.bounds[:, 0] for path in paths], np.unique(paths[0].bounds[:, 0]))
    arrivals, departures = [common], [common]  # they differ where a text has what the pivot lacks
    confidence, links = np.zeros((2, len(common) - 1))
    for path in paths:
        arrives = np.searchsorted(path.bounds[:, 0], common)
        leaves = np.searchsorted(path.bounds[:, 0], common, side="right") - 1
        arrivals.append(path.bounds[arrives, 1])
        departures.append(path.bounds[leaves, 1])
        for total, values in ((confidence, path.confidence * path.is_link), (links, path.is_link)):
            so_far = totals_before(values)
            total += so_far[arrives[1:]] - so_far[leaves[:-1]]
    starts, ends = np.stack(arrivals, axis=1), np.stack(departures, axis=1)
    along = Path(texts=texts, bounds=starts, confidence=np.clip(confidence / np.maximum(links, 1), 0, 1))
    pieces, done = [], 0
    for at in np.flatnonzero((starts != ends).any(axis=1)).tolist():
        pieces += [along.part(done, at), _not_in_pivot(texts, starts[at], ends[at], fill)]
        done = at
    return Path.joined([*pieces, along.part(done, len(along))])


def _not_in_pivot(texts: tuple[int, ...], start: Ints, end: Ints, fill: Fill) -> Path:
    """What the pivot lacks at one place. The text that has most there is the pivot for the rest."""
    added = {text: range(a, b) for text, a, b in zip(texts, start, end, strict=True) if a < b}
    pivot, *others = sorted(added, key=lambda text: -len(added[text]))
    if not others:
        return Path.gap(texts, start, end)
    paths = [fill(pivot, text, added[pivot], added[text]) for text in others]
    return merge_paths(paths, fill).widened(texts, start)
