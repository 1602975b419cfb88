"""Features that are likely to show period, topic or edition, and not the translator.

The words and marks are in each language's flags.toml. The thresholds were set by eye.
"""

import re
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import bdtrc

from tattr.annotation.tokens import NAME
from tattr.arrays import Bools, Ints
from tattr.datasets.groups import parts
from tattr.datasets.protocol import Protocol
from tattr.features.counts import Counts
from tattr.features.sets import FEATURE_SETS, Notation
from tattr.languages import Language
from tattr.languages.scripts import combining_marks
from tattr.models.families import family_of

FLAGS = ("period", "topic", "edition")
WHOLE_CLASS = "all"
"""In `Protocol.struck`, this in place of a set's name strikes every feature that has a flag."""
CONFINED = 5
"""A topic feature has most of its uses in one work, at this many times its rate elsewhere."""
BY_CHANCE = 0.001
"""And uses scattered at random would gather so in any work less often than this."""
LOST_FROM = 30
"""A mark is lost from an edition that has at most one use where so many were to be expected."""

_WORD = re.compile(rf"[\w'{combining_marks()}]+")
_WORDED = (Notation.TOKENS, Notation.PHRASE, Notation.TREE)


def flagged(
    flag: str, counts: Counts, samples: pd.DataFrame, protocol: Protocol, columns: Ints | None = None
) -> Bools:
    """Which features have this flag: of all, or of those in `columns`."""
    chosen = counts if columns is None else counts.of_features(columns)
    names, sets = chosen.features["feature"], chosen.features["set"]
    language, lists = counts.language, counts.language.data("flags")
    possible = sets.isin([name for name in FEATURE_SETS if flag in family_of(name).flags]).to_numpy()
    if flag == "topic":
        return np.asarray(possible & confined(chosen, samples, np.arange(len(samples)), protocol))
    notation = sets.map({name: each.notation for name, each in FEATURE_SETS.items()}).astype(object)
    has_words = possible & notation.isin(_WORDED).to_numpy()
    if flag == "period":
        return np.asarray(has_words & is_archaic(names, language))
    # A tree's brackets are notation.
    has_marks = possible & notation.isin([Notation.TOKENS, Notation.PHRASE, Notation.LETTERS]).to_numpy()
    lost = lost_marks(counts, samples).any()
    marks = [*lists["traded"].values(), *(lists["losable"][mark] for mark in lost.index[lost])]
    found = has_marks & _match(names, "|".join(marks))
    found |= has_words & _match(names, _any_word(language, "old_spellings"))
    if not protocol.reading.neutral_style:
        spaced = names.where(notation != Notation.LETTERS, names.str.replace("_", " "))
        found |= has_marks & _match(spaced, rf"[{re.escape(lists['house_marks'])}]|\.\.|(?:^| )'(?:$| )")
        for topic in ("flags", "spelling"):
            found |= has_words & _match(names, _any_word(language, "house_spellings", topic))
    if not protocol.reading.body_only:
        found |= has_words & _match(names, _any_word(language, "apparatus"))
    return np.asarray(found)


def is_archaic(names: pd.Series, language: Language) -> Bools:
    candidates = pc.replace_substring_regex(pa.array(names), _any_word(language, "not_archaic"), " ")
    return _match(candidates, _any_word(language, "archaic"))


def house_style(names: pd.Series, language: Language) -> dict[str, Bools]:
    """The features that show an edition even when read as neutral, under the name of each kind."""
    kinds = language.data("flags")["traded"] | {"old spellings": _any_word(language, "old_spellings")}
    return {kind: _match(names, pattern) for kind, pattern in kinds.items()}


def lost_marks(counts: Counts, samples: pd.DataFrame) -> pd.DataFrame:
    """For each sample and mark, whether its translator's texts, or that one work, have all but none of it.

    A translator is compared with all the others together, and a work with the median work.
    """
    names, losable = counts.features["feature"], counts.language.data("flags")["losable"]
    marked = np.flatnonzero(_match(names, "|".join(losable.values())))
    has_mark = np.column_stack([_match(names.iloc[marked], mark) for mark in losable.values()])
    uses = pd.DataFrame(counts.matrix[:, marked] @ has_mark.astype(np.int64), columns=list(losable))
    uses["words"] = samples["words"].to_numpy()

    def lacking(totals: pd.DataFrame, rates: pd.DataFrame | pd.Series) -> Bools:
        expected = rates.to_numpy() * totals[["words"]].to_numpy()
        return np.asarray(totals.clip(lower=1) * LOST_FROM <= expected)

    translator, work = samples["label"].to_numpy(), samples["work"].to_numpy()
    own, works = uses.groupby(translator).transform("sum"), uses.groupby([translator, work])
    others, each_work = uses.sum() - own, works.sum()
    lost = lacking(own, others.div(others["words"], axis=0))
    lost = lost | lacking(works.transform("sum"), each_work.div(each_work["words"], axis=0).median())
    return pd.DataFrame(lost, columns=uses.columns).drop(columns="words")


def confined(counts: Counts, samples: pd.DataFrame, rows: Ints, protocol: Protocol) -> Bools:
    """The features that these samples use mostly in one work, or in one tenth of their only work."""
    part = parts(samples.iloc[rows], protocol)
    membership = sparse.csr_array((np.ones(len(rows)), (part, rows)), shape=(part.max() + 1, len(samples)))
    uses, words = (membership @ counts.matrix).tocoo(), membership @ samples["words"].to_numpy()
    elsewhere = uses.sum(axis=0)[uses.col] - uses.data
    share = words[uses.row] / words.sum()
    suspects = np.flatnonzero(
        (uses.data > elsewhere) & (uses.data * (1 - share) > CONFINED * elsewhere * share)
    )
    here, total = uses.data[suspects].astype(int), (uses.data + elsewhere)[suspects].astype(int)
    columns = uses.col[suspects[bdtrc(here - 1, total, share[suspects]) * len(words) < BY_CHANCE]]
    found = np.zeros(uses.shape[1], dtype=bool)
    found[columns] = has_content(counts.features.iloc[columns], counts.language)
    return found


def has_content(features: pd.DataFrame, language: Language) -> Bools:
    rows = zip(features["set"].tolist(), features["feature"].tolist(), strict=True)
    return np.array([_has_content(set_name, feature, language) for set_name, feature in rows], dtype=bool)


@lru_cache(maxsize=100_000)
def _has_content(set_name: str, feature: str, language: Language) -> bool:
    """Marks, word classes and function words are about nothing, wherever they gather."""
    if (notation := FEATURE_SETS[set_name].notation) not in _WORDED:
        return notation is Notation.LETTERS
    return NAME in feature or any(
        word == word.lower() and any(map(str.isalpha, word)) and not language.is_function_word(word)
        for word in _WORD.findall(feature)
    )


def _any_word(language: Language, key: str, topic: str = "flags") -> str:
    """A pattern for a whole word of one of the language's lists."""
    return language.expand(topic, rf"(?:^|[^\pL])${key}(?:$|[^\pL])")


def _match(names: object, pattern: str) -> Bools:
    return np.asarray(pc.match_substring_regex(pa.array(names), pattern), dtype=bool)
