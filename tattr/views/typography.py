"""A stretch of a text in its own typography, with parts of it highlighted, for templates/text.html."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter
from types import MappingProxyType
from typing import NamedTuple

from markupsafe import Markup

from tattr.alignment.units import PARAGRAPH_BREAK, is_block
from tattr.corpus.boundaries import BLOCKS
from tattr.corpus.text import Region, Text
from tattr.views.templates import Macros

LONGEST_NOTE = 4000
LONGEST_VERSE = 100
"""Both in characters, and set by eye."""

_ITALICS = re.compile(r"(?<!\w)_(?=\S)[^_]{1,400}(?<=\S)_(?![^\W_])")
_LETTER = re.compile(r"\w")
_LAYOUT = re.compile(rf"({PARAGRAPH_BREAK.pattern}|\n|--)")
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
    attributes: Mapping[str, str] = MappingProxyType({})

    @property
    def tag(self) -> str:
        return {"hit": "mark", "struck": "s"}.get(self.style, "span")


class LinkedWord(NamedTuple):
    """Words of a row light up together if they have a name in common among their `links`."""

    start: int
    end: int
    links: str


class Word(NamedTuple):
    text: str
    links: str


class Run(NamedTuple):
    """Characters that have the same highlights."""

    pieces: list[str | Word]
    """Each linked word, line end, paragraph break and "--" is a piece of its own."""
    highlights: list[Highlight]


class Part(NamedTuple):
    """Running text; or a heading or the like, with its `style`; or a note, folded under its `summary`."""

    runs: list[Run]
    style: str = ""
    summary: str = ""
    is_open: bool = False
    is_cut: bool = False


class Stretch(NamedTuple):
    language: str
    parts: list[Part]
    keeps_lines: bool
    is_verse: bool


def passage_html(stretch: Stretch) -> Markup:
    return Macros("text").passage(stretch)


def typeset(
    text: Text,
    start: int,
    end: int,
    highlights: Iterable[Highlight] = (),
    *,
    notes: bool = True,
    words: Sequence[LinkedWord] = (),
) -> Stretch:
    """Notes and prefaces are folded away unless they hold a hit, or without `notes` left out."""
    piece = text.content[start:end]
    start, end = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
    styles = [*_overlapping(highlights, start, end), *_italics(text.content, start, end)]
    parts, after_label = [], False
    for first, stop, region in _regions(text, start, end):
        # A speaker's name on a line of its own is run in, and a heading or a note makes its own space.
        run_in, after_label = after_label, region not in (None, Region.DIRECTION, Region.MARK)
        if region is None or region in _CLASSES:
            runs = runs_of(text.content, first, stop, styles, run_in=run_in, words=words)
            parts.append(Part(runs, _CLASSES[region] if region else ""))
        elif notes:
            is_open = any(each.style == "hit" for each in _overlapping(styles, first, stop))
            shown = stop if is_open else min(stop, first + LONGEST_NOTE)
            runs = runs_of(text.content, first, shown, styles, run_in=run_in)
            parts.append(Part(runs, summary=region, is_open=is_open, is_cut=shown < stop))
    reach = 0 if text.keys else 400  # a table's rows each have a line, without being poetry
    nearby = _lines_around(text, start, end, reach)
    keeps_lines = _keeps_its_lines(nearby)
    is_verse = keeps_lines and max(map(len, nearby)) < LONGEST_VERSE
    return Stretch(text.language.code, parts, keeps_lines, is_verse)


def runs_of(
    content: str,
    start: int,
    end: int,
    highlights: Sequence[Highlight],
    *,
    run_in: bool = False,
    words: Sequence[LinkedWord] = (),
) -> list[Run]:
    """Cut wherever a highlight starts or ends. With `run_in`, leading white space becomes one space."""
    highlights = _overlapping(highlights, start, end)
    cuts = sorted({start, end, *(at for each in highlights for at in each[:2] if start < at < end)})
    runs = []
    for first, stop in pairwise(cuts):
        pieces: list[str | Word] = []
        done = first
        if run_in and first == start and content[first].isspace():
            pieces, done = [" "], stop - len(content[first:stop].lstrip())
        for word in words[bisect_right(words, first, key=attrgetter("end")) : bisect_left(words, (stop,))]:
            begins, ends = max(word.start, done), min(word.end, stop)
            pieces += [*_LAYOUT.split(content[done:begins]), Word(content[begins:ends], word.links)]
            done = ends
        runs.append(Run([*pieces, *_LAYOUT.split(content[done:stop])], _overlapping(highlights, first, stop)))
    return runs


def _overlapping(highlights: Iterable[Highlight], start: int, end: int) -> list[Highlight]:
    return [each for each in highlights if each.end > start and each.start < end]


def _italics(content: str, start: int, end: int) -> Iterator[Highlight]:
    """The underscores stay, but faint, since a reader may be checking the file."""
    for found in _ITALICS.finditer(content, start, end):
        first, stop = found.span()
        yield Highlight(first, stop, "italic")
        yield Highlight(first, first + 1, "faint")
        yield Highlight(stop - 1, stop, "faint")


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


def _lines_around(text: Text, start: int, end: int, reach: int) -> list[str]:
    """Without the headings and notes beside the stretch, since a poem's argument is in prose."""
    apart = (*BLOCKS, Region.HEADING)
    low, high = max(start - reach, 0), end + reach
    running = [(first, stop) for first, stop, region in _regions(text, low, high) if region not in apart]
    if not any(text.content[max(first, start) : min(stop, end)].strip() for first, stop in running):
        running = [(low, high)]
    return "".join(text.content[first:stop] for first, stop in running).split("\n")


def _keeps_its_lines(lines: list[str]) -> bool:
    """Lines that all open with a capital were broken by the poet, not by the typesetter."""
    letters = [_LETTER.search(line) for above, line in pairwise(lines) if above.strip()]
    capitals = [letter[0].isupper() for letter in letters if letter]
    return len(capitals) > 1 and sum(capitals) >= 0.8 * len(capitals)
