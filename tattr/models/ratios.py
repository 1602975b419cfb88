"""Ratios of totals, such as words to sentences, with 95% intervals.

Neighbouring samples are alike, so the doubt comes from how whole stretches differ (the linearised variance
of a ratio, with Student's t). Two translators' totals of one stretch share a row, which pairs them.
Tables are stretches by measures.
"""

from dataclasses import dataclass

import numpy as np

from tattr.arrays import Bools, Floats


@dataclass(frozen=True)
class Estimate:
    value: Floats
    """For each measure; NaN where nothing was divided by."""
    pulls: Floats
    """How far each stretch pulls the value."""
    present: Bools

    @classmethod
    def of(cls, above: Floats, below: Floats) -> "Estimate":
        total = np.where(below.sum(axis=0) > 0, below.sum(axis=0), np.nan)
        value = above.sum(axis=0) / total
        present = below > 0
        count = np.where(present.sum(axis=0) > 1, present.sum(axis=0), np.nan)
        return cls(value, (above - value * below) / total * np.sqrt(count / (count - 1)), present)

    def __sub__(self, other: "Estimate") -> "Estimate":
        fewer = np.where(self.present.sum(axis=0) < other.present.sum(axis=0), self.present, other.present)
        return Estimate(self.value - other.value, self.pulls - other.pulls, fewer)

    @property
    def error(self) -> Floats:
        """The standard error; NaN with fewer than two stretches."""
        return np.asarray(np.sqrt((self.pulls**2).sum(axis=0)))

    def interval(self) -> tuple[Floats, Floats]:
        from scipy.special import stdtrit

        reach = stdtrit(self.present.sum(axis=0) - 1, 0.975) * self.error
        return self.value - reach, self.value + reach

    def p(self) -> Floats:
        """How often chance would give a value so far from 0."""
        from scipy.special import stdtr

        return np.asarray(2 * stdtr(self.present.sum(axis=0) - 1, -np.abs(self.value) / (self.error + 1e-12)))
