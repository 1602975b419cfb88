"""Two scores for the words that one translator favours over the others."""

import numpy as np

from tattr.arrays import Floats

PRIOR_WORDS = 1000
"""The weight of the log-odds prior, in words. It is a round number, not a fitted one."""


def craig_zeta(own_share: Floats, others_share: Floats) -> Floats:
    """The share of one's own samples that have a word, plus the share of the others' that lack it.

    It runs from 0 to 2, and 1 is no preference. A word in every sample scores 1, however its rates differ.
    """
    return own_share + 1 - others_share


def log_odds(own: Floats, own_words: float, others: Floats, others_words: float) -> Floats:
    """The log of a word's odds ratio, over its standard error. Above 0 is a preference.

    Both sides are smoothed towards the word's rate in the whole corpus (an informative Dirichlet prior),
    after Monroe, Colaresi and Quinn (2008).
    """
    prior = PRIOR_WORDS * (own + others) / (own_words + others_words)
    ours, theirs = own + prior, others + prior
    odds = ours / (own_words + PRIOR_WORDS - ours) / (theirs / (others_words + PRIOR_WORDS - theirs))
    return np.asarray(np.log(odds) / np.sqrt(1 / ours + 1 / theirs))
