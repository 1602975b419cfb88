"""When to give no verdict: classification with a reject option (Chow 1970), for both kinds of question.

A score must lie outside a band, and nothing else may be in doubt. Attribution and translationese each set
their own band from held-out texts.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Band(NamedTuple):
    """The scores that decide nothing. An infinite end is never passed."""

    low: float
    high: float


class Doubt(StrEnum):
    NONE = ""
    SHORT = "short"
    UNTESTED = "untested"
    """The held-out texts support no verdict at all."""
    UNLIKE = "unlike"
    """The text may be of none of the known classes."""
    CLOSE = "close"
    """It lies between two of them."""
    LANGUAGE = "language"
    """It would be original, but translations from only one language are known."""


def first_doubt(doubts: Mapping[Doubt, Any]) -> NDArray[np.str_]:
    """For each text, the first doubt whose condition holds.

    >>> first_doubt({Doubt.SHORT: [True, False, False], Doubt.CLOSE: [True, True, False]}).tolist()
    ['short', 'close', '']
    """
    return np.select(list(doubts.values()), list(doubts), Doubt.NONE)
