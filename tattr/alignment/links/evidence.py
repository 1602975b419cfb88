"""How far a link is borne out by more than its own place.

The aligner links whatever is left over in a free rendering, and is sure of it. So its probability is scaled by
evidence from elsewhere. The constants were set on the even rows of benchmarks/counterpart_labels.csv.
"""

import numpy as np
import pandas as pd

from tattr.arrays import Floats, Ints

HALF_SHARE = 0.05
"""Two stems that are linked elsewhere in this share of their uses are half believed."""
ONE_NEIGHBOUR = 0.25
"""What one neighbour is worth that is linked in step. Two are proof."""
WINDOW = 9
"""A link is also believed where nearly all of so many tokens around it have habitual links."""
CLOSENESS_POWER = 3


def support(first: Ints, second: Ints, probability: Floats, stems: tuple[Ints, Ints]) -> Floats:
    """From 0 to 1 for each link. `stems` has a number for each token of a side, the same on both sides."""
    habit = _habit(stems[0][first], stems[1][second], probability, *map(np.bincount, stems))
    sure = probability * habit
    places, step = _pair_keys(first, second), _pair_keys(np.array(1), np.array(1))
    by_place = pd.Series(sure, places)
    before, after = (by_place.reindex(places + move, fill_value=0).to_numpy() for move in (-step, step))
    closeness = np.minimum(_closeness(first, sure), _closeness(second, sure))
    reasons = habit, before * after, ONE_NEIGHBOUR * np.maximum(before, after), closeness**CLOSENESS_POWER
    return np.asarray(1 - np.prod(1 - np.array(reasons), axis=0))


def _habit(ours: Ints, theirs: Ints, probability: Floats, our_uses: Ints, their_uses: Ints) -> Floats:
    """By how often each link's two stems are linked elsewhere, less once for chance. Equal stems are sure."""
    elsewhere = pd.Series(probability).groupby(_pair_keys(ours, theirs)).transform("sum") - probability
    share = np.maximum(elsewhere.to_numpy() - 1, 0) / np.sqrt(our_uses[ours] * their_uses[theirs])
    return np.where(ours == theirs, 1, share / (share + HALF_SHARE))


def _closeness(positions: Ints, sure: Floats) -> Floats:
    """For each link, how surely the other tokens in its window are linked, on average."""
    by_token = np.minimum(np.bincount(positions, sure), 1)
    around = np.convolve(by_token, np.ones(WINDOW))[WINDOW // 2 :][positions]
    return np.asarray((around - by_token[positions]) / (WINDOW - 1))


def _pair_keys(first: Ints, second: Ints) -> Ints:
    return np.asarray(first.astype(np.int64) << 32 | second)
