"""From the links of single tokens to the phrase that answers to a phrase, or to the reason why none does."""

from enum import IntEnum

import numpy as np
import pandas as pd

from tattr.alignment.links import LIKELY, Links
from tattr.arrays import Bools, Floats, Ints, position_in_group, totals_before

REACH = 2
"""How many tokens further than its original's length a counterpart can reach from its surest link."""
FURTHEST = 15
"""How many tokens from its expected place a usual counterpart is looked for."""
COMMON_SHARE = 0.1
"""A counterpart is usual if it answers to this share of the uses."""
POSSIBLE_SHARE = 0.02
"""Nothing is claimed to be left out while a word is to spare that answers to this share of the uses,"""
CLOSE = 4
"""or any content word within so many tokens of its place,"""
WEAK = 0.25
"""or while the aligner gives some link this probability."""
LONGEST_EXTENSION = 2
LEAST_USES = 3
USUAL_SHARE = 0.3
"""An unlinked content word joins a counterpart if it stands beside it in this share of its uses."""
FIXED_SHARE = 0.9
"""The same for a function word."""


class Outcome(IntEnum):
    PHRASE = 0
    NOTHING = 1
    """The tokens on each side are linked, and their counterparts stand side by side, with nothing to spare."""
    UNCLEAR = 2
    NO_PASSAGE = 3


def answering(links: Links, first: Ints, stop: Ints) -> pd.DataFrame:
    """For stretches of the first party's tokens: the `outcome`, and a phrase's `first` and `stop` position.

    Ask for all the uses of a phrase at once, because its usual counterparts help to find the others.
    The links must have a row.
    """
    likely = links.pairs[links.pairs["confidence"] >= LIKELY]
    is_spare = np.bincount(likely["second"], minlength=len(links.second)) == 0
    is_content = links.second.is_word & ~links.second.lower.among(*links.second.language.function_words)
    spans = _shared_by_repeats(links, first, stop, _linked_spans(likely, first, stop, is_spare, is_content))
    rows, shares = links.row_of[first], _shares_of_uses(links, spans)
    # The aligner can miss a word that has moved, or take the "do" of "do you mean" for the verb.
    usual = _nearest(links, first, np.flatnonzero((shares >= COMMON_SHARE) & is_content & is_spare))
    has_content = np.diff(totals_before(is_content)[spans], axis=1) > 0
    spans = np.where(~has_content & (usual[:, 1:] > 0), usual, spans)
    is_found = spans[:, 0] < spans[:, 1]
    spans[is_found] = _extended(links, spans[is_found], rows[is_found], is_spare, is_content)
    is_same = links.second.lower.among(*links.first.lower.take(first).strings())
    is_possible = is_spare & (is_same | (shares >= POSSIBLE_SHARE))
    is_nothing = _is_passed_over(links, first, stop, is_spare) & ~_may_have_moved(
        links, first, is_possible, is_spare & is_content
    )
    outcome = np.select(
        [is_found, rows < 0, is_nothing],
        [Outcome.PHRASE, Outcome.NO_PASSAGE, Outcome.NOTHING],
        Outcome.UNCLEAR,
    )
    return pd.DataFrame({"first": spans[:, 0], "stop": spans[:, 1], "outcome": outcome})


def _linked_spans(likely: pd.DataFrame, first: Ints, stop: Ints, is_spare: Bools, is_content: Bools) -> Ints:
    """A start and a stop round each stretch's surest link, a content word's for choice; else two zeros."""
    lengths = stop - first
    stretch = np.repeat(np.arange(len(first)), lengths)
    asked = pd.DataFrame({"stretch": stretch, "first": first[stretch] + position_in_group(lengths)})
    found = asked.merge(likely).groupby(["stretch", "second"], as_index=False)["confidence"].max()
    merit = found["confidence"] + is_content[found["second"]] / 4
    surest = found.loc[merit.groupby(found["stretch"]).transform("idxmax")].reset_index()
    # From one of the stretch's links to another, this rises only at a token that answers to other words.
    foreign = totals_before(~is_spare)[found["second"]] - found.index
    is_near = (found["second"] - surest["second"]).abs() < lengths[found["stretch"]] + REACH
    is_joined = (foreign == foreign[surest["index"]]) | (lengths[found["stretch"]] > 1)
    ends = found[is_near & is_joined].groupby("stretch")["second"].agg(["min", "max"])
    spans = np.zeros((len(first), 2), dtype=np.int64)
    spans[ends.index] = np.stack([ends["min"], ends["max"] + 1], axis=1)
    return spans


def _shared_by_repeats(links: Links, first: Ints, stop: Ints, spans: Ints) -> Ints:
    """Both words of "verily, verily" answer to all of "solemn truth", and not each to a half."""
    words_before, codes = totals_before(links.first.is_word), links.second.lower.codes
    is_repeat = (words_before[first[1:]] == words_before[stop[:-1]]) & links.first.is_word[first[1:]]
    is_repeat &= (spans[:-1, 1] == spans[1:, 0]) & (codes[spans[:-1, 0]] != codes[spans[1:, 0]])
    is_repeat &= (np.diff(links.first.lower.codes[first]) == 0) & (np.diff(links.row_of[first]) == 0)
    at, shared = np.flatnonzero(is_repeat), spans.copy()
    shared[at, 1], shared[at + 1, 0] = spans[at + 1, 1], spans[at, 0]
    return shared


def _shares_of_uses(links: Links, spans: Ints) -> Floats:
    """For each of the second party's tokens, the share of these counterparts that have its word, if several."""
    lengths, codes = spans[:, 1] - spans[:, 0], links.second.lower.codes
    inside = codes[np.repeat(spans[:, 0], lengths) + position_in_group(lengths)]
    uses = np.bincount(inside, minlength=len(links.second.lower.values))
    return np.asarray((uses * (uses >= LEAST_USES) / max(int(np.count_nonzero(lengths)), 1))[codes])


def _may_have_moved(links: Links, first: Ints, is_possible: Bools, is_spare_content: Bools) -> Bools:
    """Whether the row has a possible counterpart to spare, or any content word close by, or even a weak link."""
    is_weakly_linked = np.isin(first, links.pairs["first"][links.pairs["probability"] >= WEAK])
    possible = _nearest(links, first, np.flatnonzero(is_possible))
    close_by = _nearest(links, first, np.flatnonzero(is_spare_content), furthest=CLOSE)
    return np.asarray(is_weakly_linked | possible.any(axis=1) | close_by.any(axis=1))


def _nearest(links: Links, first: Ints, candidates: Ints, furthest: int = FURTHEST) -> Ints:
    """For each position, the span of the candidate in its row that is nearest its place; else two zeros."""
    start, stop, their_start, their_stop = links.rows[links.row_of[first]].T.astype(np.int64)
    place = their_start + np.clip((first - start + 0.5) / (stop - start), 0, 1) * (their_stop - their_start)
    fenced = np.concatenate([[-1], candidates, [len(links.second)]])
    either = fenced[np.searchsorted(fenced, place)[:, None] - np.array([1, 0])]
    is_inside = (their_start[:, None] <= either) & (either < their_stop[:, None])
    distance = np.where(is_inside, np.abs(either - place[:, None]), np.inf)
    chosen = np.take_along_axis(either, distance.argmin(axis=1, keepdims=True), axis=1)
    return np.where(
        ((distance.min(axis=1) < furthest) & (links.row_of[first] >= 0))[:, None], chosen + np.arange(2), 0
    )


def _extended(links: Links, spans: Ints, rows: Ints, is_spare: Bools, is_content: Bools) -> Ints:
    """With the unlinked words that usually stand beside them, as "solemn" does before "truth"."""
    codes, spans = links.second.lower.codes, spans.copy()
    may_join = is_spare & links.second.is_word
    is_leaning = links.second.lower.among(*links.second.language.words("choices", "leaning"))
    may_end = may_join & ~is_leaning
    for _ in range(LONGEST_EXTENSION):
        for side, (step, is_free) in enumerate([(-1, may_join), (1, may_end)]):
            edge = spans[:, side] - side
            beside = np.clip(edge + step, links.rows[rows, 2], links.rows[rows, 3] - 1)
            table = pd.DataFrame({"edge": codes[edge], "beside": codes[beside], "free": is_free[beside]})
            table["free"] &= beside != edge
            together = table.groupby(["edge", "beside"])["free"].transform("sum")
            share = together / table.groupby("edge")["free"].transform("size")
            is_usual = (together >= LEAST_USES) & (
                share >= np.where(is_content[beside], USUAL_SHARE, FIXED_SHARE)
            )
            spans[(is_usual & table["free"]).to_numpy(), side] += step
    return spans


def _is_passed_over(links: Links, first: Ints, stop: Ints, is_spare: Bools) -> Bools:
    """Whether the neighbours' counterparts are close and in order, with nothing between to answer to it."""
    rows = links.rows[links.row_of[first]]
    linked_to = np.where(links.best["confidence"] >= LIKELY, links.best["second"], np.nan)
    # A mark without a counterpart is no neighbour: the commas go with a lost "however".
    neighbours = np.flatnonzero(links.first.is_word | ~np.isnan(linked_to))
    neighbours = np.concatenate([[-1], neighbours, [len(links.first)]])
    left, right = neighbours[neighbours.searchsorted(first) - 1], neighbours[neighbours.searchsorted(stop)]
    before = np.where(left < rows[:, 0], rows[:, 2] - 1, linked_to.take(left, mode="clip"))
    after = np.where(right >= rows[:, 1], rows[:, 3], linked_to.take(right, mode="clip"))
    is_close = (before < after) & (after - before <= REACH + 1)
    between = np.where(is_close, [before + 1, after], 0).astype(np.int64)
    words, marks = (
        np.diff(totals_before(is_spare & kind)[between], axis=0)[0]
        for kind in (links.second.is_word, ~links.second.is_word)
    )
    return np.asarray(is_close & (np.where(links.first.is_word[first], words, marks) == 0))
