"""Where one translator writes this, what do the others write?

The words that two renderings of a row share fix the place in the other that answers to a hit. Of the phrases
there, the counterpart is the one that turns up in such places most out of proportion to its usual rate.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

import numpy as np
import pandas as pd

from tattr.alignment.words import stem_of
from tattr.analysis.concordance import spread
from tattr.analysis.counting import names_of, tokens_of
from tattr.analysis.passages import Cell, parallel_corpus, writer_of
from tattr.analysis.passages.differences import forms_of, matching, tokens_in
from tattr.analysis.passages.search import Found
from tattr.annotation.tokens import Reading, Tokens
from tattr.arrays import Ints
from tattr.corpus.text import Corpus
from tattr.runtime import progress
from tattr.runtime.cache import cached

NOTHING = "(nothing)"
REWORDED = "(other wording)"
OMITTED = "(passage left out)"

MOST_HITS = 2000
"""Of more, an evenly spread sample is compared."""
LONGEST_PHRASE = 4
REACH = 3
"""How many tokens beyond the place a counterpart can stand, as when "said he" becomes "he replied"."""
LEAST_STRENGTH = 4.0
"""The log-likelihood ratio that a counterpart needs. Like the three above, it was set by eye."""

Phrase = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class _Place:
    """Where another translator's rendering answers to one hit."""

    cell: Cell
    phrases: dict[Phrase, tuple[int, int]]
    """What could be the counterpart, with its offsets."""
    searched: int = 0
    """How many tokens the phrases were taken from."""
    certain: Phrase | None = None
    """The same words as the hit's."""
    otherwise: Phrase | str = OMITTED


@cached(disk=False)
def counterparts_of(corpus: Corpus, found: Found, translator: str) -> pd.DataFrame:
    """For each of one translator's hits and each other `translator` of its row: the `counterpart`.

    `hit` is the hit's label in `found.hits`; `text`, `start` and `end` place the counterpart.
    """
    aligned = parallel_corpus(corpus)
    hits = spread(found.hits[found.hits["translator"] == translator], MOST_HITS)
    names = names_of(corpus).words
    places: dict[str, dict[int, _Place]] = {}
    for hit in progress.track(hits.itertuples(), "Comparing the translations", len(hits)):
        cells = aligned.cells(hit.row)
        ours = tokens_in(corpus, next(cell for cell in cells if cell.text == hit.text))
        for cell in cells:
            if (writer := writer_of(corpus.texts[cell.text])) != hit.translator:
                place = _place(ours, hit.start, hit.end, tokens_in(corpus, cell), cell, names)
                places.setdefault(writer, {}).setdefault(hit.Index, place)
    records = []
    for writer, own in places.items():
        strength = _strengths(corpus, writer, list(own.values()))
        for label, place in own.items():
            best = max(place.phrases, key=lambda phrase: strength.get(phrase, 0), default=())
            counterpart = place.certain or (best if best in strength else place.otherwise)
            if isinstance(counterpart, str):
                name, offsets = counterpart, (0, 0)
            else:
                name, offsets = _printed(counterpart), place.phrases[counterpart]
            records.append((label, hits["row"][label], writer, name, place.cell.text, *offsets))
    return pd.DataFrame(records, columns=["hit", "row", "translator", "counterpart", "text", "start", "end"])


def tally(found: pd.DataFrame) -> pd.DataFrame:
    """Each `translator`'s counterparts, commonest first, with their `count` and `share`."""
    table = found.groupby(["translator", "counterpart"]).size().reset_index(name="count")
    table["share"] = table["count"] / table.groupby("translator")["count"].transform("sum")
    return table.sort_values(
        ["translator", "count"], ascending=[True, False], kind="stable", ignore_index=True
    )


_stem = lru_cache(maxsize=50_000)(stem_of)


def _place(ours: Tokens, start: int, end: int, theirs: Tokens, cell: Cell, names: frozenset[str]) -> _Place:
    if not len(theirs) or not len(ours):
        return _Place(cell=cell, phrases={})
    first, stop = np.searchsorted(ours.start, [start, end]).tolist()
    forms = forms_of(theirs)
    our_stems = [_stem(form, ours.language) for form in forms_of(ours)]
    stems = [_stem(form, theirs.language) for form in forms]
    pairs = matching(our_stems, stems)
    pairs = pairs[(pairs[:, 0] < first) | (pairs[:, 0] >= stop)]
    (our_low, low), (our_high, high) = _gap_around(first, pairs, len(ours), len(theirs))
    # The hit's place within our gap, carried over to theirs.
    centre = low + (high - low) * ((first + stop) / 2 - our_low) / max(our_high - our_low, 1)
    radius = 2 * REACH + stop - first
    window = range(
        max(low - REACH, int(centre - radius), 0), min(high + REACH, int(centre + radius), len(forms))
    )
    free = np.array([form not in names for form in forms]) & (
        theirs.is_word == ours.is_word[first:stop].any()
    )
    free[pairs[:, 1]] = False

    def offsets(run: range) -> tuple[int, int]:
        return int(theirs.start[run.start]), int(theirs.end[run.stop - 1])

    leaning = theirs.language.words("choices", "leaning")
    runs = sorted(
        _runs(
            window,
            forms,
            free.tolist(),
            leaning,
            may_lean=not leaning.isdisjoint(forms_of(ours)[first:stop][-1:]),
        ),
        key=lambda run: -abs((run.start + run.stop) / 2 - centre),
    )
    phrases = {tuple(forms[run.start : run.stop]): offsets(run) for run in runs}
    for at in sorted(window, key=lambda at: abs(at - centre)):
        run = range(at, at + stop - first)
        if (
            stop > first
            and stems[run.start : run.stop] == our_stems[first:stop]
            and not np.isin(run, pairs[:, 1]).all()
        ):
            same = tuple(forms[run.start : run.stop])
            return _Place(cell=cell, phrases=phrases | {same: offsets(run)}, certain=same)
    between = np.flatnonzero(free[low:high]) + low
    our_others = ours.is_word[our_low:our_high].sum() - ours.is_word[first:stop].sum()
    otherwise: Phrase | str = NOTHING if len(between) <= our_others / 2 else REWORDED
    if len(between) and not our_others and (lone := tuple(forms[between[0] : between[-1] + 1])) in phrases:
        otherwise = lone
    return _Place(cell=cell, phrases=phrases, searched=int(free[window].sum()), otherwise=otherwise)


def _gap_around(position: int, pairs: Ints, our_length: int, their_length: int) -> Ints:
    """The starts and the stops, ours and theirs, of the unmatched tokens around one of our positions.

    >>> _gap_around(2, np.array([[0, 0], [3, 5]]), 4, 6).tolist()
    [[1, 1], [3, 5]]
    """
    fenced = np.concatenate([[[-1, -1]], pairs, [[our_length, their_length]]])
    after = int(np.searchsorted(fenced[:, 0], position))
    return np.stack([fenced[after - 1] + 1, fenced[after]])


def _runs(
    window: range, forms: Sequence[str], free: Sequence[bool], leaning: frozenset[str], *, may_lean: bool
) -> Iterator[range]:
    """A leaning word is so common that its match elsewhere may be chance, so it needn't be free."""
    for first in window:
        for last in range(first, min(first + LONGEST_PHRASE, window.stop)):
            leans = forms[last] in leaning
            if free[last] and (may_lean or not leans):
                yield range(first, last + 1)
            elif not leans:
                break


def _strengths(corpus: Corpus, writer: str, places: Sequence[_Place]) -> dict[Phrase, float]:
    """Poisson's log-likelihood ratio for each phrase that is in far more places than chance allows."""
    places = [place for place in places if not place.certain]
    seen = Counter(phrase for place in places for phrase in place.phrases)
    searched = sum(place.searched for place in places)
    tokens = tokens_of(corpus, Reading())
    codes = tokens.lower.codes[np.array([writer_of(text) == writer for text in corpus.texts])[tokens.text]]
    code_of = {word: code for code, word in enumerate(tokens.lower.values)}
    positions = pd.Series(codes).groupby(codes).indices
    strengths = {}
    for phrase, count in seen.items():
        if count > 1:
            at = positions[code_of[phrase[0]]]
            for offset, word in enumerate(phrase[1:], start=1):
                at = at[codes[np.minimum(at + offset, len(codes) - 1)] == code_of[word]]
            expected = max(len(at) * searched, 1) / len(codes)
            strength = count * log(count / expected) - count + expected
            if count > 4 * expected and strength >= LEAST_STRENGTH:
                strengths[phrase] = strength
    return strengths


def _printed(phrase: Phrase) -> str:
    return " ".join("I" if word == "i" else word for word in phrase).replace(" n't", "n't").replace(" '", "'")
