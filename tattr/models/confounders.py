"""What else, besides the translator, could make a corpus's translations differ."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files

import pandas as pd

from tattr.corpus.columns import language_name
from tattr.corpus.text import Corpus, Text
from tattr.features.sets import FEATURE_SETS
from tattr.models.protocol import Protocol

CONTEMPORARY = 40
"""Translators are of one period if their years lie within about a working life."""
PARALLEL = 0.8
"""A corpus is parallel if every translator has this share of their words in passages that all rendered."""
ALIKE = 0.8
"""Translators have the same mix of authors, say, if the mixes overlap by this much."""

_FAMILIES = tomllib.loads((files("tattr.models") / "confounders.toml").read_text(encoding="utf-8"))


class Status(StrEnum):
    CONTROLLED = "controlled"
    OPEN = "open"
    UNKNOWN = "unknown"


class Trust(StrEnum):
    SOUND = "sound"
    CARE = "use with care"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Confounder:
    name: str
    status: Status
    reason: str


def confounders(corpus: Corpus, passages: pd.DataFrame, protocol: Protocol) -> tuple[Confounder, ...]:
    """Judge each from the texts' metadata and their aligned samples."""
    rendered_by = passages.groupby("passage")["translator"].transform("nunique")
    in_common = passages["words"].where(rendered_by == passages["translator"].nunique(), 0)
    words = passages.assign(in_common=in_common).groupby("translator")[["in_common", "words"]].sum()
    shared = float((words["in_common"] / words["words"]).min())
    texts = passages.groupby(["translator", "text"], as_index=False)["words"].sum()

    def by_metadata(name: str, value: Callable[[Text], str], *, follows_source: bool = True) -> Confounder:
        values = texts.assign(value=[value(corpus.texts[place]).strip() for place in texts["text"]])
        return _by_mix(name, values, implied=follows_source and shared >= PARALLEL)

    neutralised = Confounder(
        "edition",
        Status.CONTROLLED,
        "Quote marks, dashes and spellings are given one form. An editor may still have moved commas.",
    )
    return (
        _period(texts.assign(year=[corpus.texts[place].year for place in texts["text"]])),
        by_metadata("genre", lambda text: text.genre),
        _topic(shared),
        by_metadata("author", lambda text: text.author),
        by_metadata("source language", lambda text: language_name(text.source_language)),
        neutralised
        if protocol.reading.neutral_style and protocol.reading.body_only
        else by_metadata("edition", lambda text: text.edition, follows_source=False),
    )


def _period(texts: pd.DataFrame) -> Confounder:
    dated = texts["year"].astype(float).groupby(texts["translator"])
    years, about = dated.mean(), dated.nunique().map(lambda count: "about " * (count > 1))
    known = years.dropna().round().astype(int).sort_values()
    if len(known) > 1:
        span = int(known.iloc[-1] - known.iloc[0])
        first, last = (f"{name} ({about[name]}{known[name]})" for name in known.index[[0, -1]])
        if span > CONTEMPORARY:
            return Confounder("period", Status.OPEN, f"{first} and {last} are {span} years apart.")
        if len(known) == len(years):
            reason = f"{first} and {last} are within {CONTEMPORARY} years of each other."
            return Confounder("period", Status.CONTROLLED, reason)
    return Confounder("period", Status.UNKNOWN, f"No year is given for {_some(years.index[years.isna()])}.")


def _topic(shared: float) -> Confounder:
    if shared >= PARALLEL:
        extent = "" if shared > 0.99 else f", in at least {shared:.0%} of each one’s words"
        reason = f"The translators render the same passages{extent}."
        return Confounder("topic", Status.CONTROLLED, reason)
    if shared == 0:
        return Confounder("topic", Status.OPEN, "No passage is rendered by every translator.")
    reason = f"As little as {shared:.0%} of a translator’s words are in passages that all of them render."
    return Confounder("topic", Status.OPEN, reason)


def _by_mix(name: str, texts: pd.DataFrame, *, implied: bool) -> Confounder:
    """`implied` says that, unless the metadata differ, one source makes this the same for everyone."""
    known = texts[texts["value"] != ""]
    spelling = known.groupby(known["value"].str.casefold())["value"].transform("first")
    mix = pd.crosstab(known["translator"], spelling, known["words"], aggfunc="sum", normalize="index")
    complete = len(known) == len(texts)
    alike = mix.min().sum() >= ALIKE
    if len(mix) > 1 and not alike and (complete or _settled(texts, mix.index)):
        if (mix > 0).sum().max() == 1:
            usual = [f"{mix.loc[each].idxmax()} ({each})" for each in mix.index]
            return Confounder(name, Status.OPEN, f"The {name} differs with the translator: {_some(usual)}.")
        value = (mix.max() - mix.min()).idxmax()
        most, least = mix[value].idxmax(), mix[value].idxmin()
        return Confounder(
            name,
            Status.OPEN,
            f"“{value}” is the {name} of {mix[value][most]:.0%} of the text by {most}, "
            f"but of {mix[value][least]:.0%} of that by {least}.",
        )
    if complete and mix.shape[1] == 1:
        return Confounder(name, Status.CONTROLLED, f"Every text has the same {name}: {mix.columns[0]}.")
    if complete:
        return Confounder(name, Status.CONTROLLED, f"Each translator has a like mix: {_some(mix.columns)}.")
    if implied:
        return Confounder(name, Status.CONTROLLED, "The translators render the same originals.")
    lacking = texts["translator"][texts["value"] == ""].unique()
    return Confounder(name, Status.UNKNOWN, f"No {name} is given for texts by {_some(lacking)}.")


def _settled(texts: pd.DataFrame, translators: Sequence[str]) -> bool:
    """Whether these translators' texts all have a value, so that the gaps can't change their mix."""
    return bool((texts["value"][texts["translator"].isin(translators)] != "").all())


def _some(names: Sequence[str], most: int = 4) -> str:
    return ", ".join(names[:most]) + (" and others" if len(names) > most else "")


def trust(found: Sequence[Confounder]) -> pd.DataFrame:
    """For each feature set: its `family`, that family's `nature`, its `trust`, and the confounders that
    sway it and are `open` or `unknown` here."""
    status = {each.name: each.status for each in found}
    rows = []
    for name, feature_set in FEATURE_SETS.items():
        family = next(
            (each for each in _FAMILIES["families"] if name.rstrip("0123456789") in each["sets"]),
            {"title": feature_set.title, "strongly": list(status), "slightly": [], "nature": ""},
        )
        swayed = [*family["strongly"], *family["slightly"]]
        left_open, unknown = (
            tuple(each for each in swayed if status[each] is kind) for kind in (Status.OPEN, Status.UNKNOWN)
        )
        doubtful = not set(left_open).isdisjoint(family["strongly"])
        verdict = Trust.DOUBTFUL if doubtful else Trust.CARE if left_open or unknown else Trust.SOUND
        rows.append((name, family["title"], family["nature"], verdict, left_open, unknown))
    return pd.DataFrame(rows, columns=["set", "family", "nature", "trust", "open", "unknown"])
