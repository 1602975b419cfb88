"""The measures against the source: each translator's `Shifts`, totalled by sample."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.links import Links, links_between, party_of
from tattr.analysis.concordance import spread
from tattr.analysis.profiles.measures import Measure
from tattr.analysis.profiles.shifts import SOURCE, TRANSLATION, Shifts
from tattr.annotation.tokens import Tokens
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.features.markers import Markers, default_markers
from tattr.runtime import progress
from tattr.runtime.cache import cached

TOPIC = "source"
MOST_SHOWN = 60
LENGTH, SPLIT, CONNECTIVES, NAMES, LOANS = (
    "Length",
    "Sentences split",
    "Unlinked connectives",
    "Names spelt as in the source",
    "Other words spelt as in the source",
)
_RATE, _SENTENCES = "per 1,000 source words", "% of source sentences"


class _Shift(NamedTuple):
    unit: str
    find: Callable[[Shifts, Markers], pd.DataFrame]
    meaning: str


_SHIFTS = {
    LENGTH: _Shift(
        "% of source words",
        lambda shifts, _: shifts.length(),
        "Words used, in the passages that match. Languages cut words differently, so compare the translators "
        "with each other, and not with 100.",
    ),
    SPLIT: _Shift(
        _SENTENCES,
        lambda shifts, _: shifts.sentences(TRANSLATION),
        "The sentences that a passage has beyond the source’s. Both sides’ stops may be an editor’s.",
    ),
    "Sentences joined": _Shift(
        _SENTENCES,
        lambda shifts, _: shifts.sentences(SOURCE),
        "The sentences that the source has beyond the translation’s. A semicolon ends none.",
    ),
    "Words that seem added": _Shift(
        _RATE,
        lambda shifts, _: shifts.words(TRANSLATION),
        "The words in runs of four or more with no link, where the source has no room for them. About half "
        "are only a roundabout rendering or a missed link, and shorter additions are missed.",
    ),
    "Words that seem left out": _Shift(
        _RATE, lambda shifts, _: shifts.words(SOURCE), "The same, for the source’s words."
    ),
    "Passages that seem added": _Shift(
        _RATE,
        lambda shifts, _: shifts.passages(TRANSLATION),
        "The words in stretches of eight or more that match nothing, between passages that do. The translator "
        "may have had another edition, or moved the passage; or it is a note that was not set aside.",
    ),
    "Passages that seem left out": _Shift(
        _RATE,
        lambda shifts, _: shifts.passages(SOURCE),
        "The same, for the source. What lies before or after a file’s text is not counted.",
    ),
    CONNECTIVES: _Shift(
        _RATE,
        Shifts.connectives,
        "A sign of explicitation: words such as “and”, “but” and “therefore” that open a clause, and for which "
        "no source word was found. Some do answer to one that the links missed.",
    ),
    "Repeated words rendered anew": _Shift(
        "% of repeats",
        lambda shifts, _: shifts.variation(),
        "Where the source repeats a content word within 100 words and marks, how often it gets another "
        "rendering. A rendering used only once is seldom linked, so the true share is higher.",
    ),
    "Word order changed": _Shift(
        "% of word pairs",
        lambda shifts, _: shifts.order(),
        "Of linked content words that follow one another in a source sentence, the pairs that change places. "
        "Grammar forces many of these on every translator.",
    ),
    NAMES: _Shift(
        "% of names",
        lambda shifts, _: shifts.names(),
        "Of names linked to a name, those with the same letters, whatever their accents.",
    ),
    LOANS: _Shift(
        _RATE,
        lambda shifts, _: shifts.loans(),
        "Foreign words kept, such as “señor”, but also some that both languages have, such as “hospital”.",
    ),
}


def measures(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    """An occasion counts in the sample where it starts, or else in the text's nearest."""
    found, starts = [], samples[["text", "start"]].reset_index(names="sample").sort_values("start")
    for title, table in _occasions(corpus, _markers(corpus, protocol)).items():
        table = table.sort_values("start")
        before, after = (
            pd.merge_asof(table, starts, on="start", by="text", direction=way)
            for way in ("backward", "forward")
        )
        totals = before.groupby(before["sample"].fillna(after["sample"]))[["above", "below"]].sum()
        totals = totals.set_axis(totals.index.astype(int)).reindex(samples.index, fill_value=0)
        shift = _SHIFTS[title]
        # The others are shares, though of no feature. These two can pass 100%.
        hits = None if title in (LENGTH, SPLIT) else ("", "")
        found.append(Measure(title, shift.unit, shift.meaning, totals["above"], totals["below"], hits))
    return found


def absences(corpus: Corpus, protocol: Protocol) -> list[str]:
    """Why measures or translators are missing."""
    found = _occasions(corpus, _markers(corpus, protocol))
    linked = {corpus.texts[text].translator for text in found[LENGTH]["text"].unique()}
    reasons = [f"No source matches {name}’s texts." for name in corpus.translators if name not in linked]
    if CONNECTIVES not in found:
        reasons.append("Connectives are not measured, because Tattr has no list of them for this language.")
    if LOANS not in found:
        reasons.append(
            "Names and foreign words kept are not measured, because the source is in another script."
        )
    return reasons


def instances(corpus: Corpus, protocol: Protocol, measure: str, texts: pd.Series) -> pd.DataFrame:
    """The `text`, `start` and `end` of an even spread of what a measure counts in some texts.

    Where it counts nothing, they are the places where it might have.
    """
    table = _occasions(corpus, _markers(corpus, protocol))[measure]
    table = table[table["text"].isin(texts)]
    chosen = spread(table[table["above"] > 0] if table["above"].any() else table, MOST_SHOWN)
    columns = ["text", "start", "end"]
    earlier = chosen[["text", "earlier_start", "earlier_end"]].set_axis(columns, axis=1)
    return pd.concat([earlier, chosen[columns]]).drop_duplicates(["text", "start"], keep="last")


def source_links_of(corpus: Corpus, translator: str) -> list[Links]:
    """From a translator's texts to the sources in each language that they match."""
    if not corpus.sources:
        raise InputError(f"{corpus.name} has no source text. Add one, named like Source_Childhood.txt.")
    own = next(place for place, text in enumerate(corpus.texts) if text.translator == translator)
    parties = {party_of(corpus, place) for place in range(len(corpus.texts), len(corpus.all_texts))}
    return [links for party in sorted(parties) if len((links := links_between(corpus, own, party[0])).rows)]


def _markers(corpus: Corpus, protocol: Protocol) -> Markers:
    return protocol.marker_rule.markers or default_markers(corpus.language)


@cached(disk=False)
def _occasions(corpus: Corpus, markers: Markers) -> dict[str, pd.DataFrame]:
    """By measure, every translator's occasions, with offsets in place of positions."""
    found: dict[str, list[pd.DataFrame]] = {title: [] for title in _SHIFTS}
    for translator in progress.track(corpus.translators, "Linking to the source", len(corpus.translators)):
        for links in source_links_of(corpus, translator):
            shifts, lacking = Shifts(links), set() if len(markers) else {CONNECTIVES}
            if _script(links.first) != _script(links.second):
                lacking |= {NAMES, LOANS}
            for title in _SHIFTS.keys() - lacking:
                found[title].append(_placed(_SHIFTS[title].find(shifts, markers), links.first))
    if not found[LENGTH]:
        raise InputError("No source matches these translations. Check the sources on the Corpus page.")
    return {title: pd.concat(tables, ignore_index=True) for title, tables in found.items() if tables}


def _placed(occasions: pd.DataFrame, tokens: Tokens) -> pd.DataFrame:
    first, earlier = occasions["first"], occasions.get("earlier", occasions["first"])
    return occasions.assign(
        text=tokens.text[first],
        start=tokens.start[first],
        end=tokens.end[occasions["stop"] - 1],
        earlier_start=tokens.start[earlier],
        earlier_end=tokens.end[earlier],
    ).astype(np.int64)


def _script(tokens: Tokens) -> str:
    """That of most words' first letters, as Unicode's names have it."""
    scripts = tokens.lower.mapped(lambda word: unicodedata.name(word[0], "").partition(" ")[0])
    return scripts.values[np.bincount(scripts.codes[tokens.is_word], minlength=1).argmax()]
