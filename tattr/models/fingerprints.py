"""The features that weigh most for each translator."""

import numpy as np
import pandas as pd

from tattr.features.counts import Counts
from tattr.models.training import Model

TOP = 10


def top_weights(model: Model, counts: Counts, top: int = TOP) -> pd.DataFrame:
    """Each translator's largest weights: `translator`, `rank`, `set`, `feature`, `weight` and `column`."""
    tables = []
    for translator, weights in zip(model.translators, model.fitted.weights, strict=True):
        best = np.argsort(-weights, kind="stable")[:top]
        table = counts.features.iloc[model.columns[best]].reset_index(names="column")
        tables.append(
            table.assign(translator=translator, rank=table.index + 1, weight=weights[best].astype(float))
        )
    return pd.concat(tables, ignore_index=True)[["translator", "rank", "set", "feature", "weight", "column"]]
