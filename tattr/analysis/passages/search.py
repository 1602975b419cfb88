"""Finding a word, a phrase or a feature in a corpus."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tattr.analysis import concordance, counting
from tattr.analysis.passages import parallel_corpus, writer_of
from tattr.analysis.passages.query import Searchable, pattern_of, phrases_of
from tattr.annotation.annotate import annotate
from tattr.annotation.neutral import hidden_spans, neutral_tokens
from tattr.annotation.tokens import Reading, Tokens
from tattr.annotation.word_breaks import is_elided
from tattr.arrays import Floats, Ints
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import Protocol
from tattr.features.markers import default_markers
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages.scripts import is_unspaced
from tattr.runtime.cache import MISSING, cached, entry

STRIP_BINS = 120
MOST_VARIANTS = 4
_PLACE = ["text", "start", "end"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Found:
    name: str
    """What was looked for, in plain words."""
    hits: pd.DataFrame
    """As `concordance` describes them, each with its `translator` and `row`."""
    rates: pd.DataFrame
    """For each `translator`: `count`, `words` and `rate`, per 1,000 words."""
    cache_key: tuple[object, ...]
    """What was asked, which with the corpus decides the rest."""
    variants: tuple[tuple[str, int], ...] = ()
    """Other ways in which the texts print the same words, such as "to-day" for "today", with their counts."""


@cached(disk=False)
def find_words(corpus: Corpus, protocol: Protocol, query: str) -> Found:
    """Just what was typed; `tattr.analysis.passages.query` has the rules."""
    phrases = phrases_of(query)
    tokens = counting.tokens_of(corpus, protocol.reading)
    words = np.bincount(tokens.text[tokens.is_word], minlength=len(corpus.texts))
    hits = _places(corpus, protocol.reading.body_only, phrases)
    hits = hits[words[hits["text"]] > 0].sort_values(_PLACE, ignore_index=True)
    writers = np.array([writer_of(text) for text in corpus.texts], dtype=object)
    hits = concordance.unbroken(hits).assign(translator=writers[hits["text"]])
    name = " or ".join(f"“{phrase}”" for phrase in phrases)
    found = _found(corpus, (protocol, query), name, hits, pd.Series(words).groupby(writers).sum())
    return replace(found, variants=_variants(corpus, protocol.reading.body_only, phrases, hits))


@cached(disk=False)
def find_feature(corpus: Corpus, protocol: Protocol, set_name: str, feature: str) -> Found:
    """The very occurrences that a model counts."""
    hits = counting.hits_of(corpus, protocol, set_name, feature)
    words = counting.samples_of(corpus, protocol).groupby("translator")["words"].sum()
    return _found(
        corpus, (protocol, set_name, feature), describe(set_name, feature, corpus.language), hits, words
    )


@cached(disk=False)
def commonest_features(corpus: Corpus, protocol: Protocol, set_name: str, most: int = 1500) -> list[str]:
    _, occurrences = counting.occurrences_of(corpus, protocol, set_name)
    counts = np.bincount(occurrences.feature, minlength=len(occurrences.names))
    return list(occurrences.names[np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]])


def dispersion(corpus: Corpus, hits: pd.DataFrame) -> pd.DataFrame:
    """Each translator's `hits` in equal parts, `from` and `to` a share of the whole; the first's `row`."""
    aligned = parallel_corpus(corpus)
    rows = hits["row"].to_numpy()
    inside = rows < aligned.works[-1].rows.stop
    part = np.minimum((shares_before(corpus, rows[inside]) * STRIP_BINS).astype(int), STRIP_BINS - 1)
    table = hits[inside].assign(part=part).groupby(["translator", "part"])["row"].agg(hits="size", row="min")
    table = table.reset_index()
    return table.assign(**{"from": table["part"] / STRIP_BINS, "to": (table["part"] + 1) / STRIP_BINS}).drop(
        columns="part"
    )


def shares_before(corpus: Corpus, rows: Ints) -> Floats:
    aligned = parallel_corpus(corpus)
    return np.asarray(aligned.length_before[rows] / aligned.length_before[aligned.works[-1].rows.stop])


def markers_in(corpus: Corpus, text: Text, protocol: Protocol, *, punctuation: bool) -> pd.DataFrame:
    """A text's cohesive markers in order: `start`, `end`, `feature` and `function`."""
    return _markers(text.bare, _reading_in(corpus, protocol.reading), protocol.marker_rule, punctuation)


def markers_are_ready(corpus: Corpus, text: Text, protocol: Protocol, *, punctuation: bool) -> bool:
    """Whether `markers_in` would answer at once, without tagging the text."""
    reading = _reading_in(corpus, protocol.reading)
    return entry(_markers, text.bare, reading, protocol.marker_rule, punctuation).load() is not MISSING


def marker_set(punctuation: bool) -> str:
    return "cohesive-punct" if punctuation else "cohesive"


def _reading_in(corpus: Corpus, reading: Reading) -> Reading:
    """Whether a word works as a marker can turn on whether the next is a name, which the corpus decides."""
    return (
        replace(reading, names=counting.names_of(corpus, reading.body_only))
        if reading.mask_names
        else reading
    )


@cached()
def _markers(text: Text, reading: Reading, rule: MarkerRule, punctuation: bool) -> pd.DataFrame:
    feature_set = FEATURE_SETS[marker_set(punctuation)]
    tokens = annotate([text], reading, feature_set.depth_under(rule))
    found = feature_set.occurrences(tokens, rule)
    functions = found.names.map((rule.markers or default_markers(tokens.language)).function_of)
    table = {"start": tokens.start[found.positions[:, 0]], "end": tokens.end[found.positions[:, -1]]}
    table |= {"feature": found.names[found.feature], "function": functions[found.feature]}
    return pd.DataFrame(table).sort_values("start", ignore_index=True)


@cached(disk=False)
def _searchable(corpus: Corpus, body_only: bool) -> list[Searchable]:
    return [Searchable.of(text, hidden_spans(text, body_only)) for text in corpus.texts]


def _places(corpus: Corpus, body_only: bool, phrases: list[str]) -> pd.DataFrame:
    patterns = [pattern_of(phrase) for phrase in phrases]
    places = [
        np.insert(text.find(pattern), 0, place, axis=1)
        for place, text in enumerate(_searchable(corpus, body_only))
        for pattern in patterns
    ]
    return pd.DataFrame(np.concatenate(places), columns=_PLACE).drop_duplicates()


def _variants(
    corpus: Corpus, body_only: bool, phrases: list[str], hits: pd.DataFrame
) -> tuple[tuple[str, int], ...]:
    tokens = counting.tokens_of(corpus, Reading())
    first, last = np.concatenate([_runs(tokens, phrase) for phrase in phrases]).T
    runs = pd.DataFrame({"text": tokens.text[first], "start": tokens.start[first], "end": tokens.end[last]})
    runs = runs[~pd.MultiIndex.from_frame(runs).isin(pd.MultiIndex.from_frame(hits[_PLACE]))]
    printed = Counter(
        " ".join(corpus.texts[text].content[start:end].lower().split())
        for text, start, end in runs.to_numpy()
    )
    variants = []
    for variant, uses in printed.most_common(MOST_VARIANTS):
        # A search for it must find these, and little else: "-" for a dash would find every hyphen.
        if variant and not set(variant) & set("_*|"):
            count = len(_places(corpus, body_only, [variant]))
            if uses <= count <= 2 * uses:
                variants.append((variant, count))
    return tuple(variants)


def _runs(tokens: Tokens, phrase: str) -> Ints:
    """Where the neutral reading has the phrase, as rows of a first and a last position."""
    # Between two words, a mark at either end of the phrase is read as it would be in a text.
    framed = neutral_tokens(Text(name="", content=f"it {phrase} it", language=tokens.language, private=True))
    own = framed.take(slice(1, -1))
    if "*" in phrase or not len(own) or own.end[-1] - own.start[0] < len(phrase):
        return np.empty((0, 2), dtype=np.int64)
    first = np.arange(max(len(tokens) - len(own) + 1, 0))
    for offset, form in enumerate(own.lower.strings()):
        first = first[tokens.lower.among(form)[first + offset]]
    last = first + len(own) - 1
    # The "do" of "don't" is no other spelling of "do".
    is_stump = np.append(tokens.is_word[1:] & ~tokens.space[:-1], False)
    is_stump &= ~np.roll(tokens.form.satisfies(is_unspaced), -1) & ~tokens.form.satisfies(is_elided)
    is_whole = ~is_stump[last] & ~is_stump[first - 1] & (tokens.text[first] == tokens.text[last])
    return np.stack([first, last], axis=1).compress(is_whole, axis=0)


def _found(
    corpus: Corpus, asked: tuple[object, ...], name: str, hits: pd.DataFrame, words: pd.Series
) -> Found:
    hits = hits.assign(row=parallel_corpus(corpus).rows_of(hits["text"].to_numpy(), hits["start"].to_numpy()))
    rates = words[words > 0].rename("words").rename_axis("translator").reset_index()
    rates.insert(
        1, "count", hits["translator"].value_counts().reindex(rates["translator"], fill_value=0).array
    )
    return Found(
        name=name,
        hits=hits,
        rates=rates.assign(rate=1000 * rates["count"] / rates["words"]),
        cache_key=asked,
    )
