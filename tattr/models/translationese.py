"""When to trust a verdict of “translated” or “original”, and when a text is too unlike the known ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tattr.arrays import Bools, Floats, Ints
from tattr.models.folds import Plan

PROFILE = 100
STOCK = 1000
"""How many of the commonest features each measure of strangeness looks at."""
USUAL = 0.95
"""Text is unlike the known texts if, on either measure, it is stranger than this share of them."""


@dataclass(frozen=True)
class Domain:
    """What the known texts are like. Counts are of the commonest words and marks, the commonest first."""

    centre: Floats
    precision: Floats
    stock: Floats

    @classmethod
    def of(cls, counts: Floats, words: Ints) -> "Domain":
        from sklearn.covariance import ledoit_wolf

        rates = counts / words[:, None]
        roots = np.sqrt(rates[:, :PROFILE], dtype=np.float64)
        centre, spread = roots.mean(axis=0), roots.std(axis=0) + 1e-4
        covariance = ledoit_wolf((roots - centre) / spread)[0] + 1e-3 * np.eye(len(centre))
        return cls(centre, np.linalg.inv(covariance) / np.outer(spread, spread), rates.mean(axis=0))

    def strangeness(self, counts: Floats, words: Ints) -> Floats:
        """For each chunk: its profile's Mahalanobis distance, and how much usual wording it lacks."""
        rates = counts / words[:, None]
        gaps = np.sqrt(rates[:, :PROFILE]) - self.centre
        lacking = np.maximum(self.stock - rates, 0).sum(axis=1)
        return np.column_stack([((gaps @ self.precision) * gaps).sum(axis=1), lacking])


@dataclass(frozen=True)
class Boundary:
    domain: Domain
    held_out: pd.DataFrame
    """Each known chunk's strangeness to a domain that was drawn without it, indexed by its group."""

    @classmethod
    def of(cls, counts: Floats, words: Ints, plan: Plan) -> "Boundary":
        held_out = np.zeros((len(words), 2))
        for fold in plan.folds:
            domain = Domain.of(counts[fold.train], words[fold.train])
            held_out[fold.test] = domain.strangeness(counts[fold.test], words[fold.test])
        return cls(Domain.of(counts, words), pd.DataFrame(held_out, index=plan.group))

    def limits(self, chunks: int = 1) -> Floats:
        """The most that is usual for the mean of so many chunks. Chance evens out, so it falls with more."""
        groups = self.held_out.groupby(level=0)
        length = min(chunks, int(groups.size().median()))
        return np.asarray(groups.rolling(length).mean().quantile(USUAL))


@dataclass(frozen=True)
class Calibration:
    """How held-out scores fall: round their class's mean, moved once by the writer and again in each chunk.

    A long text averages the second away but not the first, so length alone never brings certainty.
    """

    original: float
    translated: float
    between: float
    within: float
    """The two variances."""
    freedom: int

    @classmethod
    def of(cls, scores: Floats, is_translated: Bools, group: Ints) -> "Calibration":
        table = pd.DataFrame({"score": scores, "translated": is_translated, "group": group})
        by_group = table.groupby(["translated", "group"])["score"]
        means, sizes = by_group.mean(), by_group.size()
        centres = means.groupby("translated").mean()
        freedom = max(len(means) - 2, 1)
        of_means = ((means - means.groupby("translated").transform("mean")) ** 2).sum() / freedom
        repeats = len(table) - len(means)
        within = ((table["score"] - by_group.transform("mean")) ** 2).sum() / repeats if repeats else 0.0
        between = max(of_means - within * (1 / sizes).mean(), of_means / 4, 1e-9)
        return cls(float(centres[False]), float(centres[True]), float(between), float(within), freedom)

    def probability(self, score: Floats, chunks: int = 1) -> Floats:
        """That a text with this mean score is a translation, if beforehand that was as likely as not."""
        if self.translated <= self.original:
            return np.full(np.shape(score), 0.5)
        variance = (self.between + self.within / chunks) * (1 + 2 / (self.freedom + 2))
        # Student's t allows for having seen few writers. Its odds peak, and would fall back past that.
        middle, half = (self.translated + self.original) / 2, (self.translated - self.original) / 2
        peak = np.sqrt(half**2 + variance * self.freedom)
        score = np.clip(score, middle - peak, middle + peak)
        misfit = [
            np.log1p((score - mean) ** 2 / (variance * self.freedom))
            for mean in (self.original, self.translated)
        ]
        log_odds = (self.freedom + 1) / 2 * (misfit[0] - misfit[1])
        return np.asarray((1 + np.tanh(log_odds / 2)) / 2)
