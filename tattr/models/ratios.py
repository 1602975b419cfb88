"""Ratios of totals, such as words to sentences, with 95% intervals.

Neighbouring samples are alike, so the doubt comes from how whole stretches, or works, differ (the linearised variance
of a ratio, with Student's t). Two translators' totals of one stretch share a row, which pairs them.
Tables are stretches by measures.
"""

from dataclasses import dataclass

import numpy as np

from tattr.arrays import Floats


@dataclass(frozen=True)
class Estimate:
    value: Floats
    """For each measure; NaN where nothing was divided by."""
    pulls: Floats
    """How far each stretch pulls the value."""
    freedom: Floats
    """Degrees of freedom: one less than the number of equal stretches that these are worth."""

    @classmethod
    def of(cls, above: Floats, below: Floats) -> "Estimate":
        total = np.where(below.sum(axis=0) > 0, below.sum(axis=0), np.nan)
        value, shares = above.sum(axis=0) / total, below / total
        # A stretch draws the value towards itself by its share, which hides that much of its own gap.
        pulls = (above - value * below) / total / np.sqrt(np.where(shares < 1, 1 - shares, np.nan))
        return cls(value, pulls, np.maximum(1 / (shares**2).sum(axis=0) - 1, 1))

    def __sub__(self, other: "Estimate") -> "Estimate":
        freedom = np.minimum(self.freedom, other.freedom)
        return Estimate(self.value - other.value, self.pulls - other.pulls, freedom)

    @property
    def error(self) -> Floats:
        """The standard error; NaN with fewer than two stretches."""
        return np.asarray(np.sqrt((self.pulls**2).sum(axis=0)))

    def reach(self, least_error: Floats | float = 0) -> Floats:
        """Half the width of the interval."""
        from scipy.special import stdtrit

        return np.asarray(np.maximum(stdtrit(self.freedom, 0.975) * self.error, 1.96 * least_error))

    def p(self, least_error: Floats | float = 0) -> Floats:
        """How often chance would give a value so far from 0."""
        from scipy.special import ndtr, stdtr

        size = -np.abs(self.value)
        observed = stdtr(self.freedom, size / (self.error + 1e-12))
        return np.asarray(2 * np.maximum(observed, ndtr(size / (least_error + 1e-12))))
