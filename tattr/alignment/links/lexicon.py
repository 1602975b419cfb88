"""How likely one word is to render another, learned from the links that have been counted."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.arrays import Bools, Floats, Ints

DISCOUNT = 0.85
"""Taken from each pair's count, or a rare word would be its own evidence for a link to any neighbour."""
SMOOTHING = 1.0
"""Links that each word is credited with, shared among all words by their frequency."""
SAME_SPELLING = 1.0
"""Links that two words are credited with for being spelt alike."""


class Side(NamedTuple):
    """One half of a parallel text."""

    words: Ints
    """A code for each token, counted from 0."""
    lengths: Ints
    """How many tokens each segment has: one or more."""
    classes: Ints
    """By way of grouping words, such as by stem, and by code: its class. The two sides share class numbers."""
    is_mark: Bools
    """By code. Punctuation is linked only to punctuation."""


class _ClassPairs(NamedTuple):
    of_pair: Ints
    """For each pair of words, its pair of classes."""
    classes: Ints
    """By side and pair of classes."""
    rarity: tuple[Floats, ...]
    """By side and pair of classes, the inverse of that class's frequency."""


class Lexicon:
    """The geometric mean of one estimate for each way of grouping words, so that rare forms help each other."""

    def __init__(self, sides: tuple[Side, Side], pairs: Ints) -> None:
        """`pairs` has the codes, by side, of all pairs of words that share a segment."""
        first, second = self._sides = sides
        self._pairs, self._allowed = pairs, first.is_mark[pairs[0]] == second.is_mark[pairs[1]]
        self._groupings = [self._class_pairs(grouping) for grouping in range(len(first.classes))]

    def __len__(self) -> int:
        return len(self._allowed)

    def odds(self, counts: Floats) -> list[Floats]:
        """For each side and pair: how many times likelier that side's word is, given the other, than at large."""
        products = [self._allowed.astype(np.float32) for _ in self._sides]
        totals = [np.ones(len(side.is_mark)) for side in self._sides]
        seen = np.flatnonzero(counts)
        for grouping, (of_pair, classes, rarity) in enumerate(self._groupings):
            links = np.bincount(of_pair[seen], counts[seen], classes.shape[1]).astype(np.float32)
            credit = links - DISCOUNT * np.minimum(links, 1)
            credit[classes[0] == classes[1]] += SAME_SPELLING
            for at, side in enumerate(self._sides):
                products[at] *= (credit * rarity[at] + SMOOTHING)[of_pair]
                own = side.classes[grouping]
                linked = np.bincount(classes[at, of_pair[seen]], counts[seen], own.max() + 1)
                totals[at] *= linked[own] + SMOOTHING
        return [
            (products[at] / totals[1 - at].astype(np.float32)[self._pairs[1 - at]])
            ** (1 / len(self._groupings))
            for at in (0, 1)
        ]

    def _class_pairs(self, grouping: int) -> _ClassPairs:
        first, second = (side.classes[grouping].astype(np.int64) for side in self._sides)
        kinds = second.max() + 1
        of_pair, distinct = pd.factorize(first[self._pairs[0]] * kinds + second[self._pairs[1]])
        classes = np.array(np.divmod(distinct, kinds), dtype=np.int32)
        rarity = tuple(
            (len(side.words) / np.bincount(side.classes[grouping][side.words])[own]).astype(np.float32)
            for side, own in zip(self._sides, classes, strict=True)
        )
        return _ClassPairs(of_pair.astype(np.int32), classes, rarity)
