"""Where along a text the hand changes."""

from itertools import pairwise

import numpy as np

from tattr.arrays import Floats, Ints

CHANGE_COST = 3.0
"""A change must gain this much log-likelihood, and the logarithm of the number of places it could be."""


def find_changes(evidence: Floats) -> list[int]:
    """The windows at which another translator takes over. `evidence` is windows by translators."""
    hands = _likeliest_hands(evidence, CHANGE_COST + np.log(len(evidence)))
    bounds = [0, *(np.flatnonzero(np.diff(hands)) + 1).tolist(), len(hands)]
    owners = hands[bounds[:-1]]
    for place, (before, after) in enumerate(pairwise(owners), start=1):
        first, stop = bounds[place - 1], bounds[place + 1]
        margins = evidence[first:stop, before] - evidence[first:stop, after]
        bounds[place] = first + _placed(margins, bounds[place] - first)
    return bounds[1:-1]


def _likeliest_hands(evidence: Floats, cost: float) -> Ints:
    """Viterbi's path."""
    everyone = np.arange(evidence.shape[1])
    totals, came_from = np.zeros(len(everyone)), np.zeros(evidence.shape, dtype=np.int64)
    for window, row in enumerate(evidence):
        switched = totals.max() - cost
        came_from[window] = np.where(totals >= switched, everyone, totals.argmax())
        totals = np.maximum(totals, switched) + row
    hands = [int(totals.argmax())]
    for sources in came_from[:0:-1]:
        hands.append(int(sources[hands[-1]]))
    return np.array(hands[::-1])


def _placed(margins: Floats, rough: int) -> int:
    """The median of where a change may lie. Each work has its own level, so both are taken from the text."""
    high, low = margins[:rough].mean(), margins[rough:].mean()
    noise = np.append(margins[:rough] - high, margins[rough:] - low).var() + 1e-9
    likelihood = np.cumsum(margins - (high + low) / 2)[:-1] * (high - low) / noise
    so_far = np.cumsum(np.exp(likelihood - likelihood.max()))
    return int(np.searchsorted(so_far, so_far[-1] / 2)) + 1
