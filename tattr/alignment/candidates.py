"""Finding the stretches of a corpus that may render the same thing, without comparing every pair of texts.

Seeding and chaining, as in the comparison of genomes. Two content words that stand close together make a
shingle (Broder 1997). Rare shingles that two texts share are hits; hits that line up make runs, and runs in
the same order in both texts make a candidate. The constants were set by eye.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tattr.alignment.words import Words
from tattr.arrays import Bools, Floats, Ints, pair_hash, run_starts

REACH = 3
"""How many content words apart a shingle's two can be."""
RARE = 4
"""Commoner shingles are sampled, so that hits grow no faster than the corpus."""
COMMONEST = 100
BLOCK = 100
"""Hits are counted in cells of so many words of one text by so many of the other."""
STEPS = ((1, 1), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3))
"""How far one cell of a run can be from the next."""
LONGEST_GAP = 2500
"""If both texts go on for so many words with nothing in common, the candidate has ended."""
LONGEST_EVEN_GAP = 15_000
"""Unless they take it up again about as far on, as a free translation does."""
LEAST_STRETCH = 600
"""A candidate that is shorter, and is not most of a text, is a quotation or a formula."""


@dataclass(frozen=True, eq=False)
class Candidate:
    texts: tuple[int, int]
    anchors: Ints
    """Rows of two word positions that probably match, roughly in order."""
    weight: float

    def turned(self) -> "Candidate":
        return Candidate(self.texts[::-1], self.anchors[:, ::-1], self.weight)


def find_candidates(texts: Sequence[Words]) -> list[Candidate]:
    lengths = np.array([len(words) for words in texts])
    blocks = lengths // BLOCK + 1 + max(map(max, STEPS))  # spare blocks keep runs from crossing texts
    origin = (np.cumsum(blocks) - blocks) * BLOCK
    text_of_block = np.repeat(np.arange(len(texts)), blocks)
    hits = _hits(texts, origin, text_of_block)
    if not len(hits):
        return []
    anchors, weight, run = _runs(hits, text_of_block)
    pair = text_of_block[anchors // BLOCK]
    anchors = anchors - origin[pair]

    # The more texts there are, the stronger the best chance likeness between two of them.
    shorter = lengths[pair].min(axis=1)
    needed = np.minimum(shorter, LEAST_STRETCH) ** 0.5 * 0.1 * np.log(len(texts) + 4)
    pair_code = pair[:, 0] * len(texts) + pair[:, 1]
    kept = np.flatnonzero(np.bincount(run, weight)[run] >= needed)
    kept = kept[np.lexsort((run[kept], pair_code[kept]))]
    candidates = []
    for cells in np.split(kept, run_starts(pair_code[kept])[1:]) if len(kept) else []:
        first, second = pair[cells[0]].tolist()
        for chain in _chains(anchors[cells], weight[cells], run[cells]):
            found = anchors[cells[chain]]
            if np.ptp(found, axis=0).min() + BLOCK >= min(LEAST_STRETCH, shorter[cells[0]] / 2):
                candidates.append(Candidate((first, second), found, float(weight[cells[chain]].sum())))
    return candidates


def shingles(stems: Ints, gap: int) -> Ints:
    """A number for each stem with the one so far after it, in either order.

    >>> len(set(shingles(np.array([5, 8, 5]), 1)))
    1
    """
    return pair_hash(np.minimum(stems[:-gap], stems[gap:]), np.maximum(stems[:-gap], stems[gap:]))


def _hits(texts: Sequence[Words], origin: Ints, text_of_block: Ints) -> Ints:
    """Rows of two positions in the corpus, in different texts, that have the same rare shingle."""
    stem = np.concatenate([words.stem[words.is_content] for words in texts])
    place = np.concatenate([np.flatnonzero(w.is_content) + at for w, at in zip(texts, origin, strict=True)])
    text = text_of_block[place // BLOCK]
    # A shingle and its position share one number, because sorting numbers is far quicker than ranking them.
    bits = np.uint64(len(stem).bit_length())
    parts = []
    for gap in range(1, REACH + 1):
        at = np.flatnonzero(text[:-gap] == text[gap:])
        parts.append(shingles(stem, gap)[at] >> bits << bits | at.astype(np.uint64))
    packed = np.sort(np.concatenate(parts))
    shingle, at = np.divmod(packed[_is_sampled(packed >> bits)], np.uint64(1) << bits)
    text, place = text[at], place[at].astype(np.int32)
    found = [np.empty((0, 2), dtype=np.int32)]
    for first, second in _equal_pairs(shingle):
        apart = text[first] != text[second]
        found.append(np.stack([place[first[apart]], place[second[apart]]], axis=1))
    return np.concatenate(found)


def _is_sampled(ascending: Ints) -> Bools:
    """Whether each shingle is rare but not alone, or else is drawn by its own hash.

    >>> _is_sampled(np.array([3, 7, 7], dtype=np.uint64)).tolist()
    [False, True, True]
    """
    firsts = run_starts(ascending)
    counts = np.diff(firsts, append=len(ascending))
    luck = (ascending[firsts] % np.uint64(1024)) / 1024
    return np.repeat((counts > 1) & (counts <= COMMONEST) & (luck < (RARE / counts) ** 1.5), counts)


def _equal_pairs(ascending: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The places of every two equal values: neighbours, then those two apart, and so on.

    >>> [(a.tolist(), b.tolist()) for a, b in _equal_pairs(np.array([4, 4, 4, 9]))]
    [([0, 1], [1, 2]), ([0], [2])]
    """
    first = np.arange(len(ascending))
    for gap in range(1, len(ascending)):
        first = first[first + gap < len(ascending)]
        first = first[ascending[first] == ascending[first + gap]]
        if not len(first):
            return
        yield first, first + gap


def _cells(hits: Ints, width: int) -> tuple[Ints, Ints, Floats]:
    """For each cell with hits: its number, row by row in a table of blocks; its mean hit; and its weight.

    >>> [each.tolist() for each in _cells(np.array([[10, 210], [30, 250]] * 2), width=5)]
    [[2], [[20, 230]], [2.0]]
    """
    cell = (hits[:, 0] // BLOCK).astype(np.int64) * width + hits[:, 1] // BLOCK
    order = np.argsort(cell)
    firsts = run_starts(cell[order])
    counts = np.diff(firsts, append=len(order))
    anchors = np.add.reduceat(hits[order], firsts, dtype=np.int64) // counts[:, None]
    return cell[order[firsts]], anchors, np.sqrt(counts)  # one shared phrase makes many hits


def _runs(hits: Ints, text_of_block: Ints) -> tuple[Ints, Floats, Ints]:
    """For each cell that is the best match both ways: its anchor, its weight, and its run."""
    width = len(text_of_block)
    cell, anchors, weight = _cells(hits, width)
    edges = []
    for down, across in STEPS:
        wanted = cell + down * width + across
        both = np.sort(np.concatenate([cell, wanted]), kind="stable")  # a merge: far quicker than searching
        met = both[1:][both[1:] == both[:-1]]
        edges.append((np.searchsorted(wanted, met), np.searchsorted(cell, met)))
    before, after = map(np.concatenate, zip(*edges, strict=True))
    support = weight + 0.5 * (_led_up_to(weight, before, after) + _led_up_to(weight, after, before))
    row, column = np.divmod(cell, width)
    best = _near_best(support, row * width + text_of_block[column])
    best &= _near_best(support, column * width + text_of_block[row])
    joined = best[before] & best[after]
    graph = sparse.coo_array((np.ones(joined.sum(), bool), (before[joined], after[joined])), (len(cell),) * 2)
    return anchors[best], weight[best], connected_components(graph, directed=False)[1][best]


def _led_up_to(weight: Floats, before: Ints, after: Ints) -> Floats:
    """The weight of the best few cells that lead to each."""
    lead = np.zeros(len(weight))
    for _ in range(4):
        np.maximum.at(lead, after, weight[before] + 0.8 * lead[before])
    return lead


def _near_best(values: Floats, group: Ints) -> Bools:
    """Whether each value is within a tenth of the best in its group."""
    group = pd.factorize(group)[0]
    best = np.zeros(group.max() + 1)
    np.maximum.at(best, group, values)
    return np.asarray(values >= 0.9 * best[group])


def _chains(anchors: Ints, weight: Floats, run: Ints) -> Iterator[Ints]:
    """One pair of texts' cells, sorted by run, as chains of runs that do not overlap one another."""
    firsts = run_starts(run)
    cells = np.split(np.arange(len(run)), firsts[1:])
    low, high = np.minimum.reduceat(anchors, firsts), np.maximum.reduceat(anchors, firsts)
    gain = np.add.reduceat(weight, firsts)
    left = np.argsort(low[:, 0], kind="stable")
    chains: list[Ints] = []
    while len(left):
        chain = left[_heaviest_chain(low[left], high[left], gain[left])]
        if chains and (high[chain[-1]] - low[chain[0]]).min() < LEAST_STRETCH:
            break
        chains.append(chain)
        left = left[~np.isin(left, chain)]
        for side in (0, 1):  # only a wide hole in the chain leaves room for another
            middle = (low[left, side] + high[left, side]) // 2
            place = np.searchsorted(low[chain, side], middle)
            hole_start = np.append(-np.inf, high[chain, side])[place]
            hole_end = np.append(low[chain, side], np.inf)[place]
            left = left[(middle > hole_start) & (hole_end - hole_start > LEAST_STRETCH)]
    for runs in chains:  # a chain is cut where another lies in one of its holes
        others = np.sort(low[np.setdiff1d(np.concatenate(chains), runs)], axis=0)
        passed = sum(np.searchsorted(others[:, side], low[runs, side]) for side in (0, 1))
        for piece in np.split(runs, run_starts(np.asarray(passed))[1:]):
            yield np.concatenate([cells[member] for member in piece])


def _heaviest_chain(low: Ints, high: Ints, gain: Floats, look_back: int = 300) -> list[int]:
    """The runs, from `low` to `high`, that gain most in one order. An uneven hole between two costs."""
    total, previous = gain.copy(), np.full(len(gain), -1)
    for run in range(1, len(gain)):
        first = max(0, run - look_back)
        hole = low[run] - high[first:run]
        least, most = hole.min(axis=1), hole.max(axis=1)
        longest = np.where(most < 1.5 * least, LONGEST_EVEN_GAP, LONGEST_GAP)
        follows = (least > -2 * BLOCK) & (least < longest) & (low[first:run, 1] <= low[run, 1])
        offer = np.where(follows, total[first:run] - 2 * np.log1p((most - least) / BLOCK), 0)
        if offer.max() > 0:
            total[run] += offer.max()
            previous[run] = first + offer.argmax()
    chain = [int(total.argmax())]
    while previous[chain[-1]] >= 0:
        chain.append(int(previous[chain[-1]]))
    return chain[::-1]
