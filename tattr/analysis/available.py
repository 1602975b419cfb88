"""What can be studied in a language, and why the rest can't."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tattr.datasets.protocol import PROTOCOLS, PUBLISHED
from tattr.features.markers import Markers
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages import Language
from tattr.models.flags import FLAGS

SPEECH_MEASURES = {
    "verbs": "Reporting verbs",
    "verb_first": "Verb before the speaker",
    "conjunction": "The optional conjunction",
}
MEASURES_BY_TOPIC = {
    "wording": {"contractions": "Contractions"},
    "speech": SPEECH_MEASURES,
    "linking": {"ideas": "Idea density", "markers": "Cohesive markers"},
}
"""The titles of those measures of a profile that depend on the language."""


@dataclass(frozen=True)
class Offer:
    """Things of one kind, by name."""

    reasons: Mapping[str, str]
    """Why each is absent, as a clause; empty for those that are there."""

    @property
    def names(self) -> list[str]:
        return [name for name, reason in self.reasons.items() if not reason]

    def absent(self, titles: Mapping[str, str]) -> dict[str, list[str]]:
        """For each reason, the titles of those among `titles` that are absent for it."""
        found: dict[str, list[str]] = {}
        for name, title in titles.items():
            if reason := self.reasons[name]:
                found.setdefault(reason, []).append(title)
        return found


class Available(NamedTuple):
    feature_sets: Offer
    measures: Offer
    flags: Offer
    protocols: Offer
    lack: str
    """One reason for all the absent feature sets."""


def available(language: Language, *, own_markers: bool = False) -> Available:
    """`own_markers` says that the user brings a list of cohesive markers."""
    rule = MarkerRule(markers=Markers((), ()) if own_markers else None)
    sets = {name: language.lacks(*each.needs(rule)) for name, each in FEATURE_SETS.items()}
    habits = language.data("habits")
    measures = {
        name: "" if name in habits["meanings"] else habits["absent"].get(name) or language.lacks("habits")
        for name in ("contractions", *SPEECH_MEASURES)
    }
    return Available(
        feature_sets=Offer(sets),
        measures=Offer(measures | {"ideas": sets["document"], "markers": sets["marker-functions"]}),
        flags=Offer(dict.fromkeys(FLAGS, "") | {"period": language.lacks("flags")}),
        protocols=Offer(dict.fromkeys(PROTOCOLS, "") | {PUBLISHED.name: language.lacks("tagger")}),
        lack=language.lacks(*(topic for each in FEATURE_SETS.values() for topic in each.needs(rule))),
    )
