"""Which texts are nearest each other, by a sample of their shingles (Broder 1997).

It knows nothing of order, so it only says which pairs are worth aligning. The constants were set by eye.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from tattr.arrays import Ints

SAMPLE = 1000
"""The shingles that are drawn from a text of the usual length."""
NEAR = 0.1
"""A text's neighbours have at least this share of its shingles."""
MANY = 8


class Neighbours:
    def __init__(self, texts: Sequence[Ints]) -> None:
        """Each text is its shingles, as well-mixed numbers."""
        one_in = int(max(np.median([len(each) for each in texts]) // SAMPLE, 1))
        drawn = [pd.unique(each[each % one_in == 0]) for each in texts]
        sizes = np.array([len(each) for each in drawn])
        text, (shingle, kinds) = np.repeat(np.arange(len(texts)), sizes), pd.factorize(np.concatenate(drawn))
        has = sparse.csr_array((np.ones(len(text), np.float32), (text, shingle)), (len(texts), len(kinds)))
        self._shared = (has @ has.T).toarray()
        np.fill_diagonal(self._shared, 0)
        self._is_near = self._shared > NEAR * sizes[:, None]
        dice = 2 * self._shared / np.maximum(sizes[:, None] + sizes, 1)
        tree = minimum_spanning_tree(sparse.csr_array(-dice))
        self._tree = (tree + tree.T).tolil()

    def with_many(self) -> list[int]:
        """The texts that have many neighbours, those with most in common with them first."""
        order = np.argsort(-(self._shared * self._is_near).sum(axis=1), kind="stable")
        return [int(text) for text in order if self._is_near[text].sum() > MANY]

    def nearest(self, text: int, among: Sequence[int]) -> int | None:
        """The neighbour among these that has most of the text, if any."""
        near = [other for other in among if self._is_near[text, other]]
        return max(near, key=lambda other: self._shared[text, other], default=None)

    def adjacent(self, text: int) -> list[int]:
        """In the maximum spanning tree, which joins each text, and each family of texts, to its likest."""
        return list(self._tree.rows[text])
