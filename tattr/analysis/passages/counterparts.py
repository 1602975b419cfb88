"""Where the source or one translator has this, what do the others write? It is read from the word links."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from tattr.alignment.links import Links, Party, links_of, party_of, positions_at
from tattr.alignment.links.phrases import Outcome, answering
from tattr.analysis.passages import writer_of
from tattr.analysis.passages.search import Found
from tattr.annotation.tokens import Tokens
from tattr.arrays import Ints
from tattr.corpus.text import Corpus, Extent
from tattr.runtime.cache import cached

NOTHING = "(nothing)"
UNCLEAR = "(unclear)"
NO_PASSAGE = "(no matching passage)"
ABSENT = {Outcome.NOTHING: NOTHING, Outcome.UNCLEAR: UNCLEAR, Outcome.NO_PASSAGE: NO_PASSAGE}

_COLUMNS = ["hit", "row", "translator", "counterpart", "text", "start", "end"]


@cached(disk=False)
def counterparts_of(corpus: Corpus, found: Found, translator: str) -> pd.DataFrame:
    """For each of one translator's hits and each other `translator` of its work: the `counterpart`.

    `hit` is the hit's label in `found.hits`; `text`, `start` and `end` place the counterpart.
    """
    hits = found.hits[found.hits["translator"] == translator]
    tables = []
    for party in parties(corpus, hits["text"].unique().tolist()):
        own = hits[hits["text"].isin(party)]
        for writer, links in links_from(corpus, party):
            if writer != translator:
                tables.append(_counterparts(corpus, own, links).assign(translator=writer)[_COLUMNS])
    if not tables:
        return pd.DataFrame(columns=_COLUMNS)
    return pd.concat(tables).drop_duplicates(["hit", "translator"], ignore_index=True)


def tally(found: pd.DataFrame) -> pd.DataFrame:
    """Each `translator`'s counterparts, commonest first, with their `count` and `share`."""
    table = found.groupby(["translator", "counterpart"]).size().reset_index(name="count")
    table["share"] = table["count"] / table.groupby("translator")["count"].transform("sum")
    return table.sort_values(
        ["translator", "count"], ascending=[True, False], kind="stable", ignore_index=True
    )


def parties(corpus: Corpus, texts: list[int] | range) -> list[Party]:
    found: dict[int, Party] = {}
    for text in texts:
        if text not in found:
            party = party_of(corpus, text)
            found |= dict.fromkeys(party, party)
    return sorted(set(found.values()))


def links_from(corpus: Corpus, party: Party) -> Iterator[tuple[str, Links]]:
    """To each other translator who has a row in common with it."""
    for other in parties(corpus, range(len(corpus.texts))):
        if other != party and len((links := links_of(corpus, party, other)).rows):
            yield writer_of(corpus.texts[other[0]]), links


def _counterparts(corpus: Corpus, hits: pd.DataFrame, links: Links) -> pd.DataFrame:
    first, stop = _positions(links.first, hits)
    texts = _other_texts(links, first)
    hits, first, stop, texts = (each[texts >= 0] for each in (hits, first, stop, texts))
    found = answering(links, first, stop)
    is_phrase = (found["outcome"] == Outcome.PHRASE).to_numpy()
    table = pd.DataFrame({"hit": hits.index, "row": hits["row"].to_numpy(), "text": texts})
    table["start"] = np.where(is_phrase, links.second.start[found["first"]], 0)
    table["end"] = np.where(is_phrase, links.second.end[found["stop"] - 1], 0)
    table["text"] = np.where(is_phrase, links.second.text[found["first"]], texts)
    outcomes = found["outcome"].to_numpy().copy()
    first, stop = found["first"].to_numpy().copy(), found["stop"].to_numpy().copy()
    for at, extent in _corrections(corpus, hits, table["text"].tolist()):
        table.loc[at, ["start", "end"]] = extent[1:]
        first[at], stop[at] = positions_at(links.second, table["text"][at], np.array(extent[1:]))
        outcomes[at] = Outcome.PHRASE if first[at] < stop[at] else Outcome.NOTHING
    answers = zip(outcomes.tolist(), first.tolist(), stop.tolist(), strict=True)
    return table.assign(
        counterpart=[ABSENT.get(kind) or _printed(links.second, *at) for kind, *at in answers]
    )


def _positions(tokens: Tokens, hits: pd.DataFrame) -> Ints:
    """The first token of each hit, and its stop. A hit can be part of a token, as a Chinese character is."""
    found = np.empty((2, len(hits)), dtype=np.int64)
    for text, chosen in hits.groupby("text").indices.items():
        own = tokens.range_of(text)
        found[0, chosen] = own.start + tokens.end[own.start : own.stop].searchsorted(
            hits["start"].iloc[chosen], side="right"
        )
        found[1, chosen] = positions_at(tokens, text, hits["end"].to_numpy()[chosen])
    found[0] = np.minimum(found[0], len(tokens) - 1)
    return np.asarray(np.maximum(found, found[0]))


def _other_texts(links: Links, positions: Ints) -> Ints:
    """The text that renders each position, or that renders the rows on both sides of it; otherwise -1."""
    row = links.row_of[positions]
    following = links.rows[:, 0].searchsorted(positions)
    around = np.where(row >= 0, row, [following - 1, following])
    rows = links.rows.take(around, axis=0, mode="clip")
    is_inside = (around[0] >= 0) & (around[1] < len(links.rows))
    is_inside &= (links.first.text[rows[:, :, 0]] == links.first.text[positions]).all(axis=0)
    before, after = links.second.text[rows[:, :, 2]]
    return np.where(is_inside & (before == after), before, -1)


def _corrections(corpus: Corpus, hits: pd.DataFrame, others: list[int]) -> Iterator[tuple[int, Extent]]:
    """The places among the hits of those whose very words the user has given a counterpart in the other text."""
    made = {(words, counterpart.checksum): counterpart for words, counterpart in corpus.word_links}
    texts = corpus.all_texts
    places = zip(hits["text"], hits["start"], hits["end"], others, strict=True) if made else ()
    for at, (text, start, end, other) in enumerate(places):
        if counterpart := made.get((Extent(texts[text].checksum, start, end), texts[other].checksum)):
            yield at, counterpart


def _printed(tokens: Tokens, first: int, stop: int) -> str:
    """In lower case and neutral spelling, with a space only where the text has one."""
    words = [tokens.lower.values[code] for code in tokens.lower.codes[first:stop].tolist()]
    capitalised = tokens.language.words("spelling", "capitalised")
    printed = [word.capitalize() if word in capitalised else word for word in words]
    for before, after in pairwise(range(first, stop)):
        if tokens.start[after] > tokens.end[before] and tokens.is_word[after]:
            printed[before - first] += " "
    return "".join(printed)
