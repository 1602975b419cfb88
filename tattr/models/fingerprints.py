"""The features that weigh most for each class, and how far each can be relied on."""

import numpy as np
import pandas as pd

from tattr.arrays import Floats, Ints
from tattr.datasets.groups import parts, stretches
from tattr.datasets.protocol import Protocol
from tattr.features.choices import alternatives
from tattr.features.counts import Counts
from tattr.features.sameness import repeats_another_set
from tattr.features.sets import FEATURE_SETS, Notation
from tattr.models.estimator import Model
from tattr.models.intervals import poisson_interval
from tattr.models.leanings import Leanings
from tattr.models.ratios import Estimate

TOP = 10
PER = 10_000
"""Rates are given for so many words."""


def top_weights(model: Model, counts: Counts, leanings: Leanings | None) -> pd.DataFrame:
    """Each class's largest weights: `label`, `rank`, `set`, `feature`, `weight` and `column`.

    A model can give weight to a feature just to offset another. With `leanings`, only the features that the
    class clearly uses most are taken.
    """
    tables = []
    for label, weights in zip(model.classifier.classes_, model.classifier.weights_, strict=True):
        best = np.argsort(-weights, kind="stable")
        if leanings is not None:
            best = best[weights[best] > 0]
            best = best[leanings.clear(label, model.columns[best])]
        best = best[: TOP * len(FEATURE_SETS)]
        best = best[~repeats_another_set(counts.features.iloc[model.columns[best]], counts.language)][:TOP]
        best = best[weights[best] != 0]  # a small tree asks about only a few features
        table = counts.features.iloc[model.columns[best]].reset_index(names="column")
        tables.append(table.assign(label=label, rank=table.index + 1, weight=weights[best].astype(float)))
    return pd.concat(tables, ignore_index=True)[["label", "rank", "set", "feature", "weight", "column"]]


def usage(top: pd.DataFrame, counts: Counts, samples: pd.DataFrame, protocol: Protocol) -> pd.DataFrame:
    """For each feature in `top` and each class: `count`, and `rate` with its `low` and `high`.

    The 95% interval is Poisson's, widened by how much more the class's stretches of text vary, because
    habits come in bursts. It is for more of these works: `direction_by_part` says whether works agree.
    """
    columns = top["column"].unique()
    tables = []
    by_stretch = _totals(counts, columns, samples, stretches(samples, protocol))
    for label, own in by_stretch.groupby(level="label"):
        uses, words = own[columns].to_numpy(), own[["words"]].to_numpy()
        count, length = uses.sum(axis=0), words.sum()
        variance = (Estimate.of(uses, words).reach() * length / 1.96) ** 2
        low, high = poisson_interval(count, np.fmax(variance / np.maximum(count, 1), 1))
        tables.append(
            counts.features.iloc[columns]
            .reset_index(names="column")
            .assign(
                label=label,
                count=count,
                rate=PER * count / length,
                low=PER * low / length,
                high=PER * high / length,
            )
        )
    return pd.concat(tables, ignore_index=True)


def direction_by_part(
    top: pd.DataFrame, direction: Floats, counts: Counts, samples: pd.DataFrame, protocol: Protocol
) -> tuple[Ints, Ints]:
    """For each row of `top`: in how many of the class's works its direction holds, and of how many.

    A work's rate is set against the other classes' in the same work, or else in all their text.
    """
    columns = top["column"].unique()
    totals = _totals(counts, columns, samples, parts(samples, protocol))
    rates = totals[columns].div(totals["words"], axis=0)
    pooled = totals.groupby(level="label").sum()
    overall = pooled[columns].div(pooled["words"], axis=0)
    holds, among = np.zeros((2, len(top)), dtype=np.int64)
    for label, rows in top.groupby("label").indices.items():
        own = rates.xs(label, level="label")
        rivals = rates.drop(label, level="label").groupby(level="group").mean().reindex(own.index)
        gaps = (own - rivals.fillna(overall.drop(label).mean()))[top["column"].iloc[rows]]
        holds[rows], among[rows] = (gaps.to_numpy() * direction[rows] > 0).sum(axis=0), len(own)
    return holds, among


def preferences(top: pd.DataFrame, counts: Counts, samples: pd.DataFrame) -> pd.DataFrame:
    """For the rows of `top` that have `alternatives` in the corpus: the share of the choice in which the
    feature is `chosen` by the class, and by the others."""
    wanted = {way for feature in top["feature"] for way in alternatives(feature, counts.language)}
    ways = counts.features[counts.features["feature"].isin(wanted)]
    found = {}
    for row in top.itertuples():
        rivals = alternatives(row.feature, counts.language)
        others = ways[(ways["set"] == row.set) & ways["feature"].isin(rivals)]["feature"]
        if others.empty or FEATURE_SETS[row.set].notation is not Notation.TOKENS:
            continue
        uses = counts.matrix[:, [row.column, *others.index]].toarray()
        is_own = (samples["label"] == row.label).to_numpy()
        own, rest = (part.sum(axis=0) / max(part.sum(), 1) for part in (uses[is_own], uses[~is_own]))
        if own.any() and rest.any():
            by_use = others.iloc[np.argsort(-uses.sum(axis=0)[1:], kind="stable")].tolist()
            found[row.Index] = (by_use, own[0], rest[0])
    columns = ["alternatives", "chosen", "chosen_by_others"]
    return pd.DataFrame(found.values(), index=list(found), columns=columns)


def _totals(counts: Counts, columns: Ints, samples: pd.DataFrame, group: Ints) -> pd.DataFrame:
    """Each class's uses of some features, and `words`, in each group."""
    table = pd.DataFrame(counts.matrix[:, columns].toarray(), columns=columns)
    return (
        table.assign(words=samples["words"], label=samples["label"], group=group)
        .groupby(["label", "group"])
        .sum()
    )
