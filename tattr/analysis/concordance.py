"""Hits and their context (keywords in context), behind every search, example and clue.

A table of hits has the `text`, `start` and `end` of each. Its `starts` and `ends` list the offsets of each
token, which need not be neighbours.
"""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Tokens
from tattr.arrays import Ints
from tattr.corpus.text import Text

NO_HITS = pd.DataFrame(columns=["text", "start", "end", "starts", "ends"])

# Project Gutenberg sets _italics_ so. An underscore inside a word, or a row of them, is part of the text.
_ITALICS_MARK = re.compile(r"(?<!\w)_(?!_)|(?<!_)_(?!\w)")


class Line(NamedTuple):
    """A hit with the words around it, as plain text."""

    before: str
    hit: str
    after: str
    language: str


def hits_at(tokens: Tokens, positions: Ints) -> pd.DataFrame:
    """A hit for each row of positions in `tokens`."""
    starts, ends = tokens.start[positions], tokens.end[positions]
    extents = {"text": tokens.text[positions[:, 0]], "start": starts[:, 0], "end": ends[:, -1]}
    return pd.DataFrame(extents | {"starts": starts.tolist(), "ends": ends.tolist()})


def unbroken(extents: pd.DataFrame) -> pd.DataFrame:
    """A hit for each `text`, `start` and `end`, as if it were one token."""
    return extents.assign(
        starts=extents[["start"]].to_numpy().tolist(), ends=extents[["end"]].to_numpy().tolist()
    )


def spread(hits: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most so many, evenly spaced from the first to the last."""
    return hits.iloc[np.unique(np.linspace(0, len(hits) - 1, min(len(hits), most)).astype(int))]


def in_context(
    texts: Sequence[Text], hits: pd.DataFrame, *, body_only: bool = True, reach: int = 42
) -> pd.DataFrame:
    """The hits, with the fields of each one's `Line`."""
    lines = [
        line(texts[text], start, end, body_only=body_only, reach=reach)
        for text, start, end in hits[["text", "start", "end"]].to_numpy().tolist()
    ]
    return hits.join(pd.DataFrame(lines, hits.index, Line._fields))


def line(text: Text, start: int, end: int, *, body_only: bool = True, reach: int = 42) -> Line:
    """The context is cut at a space, within `reach` characters of the hit."""
    first, stop = max(start - reach, 0), min(end + reach, len(text.content))
    before, hit, after = (
        text.kept(*part) if body_only else text.content[slice(*part)]
        for part in ((first, start), (start, end), (end, stop))
    )
    # Where a file is counted as it stands, an underscore can be the very thing that was found.
    hit = plain(hit) if body_only and hit.strip("_") == hit else re.sub(r"\s+", " ", hit)
    before, after = plain(before), plain(after)
    if first:
        before = f"…{before.split(' ', 1)[-1]}"
    if stop < len(text.content):
        after = f"{after.rsplit(' ', 1)[0].rstrip('.,;:')}…"
    return Line(before, hit, after, text.language.code)


def opening(text: Text, start: int, end: int, length: int = 160) -> str:
    """How a passage begins."""
    return textwrap.shorten(plain(text.kept(start, end)[: 4 * length]), length, placeholder="…")


def plain(content: str) -> str:
    r"""As it is quoted: on one line, and without the marks for italics.

    >>> plain("[_Rises._] I _do_\n  mean Mr. ____")
    '[Rises.] I do mean Mr. ____'
    """
    return re.sub(r"\s+", " ", _ITALICS_MARK.sub("", content))
