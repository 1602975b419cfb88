"""Putting things into groups: those that must stay together, and parts of equal make-up."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tattr.arrays import Floats, Ints


def linked(groups: Iterable[Sequence[int]], count: int) -> Ints:
    """For each of so many items, a number that it shares with all that a chain of groups links it to.

    >>> linked([[0, 2], [2, 3]], 5).tolist()
    [0, 1, 0, 0, 2]
    """
    links = np.array([pair for group in groups for pair in pairwise(group)], dtype=np.int64).reshape(-1, 2)
    graph = sparse.coo_array((np.ones(len(links)), tuple(links.T)), shape=(count, count))
    return np.asarray(connected_components(graph, directed=False)[1])


def stratified(sizes: Floats, count: int) -> Ints:
    """A part for each row of a table of groups by classes, so that every part has its share of each class.

    Greedy: the largest group goes first, to the part with least of its classes, or else the emptiest.

    >>> stratified(np.array([[4, 0], [3, 0], [0, 2], [0, 1]]), 2).tolist()
    [0, 1, 1, 0]
    """
    load, part = np.zeros((count, sizes.shape[1])), np.zeros(len(sizes), dtype=np.int64)
    for group in np.argsort(-sizes.sum(axis=1), kind="stable"):
        crowding = load @ sizes[group]
        part[group] = np.argmin(np.where(crowding == crowding.min(), load.sum(axis=1), np.inf))
        load[part[group]] += sizes[group]
    return part
