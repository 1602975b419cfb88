"""Which features of different sets are the same thing, as "therefore" is in Style and in Function words."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tattr.arrays import Bools
from tattr.features.sets import FEATURE_SETS, Notation
from tattr.languages import Language

_KINDS = {
    name: (Notation.TOKENS if each.notation is Notation.PHRASE else each.notation).name
    for name, each in FEATURE_SETS.items()
}


def things_counted(features: pd.DataFrame, language: Language) -> pd.Series:
    """For each `set` and `feature`, a key that is equal where the same words, marks or measure are counted."""
    # Sets differ in whether they put a space beside a mark or before a clitic: "do n't ," and "don't,".
    spaced = language.expand("spelling", r" ?([^\pL\pN ]|$clitics) ?")
    closed = pc.replace_substring_regex(pa.array(features["feature"]), spaced, r"\1")
    return features["set"].map(_KINDS).astype("str") + " " + pd.array(closed, dtype="str")


def repeats_another_set(features: pd.DataFrame, language: Language) -> Bools:
    """Whether an earlier row, of another set, is the same thing."""
    if (sets := features["set"]).nunique() < 2:
        return np.zeros(len(sets), dtype=bool)
    return np.asarray(sets != sets.groupby(things_counted(features, language)).transform("first"))
