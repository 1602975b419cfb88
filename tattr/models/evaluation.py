"""How often a model names the right class for text that it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd

from tattr.arrays import Floats
from tattr.datasets.dataset import Dataset
from tattr.datasets.folds import NOTHING_LEFT_OUT, Fold, LeftOut
from tattr.datasets.protocol import Protocol
from tattr.datasets.terms import Terms
from tattr.errors import InputError
from tattr.features.counts import Counts
from tattr.features.sets import title_of
from tattr.languages import Language
from tattr.models.classifiers import classifier_named
from tattr.models.estimator import CountTable, Model
from tattr.models.intervals import grouped_share_interval
from tattr.models.selection import Selector
from tattr.runtime.parallel import spread

WORTH_THREADS = 400_000
"""With fewer counts than this, a fold is mostly Python, which threads only slow."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    features: str
    classifier: str
    protocol: Protocol
    inputs: str
    terms: Terms
    language: Language
    accuracy: float
    """Balanced: the mean of the classes' own accuracies. The published protocol takes the mean of folds."""
    low: float
    high: float
    """The ends of a 95% interval."""
    chance: float
    held_out: str
    verdicts: pd.DataFrame
    """The tested samples, each with its `fold`, held-out `group`, `verdict` and that verdict's `margin`."""
    left_out: LeftOut = NOTHING_LEFT_OUT

    @classmethod
    def of(cls, dataset: Dataset, classifier: str, verdicts: pd.DataFrame) -> "Evaluation":
        accuracy, low, high = accuracy_of(verdicts, dataset.protocol)
        return cls(
            features=dataset.features,
            classifier=classifier,
            protocol=dataset.protocol,
            inputs=dataset.inputs,
            terms=dataset.terms,
            language=dataset.counts.language,
            accuracy=accuracy,
            low=low,
            high=high,
            chance=dataset.chance,
            held_out=dataset.plan.held_out,
            verdicts=verdicts,
            left_out=dataset.plan.left_out,
        )

    @property
    def samples(self) -> int:
        return len(self.verdicts)

    def confusion(self) -> pd.DataFrame:
        """How many samples of each class (rows) went to each (columns)."""
        table = pd.crosstab(self.verdicts["label"], self.verdicts["verdict"])
        return table.reindex(columns=table.index.union(table.columns), fill_value=0)


def cross_validate(dataset: Dataset, classifiers: Sequence[str]) -> list[Evaluation]:
    """Test each classifier on the dataset's folds."""
    judged = judge(dataset, classifiers)
    return [Evaluation.of(dataset, *pair) for pair in zip(classifiers, judged, strict=True)]


def fold_models(
    counts: Counts,
    samples: pd.DataFrame,
    folds: Sequence[Fold],
    classifiers: Sequence[str],
    protocol: Protocol,
    label: str = "Learning from all the samples",
) -> Iterator[tuple[Fold, list[Model], list[Floats]]]:
    """For each fold: a model for each classifier, and each model's scores for the test samples."""
    selector = Selector(counts, samples, protocol)
    table, kinds = CountTable(counts, samples), [classifier_named(name) for name in classifiers]

    def learn(fold: Fold) -> tuple[Fold, list[Model], list[Floats]]:
        if (labels := samples["label"].iloc[fold.train]).nunique() < 2:
            raise InputError(
                "With one part held out, only one translator is left to learn from. "
                "Choose shorter samples, or add more text."
            )
        models, scores = [], []
        for wide, alike in groupby(kinds, key=lambda kind: kind.wide):
            columns = selector.choose(fold.train, wide=wide)
            chosen = table.with_columns(columns)
            known, unseen = chosen[fold.train], chosen[fold.test]
            for kind in alike:
                models.append(Model(kind(protocol).fit(known, labels), columns))
                scores.append(models[-1].classifier.class_scores(unseen))
        return fold, models, scores

    is_heavy = protocol.commonest_first and counts.matrix.nnz >= WORTH_THREADS
    return spread(learn, folds, label=label, total=len(folds), worth_it=is_heavy, threads=True)


def judge(dataset: Dataset, classifiers: Sequence[str]) -> list[pd.DataFrame]:
    """For each classifier, the verdicts on all the tested samples."""
    samples, counts, plan, protocol = dataset.samples, dataset.counts, dataset.plan, dataset.protocol
    label = f"Testing on unseen text: {title_of(dataset.features).lower()}"
    tested = np.concatenate([fold.test for fold in plan.folds])
    verdicts: list[list[str]] = [[] for _ in classifiers]
    margins: list[list[Floats]] = [[] for _ in classifiers]
    for _, models, all_scores in fold_models(counts, samples, plan.folds, classifiers, protocol, label):
        for place, (model, scores) in enumerate(zip(models, all_scores, strict=True)):
            verdicts[place] += model.classifier.classes_[scores.argmax(axis=1)].tolist()
            margins[place].append(np.diff(np.sort(scores, axis=1)[:, -2:], axis=1)[:, 0])
    base = samples.iloc[tested].assign(
        fold=np.repeat(np.arange(len(plan.folds)), [len(fold.test) for fold in plan.folds]),
        group=plan.group[tested],
    )
    return [
        base.assign(verdict=verdict, margin=np.concatenate(margin)).sort_index()
        for verdict, margin in zip(verdicts, margins, strict=True)
    ]


def accuracy_of(verdicts: pd.DataFrame, protocol: Protocol) -> tuple[float, float, float]:
    """The accuracy, with a 95% interval for further groups like the held-out ones."""
    right = (verdicts["verdict"] == verdicts["label"]).to_numpy()
    part = pd.factorize(verdicts["label" if protocol.balance_classes else "fold"])[0]
    accuracy = float((np.bincount(part, right) / np.bincount(part)).mean())
    group = pd.factorize(verdicts["group"])[0]
    stratum = part if protocol.balance_classes else np.zeros_like(part)
    hits, sizes = np.zeros((2, group.max() + 1, stratum.max() + 1))
    np.add.at(hits, (group, stratum), right)
    np.add.at(sizes, (group, stratum), 1)
    low, high = grouped_share_interval(hits, sizes)
    return accuracy, min(low, accuracy), max(high, accuracy)
