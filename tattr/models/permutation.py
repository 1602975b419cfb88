"""Shuffling samples' labels in a way that keeps related samples together."""

from collections import Counter
from dataclasses import dataclass
from math import factorial, prod

import numpy as np
import pandas as pd

from tattr.arrays import Ints
from tattr.datasets.groups import stretches
from tattr.datasets.protocol import Protocol

SHUFFLES = 99


@dataclass(frozen=True)
class Exchange:
    """A piece is text that keeps one name. Names move only among the pieces of one block."""

    piece: Ints
    """For each sample."""
    block: Ints
    """For each piece."""
    label: Ints
    """For each piece, its true class's number."""
    twins: str
    """Where rival translations swap names: "works", "stretches", or "" if there are none."""
    lone_works: int
    """How many works have one translator. They swap names with one another."""

    @property
    def arrangements(self) -> int:
        """How many ways there are to name the pieces. Merely renaming the classes gives no new one.

        Each block has a multinomial number of ways, and classes with the same blocks are interchangeable.
        """
        held = pd.crosstab(self.label, self.block).to_numpy()
        ways = prod(factorial(sum(block)) // prod(map(factorial, block)) for block in held.T.tolist())
        return ways // prod(map(factorial, Counter(map(tuple, held.tolist())).values()))

    def shuffles(self, seed: int, most: int = SHUFFLES) -> list[Ints]:
        """Different wrong arrangements, as a label for each sample: all of them, if there are few."""
        random = np.random.default_rng(seed)
        by_block = np.argsort(self.block, kind="stable")
        found = {pd.factorize(self.label)[0].tobytes(): self.label}
        wanted = min(most + 1, self.arrangements)
        while len(found) < wanted:
            label = np.empty_like(self.label)
            label[by_block] = self.label[np.lexsort((random.random(len(label)), self.block))]
            found.setdefault(pd.factorize(label)[0].tobytes(), label)
        return [label[self.piece] for label in found.values()][1:]


def exchange(samples: pd.DataFrame, protocol: Protocol) -> Exchange:
    """Rival translations swap whole where that allows a full set of shuffles, else a stretch at a time."""
    whole = _exchange(samples, samples["work"].to_numpy(), "works")
    if whole.arrangements > SHUFFLES or not whole.twins:
        return whole
    finer = _exchange(samples, stretches(samples, protocol), "stretches")
    return finer if finer.arrangements > whole.arrangements else whole


def _exchange(samples: pd.DataFrame, within: Ints, twins: str) -> Exchange:
    work = samples["work"].to_numpy()
    has_rival = samples.groupby("work")["label"].transform("nunique").to_numpy() > 1
    label = pd.factorize(samples["label"], sort=True)[0]
    pieces, piece = np.unique(
        np.stack([np.where(has_rival, within, -1), work, label], axis=1), axis=0, return_inverse=True
    )
    return Exchange(
        piece, pieces[:, 0], pieces[:, 2], twins if has_rival.any() else "", len(set(work[~has_rival]))
    )
