"""Open-set attribution: whether a text's choices are a candidate's, or could as well be a stranger's.

A classifier only says which candidate a text is nearest to. This is a hierarchical model of each choice, such
as "on" or "upon", fitted by the method of moments. The share of each of its ways varies at three levels:
between translators, between one translator's works, and by chance in a text. A stranger is a new draw at the
first level, and the answer is a likelihood ratio of each candidate to that stranger.

The constants were chosen on the corpora that docs/attribution.md names.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.annotation.tokens import NAME
from tattr.arrays import Bools, Floats, Ints
from tattr.features.choices import choice_of
from tattr.features.counts import Counts
from tattr.languages import ENGLISH, Language

LEAST_USES = 8
"""A way counts once it has been taken so often, and passed over so often."""
BLOCK_WORDS = 4000
"""The least text in which a translator's shares are measured apart from their other text."""
LEAST_VARIANCE = 0.002
"""Between works, in a typical way."""
INFLATIONS = (1, 2, 4, 8)
"""A new author or subject can make works vary so many times more. Each hypothesis takes its likeliest."""
OUTLIER_SHARE, OUTLIER_INFLATION = 0.2, 4
"""In any text some choices vary more than the rest, so no one of them can settle the question."""
RANKED_WORDS, WORDS_A_CHOICE = 600, 6
"""What stands in for a list of alternatives: the commonest words, in groups that are neighbours in rank."""


@dataclass(frozen=True)
class Choices:
    """The features of the `style` set that are weighed against one another."""

    ways: tuple[str, ...]
    choice: tuple[int, ...]
    """For each way, a number that it shares with its alternatives."""
    are_tried: bool = True
    """Whether they were tried against many strangers, as only the English list was."""

    @classmethod
    def listed(cls, language: Language) -> "Choices":
        by_way = choice_of(language)
        return cls(tuple(by_way), tuple(by_way.values()), are_tried=language == ENGLISH)

    @classmethod
    def for_corpus(cls, counts: Counts) -> "Choices":
        """The language's own, or else frequent words by rank."""
        if choice_of(counts.language):
            return cls.listed(counts.language)
        uses = pd.Series(counts.matrix.sum(axis=0), counts.features["feature"]).sort_index()
        is_word = [name[0].isalpha() and " " not in name and name != NAME for name in uses.index]
        words = uses[is_word].nlargest(RANKED_WORDS).index
        groups = tuple(rank // WORDS_A_CHOICE for rank in range(len(words)))
        return cls(tuple(words), groups, are_tried=False)

    def count(self, counts: Counts) -> Floats:
        """Samples by ways, from counts of the `style` set."""
        return np.asarray(columns_named(counts, pd.Index(self.ways)).toarray())

    @cached_property
    def same_choice(self) -> sparse.csr_array:
        """Ways by ways: 1 where they are of one choice."""
        choice = np.array(self.choice)
        return sparse.csr_array(choice[:, None] == choice, dtype=np.float64)


class LogOdds(NamedTuple):
    """For each translator, of a text's being theirs rather than a stranger's."""

    found: Floats
    expected: Floats
    """About what they would be if the text were theirs."""


@dataclass(frozen=True)
class OpenSetModel:
    """Arrays have a column for each way. Shares are held as `_angles`, and variances are of those."""

    choices: Choices
    taken: Floats
    """Counts in the corpus."""
    angles: Floats
    """A row for each translator."""
    error: Floats
    """The variance of each of `angles`, as an estimate."""
    between_works: Floats
    between_translators: Floats
    observed: Bools
    """Whether every translator has met the choice often enough."""

    @classmethod
    def learn(
        cls, ways: Floats, samples: pd.DataFrame, labels: Ints, translators: int, choices: Choices
    ) -> "OpenSetModel":
        """`ways` are the samples' `Choices.count`; `samples` needs `words` and `work`."""
        totals, works, variances = np.zeros((translators, ways.shape[1])), np.ones(translators), []
        for label in np.unique(labels):
            own = samples[labels == label]
            blocks = pd.DataFrame(ways[labels == label]).groupby(_blocks(own)).sum().to_numpy()
            totals[label], works[label] = blocks.sum(axis=0), min(own["work"].nunique(), len(blocks))
            if len(blocks) > 1:
                angles, by_chance = _angles(blocks, choices)
                variances.append(np.maximum(_excess_variance(angles, by_chance), 0))
        observed = _occasions(totals, choices).min(axis=0) >= 0.75 * LEAST_USES
        usable = observed & _is_contested(totals.sum(axis=0), choices)

        def typical(values: Floats) -> float:
            return float(values[usable].sum() / max(usable.sum(), 1))

        # Each way's own variances rest on few texts, so they are shrunk towards those of all the ways.
        measured = np.mean(variances, axis=0) if variances else np.zeros(ways.shape[1])
        between_works = (measured + max(typical(measured), LEAST_VARIANCE)) / 2
        angles, by_chance = _angles(totals, choices)
        error = by_chance + between_works / works[:, None]
        measured = _excess_variance(angles, error)
        usual = max(typical(measured), LEAST_VARIANCE / 10)
        between = np.maximum(((translators - 1) * measured + usual / 2) / (translators - 0.5), usual / 5)
        return cls(choices, totals.sum(axis=0), angles, error, between_works, between, observed)

    def log_odds(self, ways: Floats) -> LogOdds:
        """For a text with these counts."""
        occasions = _occasions(ways, self.choices)
        used = self.observed & _is_contested(self.taken + ways, self.choices) & (occasions > 0)
        weight = 1 - 1 / _occasions(np.ones(len(ways)), self.choices)[used]  # two ways are one fact
        centres, uncertainty = self._hypotheses(used)
        variances = uncertainty + np.multiply.outer(INFLATIONS, self.between_works[used])[:, None]
        usual, outlying = (
            log_beta_binomial(ways[used], occasions[used], centres, variances * inflation) + np.log(share)
            for inflation, share in ((1, 1 - OUTLIER_SHARE), (OUTLIER_INFLATION, OUTLIER_SHARE))
        )
        likelihood = (np.logaddexp(usual, outlying) @ weight).max(axis=0)
        noise = 2 * self.between_works[used] + uncertainty[:-1] + _angles(ways, self.choices)[1][used]
        information = np.log1p(self.between_translators[used] / noise) @ weight / 2
        return LogOdds(found=likelihood[:-1] - likelihood[-1], expected=information)

    def _hypotheses(self, used: Bools) -> tuple[Floats, Floats]:
        """The true angles' means and variances: a row for each translator, and a last for a stranger.

        A translator's are shrunk towards everyone's, the more so the less surely they were measured.
        """
        angles, error, between = self.angles[:, used], self.error[:, used], self.between_translators[used]
        common, reliability = angles.mean(axis=0), between / (between + error)
        centres = np.vstack([common + reliability * (angles - common), common])
        of_stranger = between + (between + error.mean(axis=0)) / len(error)
        return centres, np.vstack([reliability * error, of_stranger])


def log_beta_binomial(taken: Floats, occasions: Floats, centre: Floats, variance: Floats) -> Floats:
    """The log chance of one run of choices, by the beta-binomial whose moments are those of a normal angle.

    Most choices arise a few times in a text, and there a normal curve would flatter every candidate.

    >>> round(float(np.exp(log_beta_binomial(1, 2, np.pi / 4, 1e-6))), 3)  # a fair coin: heads, then tails
    0.25
    """
    from scipy.special import betaln

    damping = np.exp(-2 * variance)
    mean = (1 - np.cos(2 * centre) * damping) / 2
    concentration = 8 * mean * (1 - mean) / (1 - damping**2) / (1 - np.cos(4 * centre) * damping**2) - 1
    alpha, beta = mean * concentration, (1 - mean) * concentration
    return np.asarray(betaln(alpha + taken, beta + occasions - taken) - betaln(alpha, beta))


def columns_named(counts: Counts, names: pd.Index, set_name: str = "style") -> sparse.csr_array:
    """One set's counts, laid out as `names` are. A feature that never occurs has a column of zeros."""
    own = np.flatnonzero(counts.features["set"] == set_name)
    places = names.get_indexer(pd.Index(counts.features["feature"].iloc[own]))
    known = places >= 0
    shape = (len(counts.features), len(names))
    layout = sparse.csr_array((np.ones(known.sum(), np.float32), (own[known], places[known])), shape=shape)
    return sparse.csr_array(counts.matrix @ layout, dtype=np.float32)


def _blocks(samples: pd.DataFrame) -> Ints:
    """One translator's works, or the parts of their only one. Works too short to count are taken together."""
    by_work = samples.groupby("work")["words"]
    length, before = by_work.transform("sum"), by_work.cumsum() - samples["words"]
    pooled = samples["words"].where(length < BLOCK_WORDS, 0).cumsum() // BLOCK_WORDS
    if by_work.ngroups == 1:
        return np.asarray(before * (length // BLOCK_WORDS).clip(1, 4) // length)
    return np.asarray(np.where(length < BLOCK_WORDS, -1 - pooled, samples["work"]))


def _occasions(ways: Floats, choices: Choices) -> Floats:
    """For each way, how often its choice arose: 3 of "on" and 1 of "upon" give 4 for both."""
    return np.asarray((choices.same_choice @ ways.T).T)


def _is_contested(ways: Floats, choices: Choices) -> Bools:
    return np.asarray(np.minimum(ways, _occasions(ways, choices) - ways) >= LEAST_USES)


def _angles(ways: Floats, choices: Choices) -> tuple[Floats, Floats]:
    """Shares by Anscombe's (1948) arcsine transform, and their variances, which depend on the count alone."""
    occasions = _occasions(ways, choices)
    return np.arcsin(np.sqrt((ways + 3 / 8) / (occasions + 3 / 4))), 0.25 / (occasions + 0.02)


def _excess_variance(estimates: Floats, error: Floats) -> Floats:
    """How much more the rows vary than their errors explain.

    >>> _excess_variance(np.array([[1.0], [3.0]]), np.array([[0.5], [0.5]])).tolist()
    [1.5]
    """
    return np.asarray(estimates.var(axis=0, ddof=1) - error.mean(axis=0))
