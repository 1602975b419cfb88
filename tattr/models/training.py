"""Fitting one model to some of the samples."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import Protocol
from tattr.features.counts import Counts
from tattr.models.classifiers import Fitted, Input, classifier_named
from tattr.models.contrast import Contrast, fit_contrast


@dataclass(frozen=True)
class Scaling:
    """From counts to a classifier's input."""

    per_word: bool
    root: bool
    centre: Floats | float = 0.0
    spread: Floats | float = 1.0

    def __call__(self, counts: Floats, words: Ints) -> Floats:
        values = (
            counts * (1000 / np.maximum(words, 1)).astype(counts.dtype)[:, None] if self.per_word else counts
        )
        return np.asarray(((np.sqrt(values) if self.root else values) - self.centre) / self.spread)


@dataclass(frozen=True)
class Model:
    translators: tuple[str, ...]
    columns: Ints
    """Its features, as columns of the counts that it learned from."""
    scaling: Callable[[Any, Ints], Any]
    fitted: Fitted
    contrast: Contrast | None = None

    def scores(self, counts: Floats | sparse.csr_array, words: Ints) -> Floats:
        """Samples by translators, from the samples' counts of the model's own features."""
        return self.fitted.scores(self.scaling(counts, words))


def dense(counts: Counts, columns: Ints, protocol: Protocol) -> Floats:
    """Every sample's counts of some features. Only the paper's few need double precision."""
    return np.asarray(
        counts.matrix[:, columns].astype(np.float32 if protocol.single_precision else np.float64).toarray()
    )


def train_contrast(counts: Counts, samples: pd.DataFrame, rows: Ints, columns: Ints) -> Model:
    """Fit the default classifier to some rows. It takes so many features that they stay sparse."""
    known = samples.iloc[rows]
    labels, translators = pd.factorize(known["label"], sort=True)
    contrast = fit_contrast(counts.matrix[rows][:, columns], known, labels, counts.features.iloc[columns])
    fitted = Fitted(contrast.scores, contrast.weights)
    return Model(tuple(translators), columns, contrast.measures, fitted, contrast)


def train(table: Floats, samples: pd.DataFrame, columns: Ints, classifier: str, protocol: Protocol) -> Model:
    """Fit to these samples, whose counts of the features in `columns` are the rows of `table`."""
    method = classifier_named(classifier)
    assert method.fit is not None
    labels, translators = pd.factorize(samples["label"], sort=True)
    words = samples["words"].to_numpy()
    per_word = method.input is Input.RELATIVE or (
        protocol.relative_rates and method.input is not Input.COUNTS
    )
    scaling = Scaling(per_word, root=protocol.regularised and method.input is Input.STANDARD)
    if method.input is Input.STANDARD:
        values = scaling(table, words)
        spread = values.std(axis=0)
        centre = values.mean(axis=0) if protocol.regularised else 0.0
        scaling = Scaling(scaling.per_word, scaling.root, centre, np.where(spread > 1e-6, spread, 1))
    if method.by_text:
        # A passage is only part of a text: the whole is what its translator made of that work.
        parts = samples["work"].to_numpy() if protocol.aligned_samples else np.arange(len(samples))
        keys, texts = np.unique(parts * len(translators) + labels, return_inverse=True)
        by_text = method.fit(scaling(table, words), texts, protocol)
        return Model(tuple(translators), columns, scaling, _by_translator(by_text, keys % len(translators)))

    from sklearn import config_context

    with config_context(assume_finite=True, skip_parameter_validation=True):  # the checks outlast small fits
        fitted = method.fit(scaling(table, words), labels, protocol)
    return Model(tuple(translators), columns, scaling, fitted)


def _by_translator(by_text: Fitted, owners: Ints) -> Fitted:
    members = [owners == translator for translator in np.unique(owners)]

    def scores(inputs: Floats) -> Floats:
        of_texts = by_text.scores(inputs)
        return np.stack([of_texts[:, own].max(axis=1) for own in members], axis=1)

    return Fitted(scores, np.stack([by_text.weights[own].mean(axis=0) for own in members]))
