"""The lines that say what a language goes without. Each is empty if nothing is absent."""

from collections.abc import Iterable

from tattr.analysis.available import MEASURES_BY_TOPIC, Available
from tattr.features.sets import FEATURE_SETS
from tattr.views.wording import counted, listed

MOST_NAMED = 3


def absent_feature_sets(offered: Available, among: Iterable[str] = FEATURE_SETS) -> str:
    absent = offered.feature_sets.absent({name: FEATURE_SETS[name].title for name in among})
    return " ".join(
        _line(titles if len(titles) <= MOST_NAMED else [counted(len(titles), "feature set")], reason)
        for reason, titles in absent.items()
    )


def absent_measures(offered: Available, topic: str) -> str:
    absent = offered.measures.absent(MEASURES_BY_TOPIC[topic])
    return " ".join(_line(titles, reason) for reason, titles in absent.items())


def _line(titles: list[str], reason: str) -> str:
    return f"Left out, since {reason}: {listed([title[0].lower() + title[1:] for title in titles])}."
