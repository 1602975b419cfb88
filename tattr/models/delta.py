"""Burrows's Delta (2002) and its variants, as the R package stylo defines them (Eder et al. 2016)."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import Protocol
from tattr.models.estimator import Classifier, CountTable

_BLOCK = 100_000
"""So many numbers stay in the processor's cache."""


@dataclass(frozen=True)
class ZScores:
    """Turns frequencies into z-scores, by the sample standard deviation. A constant feature scores 0."""

    centre: Floats
    scale: Floats

    @classmethod
    def learn(cls, frequencies: Floats) -> "ZScores":
        spread = frequencies.std(axis=0, ddof=1)
        varies = spread > 1e-5 * np.abs(frequencies).max(axis=0)
        return cls(frequencies.mean(axis=0), np.divide(1, spread, out=np.zeros_like(spread), where=varies))

    def __call__(self, frequencies: Floats) -> Floats:
        return (frequencies - self.centre) * self.scale


class Delta(Classifier):
    """A class scores minus the distance to its nearest known text, which is the mean of that text's samples."""

    by_text = True

    @classmethod
    def method(cls, protocol: Protocol) -> str:
        pooled = "translation of a work, pooled from its training samples"
        return (
            f"“{cls.title}” as defined in stylo (Eder et al. 2016): relative frequencies were standardised over "
            f"the training samples, and a sample went to the nearest {pooled if protocol.aligned_samples else 'sample'}"
        )

    @staticmethod
    @abstractmethod
    def distances(rows: Floats, others: Floats) -> Floats:
        """From each row of one table of z-scores to each row of another. Columns run from the commonest."""

    def _fit(self, table: CountTable, labels: Ints) -> None:
        rates, count = table.rates(self.protocol), len(self.classes_)
        # A passage is only part of a text: the whole is what its translator made of that work.
        parts = table.samples["work"].to_numpy() if self.protocol.aligned_samples else np.arange(len(labels))
        texts = pd.DataFrame(rates).groupby(parts * count + labels).mean()
        self.texts_of_ = [texts.index.to_numpy() % count == label for label in range(count)]
        self.z_scores_ = ZScores.learn(rates)
        self.commonest_first_ = np.argsort(-self.z_scores_.centre, kind="stable")
        profiles = self.z_scores_(texts.to_numpy())
        self.profiles_ = profiles.take(self.commonest_first_, axis=1)
        self.weights_ = np.stack([profiles[own].mean(axis=0) for own in self.texts_of_])

    def class_scores(self, table: CountTable) -> Floats:
        unseen = self.z_scores_(table.rates(self.protocol)).take(self.commonest_first_, axis=1)
        distances = self.distances(unseen, self.profiles_)
        return np.stack([-distances[:, own].min(axis=1) for own in self.texts_of_], axis=1)


class BurrowsDelta(Delta):
    """The mean absolute difference."""

    title = "Burrows’s Delta"
    description = "Finds the nearest known text, by frequencies. Best with frequent words."

    @staticmethod
    def distances(rows: Floats, others: Floats) -> Floats:
        return _manhattan(rows, others, np.full(rows.shape[1], 1 / rows.shape[1]))


class EdersDelta(Delta):
    """The sum of the absolute differences, weighing the r-th commonest of n features by (n - r + 2) / n."""

    title = "Eder’s Delta"
    description = "Like Burrows’s, but commoner features weigh more."

    @staticmethod
    def distances(rows: Floats, others: Floats) -> Floats:
        count = rows.shape[1]
        return _manhattan(rows, others, np.arange(count + 1, 1, -1) / count)


class CosineDelta(Delta):
    """One minus the cosine of the angle between the rows."""

    title = "Cosine Delta"
    description = "Like Burrows’s, but compares direction and not size."

    @staticmethod
    def distances(rows: Floats, others: Floats) -> Floats:
        lengths = np.outer(np.linalg.norm(rows, axis=1), np.linalg.norm(others, axis=1))
        return np.asarray(np.maximum(1 - rows @ others.T / np.maximum(lengths, 1e-12), 0))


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


DELTAS: dict[str, type[Delta]] = {"burrows": BurrowsDelta, "eder": EdersDelta, "cosine": CosineDelta}
