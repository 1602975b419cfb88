"""Telling a rendering from a likeness.

A search that may skip freely finds links between any two texts. Between translations they run on unbroken;
between unrelated texts they come a few at a time; and between retellings, such as two Gospels, each text
keeps adding details of its own. The constants were set by eye, and the rule for abridgements checked on
Matthew, Mark and Luke.
"""

from collections.abc import Sequence

import numpy as np

from tattr.alignment.candidates import LEAST_STRETCH
from tattr.arrays import Bools, Floats, Ints, true_runs

BY_CHANCE = 0.05
"""The evidence a word that links between unrelated texts have."""
BREAK_COST = 6.0
SWITCH_COST = 20.0
EDGE_COST = 1.5
DETAIL = 200
"""A gap of fewer words is a detail that one text adds; a longer one is a cut."""
MOST_DETAIL = 0.1
STRAY_DETAIL = 0.01
"""An abridgement adds no more than this, however much it leaves out."""


def in_step(is_link: Bools, evidence: Floats, words: Ints, at_edges: Sequence[bool]) -> Bools:
    """Which steps lie in a stretch with enough evidence for how often it breaks off.

    Viterbi's algorithm, with two states: inside such a stretch and outside.
    `words` has a row for each text. It costs little to start, or end, where both texts do.
    """
    size = words.mean(axis=0)
    usual = evidence @ is_link / max(size @ is_link, 1)
    gain = np.where(is_link, evidence - max(BY_CHANCE, usual / 5) * size, 0)
    for first, stop in true_runs(~is_link):
        gain[first] = -BREAK_COST - 0.1 * words[:, first:stop].sum(axis=1).min()
    start_cost, end_cost = (EDGE_COST if free else SWITCH_COST for free in at_edges)
    inside, outside, switches = -start_cost, 0.0, []
    for value in gain.tolist():
        switches.append((inside - SWITCH_COST > outside, outside - SWITCH_COST > inside))
        inside, outside = max(inside, outside - SWITCH_COST) + value, max(outside, inside - SWITCH_COST)
    state, states = inside - end_cost > outside, []
    for switch in reversed(switches):
        states.append(state)
        state ^= switch[state]
    return np.array(states[::-1], dtype=bool)


def details_added(is_link: Bools, words: Ints) -> Ints:
    """For each text, its words in short gaps."""
    gaps = np.array([words[:, first:stop].sum(axis=1) for first, stop in true_runs(~is_link)]).reshape(-1, 2)
    return np.asarray(np.where(gaps < DETAIL, gaps, 0).sum(axis=0))


def is_rendering(is_link: Bools, words: Ints, lengths: Ints) -> bool:
    """Whether most of one text is rendered, if only in an abridgement, or else a long stretch of both."""
    linked = words @ is_link
    details = details_added(is_link, words)
    faithful = details <= MOST_DETAIL * (linked + details)
    if (faithful & (linked > 0.5 * lengths)).any():
        return True
    # Retellings agree closely for a page or two at a time, so a short stretch must be nearly unbroken.
    tolerance = MOST_DETAIL * min(linked.min() / (3 * LEAST_STRETCH), 1)
    added = details / np.maximum(linked + details, 1)
    return bool(linked.min() >= LEAST_STRETCH and (added.max() <= tolerance or added.min() <= STRAY_DETAIL))
