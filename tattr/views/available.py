"""The lines that say what a language goes without. Each is empty if nothing is absent."""

from collections.abc import Iterable

from tattr.analysis.available import MEASURES_BY_TOPIC, Available
from tattr.features.sets import FEATURE_SETS
from tattr.views.wording import listed


def absent_feature_sets(offered: Available, among: Iterable[str] = FEATURE_SETS) -> str:
    absent = [name for name in among if name not in offered.feature_sets.names]
    if not absent:
        return ""
    which = f"“{FEATURE_SETS[absent[0]].title}” is" if len(absent) == 1 else f"{len(absent)} feature sets are"
    return f"{which} left out, since {offered.lack}."


def absent_measures(offered: Available, topic: str) -> str:
    return " ".join(
        f"Not measured: {listed([title.lower() for title in titles])}, since {reason}."
        for reason, titles in offered.measures.absent(MEASURES_BY_TOPIC[topic]).items()
    )
