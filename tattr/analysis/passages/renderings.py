"""How each translator renders the source's words, and on which they part ways."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.links import LIKELY, Party, party_tokens
from tattr.alignment.links.training import ROOT_LETTERS
from tattr.alignment.words import stem_of
from tattr.analysis import concordance
from tattr.analysis.passages import parallel_corpus
from tattr.analysis.passages.counterparts import ABSENT, counterparts_of, links_from, parties, tally
from tattr.analysis.passages.query import Searchable, pattern_of, phrases_of
from tattr.analysis.passages.search import Found, find_words
from tattr.annotation.neutral import hidden_spans
from tattr.annotation.tokens import Tokens
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.languages import without_accents
from tattr.models.intervals import binomial_interval
from tattr.runtime import progress
from tattr.runtime.cache import cached

SOURCE = "(source)"
"""Stands for the `translator` of a hit in a source."""
LEAST_USES = 5
"""How often two translators must both have their usual rendering of a word, for it to be listed."""
LEAST_SHARE = 1 / 3
"""And in what share of the uses that both translated."""
MOST_DIVERGENCES = 20


class Rendering(NamedTuple):
    translator: str
    wording: str


class Divergence(NamedTuple):
    """Of a source word's `uses` that two translators both translated, so many have these two `together`."""

    word: str
    first: Rendering
    second: Rendering
    together: int
    uses: int

    @property
    def steadiness(self) -> float:
        """The lower end of the share's 95% interval, so that 90 in 100 comes before 5 in 5."""
        return binomial_interval(self.together / self.uses, self.uses)[0]


@cached(disk=False)
def find_in_sources(corpus: Corpus, query: str) -> Found:
    """As `find_words`. A hit's `text` is a place in `Corpus.all_texts`."""
    phrases = phrases_of(query)
    places = [
        np.insert(source.find(pattern), 0, place, axis=1)
        for pattern in map(pattern_of, phrases)
        for place, source in enumerate(_searchable(corpus), len(corpus.texts))
    ]
    hits = pd.DataFrame(np.unique(np.concatenate(places), axis=0), columns=["text", "start", "end"])
    rows = parallel_corpus(corpus).rows_of(hits["text"].to_numpy(), hits["start"].to_numpy())
    words = max(sum(party_tokens(corpus, party).is_word.sum() for party in _source_parties(corpus)), 1)
    rates = {"translator": SOURCE, "count": len(hits), "words": words, "rate": 1000 * len(hits) / words}
    return Found(
        name=" or ".join(f"“{phrase}”" for phrase in phrases),
        hits=concordance.unbroken(hits).assign(translator=SOURCE, row=rows),
        rates=pd.DataFrame([rates]),
        cache_key=(SOURCE, query),
    )


def renderings(corpus: Corpus, protocol: Protocol, query: str, by: str | None = None) -> pd.DataFrame:
    """Each `translator`'s `rendering`, `count` and `share`, for the source's words or those `by` one of them."""
    if by is None and not corpus.sources:
        raise InputError(
            f"{corpus.name} has no source text. Add one, or say whose word it is: "
            f"{', '.join(corpus.translators)}."
        )
    found = find_in_sources(corpus, query) if by is None else find_words(corpus, protocol, query)
    writers = found.rates["translator"].tolist()
    named = [name for name in writers if name.casefold() == (by or SOURCE).casefold()]
    if not named:
        raise InputError(f"“{by}” is not among the translators. Choose from: {', '.join(writers)}.")
    table = tally(counterparts_of(corpus, found, by if by and by in named else named[0]))
    return table.rename(columns={"counterpart": "rendering"})


@cached(disk=False)
def divergences(corpus: Corpus) -> list[Divergence]:
    """The source words that two translators most steadily render in two ways, the steadiest first.

    Single links pick the candidates. Each is then counted as a search for it would be.
    """
    guesses = sorted(
        (each for party in _source_parties(corpus) for each in _by_single_links(corpus, party)),
        key=lambda each: -each.steadiness,
    )
    distinct: dict[tuple[str, ...], str] = {}
    for each in guesses:  # one form of a word stands for the others that are rendered alike
        stems = (stem_of(rendering.wording, corpus.language) for rendering in (each.first, each.second))
        distinct.setdefault((without_accents(each.word)[:ROOT_LETTERS], *sorted(stems)), each.word)
    words = list(dict.fromkeys(distinct.values()))[: MOST_DIVERGENCES * 3 // 2]
    found = []
    for word in progress.track(words, "Comparing the renderings", len(words)):
        table = counterparts_of(corpus, find_in_sources(corpus, word), SOURCE)
        uses = table.pivot(index="hit", columns="translator", values="counterpart")
        if pairs := _differing(corpus, pd.Series(word, uses.index), uses):
            found.append(max(pairs, key=lambda each: each.steadiness))
    return sorted(found, key=lambda each: -each.steadiness)[:MOST_DIVERGENCES]


def _by_single_links(corpus: Corpus, party: Party) -> list[Divergence]:
    source, columns = party_tokens(corpus, party), {}
    for writer, links in links_from(corpus, party):
        wordings = np.array([*links.second.lower.values, *ABSENT.values()], dtype=object)
        codes = np.where(
            links.best["confidence"] >= LIKELY, links.second.lower.codes[links.best["second"]], -1
        )
        columns[writer] = pd.Series(wordings[codes])[source.is_word & (links.row_of >= 0)]
    uses = pd.DataFrame(columns)
    words = _as_printed(corpus, source)[uses.index]
    return _differing(corpus, words[words.str.fullmatch(r"[^_*|]{1,50}")], uses)


def _as_printed(corpus: Corpus, tokens: Tokens) -> pd.Series:
    """Each token in lower case, as its first use is spelt: a search doesn't find the neutral spelling."""
    _, firsts, kind = np.unique(tokens.lower.codes, return_index=True, return_inverse=True)
    places = zip(tokens.text[firsts], tokens.start[firsts], tokens.end[firsts], strict=True)
    printed = [corpus.all_texts[text].content[start:end].lower() for text, start, end in places]
    return pd.Series(np.array(printed, dtype=object)[kind])


def _differing(corpus: Corpus, words: pd.Series, uses: pd.DataFrame) -> list[Divergence]:
    """For each word and two translators whose usual renderings differ. `uses` has a column for each of them."""
    found = []
    for pair in combinations(uses.columns, 2):
        both = pd.DataFrame({"word": words, "first": uses[pair[0]], "second": uses[pair[1]]}).dropna()
        totals, counts = both["word"].value_counts(), both.value_counts()
        counts = counts[counts >= LEAST_USES].reset_index().drop_duplicates("word")
        counts["uses"] = totals[counts["word"]].to_numpy()
        for word, first, second, together, total in counts.itertuples(index=False):
            if together >= LEAST_SHARE * total and _differ(corpus, first, second):
                ours, theirs = Rendering(pair[0], first), Rendering(pair[1], second)
                found.append(Divergence(word, ours, theirs, together, total))
    return found


def _differ(corpus: Corpus, *wordings: str) -> bool:
    """Whether both are words, and neither is the other in another form or with more words round it."""
    first, second = ({stem_of(word, corpus.language) for word in each.split()} for each in wordings)
    return set(ABSENT.values()).isdisjoint(wordings) and not first <= second and not second <= first


def _source_parties(corpus: Corpus) -> list[Party]:
    return parties(corpus, range(len(corpus.texts), len(corpus.all_texts)))


@cached(disk=False)
def _searchable(corpus: Corpus) -> list[Searchable]:
    return [Searchable.of(source, hidden_spans(source, body_only=True)) for source in corpus.sources]
