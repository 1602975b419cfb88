"""Finding a word, a phrase or a feature in a corpus."""

import glob
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from tattr.analysis import study
from tattr.analysis.passages import edition_of, hand_of
from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading, Tokens
from tattr.arrays import Floats, Ints
from tattr.cache import MISSING, cached, entry
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.features.markers import default_markers
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.models.protocol import Protocol

LONGEST_QUERY = 200
STRIP_BINS = 120
_WILDCARD = "qzq"
"""Stands for "*" while the query is read like any text."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Found:
    name: str
    """What was looked for, in plain words."""
    hits: pd.DataFrame
    """`text`, `start`, `end`, `translator` and `row`; `starts` and `ends` list each token's offsets."""
    rates: pd.DataFrame
    """For each `translator`: `count`, `words` and `rate`, per 1,000 words."""
    cache_key: str
    """What was asked, which with the corpus decides the rest."""


@cached(disk=False)
def find_words(corpus: Corpus, protocol: Protocol, query: str) -> Found:
    """In any letter case. "*" stands for any letters, and "|" parts alternatives."""
    if len(query) > LONGEST_QUERY:
        raise InputError(f"The search is {len(query):,} characters long. Shorten it to {LONGEST_QUERY}.")
    tokens = study.tokens_of(corpus, protocol.reading)
    phrases = [" ".join(phrase.split()) for phrase in query.split("|") if phrase.strip()]
    runs = [
        np.empty((0, 2), dtype=np.int64),
        *(_runs(tokens, phrase, protocol.reading) for phrase in phrases),
    ]
    first, last = np.unique(np.concatenate(runs), axis=0).T
    hands = np.array([hand_of(text) for text in corpus.texts], dtype=object)
    starts, ends = tokens.start[first], tokens.end[last]
    hits = pd.DataFrame(
        {"text": tokens.text[first], "start": starts, "end": ends, "translator": hands[tokens.text[first]]}
    )
    hits = hits.assign(starts=starts[:, None].tolist(), ends=ends[:, None].tolist())
    words = pd.Series(np.bincount(tokens.text[tokens.is_word], minlength=len(hands))).groupby(hands).sum()
    return _found(
        corpus,
        (protocol, query),
        " or ".join(f"“{phrase}”" for phrase in phrases) or f"“{query}”",
        hits,
        words,
    )


@cached(disk=False)
def find_feature(corpus: Corpus, protocol: Protocol, set_name: str, feature: str) -> Found:
    """The very occurrences that a model counts."""
    hits = study.hits_of(corpus, protocol, set_name, feature)
    words = study.samples_of(corpus, protocol).groupby("translator")["words"].sum()
    return _found(corpus, (protocol, set_name, feature), describe(set_name, feature), hits, words)


@cached(disk=False)
def commonest_features(corpus: Corpus, protocol: Protocol, set_name: str, most: int = 1500) -> list[str]:
    _, occurrences = study.occurrences_of(corpus, protocol, set_name)
    counts = np.bincount(occurrences.feature, minlength=len(occurrences.names))
    return list(occurrences.names[np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]])


def dispersion(corpus: Corpus, hits: pd.DataFrame) -> pd.DataFrame:
    """Each translator's `hits` in equal parts, `from` and `to` a share of the whole; the first's `row`."""
    edition = edition_of(corpus)
    rows = hits["row"].to_numpy()
    inside = rows < edition.books[-1].rows.stop
    part = np.minimum((shares_before(corpus, rows[inside]) * STRIP_BINS).astype(int), STRIP_BINS - 1)
    table = hits[inside].assign(part=part).groupby(["translator", "part"])["row"].agg(hits="size", row="min")
    table = table.reset_index()
    return table.assign(**{"from": table["part"] / STRIP_BINS, "to": (table["part"] + 1) / STRIP_BINS}).drop(
        columns="part"
    )


def shares_before(corpus: Corpus, rows: Ints) -> Floats:
    edition = edition_of(corpus)
    return np.asarray(edition.length_before[rows] / edition.length_before[edition.books[-1].rows.stop])


def markers_in(text: Text, protocol: Protocol, *, punctuation: bool) -> pd.DataFrame:
    """A text's cohesive markers in order: `start`, `end`, `feature` and `function`."""
    return _markers(text.bare, protocol.reading, protocol.marker_rule, punctuation)


def markers_are_ready(text: Text, protocol: Protocol, *, punctuation: bool) -> bool:
    """Whether `markers_in` would answer at once, without tagging the text."""
    return (
        entry(_markers, text.bare, protocol.reading, protocol.marker_rule, punctuation).load() is not MISSING
    )


def marker_set(punctuation: bool) -> str:
    return "cohesive-punct" if punctuation else "cohesive"


@cached()
def _markers(text: Text, reading: Reading, rule: MarkerRule, punctuation: bool) -> pd.DataFrame:
    feature_set = FEATURE_SETS[marker_set(punctuation)]
    tokens = annotate([text], reading, feature_set.depth_under(rule))
    found = feature_set.occurrences(tokens, rule)
    functions = found.names.map((rule.markers or default_markers()).function_of)
    table = {"start": tokens.start[found.positions[:, 0]], "end": tokens.end[found.positions[:, -1]]}
    table |= {"feature": found.names[found.feature], "function": functions[found.feature]}
    return pd.DataFrame(table).sort_values("start", ignore_index=True)


def _runs(tokens: Tokens, phrase: str, reading: Reading) -> Ints:
    """Rows of a first and a last position."""
    # Between two words, a mark at either end of the phrase is read as it would be in a text.
    framed = Text(name="", content=f"it {phrase.lower().replace('*', _WILDCARD)} it", private=True)
    wanted = annotate([framed], reading, Depth.WORDS).lower.strings()[1:-1]
    first = np.arange(max(len(tokens) - len(wanted) + 1, 0) if wanted else 0)
    for offset, form in enumerate(wanted):
        pieces = form.split(_WILDCARD)
        if len(pieces) > 1:
            pattern = "*".join(map(glob.escape, pieces))
            fits = tokens.lower.among(*(word for word in tokens.lower.values if fnmatchcase(word, pattern)))
            fits &= tokens.is_word
        else:
            fits = tokens.lower.among(form)
        first = first[fits[first + offset]]
    last = first + len(wanted) - 1
    return np.stack([first, last], axis=1).compress(tokens.text[first] == tokens.text[last], axis=0)


def _found(corpus: Corpus, asked: object, name: str, hits: pd.DataFrame, words: pd.Series) -> Found:
    hits = hits.assign(row=edition_of(corpus).rows_of(hits["text"].to_numpy(), hits["start"].to_numpy()))
    rates = words[words > 0].rename("words").rename_axis("translator").reset_index()
    rates.insert(
        1, "count", hits["translator"].value_counts().reindex(rates["translator"], fill_value=0).array
    )
    return Found(
        name=name,
        hits=hits,
        rates=rates.assign(rate=1000 * rates["count"] / rates["words"]),
        cache_key=repr(asked),
    )
