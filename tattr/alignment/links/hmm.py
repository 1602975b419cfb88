"""A word aligner: two hidden Markov models, one for each direction, trained to agree.

The model is that of Vogel, Ney and Tillmann (1996), with Och and Ney's (2003) null states. As in Liang, Taskar
and Klein (2006), a link is counted by the product of its probabilities in the two directions. The constants
were set on Matthew, Mark and John in `benchmarks.word_links`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.alignment.links.lexicon import Lexicon, Side
from tattr.arrays import Floats, Ints, totals_before
from tattr.runtime import progress

LEXICAL_ROUNDS = 6
"""Rounds that ignore the neighbours' links, as IBM Model 2 does."""
LEXICAL_CELLS = 5_000_000
"""They only make a start, so they read the shortest segments, up to so many pairs of tokens."""
MARKOV_ROUNDS = 3
NULL_ODDS = 0.18
"""That a word renders nothing."""
LONGEST_JUMP = 12
"""Longer jumps are all as likely."""
DIAGONAL = 4.0
"""How fast a link grows less likely away from the diagonal, as in Dyer, Chahuneau and Smith (2013)."""
LEAST_COUNTED = 0.002
LEAST_KEPT = 0.1
BATCH_CELLS = 150_000


class Posteriors(NamedTuple):
    """Pairs of positions, with the probability that each of the two tokens renders the other."""

    first: Ints
    second: Ints
    first_from_second: Floats
    second_from_first: Floats


class _Batch(NamedTuple):
    """Segments of like length, padded with -1."""

    first: Ints
    """Positions, by segment and token."""
    second: Ints
    pairs: Ints
    """The code of each pair of words, by segment, first token and second token."""


def posteriors(first: Side, second: Side) -> Posteriors:
    """Time and memory grow with the sum, over the segments, of the product of their two lengths."""
    batches, pairs = _batches(first, second)
    lexicon = Lexicon((first, second), pairs)
    directions = _Direction(first, pairs[0]), _Direction(second, pairs[1])
    shortest = batches[: LEXICAL_CELLS // BATCH_CELLS]
    counts, rounds = np.zeros(len(lexicon)), LEXICAL_ROUNDS + MARKOV_ROUNDS
    for done in progress.track(range(rounds), "Linking the words", rounds):
        for direction, odds in zip(directions, lexicon.odds(counts), strict=True):
            direction.learn(counts, odds)
        is_markov = done >= LEXICAL_ROUNDS
        least = LEAST_KEPT if done == rounds - 1 else LEAST_COUNTED
        found = [_expect(each, directions, is_markov, least) for each in (batches if is_markov else shortest)]
        codes, *columns = map(np.concatenate, zip(*found, strict=True))
        links = Posteriors(*columns)
        agreed = links.first_from_second * links.second_from_first
        # Until the neighbours sharpen them, the products are too small to outlast the lexicon's discount.
        counts = np.bincount(codes, agreed if is_markov else np.sqrt(agreed), len(lexicon)).astype(float)
    return links


def _expect(
    batch: _Batch, directions: "tuple[_Direction, _Direction]", is_markov: bool, least: float
) -> tuple[Ints | Floats, ...]:
    """The codes of the likely pairs, and then the columns of their `Posteriors`."""
    back = directions[0].expect(batch.pairs.transpose(1, 0, 2), batch.second, batch.first, is_markov)
    ahead = directions[1].expect(batch.pairs.transpose(2, 0, 1), batch.first, batch.second, is_markov)
    back, ahead = back.transpose(1, 0, 2), ahead.transpose(1, 2, 0)
    is_kept = back + ahead > 2 * least if least >= LEAST_KEPT else back * ahead > least**2
    cell = segment, i, j = np.unravel_index(np.flatnonzero(is_kept), is_kept.shape)
    return batch.pairs[cell], batch.first[segment, i], batch.second[segment, j], back[cell], ahead[cell]


class _Direction:
    """How the tokens of one side, the rendered, come from those of the other, the given."""

    def __init__(self, rendered: Side, word_of_pair: Ints) -> None:
        self._words, self._word_of_pair = rendered.words, word_of_pair
        self._uses = np.bincount(rendered.words, minlength=len(rendered.is_mark))
        self._jumps = 1 / (1 + np.abs(np.arange(-LONGEST_JUMP, LONGEST_JUMP + 1) - 1.0)) ** 2
        self._jumps_seen = np.zeros_like(self._jumps)

    def learn(self, counts: Floats, odds: Floats) -> None:
        """From each pair's expected number of links, and its odds in the lexicon."""
        self._odds = np.append(odds, np.float32(0))  # for the padding
        seen = np.flatnonzero(counts)
        linked = np.bincount(self._word_of_pair[seen], counts[seen], len(self._uses))
        unlinked = np.maximum(1 - linked / np.maximum(self._uses, 1), 0) + 0.01
        self._null = (NULL_ODDS * unlinked / np.average(unlinked, weights=self._uses)).astype(np.float32)
        if self._jumps_seen.any():
            self._jumps = self._jumps_seen / self._jumps_seen.sum() + 1e-4
            self._jumps_seen = np.zeros_like(self._jumps)

    def expect(self, pairs: Ints, given: Ints, rendered: Ints, is_markov: bool) -> Floats:
        """The probability of each link. Like `pairs`, it is by rendered token, segment and given token."""
        emitted, is_token = self._odds.take(pairs), (given >= 0).astype(np.float32)
        null = np.where(rendered < 0, np.float32(1), self._null[self._words[rendered]]).T[:, :, None]
        if is_markov:
            return self._forward_backward(emitted, null, is_token)
        emitted *= np.exp(-DIAGONAL * np.abs(_shares(rendered).T[:, :, None] - _shares(given)))
        usual_nearness = 1.5 / DIAGONAL
        emitted /= _summed(emitted) + null * _summed(is_token) * usual_nearness
        return emitted

    def _forward_backward(self, emitted: Floats, null: Floats, is_token: Floats) -> Floats:
        """A state is the last given token that was rendered, so a token that renders nothing keeps it."""
        steps, _, width = emitted.shape
        jump = np.clip(np.arange(width) - np.arange(-1, width)[:, None], -LONGEST_JUMP, LONGEST_JUMP)
        weights = self._jumps[jump + LONGEST_JUMP]
        weights = np.where(np.abs(jump) == LONGEST_JUMP, weights / LONGEST_JUMP, weights).astype(np.float32)
        opening, moves = weights[0] * is_token, weights[1:]
        per_move = 1 / (is_token @ moves.T)
        leaving, linked, scales = np.empty_like(emitted), np.empty_like(emitted), np.empty_like(null)
        state = opening / _summed(opening)
        for step in range(steps):
            leaving[step] = state * per_move
            linked[step] = (leaving[step] @ moves if step else state) * emitted[step]
            state = linked[step] + state * null[step]
            scales[step] = 1 / _summed(state)
            state *= scales[step]
        rest = is_token.copy()
        for step in reversed(range(steps)):
            rest *= scales[step]
            linked[step] *= rest
            emitted[step] *= rest
            rest = (emitted[step] @ moves.T) * per_move + rest * null[step]
        seen = moves * (leaving[1:].reshape(-1, width).T @ emitted[1:].reshape(-1, width))
        self._jumps_seen += np.bincount(jump[1:].ravel() + LONGEST_JUMP, seen.ravel(), len(self._jumps))
        return linked


def _summed(values: Floats) -> Floats:
    """Along the last axis, which is kept. On short rows it is much quicker than `sum`."""
    return values @ np.ones((values.shape[-1], 1), np.float32)


def _shares(positions: Ints) -> Floats:
    """How far through its segment each word is.

    >>> _shares(np.array([[7, 8, -1]])).tolist()
    [[0.25, 0.75, 1.25]]
    """
    lengths = (positions >= 0).sum(axis=1, keepdims=True)
    return np.asarray((np.arange(positions.shape[1]) + 0.5) / lengths, dtype=np.float32)


def _batches(first: Side, second: Side) -> tuple[list[_Batch], Ints]:
    """Shortest first; and by side, the words of each pair's code."""
    kinds, batches, keys = len(second.is_mark), [], []
    for chosen in _of_like_length(first, second):
        a, b = _padded(first.lengths, chosen), _padded(second.lengths, chosen)
        is_pair = (a >= 0)[:, :, None] & (b >= 0)[:, None, :]
        pairs = np.full(is_pair.shape, -1, dtype=np.int32)
        words = first.words[a].astype(np.int64)[:, :, None] * kinds + second.words[b][:, None, :]
        # Numbering them within the batch first spares eight bytes for every pair of tokens.
        pairs[is_pair], own = pd.factorize(words[is_pair], sort=True)
        batches.append(_Batch(a, b, pairs))
        keys.append(own)
    distinct = pd.unique(np.concatenate(keys))
    distinct.sort()
    for batch, own in zip(batches, keys, strict=True):
        batch.pairs[:] = np.append(np.searchsorted(distinct, own), -1)[batch.pairs]
    return batches, np.array(np.divmod(distinct, kinds), dtype=np.int32)


def _of_like_length(first: Side, second: Side) -> Iterator[Ints]:
    ratio = len(second.words) / len(first.words)
    sizes = np.maximum(first.lengths * ratio, second.lengths)
    order = np.argsort(sizes, kind="stable")
    batch = np.cumsum(sizes[order] ** 2 / ratio) // BATCH_CELLS
    yield from np.split(order, np.flatnonzero(np.diff(batch)) + 1)


def _padded(all_lengths: Ints, segments: Ints) -> Ints:
    """The positions of these segments' words.

    >>> _padded(np.array([1, 1, 2]), np.array([0, 2])).tolist()
    [[0, -1], [2, 3]]
    """
    starts, lengths = totals_before(all_lengths)[segments, None], all_lengths[segments, None]
    places = np.arange(lengths.max())
    return np.where(places < lengths, starts + places, -1)
