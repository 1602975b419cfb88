"""Which scores earn a verdict of “translated” or “original”, and when a text is too unlike the known ones."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtr

from tattr.arrays import Bools, Floats, Ints
from tattr.datasets.folds import Fold
from tattr.models.verdicts import Band, Doubt, first_doubt

PROFILE = 100
STOCK = 1000
"""How many of the commonest features each measure of strangeness looks at."""
STRANGENESS = ["distance", "lacking"]
USUAL = 0.95
"""Text is unlike the known texts if, on either measure, it is stranger than this share of them."""
MOST_WRONG = 0.02
"""The share of the verdicts on either class that may be wrong in the trial."""
PERIODS = (1830, 1880, 1910)
"""The years at which a new period starts."""
LANGUAGE_FOLDS = 6
CANDIDATE_LIMITS = 300


@dataclass(frozen=True)
class Domain:
    """What the known texts are like. Counts are of the commonest words and marks, the commonest first.

    The covariance is Ledoit and Wolf's (2004), which holds with few chunks.
    """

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


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What a text of some length must score for a verdict."""

    band: Band
    """Below it a text is original, and above it translated."""
    strangeness: Floats
    """The most that is usual."""
    decided: float
    """The share of the trial's texts that got a verdict, with each class counting equally."""
    wrong: float
    """The share of those verdicts that were wrong, in the class that fared worse."""


@dataclass(frozen=True)
class Trial:
    """How chunks scored under models that knew neither their writer, their source language nor their period."""

    chunks: pd.DataFrame
    """In reading order, each one's `writer`, whether it is `translated`, its `score` and its STRANGENESS."""
    languages: int
    periods: int
    """How many were held out in turn. With one, none could be.
    One language can't show how translations from others score, so no text is then called original."""
    _limits: dict[int, Limits] = field(default_factory=dict, init=False, repr=False)

    @property
    def held_out(self) -> tuple[str, ...]:
        kinds = {"source language": self.languages, "period": self.periods}
        return ("writer", *(kind for kind, number in kinds.items() if number > 1))

    def limits(self, chunks: int = 1) -> Limits:
        """For the mean of so many chunks: the limits that decide most texts with at most MOST_WRONG wrong."""
        if chunks not in self._limits:
            self._limits[chunks] = self._search(chunks)
        return self._limits[chunks]

    def doubts(self, texts: pd.DataFrame, limits: Limits) -> NDArray[np.str_]:
        """Why each text gets no verdict, by its `score` and STRANGENESS."""
        is_original, is_translated = texts["score"] < limits.band.low, texts["score"] > limits.band.high
        return first_doubt(
            {
                Doubt.UNTESTED: not limits.decided,
                Doubt.UNLIKE: (texts[STRANGENESS] > limits.strangeness).any(axis=1),
                Doubt.CLOSE: ~is_original & ~is_translated,
                Doubt.LANGUAGE: is_original & (self.languages < 2),
            }
        )

    def _search(self, chunks: int) -> Limits:
        if self.chunks["translated"].nunique() < 2:
            return Limits(band=Band(-np.inf, np.inf), strangeness=np.zeros(2), decided=0, wrong=0)
        texts = self._runs(chunks)
        strangeness = np.quantile(
            texts[STRANGENESS], USUAL, axis=0, weights=texts["weight"], method="inverted_cdf"
        )
        texts["usual"] = (texts[STRANGENESS] <= strangeness).all(axis=1)
        steps = np.linspace(texts["score"].min(), texts["score"].max(), CANDIDATE_LIMITS)
        cuts = np.array([-np.inf, *steps, np.inf])
        originals, translations = (texts[texts["translated"] == kind] for kind in (False, True))
        # Rows try each cut as the limit for "original", and columns for "translated".
        right = np.broadcast_arrays(_below(originals, cuts)[:, None], _above(translations, cuts))
        wrong = np.broadcast_arrays(_above(originals, cuts), _below(translations, cuts)[:, None])
        feared = _tail(originals, cuts, above=True), _tail(translations, cuts, above=False)[:, None]
        allowed = cuts[:, None] <= cuts
        for hits, misses, tail in zip(right, wrong, feared, strict=True):
            allowed &= np.maximum(misses, tail) * (1 - MOST_WRONG) <= MOST_WRONG * hits
        gain = np.where(allowed, right[0] + right[1], -1)
        best = np.unravel_index(np.argmax(gain), gain.shape) if gain.max() > 0 else (0, -1)
        hits, misses = (np.array([each[best] for each in kinds]) for kinds in (right, wrong))
        verdicts = hits + misses
        if self.languages < 2:  # only "translated" is ever said, so the classes are taken together
            verdicts, misses = np.full(2, (hits[1] + misses[0]) / 2), misses[:1] / 2
        return Limits(
            band=Band(float(cuts[best[0]]), float(cuts[best[1]])),
            strangeness=strangeness,
            decided=float(verdicts.mean()),
            wrong=float((misses / np.maximum(verdicts, 1e-12)).max()),
        )

    def _runs(self, chunks: int) -> pd.DataFrame:
        """The means of every run of so many chunks, or of all that a writer has. Writers `weight` the same."""
        keys = ["translated", "writer"]
        by_writer = self.chunks.groupby(keys)
        means = by_writer[["score", *STRANGENESS]].rolling(chunks, min_periods=1).mean()
        is_full = by_writer.cumcount() + 1 >= by_writer["score"].transform("size").clip(upper=chunks)
        runs: pd.DataFrame = means.reset_index(keys).loc[is_full[is_full].index]
        return runs.assign(weight=1 / runs.groupby(keys)["score"].transform("size"))


def crossed_folds(chunks: pd.DataFrame) -> tuple[list[Fold], int, int]:
    """Folds whose test chunks share no `writer`, source `language` or period with their training chunks, and
    how many languages and periods are held out. `year` may be missing, and `translated` is the class.

    Originals have one language, so their writers are dealt among the languages' folds. A lone language or
    period can't be held out, and a fold that would leave a class with nothing to learn from is dropped.
    """
    translated, writer = chunks["translated"].to_numpy(), chunks["writer"].to_numpy()
    languages = chunks["language"][translated].value_counts().index
    parts = min(len(languages), LANGUAGE_FOLDS) if len(languages) > 1 else LANGUAGE_FOLDS
    part = chunks.groupby("translated")["writer"].rank(method="dense").to_numpy(int) % parts
    if len(languages) > 1:
        part = np.where(translated, languages.get_indexer(chunks["language"]) % parts, part)
    period = pd.Series(np.digitize(chunks["year"], PERIODS)).where(chunks["year"].notna().to_numpy(), -1)
    has_periods = period[period >= 0].groupby(translated[period >= 0]).nunique().ge(2).sum() == 2
    period = period if has_periods else period * 0

    folds = []
    for this_part, this_period in product(np.unique(part), np.unique(period)):
        test = (part == this_part) & (period == this_period)
        train: Bools = (part != this_part) & ~np.isin(writer, writer[test])
        if has_periods:
            train &= period != this_period
        if test.any() and len(np.unique(translated[train])) == 2:
            folds.append(Fold(np.flatnonzero(train), np.flatnonzero(test)))
    return folds, len(languages), max(period[period >= 0].nunique(), 1)


def _below(texts: pd.DataFrame, cuts: Floats) -> Floats:
    """For each cut, the share of the texts that are usual and score below it."""
    ordered = texts.sort_values("score")
    shares = np.append(0, np.cumsum(ordered["weight"] * ordered["usual"])) / max(texts["weight"].sum(), 1)
    return np.asarray(shares[np.searchsorted(ordered["score"], cuts)])


def _above(texts: pd.DataFrame, cuts: Floats) -> Floats:
    return _below(texts.assign(score=-texts["score"]), -cuts)


def _tail(texts: pd.DataFrame, cuts: Floats, *, above: bool) -> Floats:
    """The share of new writers to expect beyond each cut, by Student's prediction interval.

    A trial of a few writers may show no mistake by luck, and this is wide enough to allow for that.
    """
    if (writers := texts["writer"].nunique()) < 2:
        return np.ones(len(cuts))
    mean = np.average(texts["score"], weights=texts["weight"])
    variance = np.average((texts["score"] - mean) ** 2, weights=texts["weight"])
    standard = (cuts - mean) / np.sqrt(variance * (writers + 1) / (writers - 1) + 1e-12)
    return np.asarray(stdtr(writers - 1, -standard if above else standard))
