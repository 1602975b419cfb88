"""A stretch of a text as HTML, in its own typography, with parts of it highlighted."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from tattr.alignment.units import PARAGRAPH_BREAK, is_block
from tattr.corpus.text import Region, Text

STYLE = (files("tattr.views") / "passages.css").read_text(encoding="utf-8")
"""The style sheet for this module and `tattr.views.passages`."""
LONGEST_NOTE = 4000
LONGEST_VERSE = 100

_ITALICS = re.compile(r"(?<!\w)_(?=\S)[^_]{1,400}(?<=\S)_(?![^\W_])")
_LINE_START = re.compile(r"(?<=\S)[^\S\n]*\n[^\w\n]*(\w)")
_CLASSES = {
    Region.HEADING: "heading",
    Region.SPEAKER: "speaker",
    Region.DIRECTION: "direction",
    Region.MARK: "number",
}


class Highlight(NamedTuple):
    start: int
    end: int
    style: str = "hit"
    """Classes of the style sheet: "hit" makes a `<mark>`. Where highlights overlap, all apply."""
    attributes: str = ""
    """HTML, already escaped."""


def stretch_html(
    text: Text, start: int, end: int, highlights: Iterable[Highlight] = (), *, notes: bool = True
) -> str:
    """Everything in the text is escaped. Notes and prefaces are folded away, or without `notes` left out.

    Put it in an element of the class "tattr-text".
    """
    piece = text.content[start:end]
    start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
    marks = [mark for mark in highlights if mark.end > start and mark.start < end]
    styles = list(marks)
    for found in _ITALICS.finditer(text.content, start, end):
        first, stop = found.span()
        styles += [
            Highlight(first, stop, "italic"),
            Highlight(first, first + 1, "faint"),
            Highlight(stop - 1, stop, "faint"),
        ]
    reach = 0 if text.keys else 400  # a table's rows each have a line, without being poetry
    nearby = text.content[max(start - reach, 0) : end + reach]
    line_end = "<br>" if _keeps_its_lines(nearby) else " "
    parts, after_label = [], False
    for first, stop, region in _regions(text, start, end):
        folded = region is not None and region not in _CLASSES
        is_open = any(mark.style == "hit" and mark.end > first and mark.start < stop for mark in marks)
        shown = min(stop, first + LONGEST_NOTE) if folded and not is_open else stop
        # A speaker's name on a line of its own is run in, and a heading or a note makes its own space.
        inner = _styled(text.content, first, shown, styles, line_end, run_in=after_label)
        after_label = region is not None and region not in (Region.DIRECTION, Region.MARK)
        if region is None:
            parts.append(inner)
        elif not folded:
            parts.append(f'<span class="{_CLASSES[region]}">{inner}</span>')
        elif notes:
            more = "…" if shown < stop else ""
            parts.append(f"<details{' open' * is_open}><summary>{region}</summary>{inner}{more}</details>")
    is_verse = line_end != " " and max(map(len, nearby.split("\n"))) < LONGEST_VERSE
    return f'<span class="verse">{"".join(parts)}</span>' if is_verse else "".join(parts)


def _regions(text: Text, start: int, end: int) -> Iterator[tuple[int, int, Region | None]]:
    """The stretch in pieces, with None for the running text. Notes in a row make one piece."""
    pieces: list[tuple[int, int, Region | None]] = []
    done = start
    for span in text.spans[max(bisect_left(text.spans, (start,)) - 1, 0) : bisect_left(text.spans, (end,))]:
        first, stop = max(span.start, start), min(span.end, end)
        if first < stop:
            if (
                is_block(span)
                and pieces
                and pieces[-1][2] is span.region
                and not text.content[done:first].strip()
            ):
                first = pieces.pop()[0]
            elif done < first:
                pieces.append((done, first, None))
            pieces.append((first, stop, span.region))
            done = stop
    yield from pieces
    if done < end:
        yield done, end, None


def _styled(
    content: str, start: int, end: int, styles: Sequence[Highlight], line_end: str, *, run_in: bool
) -> str:
    styles = [style for style in styles if style.end > start and style.start < end]
    cuts = sorted({start, end, *(at for style in styles for at in style[:2] if start < at < end)})
    parts = []
    for first, stop in pairwise(cuts):
        piece = content[first:stop]
        if run_in and first == start and piece[:1].isspace():
            piece = f" {piece.lstrip()}"
        html = PARAGRAPH_BREAK.sub('<span class="break"></span>', escape(piece)).replace("\n", line_end)
        html = html.replace("--", '<span class="dash">--</span>')
        for style in styles:
            if style.start <= first < style.end:
                tag = "mark" if style.style == "hit" else "span"
                html = f'<{tag} class="{style.style}" {style.attributes}>{html}</{tag}>'
        parts.append(html)
    return "".join(parts)


def _keeps_its_lines(nearby: str) -> bool:
    """Lines that all open with a capital were broken by the poet, not by the typesetter."""
    capitals = [letter.isupper() for letter in _LINE_START.findall(nearby)]
    return len(capitals) > 1 and sum(capitals) >= 0.8 * len(capitals)
