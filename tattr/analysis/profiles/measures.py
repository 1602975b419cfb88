"""Measures of the kind that Baker (2000) compared, each as one total over another."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.available import MEASURES_BY_TOPIC, available
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.features.counts import token_ranges
from tattr.features.markers import FUNCTIONS
from tattr.features.sets import habits
from tattr.features.sets.document import PROPOSITION

MOST_VERBS = 5
PER_THOUSAND = "per 1,000 words"


class Measure(NamedTuple):
    """One total over another, each given for every sample."""

    title: str
    unit: str
    meaning: str
    above: pd.Series
    below: pd.Series
    hits: tuple[str, str] | None = None
    """The set and the feature that `above` counts, if it is a part of `below`."""


class _Counted:
    """One feature set's counts, by the features' names."""

    def __init__(self, corpus: Corpus, protocol: Protocol, set_name: str) -> None:
        counts = counting.counts_of(corpus, protocol, set_name)
        self.set_name, self.language = set_name, counts.language
        self.table = pd.DataFrame(counts.matrix.toarray(), columns=counts.features["feature"])

    def uses(self, feature: str) -> pd.Series:
        return self.table.get(feature, pd.Series(0, self.table.index))

    def share(self, title: str, unit: str, meaning: str, feature: str, among: pd.Series) -> Measure:
        return Measure(title, unit, meaning, self.uses(feature), among, (self.set_name, feature))


def _offered(corpus: Corpus, protocol: Protocol, topic: str) -> dict[str, str]:
    """The titles, by name, of the topic's measures that the language has. Raises if it has none."""
    measures = available(corpus.language, own_markers=bool(protocol.marker_rule.markers)).measures
    titles = MEASURES_BY_TOPIC[topic]
    if not (offered := {name: title for name, title in titles.items() if name in measures.names}):
        raise InputError(f"{next(iter(measures.absent(titles)))}. Compare the wording instead.")
    return offered


def _sums_between(values: Ints | Bools, first: Ints, stop: Ints) -> pd.Series:
    so_far = np.append(0, np.cumsum(values, dtype=np.int64))
    return pd.Series(so_far[stop] - so_far[first])


def _wording(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    counts, words = _Counted(corpus, protocol, "habits"), samples["words"]
    tokens = counting.tokens_of(corpus, protocol.reading)
    first, stop = token_ranges(tokens, samples)
    types = habits.moving_types(tokens)
    distinct, windows = _sums_between(types, first, stop), _sums_between(types > 0, first, stop)
    passages = samples.groupby("passage")["words"]
    own = samples.groupby(["passage", "translator"])["words"]
    rivals = passages.transform("size") - own.transform("size")
    theirs = ((passages.transform("sum") - own.transform("sum")) / rivals).fillna(0)
    variety = Measure(
        "Variety of vocabulary",
        "%",
        f"The moving-average type/token ratio: the share of different words in every run of "
        f"{habits.WINDOW}. All names count as one word.",
        distinct,
        windows * habits.WINDOW,
    )
    measures = [
        variety,
        Measure("Sentence length", "words", "The mean.", words, counts.uses(habits.SENTENCE)),
    ]
    if meaning := tokens.language.data("habits")["meanings"].get("contractions"):
        measures.append(counts.share("Contractions", PER_THOUSAND, meaning, habits.CONTRACTION, words))
    meaning = "Words used, against the mean of the other translations of the same passages."
    return [*measures, Measure("Length against the others", "%", meaning, words.where(rivals > 0, 0), theirs)]


def _speech(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    offered = _offered(corpus, protocol, "speech")
    counts = _Counted(corpus, protocol, "habits")
    lists, features = counts.language.data("habits"), habits.reporting_verbs(counts.language)
    meanings, unit = lists["meanings"], "% of reporting verbs"
    verbs = pd.DataFrame({verb: counts.uses(feature) for verb, feature in features.items()})
    reports = verbs.sum(axis=1)
    commonest = verbs.sum().loc[lambda uses: uses > 0].nlargest(MOST_VERBS).index
    measures = [
        counts.share(offered["verbs"], PER_THOUSAND, meanings["verbs"], habits.REPORT, samples["words"])
    ]
    if title := offered.get("verb_first"):
        measures.append(counts.share(title, unit, meanings["verb_first"], habits.VERB_FIRST, reports))
    if "conjunction" in offered:
        kept, title = lists["conjunction_kept"], f"Optional “{lists['conjunction']}” kept"
        clauses = counts.uses(kept) + counts.uses(lists["conjunction_dropped"])
        measures.append(counts.share(title, "% of clauses", meanings["conjunction"], kept, clauses))
    return measures + [
        counts.share(f"“{verb.split()[0].title()}”", unit, "", features[verb], reports)
        for verb in features
        if verb in commonest
    ]


def _linking(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    meaning = "Main verbs, adjectives, adverbs, prepositions and conjunctions: roughly, the things asserted."
    words, offered = samples["words"], _offered(corpus, protocol, "linking")
    ideas = _Counted(corpus, protocol, "document").share(
        offered["ideas"], "% of words", meaning, PROPOSITION, words
    )
    if "markers" not in offered:
        return [ideas]
    markers = _Counted(corpus, protocol, "marker-functions")
    return [ideas] + [
        markers.share(f"{name.capitalize()} markers", PER_THOUSAND, "", name, words)
        for name in dict.fromkeys([*FUNCTIONS, *markers.table])
        if name in markers.table
    ]


TOPICS: dict[str, Callable[[Corpus, Protocol, pd.DataFrame], list[Measure]]] = {
    "wording": _wording,
    "speech": _speech,
    "linking": _linking,
}
"""Only "linking" needs the tagger."""
