"""What both readings do: cut a text into pieces, read each distinct piece once, and lay the readings out."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tattr.annotation.tokens import Labels
from tattr.arrays import Ints, position_in_group
from tattr.corpus.text import Region, Span, Text


class Token(NamedTuple):
    form: str
    start: int
    """From the start of its piece."""
    end: int


class Layout(NamedTuple):
    """A row for each token of the text."""

    form: Labels
    start: Ints
    end: Ints
    piece: Ints
    rank: Ints
    """0 for the first token of its piece."""


def left_out(text: Text, body_only: bool, always: Sequence[Region] = (Region.LICENCE,)) -> list[Span]:
    return [span for span in text.spans if span.region in always or (body_only and span.region.is_set_aside)]


def blanked(content: str, spans: Sequence[Span], filler: Callable[[Region], str]) -> str:
    """The content with a filler for each character of the spans, so that offsets stay true."""
    pieces, done = [], 0
    for start, end, region in spans:
        pieces += [content[done:start], filler(region) * (end - start)]
        done = end
    return "".join([*pieces, content[done:]])


def split(pattern: re.Pattern[str], content: str) -> tuple[list[str], Ints]:
    """Gaps and matches in turn, from a gap to a gap, and where each ends. The pattern is one group."""
    pieces = pattern.split(content)
    return pieces, np.cumsum(np.fromiter(map(len, pieces), np.int32, len(pieces)), dtype=np.int32)


def lay_out(readings: Sequence[Sequence[Token]], kinds: Ints, starts: Ints) -> Layout:
    """The tokens of pieces that begin at `starts`, where piece i reads as `readings[kinds[i]]`.

    >>> readings = [[Token("do", 0, 2), Token("n't", 2, 5)], [Token("go", 0, 2)]]
    >>> laid = lay_out(readings, kinds=np.array([1, 0]), starts=np.array([0, 3]))
    >>> laid.form.strings(), laid.start.tolist(), laid.piece.tolist(), laid.rank.tolist()
    (['go', 'do', "n't"], [0, 3, 5], [0, 1, 1], [0, 0, 1])
    """
    sizes = np.fromiter(map(len, readings), np.int64, len(readings))
    piece, rank = np.repeat(np.arange(len(kinds)), sizes[kinds]), position_in_group(sizes[kinds])
    listed = [token for reading in readings for token in reading]
    row = (np.cumsum(sizes) - sizes)[kinds[piece]] + rank
    origin = starts[piece].astype(np.int32)
    start = origin + np.array([token.start for token in listed], dtype=np.int32)[row]
    end = origin + np.array([token.end for token in listed], dtype=np.int32)[row]
    return Layout(Labels.of([token.form for token in listed]).take(row), start, end, piece, rank)
