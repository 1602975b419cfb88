"""Which terms of two languages translate each other, learned from linked sentences alone.

Pairs that occur together more than by chance (Dunning 1993) compete within each link, as in IBM Model 1
(Brown et al. 1993) with both directions agreeing. Terms that sound alike have a start. No link vouches for
itself: it is judged by the counts of all the others, or a wrong link would teach what confirms it.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tattr.alignment.terms import Vocabulary, incidence, row_of_entries, sound_of
from tattr.annotation.tokens import Labels
from tattr.arrays import Floats, Ints, position_in_group

LEAST_SURPRISE = 5.5
"""The log-likelihood ratio against chance that makes two terms a candidate pair."""
MOST_CANDIDATES = 4
COGNATE_COUNT = 1.5
"""The links that sounding alike is worth."""
UNSEEN = 2.0
"""Added to each term's count, so that a rare term promises little."""
NO_COUNTERPART = 0.01
"""The strength of the rival that every term has."""
EM_ROUNDS = 4
LEAST_SHARE = 0.02


class Direction(NamedTuple):
    """From the terms of one language to their counterparts in the other."""

    counts: sparse.csr_array
    """By term and counterpart."""
    alike: sparse.csr_array
    """The same, for sounding alike."""
    totals: Floats
    """For each term: the links that have it, and its counts for sounding alike."""
    uses: sparse.csr_array
    """By link and term: how often it counts in `totals`."""
    taught: sparse.csr_array
    """By entry of `uses`, from 1, and counterpart: what it added to `counts`."""

    discount: float = 0
    """Taken off each count."""

    def grouped(self, group: Ints, groups: int, discount: float) -> "Direction":
        """With each link's group in its place, so that a group is left out whole."""
        link = row_of_entries(self.uses)
        uses = _table(self.uses.data, group[link], self.uses.indices, (groups, self.uses.shape[1]))
        entry = _entry(uses, group[link], self.uses.indices)
        summing = incidence(entry, np.arange(1, len(entry) + 1), (uses.nnz + 1, len(entry) + 1))
        return self._replace(uses=uses, taught=summing @ self.taught, discount=discount)

    def expected(self, term: Ints, link: Ints) -> sparse.csr_array:
        """For occurrences of terms: the chance of each counterpart, by all links but their own (or -1)."""
        own, linked = np.zeros(len(term), dtype=np.int64), np.flatnonzero(link >= 0)
        own[linked] = _entry(self.uses, link[linked], term[linked])
        chances = self.counts[term] - self.taught[own]
        chances.data = np.maximum(chances.data - np.float32(self.discount), 0)
        chances += self.alike[term]
        totals = (self.totals[term] - np.append(0, self.uses.data)[own] + UNSEEN).astype(np.float32)
        chances.data /= np.repeat(totals, np.diff(chances.indptr))
        chances.data[chances.data < LEAST_SHARE] = 0
        chances.eliminate_zeros()
        return chances


def cognates(source: Vocabulary, translation: Vocabulary) -> sparse.csr_array:
    """By source term and translation's term: from 0 to 1 if they sound alike, more if they are as frequent."""
    terms, counts = (source.terms, translation.terms), (source.counts, translation.counts)
    sounds = Labels.of([sound_of(term) for side in terms for term in side])
    has_sound = np.flatnonzero(~sounds.among(""))
    by_sound = incidence(has_sound, sounds.codes[has_sound], (len(sounds.codes), len(sounds.values)))
    alike = (by_sound[: len(terms[0])] @ by_sound[len(terms[0]) :].T).tocoo()
    ours, theirs = counts[0][alike.row] + 1, counts[1][alike.col] + 1
    ratio = ours / theirs
    # A source may be far longer than its translation, or have several.
    scaled = ratio * (counts[1].sum() + 1) / (counts[0].sum() + 1)
    weight = np.exp(-np.minimum(np.abs(np.log(ratio)), np.abs(np.log(scaled))))
    rivals = np.maximum(np.bincount(alike.row, weight)[alike.row], np.bincount(alike.col, weight)[alike.col])
    alike.data = (weight / np.maximum(rivals, 1)).astype(np.float32)
    alike.data[alike.data < 0.1] = 0
    alike.eliminate_zeros()
    return alike.tocsr()


def learn(
    source: sparse.csr_array, translation: sparse.csr_array, alike: sparse.csr_array
) -> list[Direction]:
    """From the source's terms, and from the translation's.

    The first two tables say by link and term which it has, and may have no rows. `alike` is from `cognates`.
    """
    sides = source, translation
    pairs = _candidates(source, translation) + alike
    pairs.sort_indices()
    terms = row_of_entries(pairs), pairs.indices
    prior = COGNATE_COUNT * _at(alike, *terms)
    # Each meeting of a candidate pair in a link, with its two occurrences numbered from 1.
    options = np.diff(pairs.indptr)[source.indices]
    pair = np.repeat(pairs.indptr[source.indices], options) + position_in_group(options)
    theirs = _entry(translation, np.repeat(row_of_entries(source), options), terms[1][pair])
    met = np.flatnonzero(theirs)
    pair, occurrences = pair[met], (np.repeat(np.arange(1, source.nnz + 1), options)[met], theirs[met])
    totals = [
        side.sum(axis=0) + np.bincount(term, prior, side.shape[1])
        for side, term in zip(sides, terms, strict=True)
    ]
    share = np.ones(len(pair))
    for _ in range(EM_ROUNDS):
        others = (np.bincount(pair, share, pairs.nnz) + prior)[pair] - share + 1e-6
        # The product of each term's chance of the other.
        strength = np.square(others) / (totals[0][terms[0]] * totals[1][terms[1]])[pair]
        rivals = [np.bincount(each, strength)[each] + NO_COUNTERPART for each in occurrences]
        share = strength / np.maximum(*rivals)
    counts = np.bincount(pair, share, pairs.nnz).astype(np.float32)

    def direction(own: int, other: int) -> Direction:
        is_kept = counts + prior >= LEAST_SHARE * totals[own][terms[own]]
        kept, met = np.flatnonzero(is_kept), np.flatnonzero(is_kept[pair])
        width = sides[other].shape[1]
        return Direction(
            counts=_table(counts[kept], terms[own][kept], terms[other][kept], (sides[own].shape[1], width)),
            alike=COGNATE_COUNT * sparse.csr_array(alike.T if own else alike),
            totals=totals[own],
            uses=sides[own],
            taught=_table(
                share[met], occurrences[own][met], terms[other][pair[met]], (sides[own].nnz + 1, width)
            ),
        )

    return [direction(0, 1), direction(1, 0)]


def _candidates(source: sparse.csr_array, translation: sparse.csr_array) -> sparse.csr_array:
    """The pairs that are among the most surprising of either term."""
    together = sparse.csr_array(source.T) @ translation
    together.data[together.data < 2] = 0
    together.eliminate_zeros()
    ours, theirs, seen = row_of_entries(together), together.indices, together.data
    # Long links have more of every term.
    sizes = np.diff(source.indptr).astype(float), np.diff(translation.indptr).astype(float)
    chance = sizes[0] @ sizes[1] / max(sizes[0].sum() * sizes[1].sum(), 1)
    expected = source.sum(axis=0)[ours] * translation.sum(axis=0)[theirs] * chance
    surprise = seen * np.log(seen / expected) - seen + expected
    kept = np.flatnonzero((seen > expected) & (surprise > LEAST_SURPRISE))
    kept = kept[np.argsort(-surprise[kept], kind="stable")]
    kept = kept[np.minimum(_rank(ours[kept]), _rank(theirs[kept])) < MOST_CANDIDATES]
    return incidence(ours[kept], theirs[kept], together.shape)


def _rank(groups: Ints) -> Ints:
    """How many before each have its group.

    >>> _rank(np.array([4, 2, 4])).tolist()
    [0, 0, 1]
    """
    rank = np.empty(len(groups), dtype=np.int64)
    rank[np.argsort(groups, kind="stable")] = position_in_group(np.bincount(groups))
    return rank


def _entry(table: sparse.csr_array, rows: Ints, columns: Ints) -> Ints:
    """The number of the entry at each place, from 1; 0 where there is none."""
    numbers = np.arange(1, table.nnz + 1, dtype=np.int32)
    return _at(sparse.csr_array((numbers, table.indices, table.indptr), table.shape), rows, columns)


def _at(table: sparse.csr_array, rows: Ints, columns: Ints) -> Ints:
    return np.asarray(table[rows, columns] if len(rows) else np.zeros(0, dtype=table.dtype))


def _table(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((values.astype(np.float32), (rows, columns)), shape)
