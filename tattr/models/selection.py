"""Choosing a model's features, from its training samples alone."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.arrays import Floats, Ints
from tattr.datasets.protocol import PAPER_K, Protocol
from tattr.errors import InputError
from tattr.features.counts import MOST_FEATURES, Counts
from tattr.features.sameness import things_counted
from tattr.features.sets import FEATURE_SETS
from tattr.models.flags import WHOLE_CLASS, confined, flagged


def pool_size(protocol: Protocol, set_name: str, *, wide: bool) -> int | None:
    """How many of a set's commonest features are considered; None for all of them."""
    feature_set = FEATURE_SETS[set_name]
    if not (protocol.commonest_first or feature_set.by_frequency_alone):
        return None
    if wide and not feature_set.by_frequency_alone:
        return protocol.commonest or MOST_FEATURES
    return protocol.commonest or max(feature_set.commonest, protocol.k or 0)


def features_kept(protocol: Protocol, set_names: Iterable[str]) -> int | None:
    """How many of the pooled features chi-squared keeps; None for all of them."""
    by_frequency = protocol.commonest_first or all(
        FEATURE_SETS[name].by_frequency_alone for name in set_names
    )
    return protocol.k or (None if by_frequency else PAPER_K)


class Selector:
    """Prepared once for a count matrix, then asked for each fold."""

    def __init__(self, counts: Counts, samples: pd.DataFrame, protocol: Protocol) -> None:
        self._counts, self._samples, self._protocol = counts, samples, protocol
        allowed = np.ones(len(counts.features), dtype=bool)
        if struck := [each for each in protocol.struck if each[0] != WHOLE_CLASS]:
            unwanted = things_counted(pd.DataFrame(struck, columns=["set", "feature"]), counts.language)
            allowed = ~things_counted(counts.features, counts.language).isin(unwanted).to_numpy()
        for flag in ("period", "edition"):
            if (WHOLE_CLASS, flag) in protocol.struck:
                allowed &= ~flagged(flag, counts, samples, protocol)
        sets = counts.features["set"]
        self._columns = {name: np.flatnonzero(allowed & (sets == name).to_numpy()) for name in sets.unique()}
        self._original = _originals(counts) if len(self._columns) > 1 else np.arange(len(allowed))
        available = int(np.count_nonzero(np.bincount(self._original[allowed])))
        if available == 0 and len(allowed):
            raise InputError(
                "All of these features are struck out. Restore some, or choose another feature set."
            )
        if available == 0:
            raise InputError("None of these features occurs in the corpus. Choose another feature set.")
        if protocol.k is not None and protocol.k > available:
            raise InputError(
                f"k is {protocol.k:,}, but the corpus has only {available:,} such features. "
                f"Set k to {available:,} or less."
            )

    def choose(self, rows: Ints, *, wide: bool = False) -> Ints:
        """The chosen columns, in the order of their names. A `wide` model takes rarer features too."""
        protocol = self._protocol
        labels, _ = pd.factorize(self._samples["label"].iloc[rows], sort=True)
        membership = sparse.csr_array(
            (np.ones(len(rows)), (labels, rows)), shape=(labels.max() + 1, len(self._samples))
        )
        observed = (membership @ self._counts.matrix).toarray()
        sizes = self._samples["words"].to_numpy() if protocol.relative_rates else np.ones(len(self._samples))
        exposure = membership @ sizes
        frequency = (observed / exposure[:, None]).sum(axis=0)

        pools = []
        topical = None
        if (WHOLE_CLASS, "topic") in protocol.struck:
            topical = confined(self._counts, self._samples, rows, protocol)
        for name, allowed in self._columns.items():
            columns: Ints = allowed if topical is None else allowed[~topical[allowed]]
            if most := pool_size(protocol, name, wide=wide):
                if wide and not (protocol.commonest or FEATURE_SETS[name].by_frequency_alone):
                    columns = columns[observed.sum(axis=0)[columns] > 1]
                columns = self._best(columns[frequency[columns] > 0], frequency, most)
            pools.append(columns)
        chosen: Ints = np.concatenate(pools)
        chosen = chosen[~pd.Index(self._original[chosen]).duplicated()]
        if k := features_kept(protocol, self._columns):
            chosen = self._best(chosen, chi_squared(observed, exposure / exposure.sum()), k)
        if not len(chosen):
            raise InputError("Too few of these features occur to learn from. Choose another feature set.")
        return self._by_name(chosen)

    def _best(self, columns: Ints, scores: Floats, count: int) -> Ints:
        """Of equal scores the later name wins, as in scikit-learn, whatever the order of the texts."""
        if len(columns) <= count:
            return columns
        least = np.partition(scores[columns], -count)[-count]
        above, tied = columns[scores[columns] > least], columns[scores[columns] == least]
        return np.append(above, self._by_name(tied)[len(above) - count :])

    def _by_name(self, columns: Ints) -> Ints:
        order: Ints = self._counts.features["feature"].array.take(columns).argsort(kind="stable")
        return columns[order]


def _originals(counts: Counts) -> Ints:
    """A number for each column, shared by those in which two sets count the very same uses."""
    things = things_counted(counts.features, counts.language)
    columns = pd.DataFrame({"thing": things, "uses": counts.matrix.sum(axis=0)})
    return np.asarray(columns.groupby(["thing", "uses"], sort=False).ngroup())


def chi_squared(observed: Floats, shares: Floats) -> Floats:
    """How far each feature's counts by class are from the classes' shares; -1 where it never occurs."""
    expected = np.outer(shares, observed.sum(axis=0))
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nan_to_num(((observed - expected) ** 2 / expected).sum(axis=0), nan=-1.0))
