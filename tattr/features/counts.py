"""Occurrences, counted by sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from tattr.annotation.tokens import Tokens
from tattr.arrays import Bools, Ints
from tattr.features.occurrences import Occurrences
from tattr.languages import Language

MOST_FEATURES = 20_000
"""No model uses more, so beyond this the features that occur once are not kept."""


@dataclass(frozen=True, repr=False)
class Counts:
    matrix: sparse.csr_array
    """Samples by features."""
    features: pd.DataFrame
    """For each column, its `set` and its name, `feature`."""
    language: Language

    def of_features(self, columns: Ints | Bools) -> "Counts":
        features = self.features.iloc[columns].reset_index(drop=True)
        return Counts(self.matrix[:, columns], features, self.language)

    @classmethod
    def join(cls, parts: Sequence["Counts"]) -> "Counts":
        """Several feature sets' counts of the same samples, side by side."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            sparse.hstack([part.matrix for part in parts], format="csr"),
            pd.concat([part.features for part in parts], ignore_index=True),
            parts[0].language,
        )


def token_ranges(tokens: Tokens, ranges: pd.DataFrame) -> tuple[Ints, Ints]:
    """The first and the stop position of the tokens that begin in each row's `text`, `start` and `end`."""

    def place(text: Ints, offset: Ints) -> Ints:
        return np.asarray(text.astype(np.int64) << 32 | offset.astype(np.int64))

    places, text = place(tokens.text, tokens.start), ranges["text"].to_numpy()
    first, stop = (np.searchsorted(places, place(text, ranges[side].to_numpy())) for side in ("start", "end"))
    return first, stop


def sample_of(positions: Ints, tokens: Tokens, samples: pd.DataFrame) -> Ints:
    """For each occurrence the sample that holds all of it, or -1. Samples must not overlap."""
    first, stop = token_ranges(tokens, samples)
    steps = np.zeros(len(tokens) + 1, dtype=np.int32)
    np.add.at(steps, first, np.arange(1, len(samples) + 1))
    np.subtract.at(steps, stop, np.arange(1, len(samples) + 1))
    sample = np.cumsum(steps, dtype=np.int32) - 1
    at_start = sample[positions[:, 0]]
    return np.where(at_start == sample[positions[:, -1]], at_start, -1)


def count(
    occurrences: Occurrences, tokens: Tokens, samples: pd.DataFrame, set_name: str, *, keep_rare: bool = False
) -> Counts:
    """Say `keep_rare` of one part of a larger whole, in which a feature may recur."""
    sample = sample_of(occurrences.positions, tokens, samples)
    sample, feature = sample[sample >= 0], occurrences.feature[sample >= 0]
    totals = np.bincount(feature, minlength=len(occurrences.spelling))
    kept = totals > (1 if not keep_rare and np.count_nonzero(totals > 1) >= MOST_FEATURES else 0)
    sample, feature = sample[kept[feature]], feature[kept[feature]]
    column = np.cumsum(kept, dtype=np.int32) - 1
    matrix = sparse.csc_array(  # by column, the samples come in order and need no sorting
        (np.ones(len(sample), dtype=np.int32), (sample, column[feature])),
        shape=(len(samples), int(kept.sum())),
    ).tocsr()
    names = occurrences.spelling.take(np.flatnonzero(kept))
    return Counts(matrix, pd.DataFrame({"set": set_name, "feature": names}), tokens.language)
