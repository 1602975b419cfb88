"""Burrows's Delta and its variants, as the R package stylo defines them.

Frequencies become z-scores, with the sample standard deviation. Then:

- Burrows's Delta is their mean absolute difference;
- Eder's sums the absolute differences, weighing the r-th commonest of n features by (n - r + 2) / n;
- cosine Delta is one minus the cosine of the angle between them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tattr.arrays import Floats, Ints

_BLOCK = 100_000
"""So many numbers stay in the processor's cache."""


@dataclass(frozen=True)
class Delta:
    title: str
    description: str
    distances: Callable[[Floats, Floats], Floats]
    """From each row of one table of z-scores to each row of another. Columns run from the commonest."""


def standardiser(frequencies: Floats) -> Callable[[Floats], Floats]:
    """What turns frequencies into z-scores by these samples' measure. A constant feature scores 0."""
    centre, spread = frequencies.mean(axis=0), frequencies.std(axis=0, ddof=1)
    varies = spread > 1e-5 * np.abs(frequencies).max(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
    return lambda values: (values - centre) * scale


def nearness(delta: Delta, known: Floats, texts: Ints) -> tuple[Callable[[Floats], Floats], Floats]:
    """A scorer that gives minus the distance to each text, and the texts' z-scores.

    `texts` numbers the known samples from 0, and a text is the mean of its samples.
    """
    commonest_first = np.argsort(-known.mean(axis=0), kind="stable")
    z_scores = standardiser(known)
    profiles = z_scores(pd.DataFrame(known).groupby(texts).mean().to_numpy())
    ranked = profiles.take(commonest_first, axis=1)
    return lambda unseen: -delta.distances(z_scores(unseen).take(commonest_first, axis=1), ranked), profiles


def _manhattan(rows: Floats, others: Floats, weights: Floats) -> Floats:
    """|a - b| is a + b - 2 min(a, b), which NumPy sums several times as fast as SciPy does the former."""
    weights = weights.astype(others.dtype)
    least = np.empty((len(rows), len(others)), dtype=others.dtype)
    step = max(1, _BLOCK // others.shape[1])
    for first in range(0, len(others), step):
        block = others[first : first + step]
        scratch = np.empty_like(block)
        for place, row in enumerate(rows):
            least[place, first : first + step] = np.minimum(block, row, out=scratch) @ weights
    return np.asarray(np.maximum((rows @ weights)[:, None] + others @ weights - 2 * least, 0))


def _burrows(rows: Floats, others: Floats) -> Floats:
    return _manhattan(rows, others, np.full(rows.shape[1], 1 / rows.shape[1]))


def _eder(rows: Floats, others: Floats) -> Floats:
    count = rows.shape[1]
    return _manhattan(rows, others, np.arange(count + 1, 1, -1) / count)


def _cosine(rows: Floats, others: Floats) -> Floats:
    lengths = np.outer(np.linalg.norm(rows, axis=1), np.linalg.norm(others, axis=1))
    return np.asarray(np.maximum(1 - rows @ others.T / np.maximum(lengths, 1e-12), 0))


DELTAS = {
    "burrows": Delta(
        "Burrows’s Delta", "Finds the nearest known text, by frequencies. Best with frequent words.", _burrows
    ),
    "eder": Delta("Eder’s Delta", "Like Burrows’s, but commoner features weigh more.", _eder),
    "cosine": Delta("Cosine Delta", "Like Burrows’s, but compares direction and not size.", _cosine),
}
