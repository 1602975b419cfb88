"""95% intervals for shares and counts whose observations come in groups, such as the samples of a work."""

import numpy as np

from tattr.arrays import Floats

LEAST_LIKENESS = 0.1
"""Samples of one group are taken to be at least so correlated: a few groups can agree by luck.
It is what works have whose accuracies spread as Beta(9, 1), with one in ten below 77%."""
EXTRA_FREEDOM = 6
"""That floor does part of the work of Student's t, which would otherwise leave two groups saying nothing."""


def grouped_share_interval(hits: Floats, sizes: Floats) -> tuple[float, float]:
    """For the mean of the classes' shares, in further groups like these. Tables are groups by classes.

    After Korn and Graubard (1998): the exact binomial interval for as many independent samples as would
    vary as much as these groups do. tests/models/test_intervals.py measures its coverage.
    """
    from scipy.special import stdtrit

    totals = sizes.sum(axis=0)
    shares, weights = hits.sum(axis=0) / totals, sizes / totals
    share = float(shares.mean())
    # A group pulls the mean towards itself, so its gap from the mean understates the spread.
    pulls = ((hits / totals - shares * weights) / np.sqrt(np.maximum(1 - weights, 1e-9))).mean(axis=1)
    samples, groups = len(totals) / (1 / totals).mean(), 1 / (weights.mean(axis=1) ** 2).sum()
    at_most = 1 / (LEAST_LIKENESS / groups + (1 - LEAST_LIKENESS) / samples)
    variance = (pulls**2).sum() * (stdtrit(groups + EXTRA_FREEDOM, 0.975) / 1.96) ** 2
    observed = share * (1 - share) / variance if variance > 1e-12 else np.inf
    return binomial_interval(share, max(min(at_most, observed), groups))


def binomial_interval(share: float, trials: float) -> tuple[float, float]:
    """Clopper and Pearson's. The trials need not be a whole number."""
    from scipy.special import betaincinv

    hits, misses = share * trials, (1 - share) * trials
    low = betaincinv(hits, misses + 1, 0.025) if hits > 0 else 0
    high = betaincinv(hits + 1, misses, 0.975) if misses > 0 else 1
    return float(low), float(high)


def poisson_interval(counts: Floats, dispersion: Floats) -> tuple[Floats, Floats]:
    """Garwood's exact interval, for counts whose variance is `dispersion` times Poisson's."""
    from scipy.special import gammaincinv

    bursts = counts / dispersion
    return dispersion * np.nan_to_num(gammaincinv(bursts, 0.025)), dispersion * gammaincinv(bursts + 1, 0.975)
