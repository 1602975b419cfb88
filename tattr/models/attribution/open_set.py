"""Whether a text's choices are a candidate's, or could as well be a stranger's.

A classifier only says which candidate a text is nearest to. Here each choice, such as "on" or "upon", has
three levels: translators differ round a common share, a translator's works differ round their own, and
a text's count differs by chance. A stranger is a new draw at the first level. docs/attribution.md has more.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Bools, Floats, Ints
from tattr.features.choices import choice_of
from tattr.features.counts import Counts

LEAST_USES = 8
"""A way of choosing counts once it has been taken so often, and passed over so often."""
BLOCK_WORDS = 4000
"""Drift is measured between works of at least this length; with only one, between up to four parts of it."""
LEAST_DRIFT = 0.002
DRIFTS = (1, 2, 4, 8)
"""A new author or subject can make every habit drift further than it does within the corpus."""
WAYWARD_SHARE, WAYWARD_VARIANCE = 0.2, 4
"""In any text some choices vary more than the rest, so no one of them can settle the question."""


@dataclass(frozen=True)
class Habits:
    """Shares are arcsines of square roots, so that their noise depends on the count alone."""

    taken: Floats
    """For each way, its count in the corpus."""
    shares: Floats
    """Translators by ways."""
    doubt: Floats
    """The variance of each of `shares`."""
    drift: Floats
    """For each way, its variance from one stretch of a translator's work to another."""
    variety: Floats
    """For each way, its variance from one translator to another."""
    observed: Bools
    """Whether every translator has met the choice often enough."""

    @classmethod
    def learn(cls, ways: Floats, samples: pd.DataFrame, labels: Ints, translators: int) -> "Habits":
        """`ways` are the samples' `count_ways`; `samples` needs `words` and `work`."""
        totals, works, drifts = np.zeros((translators, ways.shape[1])), np.ones(translators), []
        for label in np.unique(labels):
            own = samples[labels == label]
            blocks = pd.DataFrame(ways[labels == label]).groupby(_blocks(own)).sum().to_numpy()
            totals[label], works[label] = blocks.sum(axis=0), min(own["work"].nunique(), len(blocks))
            if len(blocks) > 1:
                shares, noise = _shares(blocks)
                drifts.append(np.maximum(shares.var(axis=0, ddof=1) - noise.mean(axis=0), 0))
        observed = _occasions(totals).min(axis=0) >= 0.75 * LEAST_USES
        usable = observed & _is_contested(totals.sum(axis=0))

        def typical(values: Floats) -> float:
            return float(values[usable].sum() / max(usable.sum(), 1))

        # Each way's own variances rest on few texts, so they are drawn towards those of all the ways.
        drift = np.mean(drifts, axis=0) if drifts else np.zeros(ways.shape[1])
        drift = (drift + max(typical(drift), LEAST_DRIFT)) / 2
        shares, noise = _shares(totals)
        doubt = noise + drift / works[:, None]
        variety = shares.var(axis=0, ddof=1) - doubt.mean(axis=0)
        usual = max(typical(variety), LEAST_DRIFT / 10)
        variety = np.maximum(((translators - 1) * variety + usual / 2) / (translators - 0.5), usual / 5)
        return cls(totals.sum(axis=0), shares, doubt, drift, variety, observed)

    def weigh(self, ways: Floats) -> tuple[Floats, Floats]:
        """For each translator: the log-odds of a text with these counts being theirs rather than a stranger's,
        and about what those would be if it were theirs."""
        occasions = _occasions(ways)
        used = self.observed & _is_contested(self.taken + ways) & (occasions > 0)
        weight = 1 - 1 / _occasions(np.ones(len(ways)))[used]  # a choice of two ways is one fact
        drift, variety, doubt = self.drift[used], self.variety[used], self.doubt[:, used]
        common = self.shares[:, used].mean(axis=0)
        trust = variety / (variety + doubt)
        # A row for each translator, then one for a stranger.
        centres = np.vstack([common + trust * (self.shares[:, used] - common), common])
        spreads = np.vstack([trust * doubt, variety + (variety + doubt.mean(axis=0)) / len(doubt)])
        variances = spreads + np.multiply.outer(DRIFTS, drift)[:, None]
        usual, wayward = (
            log_chance(ways[used], occasions[used], centres, variances * wider) + np.log(share)
            for wider, share in ((1, 1 - WAYWARD_SHARE), (WAYWARD_VARIANCE, WAYWARD_SHARE))
        )
        likelihood = (np.logaddexp(usual, wayward) @ weight).max(axis=0)
        telling = variety / (2 * drift + spreads[:-1] + _shares(ways)[1][used])
        return likelihood[:-1] - likelihood[-1], np.log1p(telling) @ weight / 2


def log_chance(taken: Floats, occasions: Floats, centre: Floats, variance: Floats) -> Floats:
    """Of one run of choices, when the angle of their share varies so: the beta-binomial with those moments.

    Most choices arise a few times in a text, and there a normal curve would flatter every candidate.
    """
    from scipy.special import betaln

    fading = np.exp(-2 * variance)
    mean = (1 - np.cos(2 * centre) * fading) / 2
    strength = 8 * mean * (1 - mean) / (1 - fading**2) / (1 - np.cos(4 * centre) * fading**2) - 1
    before = mean * strength, (1 - mean) * strength
    return np.asarray(betaln(before[0] + taken, before[1] + occasions - taken) - betaln(*before))


def count_ways(counts: Counts) -> Floats:
    """Samples by the ways of every choice, from counts of the `style` set."""
    return np.asarray(columns_named(counts, pd.Index(list(choice_of()))).toarray())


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


@cache
def _membership() -> sparse.csr_array:
    choice = np.array(list(choice_of().values()))
    return sparse.csr_array(choice[:, None] == choice, dtype=np.float64)


def _occasions(ways: Floats) -> Floats:
    """For each way, how often its choice arose."""
    return np.asarray((_membership() @ ways.T).T)


def _is_contested(ways: Floats) -> Bools:
    return np.asarray(np.minimum(ways, _occasions(ways) - ways) >= LEAST_USES)


def _shares(ways: Floats) -> tuple[Floats, Floats]:
    """By Anscombe's transform, with the variance that chance gives each."""
    occasions = _occasions(ways)
    return np.arcsin(np.sqrt((ways + 3 / 8) / (occasions + 3 / 4))), 0.25 / (occasions + 0.02)
