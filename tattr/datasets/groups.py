"""The stretches and works that samples fall into: neighbouring samples are not independent."""

import numpy as np
import pandas as pd

from tattr.arrays import Ints
from tattr.datasets.folds import runs
from tattr.datasets.protocol import Protocol


def tenths(samples: pd.DataFrame, protocol: Protocol) -> Ints:
    """Which tenth of its work each sample is in, from 0."""
    if protocol.aligned_samples:
        return runs(samples, 10)
    # Nothing is aligned, so the place in the translation stands in for the passage.
    own = samples.groupby(["work", "label"])["words"]
    return np.asarray((own.cumsum() - samples["words"] / 2) / own.transform("sum") * 10, dtype=np.int64)


def stretches(samples: pd.DataFrame, protocol: Protocol) -> Ints:
    """For each sample, a number for its tenth of its work, which its twins share."""
    return np.asarray(pd.factorize(samples["work"].to_numpy() * 10 + tenths(samples, protocol))[0])


def parts(samples: pd.DataFrame, protocol: Protocol) -> Ints:
    """For each sample, a number for its work; or for its stretch, where there is only one work."""
    works, distinct = pd.factorize(samples["work"])
    return np.asarray(works) if len(distinct) > 1 else stretches(samples, protocol)
