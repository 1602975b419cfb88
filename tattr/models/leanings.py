"""Whether a class, such as a translator, clearly uses a feature more, or less, than the others do."""

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Bools, Floats, Ints
from tattr.models.ratios import Estimate

LEAST_RATIO = 1.1
"""The least ratio of rates that counts as large. It and the limits below are set by eye."""
LEAST_USES = 5
"""A feature with fewer in the whole corpus can't show anything, and is not counted among those tried."""
LEVEL = 0.05
COUNT_LEVEL = 0.01
"""For one feature's counts, once it is known that the class differs in something."""
MOST_TESTED = 100


class Leanings:
    """A lean is clear if it is large, unlikely by luck, and steady through the text."""

    def __init__(
        self, matrix: sparse.csr_array, samples: pd.DataFrame, stretch: Ints, rows: Ints | None = None
    ) -> None:
        """`stretch` numbers each sample's stretch of text. Only the samples in `rows` are looked at."""
        rows = np.arange(len(samples)) if rows is None else rows
        labels, self._names = pd.factorize(samples["label"].iloc[rows])
        self._stretches = int(stretch.max()) + 1
        cells = sparse.csr_array(
            (np.ones(len(rows), dtype=matrix.dtype), (labels * self._stretches + stretch[rows], rows)),
            shape=(len(self._names) * self._stretches, len(samples)),
        )
        self._by_stretch = cells @ matrix
        self._words_by_stretch = (cells @ samples["words"].to_numpy()).reshape(len(self._names), -1)
        self._words = self._words_by_stretch.sum(axis=1)
        self._tried = np.flatnonzero(self._by_stretch.sum(axis=0) >= LEAST_USES)
        pooling = np.repeat(np.eye(len(self._names)), self._stretches, axis=1)
        self._uses = pooling @ self._by_stretch[:, self._tried]

    def clear(self, label: str, columns: Ints, *, more: bool = True) -> Bools:
        """Which of these features, given best first, the class uses `more` than each of the others;
        or else, less than the others together."""
        own = self._names.get_loc(label)
        found = np.isin(columns, self._tried[self._beyond_luck(own, more=more)])
        found &= np.cumsum(found) <= MOST_TESTED
        found[found] = self._steady(own, columns[found], more=more)
        return found

    def _beyond_luck(self, own: int, *, more: bool) -> Bools:
        """The binomial test of the counts. Among thousands of features some pass by luck, so none does unless
        Simes's test of them all together shows that the class differs at all."""
        from scipy.special import bdtr

        rates, rest = self._uses / self._words[:, None], np.arange(len(self._words)) != own
        ours, theirs = self._uses[own], self._uses[rest].sum(axis=0)
        share = self._words[own] / self._words.sum()
        if more:
            is_large = rates[own] >= LEAST_RATIO * rates[rest].max(axis=0)
            fewer, share = theirs, 1 - share
        else:
            is_large = LEAST_RATIO * rates[own] <= theirs / self._words[rest].sum()
            fewer = ours
        p = np.ones(len(ours))
        p[is_large] = bdtr(fewer[is_large], (ours + theirs)[is_large].astype(int), share)
        return np.asarray((2 * p < COUNT_LEVEL) & _simes_rejects(2 * p, LEVEL / len(self._words)))

    def _steady(self, own: int, columns: Ints, *, more: bool) -> Bools:
        """Habits come in bursts, so the gap must also stand out from how the stretches vary."""
        words = self._words_by_stretch
        uses: Floats = self._by_stretch[:, columns].toarray().reshape(*words.shape, len(columns))
        rest = np.flatnonzero(np.arange(len(words)) != own)
        if more:
            nearest = rest[(uses[rest].sum(axis=1) / self._words[rest, None]).argmax(axis=0)]
            theirs = Estimate.of(uses[nearest, :, np.arange(len(columns))].T, words[nearest].T)
        else:
            theirs = Estimate.of(uses[rest].sum(axis=0), words[rest].sum(axis=0)[:, None])
        return np.asarray((Estimate.of(uses[own], words[own][:, None]) - theirs).p() < LEVEL)


def _simes_rejects(p: Floats, level: float) -> bool:
    """Simes's (1986) test that all of n null hypotheses hold: is any i-th least p within i/n of the level?

    >>> _simes_rejects(np.array([0.04, 0.03]), 0.05), _simes_rejects(np.array([0.9, 0.03]), 0.05)
    (True, False)
    """
    return bool((np.sort(p) <= level * np.arange(1, len(p) + 1) / max(len(p), 1)).any())
