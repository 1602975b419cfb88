"""Change points: where along a text one translator gives way to another."""

from itertools import pairwise

import numpy as np

from tattr.arrays import Floats, Ints

CHANGE_COST = 3.0
"""A change must gain this much log-likelihood, and the logarithm of the number of places it could be.
It is odds of 20 to 1, by convention."""


def find_changes(evidence: Floats) -> list[int]:
    """The windows at which another translator takes over. `evidence` is windows by translators.

    >>> find_changes(5.0 * np.eye(2)[[0, 0, 0, 1, 1]])
    [3]
    """
    path = _viterbi(evidence, CHANGE_COST + np.log(len(evidence)))
    bounds = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), len(path)]
    owners = path[bounds[:-1]]
    for place, (before, after) in enumerate(pairwise(owners), start=1):
        first, stop = bounds[place - 1], bounds[place + 1]
        margins = evidence[first:stop, before] - evidence[first:stop, after]
        bounds[place] = first + _refined(margins, bounds[place] - first)
    return bounds[1:-1]


def _viterbi(evidence: Floats, cost: float) -> Ints:
    """For each window, its translator on the path with the most evidence, less `cost` for each change."""
    everyone = np.arange(evidence.shape[1])
    totals, came_from = np.zeros(len(everyone)), np.zeros(evidence.shape, dtype=np.int64)
    for window, row in enumerate(evidence):
        switched = totals.max() - cost
        came_from[window] = np.where(totals >= switched, everyone, totals.argmax())
        totals = np.maximum(totals, switched) + row
    path = [int(totals.argmax())]
    for sources in came_from[:0:-1]:
        path.append(int(sources[path[-1]]))
    return np.array(path[::-1])


def _refined(margins: Floats, rough: int) -> int:
    """The posterior median of the one place at which `margins` drop, given normal noise.

    Each work has its own level, so the levels before and after are taken from either side of `rough`.
    """
    high, low = margins[:rough].mean(), margins[rough:].mean()
    noise = np.append(margins[:rough] - high, margins[rough:] - low).var() + 1e-9
    likelihood = np.cumsum(margins - (high + low) / 2)[:-1] * (high - low) / noise
    so_far = np.cumsum(np.exp(likelihood - likelihood.max()))
    return int(np.searchsorted(so_far, so_far[-1] / 2)) + 1
