"""Word links: which tokens of a translation render which of its source, or of another translation.

Start at `links_between`. `training` turns rows into links, with the aligner in `hmm` and its `lexicon`,
and weighs their `evidence`. `phrases` reads counterparts from them.
A text is given by its place in `Corpus.all_texts`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd

from tattr.alignment.align import align
from tattr.alignment.links.training import joined_tokens, train
from tattr.alignment.sources import source_links
from tattr.annotation.tokens import Tokens
from tattr.arrays import Ints
from tattr.corpus.text import Corpus, Extent, Text
from tattr.runtime.cache import cached

LIKELY = 0.4
"""The confidence from which a link is worth showing."""

Party = tuple[int, ...]
"""Texts that are linked together: one translator's, or the sources in one language."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Links:
    """The links between two parties' texts. Positions count their tokens, punctuation included."""

    first: Tokens
    """The neutral tokens of one party. Their `text` is a place in `Corpus.all_texts`."""
    second: Tokens
    rows: Ints
    """Stretches that match, in order: a start and a stop position in the first, and then in the second."""
    pairs: pd.DataFrame
    """In order, a position in the `first` and one in the `second`. A token can have several links, or none.

    `probability` is the aligner's, from 0.1 to 1. `confidence` is lower where `evidence` for the link is thin.
    """

    def turned(self) -> "Links":
        """From the second party to the first."""
        pairs = self.pairs.assign(first=self.pairs["second"], second=self.pairs["first"])
        rows = self.rows[np.argsort(self.rows[:, 2], kind="stable")][:, [2, 3, 0, 1]]
        return Links(first=self.second, second=self.first, rows=rows, pairs=_in_order(pairs))

    def offsets(self, text: int, start: int, end: int) -> pd.DataFrame:
        """The likely links of the words in a stretch of one of the first party's texts.

        The columns are `start`, `end`, `other_text`, `other_start`, `other_end` and `confidence`.
        """
        stretch = positions_at(self.first, text, np.array([start, end]))
        pairs = self.pairs.iloc[slice(*self.pairs["first"].searchsorted(stretch))]
        pairs = pairs[(pairs["confidence"] >= LIKELY) & self.first.is_word[pairs["first"]]]
        ours, theirs = (getattr(self, side).take(pairs[side].to_numpy()) for side in ("first", "second"))
        others = {"other_text": theirs.text, "other_start": theirs.start, "other_end": theirs.end}
        return pd.DataFrame({"start": ours.start, "end": ours.end} | others).assign(
            confidence=pairs["confidence"].to_numpy()
        )

    @cached_property
    def best(self) -> pd.DataFrame:
        """By position in the first, its likeliest link's `second` and `confidence`; or -1 and 0."""
        best = self.pairs.sort_values("confidence", kind="stable").drop_duplicates("first", keep="last")
        best = best.set_index("first")[["second", "confidence"]].reindex(range(len(self.first)))
        return best.fillna({"second": -1, "confidence": 0}).astype({"second": np.int32})

    @cached_property
    def row_of(self) -> Ints:
        """By position in the first, its place in `rows`; -1 if its passage has no match."""
        found = np.full(len(self.first), -1, dtype=np.int32)
        for row, (first, stop) in enumerate(self.rows[:, :2].tolist()):
            found[first:stop] = row
        return found


def links_between(corpus: Corpus, first: int, second: int) -> Links:
    """The links from one text's party to another's.

    The first call trains on all their rows, which takes some seconds for a long book. The result is kept.
    """
    return links_of(corpus, party_of(corpus, first), party_of(corpus, second))


def party_of(corpus: Corpus, text: int) -> Party:
    own = corpus.all_texts[text]
    if text >= len(corpus.texts):
        sources = enumerate(corpus.sources, start=len(corpus.texts))
        return tuple(at for at, each in sources if each.language == own.language)
    if not own.translator:
        return (text,)
    texts = enumerate(corpus.texts)
    return tuple(
        at for at, each in texts if (each.translator, each.language) == (own.translator, own.language)
    )


@cached(disk=False)
def links_of(corpus: Corpus, firsts: Party, seconds: Party) -> Links:
    """The same links in either direction, with the user's corrections."""
    if firsts > seconds:
        return links_of(corpus, seconds, firsts).turned()
    ours, theirs = party_tokens(corpus, firsts), party_tokens(corpus, seconds)
    rows = _rows(corpus, firsts, seconds)
    pairs = train(_bare(corpus, firsts), _bare(corpus, seconds), rows.tolist())
    links = Links(first=ours, second=theirs, rows=rows, pairs=pairs)
    for words, counterpart in corpus.word_links:
        here, there = (
            _positions(corpus, ours, firsts, words),
            _positions(corpus, theirs, seconds, counterpart),
        )
        if here is not None and there is not None:
            links = _corrected(links, here, there)
        here, there = (
            _positions(corpus, theirs, seconds, words),
            _positions(corpus, ours, firsts, counterpart),
        )
        if here is not None and there is not None:
            links = _corrected(links, there, here, replaced="second")
    return links


@cached(disk=False)
def party_tokens(corpus: Corpus, party: Party) -> Tokens:
    tokens = joined_tokens(_bare(corpus, party))
    return replace(tokens, text=np.array(party, dtype=np.int32)[tokens.text])


def positions_at(tokens: Tokens, text: int, offsets: Ints) -> Ints:
    """The first token of a party that starts at or after each offset in one of its texts."""
    own = tokens.range_of(text)
    return np.asarray(
        own.start + tokens.start[own.start : own.stop].searchsorted(offsets.astype(tokens.start.dtype))
    )


def _bare(corpus: Corpus, party: Party) -> list[Text]:
    return [corpus.all_texts[text].bare for text in party]


def _rows(corpus: Corpus, firsts: Party, seconds: Party) -> Ints:
    ours, theirs = party_tokens(corpus, firsts), party_tokens(corpus, seconds)
    shown = tuple(sorted({*firsts, *seconds}))
    parallels = align(corpus, shown).parallels if shown[-1] < len(corpus.texts) else source_links(corpus)
    found = [np.empty((0, 4), dtype=np.int64)]
    for parallel in parallels:
        for (a, first), (b, second) in permutations(enumerate(parallel.texts), 2):
            if first in firsts and second in seconds:
                here = positions_at(ours, first, parallel.bounds[:, a])
                there = positions_at(theirs, second, parallel.bounds[:, b])
                found.append(np.stack([here[:-1], here[1:], there[:-1], there[1:]], axis=1))
    rows = np.unique(np.concatenate(found), axis=0)
    return np.asarray(rows[(rows[:, ::2] < rows[:, 1::2]).all(axis=1)])


def _positions(corpus: Corpus, tokens: Tokens, party: Party, extent: Extent) -> range | None:
    """None if the extent is in none of the party's texts."""
    for text in party:
        if corpus.all_texts[text].checksum == extent.checksum:
            return range(*positions_at(tokens, text, np.array([extent.start, extent.end])))
    return None


def _corrected(links: Links, firsts: Sequence[int], seconds: Sequence[int], replaced: str = "first") -> Links:
    """With every link between these positions, and no other from those on the `replaced` side."""
    chosen, pairs = {"first": firsts, "second": seconds}, links.pairs
    made = pd.MultiIndex.from_product([firsts, seconds], names=list(chosen)).to_frame(index=False)
    made = made.assign(probability=1, confidence=1).astype(pairs.dtypes)
    return replace(links, pairs=_in_order(pd.concat([pairs[~pairs[replaced].isin(chosen[replaced])], made])))


def _in_order(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.sort_values(["first", "second"], ignore_index=True)
