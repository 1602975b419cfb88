"""The default classifier: ridge regression on how often features occur, and on which way choices go.

The plot decides how often a text needs "on" or "upon", and the translator decides which. So a word in
a choice is measured twice: by its rate, and against its alternatives. docs/method.md gives the formulas.

The constants were chosen on eleven splits of the catalog's texts, other than the benchmark's tasks.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Bools, Floats, Ints
from tattr.datasets.protocol import Protocol
from tattr.features.choices import choice_of
from tattr.models.estimator import Classifier, CountTable
from tattr.models.flags import has_content

PENALTY = 0.5
CHOICE_WEIGHT = (1.5, 4.5)
"""A choice's weight against a rate's, from wholly parallel texts to texts with no work in common."""
SATURATION = 8.0
"""A habit that is strong in one work may be weaker in the next, so no one feature settles a verdict…"""
BEYOND_DOUBT = 4.5
"""…unless its variance between translators is so many times that within: three deviations apart."""
CONTENT_WEIGHT = (1.0, 0.3)
"""Likewise for the rate of a word with content, which may be a work's subject."""
LEAST_VARIANCE = 0.01
COUNTING_VARIANCE = 0.25
"""Of the square root of a Poisson count."""
GLARING = 30.0
"""Chance gives an F ratio this large to about one measure in a million."""
MOST_GLARING = 40


@dataclass(frozen=True)
class Measures:
    """From counts to measures: first a rate for every feature, then one for each way of a choice."""

    typical_words: float
    ways: Ints
    """The features that are in a choice."""
    choices: sparse.csr_array
    """Ways by choices: 1 where the way belongs."""
    shares: Floats
    """How often each way is taken, over all the translators."""

    @classmethod
    def learn(cls, table: CountTable, means: sparse.csr_array) -> "Measures":
        """`means` averages samples by translator, so that each translator weighs the same."""
        counts, words, names = table.counts.matrix, table.words, table.counts.features["feature"]
        choice_by_way = choice_of(table.counts.language)
        ways = np.flatnonzero(names.isin(choice_by_way) & ~names.duplicated())
        choice = np.array([choice_by_way[name] for name in names.iloc[ways].tolist()], dtype=np.int64)
        has_rival = np.bincount(choice)[choice] > 1
        ways, choice = ways[has_rival], choice[has_rival]
        choices = _membership(pd.factorize(choice)[0])
        rates = ((means @ counts[:, ways]).toarray() / (means @ words)[:, None]).mean(axis=0)
        shares = rates / np.maximum(choices @ (rates @ choices), 1e-12)
        return cls(float(np.median(words)), ways, choices, shares.astype(np.float32))

    def __call__(self, table: CountTable) -> sparse.csr_array:
        rates = sparse.csr_array(table.counts.matrix, dtype=np.float32, copy=True)
        taken = rates[:, self.ways].toarray()
        expected = (taken @ self.choices) @ self.choices.T * self.shares
        leanings = (taken - expected) / np.sqrt(taken + expected + 1)
        to_typical = (self.typical_words / np.maximum(table.words, 1)).astype(np.float32)
        rates.data = np.sqrt(rates.data * np.repeat(to_typical, np.diff(rates.indptr)))
        return sparse.hstack([rates, sparse.csr_array(leanings)], format="csr")

    def by_feature(self, values: Floats) -> Floats:
        """Add what the last axis holds for each way to what it holds for that feature's rate."""
        merged = values[..., : values.shape[-1] - len(self.ways)].copy()
        merged[..., self.ways] += values[..., merged.shape[-1] :]
        return merged


class ContrastModel(Classifier):
    """A score is about 0 for a text midway between the classes. A weight is the hundredths of a score that a
    typical difference in its feature makes."""

    title = "Contrast model"
    description = "Adds up many small habits, and above all choices such as “upon” for “on”."
    wide = True

    @classmethod
    def method(cls, protocol: Protocol) -> str:
        return (
            f"Tattr’s “{cls.title}”: a ridge regression on the square roots of the features’ rates and on how "
            "often each word is chosen over its alternatives, with the translators weighted equally"
        )

    def _fit(self, table: CountTable, labels: Ints) -> None:
        means, features = _means(labels), table.counts.features
        self.measures_ = Measures.learn(table, means)
        values = self.measures_(table)
        unshared = _unshared(table.samples["work"].to_numpy(), means)
        trust = np.full(values.shape[1], np.interp(unshared, (0, 1), CHOICE_WEIGHT))
        trust[: len(features)] = 1
        if unshared > 0.01:
            content = has_content(features, table.counts.language)
            trust[: len(features)][content] = np.interp(unshared, (0, 1), CONTENT_WEIGHT)

        spread = _Spread.of(values, labels)
        few = 0 < spread.glaring.sum() <= MOST_GLARING and _few_do_better(
            values, labels, table.samples, trust
        )
        ridge = self.ridge_ = _Ridge.learn(values, labels, spread, trust, few=few)
        self.weights_ = self.measures_.by_feature(100 * ridge.coefficients * ridge.centres.std(axis=0))

    def class_scores(self, table: CountTable) -> Floats:
        return self.ridge_.scores(self.measures_(table))

    def contributions(self, table: CountTable) -> Floats:
        ridge = self.ridge_
        excess = _scaled(self.measures_(table), ridge.scale).mean(axis=0) - ridge.centres.mean(axis=0)
        return self.measures_.by_feature(ridge.coefficients * excess)


@dataclass(frozen=True)
class _Spread:
    """A one-way analysis of variance for each measure: the classes' means, and the variances."""

    centres: Floats
    within: Floats
    between: Floats
    ratio: Floats
    """The F ratio: about 1 where the translators differ only by chance."""

    @classmethod
    def of(cls, values: sparse.csr_array, labels: Ints) -> "_Spread":
        means = _means(labels)
        centres = (means @ values).toarray()
        # SciPy's own `power` would first sort every row.
        squared = sparse.csr_array((values.data**2, values.indices, values.indptr), values.shape)
        squares = means.mean(axis=0) @ squared
        observed = np.maximum(squares - (centres**2).mean(axis=0), 0)  # rounding can take it below
        # A few samples can agree by luck, so each class is given one more that varies as counts do.
        luck = len(centres) / len(labels)
        within = observed + luck * np.minimum(squares, COUNTING_VARIANCE) + LEAST_VARIANCE
        between = centres.var(axis=0, ddof=1)
        return cls(centres, within, between, between / within * len(labels) / len(centres))

    @property
    def glaring(self) -> Bools:
        return self.ratio > GLARING


@dataclass(frozen=True)
class _Ridge:
    """The regression, on measures that are each scaled by how well they part the classes."""

    scale: Floats
    coefficients: Floats
    centres: Floats
    """Each class's mean scaled measures."""

    @classmethod
    def learn(
        cls, values: sparse.csr_array, labels: Ints, spread: _Spread, trust: Floats, *, few: bool
    ) -> "_Ridge":
        doubt = SATURATION * spread.between / (1 + (spread.between / spread.within / BEYOND_DOUBT) ** 2)
        scale = trust * spread.ratio / (spread.ratio + 1) / np.sqrt(spread.within + doubt)
        if few:
            scale *= np.where(spread.ratio > min(GLARING, spread.ratio.max() / 2), 1, 0.01)
        total = float(np.sqrt(scale**2 @ (spread.within + spread.centres.var(axis=0))))
        scale = (scale / max(total, 1e-12)).astype(np.float32)
        centres = spread.centres * scale
        return cls(scale, _solve_ridge(_scaled(values, scale), labels, centres.mean(axis=0)), centres)

    def scores(self, values: sparse.csr_array) -> Floats:
        midway = self.coefficients @ self.centres.mean(axis=0)
        return np.asarray(_scaled(values, self.scale) @ self.coefficients.T - midway)


def _few_do_better(values: sparse.csr_array, labels: Ints, samples: pd.DataFrame, trust: Floats) -> bool:
    """Whether translators differ in a few glaring habits and little else, so that the rest would drown them.

    Both kinds of model learn from one half of the training passages, and are tried on the other.
    """
    half = samples["passage"].rank(method="dense").to_numpy() // 2 % 2 == 0
    errors = np.zeros(2)
    for known, tried in ((half, ~half), (~half, half)):
        if np.bincount(labels[known], minlength=labels.max() + 1).min() < 2:
            return False
        learned = values[known]
        spread = _Spread.of(learned, labels[known])
        for few in (False, True):
            scores = _Ridge.learn(learned, labels[known], spread, trust, few=few).scores(values[tried])
            errors[int(few)] += np.count_nonzero(scores.argmax(axis=1) != labels[tried]) / len(labels)
        if errors[0] < 0.05:
            return False
    return bool(errors[1] < errors[0] - 0.1)


def _means(labels: Ints) -> sparse.csr_array:
    """Averages samples by class."""
    return sparse.csr_array(
        _membership(labels).T.multiply(1 / np.bincount(labels)[:, None]), dtype=np.float32
    )


def _solve_ridge(values: sparse.csr_array, labels: Ints, centre: Floats) -> Floats:
    """Coefficients for each class against the rest, by conjugate gradients. The classes weigh the same."""
    from scipy.sparse.linalg import LinearOperator, cg

    sizes = np.bincount(labels)
    targets = 2 * (np.eye(len(sizes), dtype=np.float32)[labels] - 1 / len(sizes))
    slack = (PENALTY * sizes[labels] / sizes.mean()).astype(np.float32)

    def primal(dual: Floats) -> Floats:
        return np.asarray(dual @ values - dual.sum() * centre)

    def kernel(dual: Floats) -> Floats:
        coefficients = primal(dual)
        return np.asarray(values @ coefficients - centre @ coefficients + slack * dual)

    # The dual has one unknown a sample, and centring inside it keeps the values sparse.
    system = LinearOperator((len(labels),) * 2, kernel, dtype=np.float32)
    rows = [primal(cg(system, target, rtol=1e-3)[0]) for target in targets.T[1:]]
    return np.stack([-np.sum(rows, axis=0), *rows])  # the targets sum to zero, so these do


def _unshared(works: Ints, means: sparse.csr_array) -> float:
    """0 when the translators render the same works in the same shares, and 1 when they share none."""
    shares = (means @ _membership(pd.factorize(works)[0])).toarray()
    return float(shares.var(axis=0, ddof=1).sum() / (shares**2).sum(axis=1).mean())


def _membership(groups: Ints) -> sparse.csr_array:
    shape = (len(groups), int(groups.max(initial=-1)) + 1)
    return sparse.csr_array((np.ones(len(groups), np.float32), (np.arange(len(groups)), groups)), shape=shape)


def _scaled(values: sparse.csr_array, scale: Floats) -> sparse.csr_array:
    return sparse.csr_array(
        (values.data * scale[values.indices], values.indices, values.indptr), values.shape
    )
