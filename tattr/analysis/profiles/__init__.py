"""How do the translators differ overall? Measures with their intervals, and the gaps between them."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.accuracy.verdicts import work_of
from tattr.analysis.profiles import source
from tattr.analysis.profiles.measures import TOPICS, Measure
from tattr.arrays import Bools, Floats, Ints
from tattr.corpus.text import Corpus
from tattr.datasets.groups import stretches
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.errors import InputError
from tattr.models.intervals import binomial_interval
from tattr.models.ratios import Estimate
from tattr.runtime.cache import cached

MOST_TRANSLATORS = 40
LEAST_PAIRED = 3
"""Two translators are compared on their common passages if these lie in so many stretches."""


@dataclass(frozen=True, kw_only=True)
class Profile:
    topic: str
    protocol: Protocol
    inputs: str
    measures: pd.DataFrame
    """By `measure`: its `unit` and `meaning`, and the `set` and `feature` that show it, if any do."""
    estimates: pd.DataFrame
    """`measure`, `translator`, `work` ("" for all of them), and `value` with its `low` and `high`.
    Against the source, also the middle `year` of those texts, if they have years that differ."""
    differences: pd.DataFrame
    """`measure`, the `higher` and `lower` translator with their `higher_value` and `lower_value`, the
    `difference` with its `low`, `high` and `p`, and on how many `passages` they are paired. Those allow for
    how works vary, where the translator with fewer has two or more `works`; `p_here` is for these texts alone."""
    by_sample: pd.DataFrame
    """Each sample's `text`, `start`, `end`, `translator` and `work`, and a column for each measure."""
    absences: tuple[str, ...] = ()
    """Why a measure or a translator is missing."""


@cached()
def profile(corpus: Corpus, protocol: Protocol = CONTROLLED, topic: str = "wording") -> Profile:
    """One topic's measures. A measure that the corpus gives no occasion for is left out."""
    topics, is_source = TOPICS | {source.TOPIC: source.measures}, topic == source.TOPIC
    if topic not in topics:
        raise InputError(f"There is no topic “{topic}”. Choose from: {', '.join(topics)}.")
    if is_source and not protocol.aligned_samples:
        protocol = replace(CONTROLLED, marker_rule=protocol.marker_rule)  # the same passages for everyone
    if len(corpus.translators) > MOST_TRANSLATORS:
        raise InputError(
            f"The corpus has {len(corpus.translators)} translators. Choose up to {MOST_TRANSLATORS}."
        )
    samples = compared_samples(corpus, protocol)
    measures = [each for each in topics[topic](corpus, protocol, samples) if each.below.sum() > 0]
    totals = _Totals(measures, samples, protocol)
    titles = work_titles_of(samples, corpus)
    by = {name: (samples["translator"] == name).to_numpy() for name in corpus.translators}
    years = pd.Series([corpus.texts[text].year for text in samples["text"]], dtype="Int64")
    estimates = []
    for name, own in by.items():
        for work in ["", *titles[own].unique()]:
            chosen = own & (titles == work).to_numpy() if work else own
            estimates.append(totals.estimate(chosen).assign(translator=name, work=work))
            if is_source and years.nunique() > 1:
                estimates[-1]["year"] = years[chosen].astype(float).quantile(interpolation="lower")
    differences = [totals.difference({name: by[name] for name in pair}) for pair in combinations(by, 2)]
    described = [(each.title, each.unit, each.meaning, *(each.hits or ("", ""))) for each in measures]
    values = {each.title: each.above / each.below.where(each.below > 0) * _scale(each) for each in measures}
    return Profile(
        topic=topic,
        protocol=protocol,
        inputs=corpus.cache_key,
        measures=pd.DataFrame(described, columns=["measure", "unit", "meaning", "set", "feature"]),
        estimates=pd.concat(estimates).dropna(subset="value").sort_index(kind="stable", ignore_index=True),
        differences=pd.concat(differences)
        .dropna(subset="difference")
        .sort_index(kind="stable", ignore_index=True),
        by_sample=samples[["text", "start", "end", "translator"]].assign(work=titles, **values),
        absences=tuple(source.absences(corpus, protocol) if is_source else ()),
    )


def compared_samples(corpus: Corpus, protocol: Protocol) -> pd.DataFrame:
    """The samples, if there are enough of them to compare."""
    counting.require_translators(corpus)
    samples = counting.samples_of(corpus, protocol)
    counting.require_enough_text(corpus, samples, protocol)
    return samples


def twinned(samples: pd.DataFrame) -> Bools:
    """Which samples another translator also renders."""
    return np.asarray(samples.groupby("passage")["translator"].transform("nunique") > 1)


def work_titles_of(samples: pd.DataFrame, corpus: Corpus) -> pd.Series:
    """For each sample, a title that all the translations of its work share, and no other work has."""
    titles = samples.groupby("work")["text"].first().map(lambda place: work_of(corpus.texts[place]))
    namesakes = titles.groupby(titles).cumcount()
    return samples["work"].map(
        titles.where(namesakes == 0, titles + " (" + (namesakes + 1).astype(str) + ")")
    )


def _scale(measure: Measure) -> int:
    return 100 if measure.unit.startswith("%") else 1000 if measure.unit.startswith("per") else 1


class _Totals:
    """Estimates from any subset of the samples, as a row for each measure."""

    def __init__(self, measures: list[Measure], samples: pd.DataFrame, protocol: Protocol) -> None:
        self._titles = [each.title for each in measures]
        self._is_share = np.array([each.hits is not None for each in measures])
        self._scale = np.array([_scale(each) for each in measures])
        self._parts = np.array([(each.above, each.below) for each in measures], dtype=float).T
        self._stretch, self._passage = stretches(samples, protocol), samples["passage"].to_numpy()
        self._work = pd.factorize(samples["work"])[0]

    def estimate(self, chosen: Bools) -> pd.DataFrame:
        """The wider of the intervals from stretches and from works. A share's is the binomial one for as
        many trials as would vary so much, which still holds for a habit never seen."""
        found = self._of(chosen, self._stretch)
        reach = np.fmax(found.reach(), self._of(chosen, self._work).reach())
        low, high = found.value - reach, found.value + reach
        trials = self._trials(chosen)
        for place in np.flatnonzero(self._is_share & (trials > 0)):
            share, variance = min(found.value[place], 1), (reach[place] / 1.96) ** 2
            worth = share * (1 - share) / variance if 0 < share < 1 and variance > 0 else np.inf
            low[place], high[place] = binomial_interval(share, min(trials[place], worth))
        figures = {"value": found.value, "low": np.maximum(low, 0), "high": high}
        return pd.DataFrame(
            {"measure": self._titles} | {key: each * self._scale for key, each in figures.items()}
        )

    def difference(self, pair: dict[str, Bools]) -> pd.DataFrame:
        common = np.intersect1d(*(self._passage[own] for own in pair.values()))
        shared = np.isin(self._passage, common)
        paired = len(np.unique(self._stretch[shared])) >= LEAST_PAIRED
        sides = [own & shared if paired else own for own in pair.values()]
        first, second = (self._of(own, self._stretch) for own in sides)
        gap, across = first - second, self._of(sides[0], self._work) - self._of(sides[1], self._work)
        ahead, size = gap.value >= 0, np.abs(gap.value)
        least_error = self._counting_error(first.value, second.value, sides)
        reach = np.fmax(gap.reach(least_error), across.reach())
        figures = {
            "higher_value": np.maximum(first.value, second.value),
            "lower_value": np.minimum(first.value, second.value),
            "difference": size,
            "low": size - reach,
            "high": size + reach,
        }
        return pd.DataFrame(
            {"measure": self._titles, "higher": np.where(ahead, *pair), "lower": np.where(~ahead, *pair)}
            | {key: each * self._scale for key, each in figures.items()}
            | {"p": np.fmax(gap.p(least_error), across.p()), "p_here": gap.p(least_error)}
            | {"passages": len(common) if paired else 0, "works": np.minimum(*map(self._works, sides))}
        )

    def _counting_error(self, first: Floats, second: Floats, sides: list[Bools]) -> Floats:
        """The binomial error of a gap in shares: with few occasions, every stretch can agree by luck."""
        ours, theirs = (np.maximum(self._trials(own), 1) for own in sides)
        pooled = np.clip((first * ours + second * theirs) / (ours + theirs), 0, 1)
        return np.where(self._is_share, np.sqrt(pooled * (1 - pooled) * (1 / ours + 1 / theirs)), 0)

    def _trials(self, chosen: Bools) -> Floats:
        return np.asarray(self._parts[chosen, 1].sum(axis=0))

    def _works(self, chosen: Bools) -> Ints:
        return np.asarray(np.count_nonzero(self._totals(chosen, self._work)[:, 1], axis=0))

    def _of(self, chosen: Bools, group: Ints) -> Estimate:
        totals = self._totals(chosen, group)
        return Estimate.of(totals[:, 0], totals[:, 1])

    def _totals(self, chosen: Bools, group: Ints) -> Floats:
        totals = np.zeros((group.max() + 1, *self._parts.shape[1:]))
        np.add.at(totals, group[chosen], self._parts[chosen])
        return totals
