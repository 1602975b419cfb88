"""Steps through texts side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from tattr.arrays import Bools, Floats, Ints, true_runs


@dataclass(frozen=True, kw_only=True)
class Steps:
    """Step `s` goes from `bounds[s]` to `bounds[s + 1]`. It is a link if it moves in every text."""

    texts: tuple[int, ...]
    """For each column, the text's place in the corpus."""
    bounds: Ints
    confidence: Floats
    """For each step, from 0 to 1; 0 if it moves in one text only."""

    @classmethod
    def gap(cls, texts: tuple[int, ...], start: Ints, end: Ints) -> Self:
        """By ones, in one text after another.

        >>> Steps.gap((0, 1), np.array([0, 0]), np.array([2, 1])).bounds.tolist()
        [[0, 0], [1, 0], [2, 0], [2, 1]]
        """
        moves = np.repeat(np.eye(len(texts), dtype=np.int64), end - start, axis=0)
        bounds = np.concatenate([[start], start + np.cumsum(moves, axis=0)])
        return cls(texts=texts, bounds=bounds, confidence=np.zeros(len(moves)))

    @classmethod
    def joined(cls, pieces: Sequence[Self]) -> Self:
        """Each piece goes on from where the one before it ends."""
        bounds = np.concatenate([pieces[0].bounds[:1], *(piece.bounds[1:] for piece in pieces)])
        confidence = np.concatenate([piece.confidence for piece in pieces])
        return cls(texts=pieces[0].texts, bounds=bounds, confidence=confidence)

    def __len__(self) -> int:
        return len(self.confidence)

    @property
    def is_link(self) -> Bools:
        return np.asarray((np.diff(self.bounds, axis=0) > 0).all(axis=1))

    def part(self, first: int, stop: int) -> Self:
        return replace(self, bounds=self.bounds[first : stop + 1], confidence=self.confidence[first:stop])

    def with_steps(self, bounds: Ints, confidence: Floats) -> Self:
        """With these steps instead, less any that moves in no text."""
        moves = np.diff(bounds, axis=0).any(axis=1)
        return replace(self, bounds=bounds[np.append(True, moves)], confidence=confidence[moves])

    def narrowed(self, texts: Sequence[int]) -> Self:
        """With only these texts' columns, in this order."""
        bounds = self.bounds[:, [self.texts.index(text) for text in texts]]
        is_matched = np.count_nonzero(np.diff(bounds, axis=0), axis=1) > 1
        return replace(self, texts=tuple(texts)).with_steps(bounds, self.confidence * is_matched)

    def widened(self, texts: tuple[int, ...], at: Ints) -> Self:
        """With a column for each of these texts. Those that are new stand still `at` their bounds."""
        bounds = np.tile(at, (len(self.bounds), 1))
        bounds[:, [texts.index(text) for text in self.texts]] = self.bounds
        return replace(self, texts=texts, bounds=bounds)


class Path(Steps):
    """Steps whose bounds count units (see `units`). A step that is no link moves by one unit."""

    def turned(self) -> "Path":
        return replace(self, texts=self.texts[::-1], bounds=self.bounds[:, ::-1])

    def trimmed(self) -> "Path":
        """From the first link to the last."""
        links = np.flatnonzero(self.is_link)
        return self.part(links[0], links[-1] + 1) if len(links) else self.part(0, 0)

    def padded(self, start: Ints, end: Ints) -> "Path":
        before, after = (
            Path.gap(self.texts, start, self.bounds[0]),
            Path.gap(self.texts, self.bounds[-1], end),
        )
        return Path.joined([before, self, after])

    def with_only(self, links: Bools) -> "Path":
        """With its other steps as gaps, and no gap in one text interrupted by a gap in the other."""
        pieces, done = [], 0
        for first, stop in true_runs(~links):
            pieces += [self.part(done, first), Path.gap(self.texts, self.bounds[first], self.bounds[stop])]
            done = stop
        return Path.joined([*pieces, self.part(done, len(self))])
