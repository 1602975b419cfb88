"""Which words are names. It is decided once for all the texts compared, so that each word is masked in all
of them or in none. The thresholds were set by eye.

The evidence is capital letters, so a script without them has no names masked. Which words can never be
names is in each language's words.toml.
"""

from collections.abc import Iterable
from enum import Enum, auto

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.annotation.tokens import Case, Labels, Names, Tokens
from tattr.arrays import Bools, Ints
from tattr.languages import Language
from tattr.languages.scripts import is_caseless

USUALLY = 0.8
"""A word is a name if more than this share of its telling uses have a capital."""
SELDOM = 0.05
RECURRING = 5
"""With less than that share, or fewer capitals than this, it is a common word."""
MARGIN = 1.5
"""Subject matter alone makes a word so many times as frequent in one text as in another."""
FUNCTION_WORD_MARGIN = 1.1
"""The rate of "will" is far steadier."""
VERSE = 0.3
"""A text is verse if more than this share of the common words that start its lines have a capital."""
NOUN_CAPITALS, FEWEST_WORDS = 0.13, 100
"""Nouns take capitals if more than this share of the telling uses have one. German has about a fifth."""
INTRODUCES = 0.5
"""A word works as an article or an adjective if a capital follows more than this share of its uses."""
FREQUENT, FREQUENTLY_BARE = 25, 0.6
"""With so many uses that nothing introduces, this share of them is enough: "der edle Brutus" is common too."""


class NameSign(Enum):
    """What shows a word to be a name."""

    CAPITAL = auto()
    NO_ARTICLE = auto()
    """Where every noun has a capital: that it recurs with nothing to introduce it."""
    NOTHING = auto()


def name_sign(tokens: Tokens) -> NameSign:
    """By the language's words.toml, or else by these tokens of a neutral reading."""
    assert tokens.case is not None, "needs the neutral reading"
    stated = tokens.language.data("words")["capitalised"]
    if stated:
        return {"names": NameSign.CAPITAL, "nouns": NameSign.NO_ARTICLE, "nothing": NameSign.NOTHING}[stated]
    if tokens.lower.satisfies(lambda word: is_caseless(word[0])).sum() > tokens.is_word.sum() / 2:
        return NameSign.NOTHING
    capitals, telling = (tokens.case == Case.CAPITAL).sum(), (tokens.case != Case.UNTELLING).sum()
    return NameSign.NO_ARTICLE if capitals > NOUN_CAPITALS * max(telling, FEWEST_WORDS) else NameSign.CAPITAL


def never_names(language: Language) -> frozenset[str]:
    common = language.function_words - language.words("words", "also_names")
    return common | language.words("words", "never_names")


def case_of(words: Labels, language: Language, *, capital: Bools, excused: Bools, starts_line: Bools) -> Ints:
    """Each word's `Case`. A capital is `excused` at the start of a sentence or a speech, or of a line of verse."""
    telling_lines = starts_line & ~excused
    if common := never_names(language):
        telling_lines &= words.among(*common)
    if capital[telling_lines].sum() > VERSE * telling_lines.sum():
        excused = excused | starts_line
    return np.where(capital, np.where(excused, Case.UNTELLING, Case.CAPITAL), Case.LOWER).astype(np.int8)


def case_counts(tokens: Tokens) -> pd.DataFrame:
    """For each word of a neutral reading: its `capital` and `lower` uses, and the sums behind `_adds_uses`.

    Where every noun has a capital, those uses count as `lower`, and `bare` are the ones that nothing introduces.
    """
    assert tokens.case is not None, "needs the neutral reading"
    sizes, words = np.bincount(tokens.text, weights=tokens.is_word), tokens.lower
    telling = (tokens.case != Case.UNTELLING) & ~words.among(*never_names(tokens.language))
    sign, has_capital = name_sign(tokens), tokens.case == Case.CAPITAL
    is_bare = np.zeros_like(telling)
    if sign is NameSign.NO_ARTICLE:
        is_bare = telling & has_capital & ~_is_introduced(tokens, has_capital)
    has_capital &= sign is NameSign.CAPITAL
    places, shape = (tokens.text[telling], words.codes[telling]), (len(sizes), len(words.values))
    # Two tables of texts by words, with the same cells filled.
    uses, capitals = (
        sparse.csc_array((weights, places), shape=shape).tocoo()
        for weights in (np.ones(len(places[0])), has_capital[telling].astype(float))
    )
    capital, lower, size = capitals.data, uses.data - capitals.data, sizes[uses.row]
    plain = lower * (lower / uses.data) ** 4  # a text counts for little once it capitalises the word
    margin = np.where(
        pd.Index(words.values).isin(tokens.language.function_words), FUNCTION_WORD_MARGIN, MARGIN
    )
    columns = {
        "capital": capital,
        "lower": lower,
        "midway_rates": capital * (lower + (capital - 1) / 2) / size,
        "plain": plain,
        "plain_rates": margin[uses.col] * plain * (uses.data - 1) / size,
    }
    table = {name: np.bincount(uses.col, column, shape[1]) for name, column in columns.items()}
    table["bare"] = np.bincount(words.codes[is_bare], minlength=shape[1])
    return pd.DataFrame(table, index=pd.Index(words.values, dtype="str"))


def _is_introduced(tokens: Tokens, has_capital: Bools) -> Bools:
    """Whether each token follows a word that works as an article or an adjective does."""
    codes, capital_follows = tokens.lower.codes, np.append(has_capital[1:], False)
    share = np.bincount(codes, capital_follows) / np.maximum(np.bincount(codes), 1)
    introduces = (share[codes] > INTRODUCES) & tokens.is_word & ~has_capital
    return np.append(False, introduces[:-1])


def pooled(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """The `case_counts` of several groups of texts, taken together."""
    return pd.concat(parts).groupby(level=0, sort=False).sum()


def names_in(counts: pd.DataFrame) -> Names:
    """The names that these `case_counts` show."""
    share = counts["capital"] / (counts["capital"] + counts["lower"])
    is_both = (share >= SELDOM) & (counts["capital"] >= RECURRING) & _adds_uses(counts)
    least_share = np.where(counts["bare"] >= FREQUENT, FREQUENTLY_BARE, USUALLY)
    stands_bare = (counts["bare"] >= RECURRING) & (counts["bare"] > least_share * counts["lower"])
    return Names(frozenset(counts.index[(share > USUALLY) | is_both | stands_bare].tolist()))


def _adds_uses(counts: pd.DataFrame) -> pd.Series:
    """Whether a word's capitals come on top of its ordinary uses, as with a character called Rank, or in
    their place, as in an edition that prints "Temple".

    The ordinary rate is taken from the texts as far as they have the word in lower case. The texts that
    capitalise it would match that rate without their capitals in the first case, and with them in the second;
    the line is drawn midway, with the margin that `plain_rates` includes. A rate leaves out the use that it is
    taken at, or short texts would inflate it.
    """
    return counts["midway_rates"] / counts["capital"] > counts["plain_rates"] / counts["plain"]


def names_beside(known: pd.DataFrame, new: pd.DataFrame) -> Names:
    """What to mask in new texts that a model of the known ones judges: those decide every word that they have."""
    return names_in(pd.concat([known, new[~new.index.isin(known.index)]]))


def disputed_names(known: pd.DataFrame, new: pd.DataFrame) -> frozenset[str]:
    """The words that the known texts count, and that recur in new texts as names, all texts considered."""
    recurring = new[(new["capital"] >= RECURRING) & new.index.isin(known.index)]
    before = known.loc[recurring.index]
    return names_in(pooled([before, recurring])).words - names_in(before).words
