"""The one measure of shared wording: the share of a text's six-word phrases that another text has too.

It is Broder's (1997) containment, on words and not stems, so that what it finds can be quoted. Compare it
only over passages that both texts render. The thresholds were set by eye: two editions of Archer's *Ghosts*
share over 99%, the King James Version and its American revision 43%, and Archer and Sharp 9%.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Bools, Ints, is_among, pair_hash
from tattr.corpus.text import Text

PHRASE_WORDS = 6
COPY_SHARE = 0.6
"""Two editions of a translation share this much; two translations do not."""
REVISED_SHARE = 0.35
"""A revision shares this much. It is enough for a copy when one translator made both."""


@dataclass(frozen=True, repr=False)
class Wording:
    words: Ints
    """A number for each word that is the same in any text."""
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, text: Text) -> "Wording":
        tokens = neutral_tokens(text)
        numbers = np.array([crc32(word.encode("utf-8", "replace")) for word in tokens.lower.values], int)
        at = np.flatnonzero(tokens.is_word)
        return cls(numbers[tokens.lower.codes[at]], tokens.start[at], tokens.end[at])

    def __getitem__(self, part: slice) -> "Wording":
        return Wording(self.words[part], self.starts[part], self.ends[part])

    def phrases(self) -> Ints:
        """A number for each phrase, in order. A shorter text is one phrase."""
        length = min(PHRASE_WORDS, len(self.words))
        phrases = self.words[: len(self.words) - length + 1]
        for offset in range(1, length):
            phrases = pair_hash(phrases, self.words[offset : offset + len(phrases)])
        return phrases

    @cached_property
    def sorted_phrases(self) -> Ints:
        return np.sort(self.phrases())


class SharedRun(NamedTuple):
    """The same words in a row, and the number of the first in each text."""

    words: int
    ours: int
    theirs: int


def containment(ours: Wording, theirs: Wording) -> float:
    return float(is_among(ours.sorted_phrases, theirs.sorted_phrases).mean()) if len(ours.words) else 0.0


def shared_wording(ours: Wording, theirs: Wording, most_runs: int) -> tuple[Bools, list[SharedRun]]:
    """For each of our phrases, whether they have it too; and the longest runs."""
    phrases, others = ours.phrases(), theirs.phrases()
    order = np.argsort(others)
    ascending = others[order]
    is_shared = is_among(phrases, ascending)
    here = np.flatnonzero(is_shared)
    there = order[np.searchsorted(ascending, phrases[here])]
    # A phrase that they have twice can break a run of matches, so the longest are grown word by word.
    firsts = np.flatnonzero((np.diff(here, prepend=-2) != 1) | (np.diff(there, prepend=-2) != 1))
    seeds = firsts[np.argsort(-np.diff(firsts, append=len(here)))[: 4 * most_runs]]
    runs = set()
    for a, b in zip(here[seeds].tolist(), there[seeds].tolist(), strict=True):
        back = _common_prefix(ours.words[:a][::-1], theirs.words[:b][::-1])
        runs.add(SharedRun(back + _common_prefix(ours.words[a:], theirs.words[b:]), a - back, b - back))
    return is_shared, sorted((run for run in runs if run.words >= PHRASE_WORDS), reverse=True)[:most_runs]


def _common_prefix(first: Ints, second: Ints) -> int:
    length = min(len(first), len(second))
    return int(np.append(first[:length] != second[:length], True).argmax())
