"""Names for the kinds of array that the code passes round."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def position_in_group(sizes: Ints) -> Ints:
    """Each member's place in its group, for consecutive groups of these sizes.

    >>> position_in_group(np.array([2, 0, 3])).tolist()
    [0, 1, 0, 1, 2]
    """
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)


def totals_before(values: NDArray[Any]) -> NDArray[Any]:
    """The sum of the values before each place; last, that of them all.

    >>> totals_before(np.array([2, 3])).tolist()
    [0, 2, 5]
    """
    return np.append(0, np.cumsum(values))


def true_runs(chosen: Bools) -> list[list[int]]:
    """The start and stop of each run of True.

    >>> true_runs(np.array([True, True, False, True]))
    [[0, 2], [3, 4]]
    """
    edges = np.flatnonzero(np.diff(chosen, prepend=False, append=False))
    return list(edges.reshape(-1, 2).tolist())


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values starts.

    >>> run_starts(np.array([7, 7, 2, 7])).tolist()
    [0, 2, 3]
    """
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def is_among(values: Ints, ascending: Ints) -> Bools:
    """`np.isin`, but quicker, for a second array that is sorted."""
    if not len(ascending):
        return np.zeros(len(values), dtype=bool)
    return np.asarray(ascending[np.searchsorted(ascending, values) % len(ascending)] == values)


def pair_hash(first: Ints, second: Ints) -> Ints:
    """One well-mixed number for each ordered pair of numbers, by Fibonacci hashing."""
    mixer = np.uint64(0x9E3779B97F4A7C15)
    mixed = (first.astype(np.uint64) * mixer + second.astype(np.uint64)) * mixer
    return np.asarray(mixed ^ (mixed >> np.uint64(31)))
