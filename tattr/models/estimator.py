"""What every classifier is given, and the interface that they share, which is scikit-learn's.

Nothing here inherits from scikit-learn, because importing it takes longer than the default result does.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.features.counts import Counts


@dataclass(frozen=True, repr=False)
class CountTable:
    """A classifier's `X`. Like an array it has a shape and gives rows, so scikit-learn can split it."""

    counts: Counts
    samples: pd.DataFrame
    """Each row's length in `words`. To learn from, also its `work` and `passage`."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.samples), len(self.counts.features)

    @property
    def words(self) -> Ints:
        return np.asarray(self.samples["words"])

    def __getitem__(self, key: Any) -> "CountTable":
        rows = np.arange(len(self.samples))[key]
        return CountTable(replace(self.counts, matrix=self.counts.matrix[rows]), self.samples.iloc[rows])

    def with_columns(self, columns: Ints) -> "CountTable":
        return CountTable(self.counts.of_features(columns), self.samples)

    def dense(self, protocol: Protocol) -> Floats:
        precision = np.float32 if protocol.single_precision else np.float64
        return np.asarray(self.counts.matrix.toarray(), dtype=precision)

    def rates(self, protocol: Protocol) -> Floats:
        """Counts in 1,000 words."""
        counts = self.dense(protocol)
        return np.asarray(counts * (1000 / np.maximum(self.words, 1)).astype(counts.dtype)[:, None])


class Classifier(ABC):
    """A subclass gives `method`, `_fit` and `class_scores`. What is learned has a name that ends in an underscore."""

    title: ClassVar[str]
    description: ClassVar[str]
    signed: ClassVar[bool] = True
    """False where the weights are importances, the same for every class."""
    by_text: ClassVar[bool] = False
    """It seeks the nearest known text, and a class scores as the best of its texts."""
    wide: ClassVar[bool] = False
    """It gains from rare features, so it is given them too."""

    weights_: Floats
    """Classes by features: how much each feature speaks for each class."""

    def __init__(self, protocol: Protocol = CONTROLLED) -> None:
        self.protocol = protocol

    @classmethod
    @abstractmethod
    def method(cls, protocol: Protocol) -> str:
        """For a methods paragraph: what follows “The classifier was”."""

    @abstractmethod
    def _fit(self, table: CountTable, labels: Ints) -> None:
        """`labels` are places in `classes_`."""

    @abstractmethod
    def class_scores(self, table: CountTable) -> Floats:
        """Samples by classes. The highest score is the verdict."""

    def contributions(self, table: CountTable) -> Floats | None:
        """Classes by features: what each adds to the samples' mean score. None if that is no such sum."""
        return None

    def fit(self, table: CountTable, labels: ArrayLike) -> Self:
        codes, classes = pd.factorize(pd.Series(labels), sort=True)
        self.classes_: NDArray[Any] = np.asarray(classes)
        self._fit(table, codes)
        return self

    def decision_function(self, table: CountTable) -> Floats:
        """The class scores, or with two classes the second's lead over the first."""
        scores = self.class_scores(table)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, table: CountTable) -> NDArray[Any]:
        return np.asarray(self.classes_[self.class_scores(table).argmax(axis=1)])

    def score(self, table: CountTable, labels: ArrayLike) -> float:
        return float(np.mean(self.predict(table) == np.asarray(labels)))

    def get_params(self, deep: bool = True) -> dict[str, Protocol]:
        return {"protocol": self.protocol}

    def set_params(self, *, protocol: Protocol | None = None) -> Self:
        self.protocol = protocol or self.protocol
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


@dataclass(frozen=True)
class Model:
    """A fitted classifier, and the features chosen for it, as columns of the counts that it learned from."""

    classifier: Classifier
    columns: Ints
