"""Which words are names. It is decided once for all the texts compared, so that each word is masked in all
of them or in none."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.annotation import english
from tattr.annotation.tokens import Case, Labels, Names, Tokens
from tattr.arrays import Bools, Ints

USUALLY = 0.8
"""A word is a name if more than this share of its telling uses have a capital."""
SELDOM = 0.1
"""With less than this share it is a common word."""
CROWDED = 1.5
"""In between, it is a name if it is so many times as frequent where it has a capital as where it has none.
A character called Rank adds to the uses of "rank"; an edition that prints "Temple" adds none to "temple"."""
RECURRING = 5
"""And it must have so many capitals."""


def case_of(words: Labels, *, capital: Bools, excused: Bools, starts_line: Bools) -> Ints:
    """Each word's `Case`. A capital is `excused` at the start of a sentence or a speech, or of a line of verse."""
    telling_lines = starts_line & ~excused & words.among(*english.NEVER_NAMES)
    if capital[telling_lines].sum() > 0.3 * telling_lines.sum():
        excused = excused | starts_line
    return np.where(capital, np.where(excused, Case.UNTELLING, Case.CAPITAL), Case.LOWER).astype(np.int8)


def case_counts(tokens: Tokens) -> pd.DataFrame:
    """For each word of a neutral reading, its `capital` and `lower` uses, and for each kind the sum of the
    word's rate in the rest of the use's text: `capital_rates` and `lower_rates`."""
    assert tokens.case is not None, "needs the neutral reading"
    words = np.bincount(tokens.text, weights=tokens.is_word)
    shape = (len(words), len(tokens.lower.values))

    def uses(chosen: Bools) -> sparse.csc_array:
        places = (tokens.text[chosen], tokens.lower.codes[chosen])
        return sparse.csc_array((np.ones(len(places[0])), places), shape=shape)

    capital, lower = uses(tokens.case == Case.CAPITAL), uses(tokens.case == Case.LOWER)
    rates = capital + lower
    rates.data = (rates.data - 1) / words[rates.indices]
    columns = {
        "capital": capital,
        "lower": lower,
        "capital_rates": capital * rates,
        "lower_rates": lower * rates,
    }
    table = {name: column.sum(axis=0) for name, column in columns.items()}
    return pd.DataFrame(table, index=pd.Index(tokens.lower.values, dtype="str"))


def pooled(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The `case_counts` of several groups of texts, taken together."""
    return pd.concat(parts).groupby(level=0, sort=False).sum()


def names_in(counts: pd.DataFrame) -> Names:
    """The names that these `case_counts` show."""
    capital, lower = counts["capital"], counts["lower"]
    share = capital / (capital + lower)
    is_crowded = counts["capital_rates"] * lower > CROWDED * counts["lower_rates"] * capital
    is_name = (share > USUALLY) | ((share >= SELDOM) & is_crowded & (capital >= RECURRING))
    return Names(frozenset(counts.index[is_name].tolist()) - english.NEVER_NAMES)


def names_beside(known: pd.DataFrame, new: pd.DataFrame) -> Names:
    """What to mask in new texts that a model of the known ones judges: those decide every word that they have."""
    return names_in(pd.concat([known, new[~new.index.isin(known.index)]]))


def disputed_names(known: pd.DataFrame, new: pd.DataFrame) -> frozenset[str]:
    """The words that the known texts count, and that recur in new texts as names, all texts considered."""
    recurring = new[(new["capital"] >= RECURRING) & new.index.isin(known.index)]
    before = known.loc[recurring.index]
    return names_in(pooled([before, recurring])).words - names_in(before).words
