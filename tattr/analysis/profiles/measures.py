"""Measures of the kind that Baker (2000) compared, each as one total over another."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.features.counts import token_ranges
from tattr.features.markers import FUNCTIONS
from tattr.features.sets import habits
from tattr.features.sets.document import PROPOSITION

MOST_VERBS = 5


class Measure(NamedTuple):
    """One total over another, each given for every sample."""

    title: str
    unit: str
    meaning: str
    above: pd.Series
    below: pd.Series
    hits: tuple[str, str] | None = None
    """The set and the feature that `above` counts, if it is a part of `below`."""


def _counted(corpus: Corpus, protocol: Protocol, set_name: str) -> pd.DataFrame:
    counts = counting.counts_of(corpus, protocol, set_name)
    return pd.DataFrame(counts.matrix.toarray(), columns=counts.features["feature"])


def _share(
    title: str, unit: str, meaning: str, counts: pd.DataFrame, hits: tuple[str, str], among: pd.Series
) -> Measure:
    return Measure(title, unit, meaning, counts.get(hits[1], among * 0), among, hits)


def _wording(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    counts, words = _counted(corpus, protocol, "habits"), samples["words"]
    tokens = counting.tokens_of(corpus, protocol.reading)
    first, stop = token_ranges(tokens, samples)
    types = habits.moving_types(tokens)
    distinct, windows = (
        pd.Series(so_far[stop] - so_far[first])
        for so_far in (np.append(0, np.cumsum(each, dtype=np.int64)) for each in (types, types > 0))
    )
    passages = samples.groupby("passage")["words"]
    own = samples.groupby(["passage", "translator"])["words"]
    rivals = passages.transform("size") - own.transform("size")
    theirs = ((passages.transform("sum") - own.transform("sum")) / rivals).fillna(0)
    return [
        Measure(
            "Variety of vocabulary",
            "%",
            f"The moving-average type/token ratio: the share of different words in every run of "
            f"{habits.WINDOW}. All names count as one word.",
            distinct,
            windows * habits.WINDOW,
        ),
        Measure("Sentence length", "words", "The mean.", words, counts.get(habits.SENTENCE, words * 0)),
        _share(
            "Contractions",
            "per 1,000 words",
            "Such as “don’t”, “we’ll” and “it’s”, but no possessives.",
            counts,
            ("habits", habits.CONTRACTION),
            words,
        ),
        Measure(
            "Length against the others",
            "%",
            "Words used, against the mean of the other translations of the same passages.",
            words * (rivals > 0),
            theirs,
        ),
    ]


def _speech(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    counts = _counted(corpus, protocol, "habits")
    verbs = counts.reindex(columns=list(habits.REPORTING_VERBS.values()), fill_value=0)
    reports = verbs.sum(axis=1)
    clauses = counts.reindex(columns=[habits.THAT_KEPT, habits.THAT_DROPPED]).sum(axis=1)
    commonest = verbs.sum().loc[lambda uses: uses > 0].nlargest(MOST_VERBS).index
    return [
        _share(
            "Reporting verbs",
            "per 1,000 words",
            "Verbs such as “said” and “answered”, where they stand with their speaker beside direct speech.",
            counts,
            ("habits", habits.REPORT),
            samples["words"],
        ),
        _share(
            "Verb before the speaker",
            "% of reporting verbs",
            "“Said he”, and not “he said”.",
            counts,
            ("habits", habits.VERB_FIRST),
            reports,
        ),
        _share(
            "Optional “that” kept",
            "% of clauses",
            "“She said that he was”, and not “she said he was”: after “say” and “tell”, before a pronoun.",
            counts,
            ("habits", habits.THAT_KEPT),
            clauses,
        ),
        *(
            _share(f"“{verb.title()}”", "% of reporting verbs", "", counts, ("habits", feature), reports)
            for verb, feature in habits.REPORTING_VERBS.items()
            if feature in commonest
        ),
    ]


def _linking(corpus: Corpus, protocol: Protocol, samples: pd.DataFrame) -> list[Measure]:
    ideas = _share(
        "Idea density",
        "% of words",
        "Main verbs, adjectives, adverbs, prepositions and conjunctions: roughly, the things asserted.",
        _counted(corpus, protocol, "document"),
        ("document", PROPOSITION),
        samples["words"],
    )
    markers = _counted(corpus, protocol, "marker-functions")
    return [ideas] + [
        _share(
            f"{name.capitalize()} markers",
            "per 1,000 words",
            "",
            markers,
            ("marker-functions", name),
            samples["words"],
        )
        for name in dict.fromkeys([*FUNCTIONS, *markers])
        if name in markers
    ]


TOPICS: dict[str, Callable[[Corpus, Protocol, pd.DataFrame], list[Measure]]] = {
    "wording": _wording,
    "speech": _speech,
    "linking": _linking,
}
"""Only "linking" needs the tagger."""
