"""Among many versions some always run two sentences into one. A row ends where most end one.

The others are cut inside their sentence, near the same words. The constants were set by eye.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tattr.alignment.paths import Path
from tattr.alignment.units import Units, words_along
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Floats, Ints, pair_hash, run_starts, true_runs
from tattr.corpus.text import Text

FEW_PATHS = 3
"""So few must all agree."""
QUORUM = 0.6
STRAY_SHARE = 0.25
STRAY_WORDS = 60
CLAUSE_REACH = 4
"""How many words a cut moves in order to fall after a mark."""


def agreed_bounds(paths: Sequence[Path]) -> Ints:
    """The bounds of the pivot at which enough paths end a step."""
    bounds, votes = np.unique(
        np.concatenate([np.unique(path.bounds[:, 0]) for path in paths]), return_counts=True
    )
    return bounds[votes >= (len(paths) if len(paths) <= FEW_PATHS else QUORUM * len(paths))]


def without_strays(paths: Sequence[Path], units: Callable[[int], Units]) -> Iterator[Path]:
    """A few words that only a few versions add go into the link beside them that is shorter than the pivot's."""
    adding = Counter(
        bound
        for path in paths
        for bound in set(path.bounds[:-1, 0][np.diff(path.bounds[:, 0]) == 0].tolist())
    )
    for path in paths:
        pivot, own = map(units, path.texts)
        words, is_link = words_along(path, pivot, own), np.pad(path.is_link, 1)
        shortfall = np.where(is_link, np.pad(words[0] - words[1], 1), -np.inf)
        kept = np.ones(len(path) + 1, dtype=bool)
        for first, stop in true_runs(np.diff(path.bounds[:, 0]) == 0):
            is_stray = adding[path.bounds[first, 0]] < STRAY_SHARE * len(paths) and not own.labels
            if (
                is_stray
                and words[1, first:stop].sum() <= STRAY_WORDS
                and (is_link[first] or is_link[stop + 1])
            ):
                shift = int(shortfall[stop + 1] > shortfall[first])
                kept[first + shift : stop + shift] = False
        confidence = np.maximum.reduceat(path.confidence, np.flatnonzero(kept)[:-1])
        yield replace(path, bounds=path.bounds[kept], confidence=confidence)


def cut_at(path: Path, wanted: Ints, units: Callable[[int], Units], other: Text) -> tuple[Path, Ints]:
    """The path with a step ending at each wanted bound, and the offsets that its second column now counts."""
    pivot, own = map(units, path.texts)
    missing = np.setdiff1d(wanted, path.bounds[:, 0])
    if not len(missing):
        return path, own.offsets
    step = np.searchsorted(path.bounds[:, 0], missing) - 1
    before, after = own.offsets[path.bounds[step, 1]], own.offsets[path.bounds[step + 1, 1]]
    words = np.interp(pivot.words_before[missing], *_shared_words(path, pivot, own))
    cuts = np.clip(np.maximum.accumulate(_cuts_near(words, other, own)), before, after)
    offsets = np.union1d(own.offsets, cuts)
    bounds = np.stack([path.bounds[:, 0], own.offsets[path.bounds[:, 1]]], axis=1)
    bounds = np.insert(bounds, step + 1, np.stack([missing, cuts], axis=1), axis=0)
    bounds[:, 1] = np.searchsorted(offsets, bounds[:, 1])
    confidence = np.insert(path.confidence, step, path.confidence[step])
    return replace(path, bounds=bounds, confidence=confidence), offsets


def _shared_words(path: Path, *units: Units) -> tuple[Floats, Floats]:
    """Positions that match in the two texts: the steps' ends, and each stem that a step has once in both."""
    ends = [each.words_before[bounds] for each, bounds in zip(units, path.bounds.T, strict=True)]
    keys, places = [], []
    for each, before in zip(units, ends, strict=True):
        step = np.repeat(np.arange(len(path)), np.diff(before))
        key = pair_hash(step, each.words.stem[before[0] : before[-1]])
        order = np.argsort(key)
        firsts = run_starts(key[order])
        once = order[firsts[np.diff(firsts, append=len(key)) == 1]]
        keys.append(key[once])
        places.append(before[0] + once + 0.5)
    _, ours, theirs = np.intersect1d(keys[0], keys[1], assume_unique=True, return_indices=True)
    # Sorting each side apart mends the pairs that cross.
    return np.sort(np.append(ends[0], places[0][ours])), np.sort(np.append(ends[1], places[1][theirs]))


def _cuts_near(words: Floats, text: Text, units: Units) -> Ints:
    """For each position in words, the offset of a clause near it, or else of a word. A key is never cut."""
    if text.keys:
        return units.offsets[_nearest(units.words_before, words)]
    tokens = neutral_tokens(text)
    at = np.flatnonzero(tokens.is_word)
    clauses = np.flatnonzero(np.diff(at, prepend=-2) > 1)
    clause = clauses[_nearest(clauses, words)]
    word = np.where(np.abs(clause - words) <= CLAUSE_REACH, clause, np.clip(words.round(), 0, len(at) - 1))
    starts = tokens.start[at[word.astype(np.int64)]]
    floors = tokens.end[at[np.maximum(word.astype(np.int64) - 1, 0)]]
    return np.array([_after_space(text.content, *extent) for extent in zip(floors, starts, strict=True)])


def _after_space(content: str, floor: int, start: int) -> int:
    """A word's start, or that of the quote mark or bracket before it."""
    return max(content.rfind(" ", floor, start), content.rfind("\n", floor, start)) + 1 or start


def _nearest(ascending: Ints, values: Floats) -> Ints:
    """The place of the nearest to each value.

    >>> _nearest(np.array([0, 10, 20]), np.array([4.0, 6.0, 99.0])).tolist()
    [0, 1, 2]
    """
    return np.searchsorted((ascending[:-1] + ascending[1:]) / 2, values)
