"""Which samples each model learns from, and which it is tested on."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.arrays import Bools, Ints
from tattr.datasets.partitions import stratified
from tattr.datasets.protocol import Protocol
from tattr.datasets.terms import TRANSLATORS, Terms
from tattr.errors import InputError

SHUFFLED, TEST_CORPUS = "shuffled samples", "the test corpus"
LEAST_LEFT = 0.1
"""A work is held out whole only if every class keeps this share of its words to learn from. Set by eye."""


@dataclass(frozen=True)
class Fold:
    train: Ints
    test: Ints


@dataclass(frozen=True)
class LeftOut:
    """The titles of what was left out, so that no tested text is learned from."""

    of_training: tuple[str, ...] = ()
    of_test: tuple[str, ...] = ()
    as_repeats: tuple[str, ...] = ()


NOTHING_LEFT_OUT = LeftOut()


@dataclass(frozen=True)
class Plan:
    """A cross-validation, or a test on other texts."""

    folds: tuple[Fold, ...]
    group: Ints
    """For each sample, its work, its run of passages, or else itself. Intervals count these."""
    held_out: str
    """What is held out, in words."""
    left_out: LeftOut = NOTHING_LEFT_OUT

    def without(self, unwanted: Bools) -> "Plan":
        folds = [Fold(*(rows[~unwanted[rows]] for rows in (fold.train, fold.test))) for fold in self.folds]
        return replace(self, folds=tuple(fold for fold in folds if len(fold.test)))


class _Assignment(NamedTuple):
    fold: Ints
    group: Ints
    is_whole: Bools
    """For each sample, whether its group is its whole work."""


def cross_validation(samples: pd.DataFrame, protocol: Protocol, terms: Terms = TRANSLATORS) -> Plan:
    """Group k-fold cross-validation if content is kept apart, and otherwise shuffled k-fold."""
    if protocol.content_apart:
        fold, group, is_whole = _keep_content_apart(samples, protocol.folds, np.ones(len(samples), bool))
        kinds = {terms.whole_works: is_whole.any(), f"runs of {terms.passage}s": not is_whole.all()}
        held_out = " and ".join(kind for kind, occurs in kinds.items() if occurs)
    else:
        fold, group = _shuffle(len(samples), protocol), np.arange(len(samples))
        held_out = f"shuffled {terms.sample}s"
    folds = [Fold(np.flatnonzero(fold != each), np.flatnonzero(fold == each)) for each in np.unique(fold)]
    return Plan(tuple(folds), group, held_out)


def train_and_test(samples: pd.DataFrame, tested: Bools, protocol: Protocol) -> Plan:
    """Learn from the samples that are not `tested`; with content apart, never from the tested work."""
    train = np.flatnonzero(~tested)
    tested = tested & samples["label"].isin(samples["label"].iloc[train]).to_numpy()
    group = _keep_content_apart(samples, protocol.folds, tested).group
    if not protocol.content_apart:
        return Plan((Fold(train, np.flatnonzero(tested)),), group, TEST_CORPUS)
    learnable = np.isin(np.arange(len(samples)), train)
    unit = _keep_content_apart(samples, protocol.folds, learnable).group
    shared = np.isin(unit, unit[train])
    folds = [Fold(train, np.flatnonzero(tested & ~shared))]
    for each in np.unique(unit[tested & shared]):
        folds.append(Fold(train[unit[train] != each], np.flatnonzero(tested & (unit == each))))
    return Plan(tuple(fold for fold in folds if len(fold.test)), group, TEST_CORPUS)


def _shuffle(count: int, protocol: Protocol) -> Ints:
    from sklearn.model_selection import KFold

    if count < protocol.folds:
        raise InputError(
            f"The corpus gives {count} samples, too few for {protocol.folds} folds. "
            "Choose fewer folds or shorter samples, or add more text."
        )
    fold = np.zeros(count, dtype=np.int64)
    splits = KFold(protocol.folds, shuffle=True, random_state=protocol.seed).split(fold)
    for number, (_, test) in enumerate(splits):
        fold[test] = number
    return fold


def _keep_content_apart(samples: pd.DataFrame, folds: int, learnable: Bools) -> _Assignment:
    """Each sample's fold and held-out group. A work that a class can't spare is cut into runs."""
    work = samples["work"].to_numpy()
    words = samples[learnable].pivot_table("words", "work", "label", aggfunc="sum", fill_value=0)
    shares = words / words.sum()
    spare = shares[(shares <= 1 - LEAST_LEFT).all(axis=1)]
    whole = ~np.isin(work, shares.index.difference(spare.index))
    fold_of_work = pd.Series(stratified(spare.to_numpy(), folds), spare.index)
    run = _chapters_or_runs(samples, folds)
    fold = np.where(whole, fold_of_work.reindex(work, fill_value=0), run % folds)
    return _Assignment(fold, work * (run.max() + 2) + np.where(whole, 0, run + 1), whole)


def _chapters_or_runs(samples: pd.DataFrame, count: int) -> Ints:
    """Number the runs within each work. A work that comes as many short files has one for each chapter."""
    chapter = samples.groupby("passage")["text"].transform("min")
    passages = samples.groupby(["work", chapter])["passage"].transform("nunique")
    in_work = samples.groupby("work")["passage"].transform("nunique")
    by_chapter = (passages * count <= in_work).groupby(samples["work"]).transform("all")
    return np.where(
        by_chapter, chapter.groupby(samples["work"]).rank(method="dense") - 1, runs(samples, count)
    ).astype(np.int64)


def runs(samples: pd.DataFrame, count: int) -> Ints:
    """Cut each work into so many runs of consecutive passages."""
    by_work = samples.groupby("work")["passage"]
    return np.asarray(
        (by_work.rank(method="dense") - 1) * count // by_work.transform("nunique"), dtype=np.int64
    )
