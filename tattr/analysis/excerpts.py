"""Short quotations, on one line."""

import re
import textwrap

from tattr.corpus.text import Text


def excerpt(
    text: Text, start: int, end: int, *, body_only: bool = True, reach: int = 42
) -> tuple[str, str, str]:
    """What comes before a stretch, the stretch and what comes after, cut at spaces."""
    first, stop = max(start - reach, 0), min(end + reach, len(text.content))
    before, hit, after = (
        re.sub(r"\s+", " ", text.kept(*part) if body_only else text.content[slice(*part)])
        for part in ((first, start), (start, end), (end, stop))
    )
    return (
        f"…{before.split(' ', 1)[-1]}" if first else before,
        hit,
        f"{after.rsplit(' ', 1)[0].rstrip('.,;:')}…" if stop < len(text.content) else after,
    )


def opening(text: Text, start: int, end: int, length: int = 160) -> str:
    """How a passage begins."""
    return textwrap.shorten(text.kept(start, end)[: 4 * length], length, placeholder="…")
