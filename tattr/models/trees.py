"""Cluster trees, and the consensus of several."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tattr.arrays import Floats

Tree = dict[frozenset[int], float]
"""Each group of two or more leaves, with a figure: its height, or the share of trees that have it."""


def ward_tree(distances: Floats) -> Tree:
    """Ward's method on the distances as they are, like R's "ward.D" in stylo. SciPy's squares them."""
    from scipy.cluster.hierarchy import linkage

    groups = [frozenset([leaf]) for leaf in range(len(distances))]
    tree = {}
    for first, second, height, _ in linkage(np.sqrt(distances[np.triu_indices(len(distances), 1)]), "ward"):
        groups.append(groups[int(first)] | groups[int(second)])
        tree[groups[-1]] = float(height) ** 2
    return tree


def consensus(trees: Sequence[Tree]) -> Tree:
    """The groups that more than half of the trees have. No two of them can conflict."""
    votes = Counter(group for tree in trees for group in tree)
    return {group: count / len(trees) for group, count in votes.items() if count > len(trees) / 2}


def branches(tree: Tree, group: frozenset[int]) -> list[frozenset[int]]:
    """The groups and single leaves directly under a group, in the order of their first leaves."""
    found, left = [], set(group)
    for each in sorted((each for each in tree if each < group), key=len, reverse=True):
        if each <= left:
            found.append(each)
            left -= each
    return sorted([*found, *(frozenset([leaf]) for leaf in left)], key=min)
