"""Reading what is kept and what is set aside, and moving the line between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from tattr.corpus.text import Corpus, Region, Span, Text
from tattr.languages.length import count_words
from tattr.runtime.cache import cached

BLOCKS = (Region.PREFACE, Region.NOTE, Region.FRONT, Region.CAST, Region.BACK, Region.LICENCE)
"""The regions that stand apart from the translation, unlike the labels and marks within it."""

_LONGEST_PARAGRAPH = 3000
# Where a paragraph may be cut, from the best place to the last resort.
_BREAKS = tuple(map(re.compile, (r"\n\s*\n", r"\n", r"(?s).{1000,2000}?(?:[.!?।؟]\s|[。！？])|.{2000}")))
_LETTER = re.compile(r"[^\W_]")


class Piece(NamedTuple):
    start: int
    end: int
    region: Region | None
    """None for translation."""


@cached()
def word_counts(corpus: Corpus) -> tuple[tuple[int, int], ...]:
    """For each text and then each source, the words kept and the words set aside."""
    counts = []
    for text in corpus.all_texts:
        aside = " ".join(text.content[start:end] for start, end, region in text.spans if region.is_set_aside)
        counts.append((count_words(text.kept()), count_words(aside)))
    return tuple(counts)


def pieces(text: Text, start: int, end: int) -> Iterator[Piece]:
    """A stretch, cut where its regions change."""
    for span in text.spans:
        if span.end > start and span.start < end and span.region.is_set_aside:
            if span.start > start:
                yield Piece(start, span.start, None)
            yield Piece(max(start, span.start), start := min(span.end, end), span.region)
    if start < end:
        yield Piece(start, end, None)


@cached(disk=False)
def paragraphs(text: Text) -> tuple[Piece, ...]:
    """The text in paragraphs. One without a word of translation has the region that covers most of it."""
    runs = list(pieces(text, 0, len(text.content)))
    found, first = [], 0
    for start, end in _cut(text.content, 0, len(text.content)):
        while runs[first].end <= start:
            first += 1
        sizes: dict[Region | None, int] = {}
        for place in range(first, len(runs)):
            run = runs[place]
            if run.start >= end:
                break
            low, high = max(run.start, start), min(run.end, end)
            if run.region or _LETTER.search(text.content, low, high):
                sizes[run.region] = sizes.get(run.region, 0) + high - low
        region = None if None in sizes or not sizes else max(sizes, key=sizes.__getitem__)
        found.append(Piece(start, end, region))
    return tuple(found)


def outline(text: Text) -> list[Piece]:
    """Runs of translation and of the BLOCKS. Headings and short notes go with the translation round them."""
    runs = _merged(
        piece if piece.region in BLOCKS else piece._replace(region=None) for piece in paragraphs(text)
    )
    for place in range(1, len(runs) - 1):
        before, run, after = runs[place - 1 : place + 2]
        is_amid = before.region is None and after.region is None
        if is_amid and run.region is Region.NOTE and run.end - run.start < _LONGEST_PARAGRAPH:
            runs[place] = run._replace(region=None)
    return _merged(runs)


def mark(text: Text, start: int, end: int, region: Region | None) -> tuple[Span, ...]:
    """The text's spans with a stretch set aside as `region` or, with None, counted whole."""
    return _overwritten(text.spans, start, end, [Span(start, end, region)] if region else [])


def restore(text: Text, start: int, end: int) -> tuple[Span, ...]:
    """Count a stretch as translation, but for the headings, speakers' labels and marks within it."""
    from tattr.corpus.cleaning import find_spans

    spans = text.spans
    for low, high, region in pieces(text, start, end):
        if region in BLOCKS:
            found = find_spans(text.content[low:high], language=text.language)
            within = [
                Span(low + first, low + last, kind) for first, last, kind in found if kind not in BLOCKS
            ]
            spans = _overwritten(spans, low, high, within)
    return spans


def start_at(text: Text, offset: int) -> tuple[Span, ...]:
    """The spans of a translation that begins here, whether that is earlier or later than was thought."""
    first = next((piece.start for piece in paragraphs(text) if piece.region is None), len(text.content))
    restored = restore(text, offset, max(first, _end_of_paragraph(text, offset)))
    return _set_aside(replace(text, spans=restored), 0, offset, Region.PREFACE)


def end_at(text: Text, offset: int) -> tuple[Span, ...]:
    last = max((piece.end for piece in paragraphs(text) if piece.region is None), default=0)
    own = max((piece.start for piece in paragraphs(text) if piece.start < offset), default=0)
    restored = restore(text, min(last, own), offset)
    return _set_aside(replace(text, spans=restored), offset, len(text.content), Region.BACK)


def _merged(stretches: Iterable[Piece]) -> list[Piece]:
    runs = [list(run) for _, run in groupby(stretches, key=lambda piece: piece.region)]
    return [run[0]._replace(end=run[-1].end) for run in runs]


def _end_of_paragraph(text: Text, offset: int) -> int:
    return next((piece.end for piece in paragraphs(text) if piece.end > offset), offset)


def _set_aside(text: Text, start: int, end: int, region: Region) -> tuple[Span, ...]:
    """Blocks that are already set aside keep their kind."""
    blocks = [Span(low, high, kind) for low, high, kind in pieces(text, start, end) if kind in BLOCKS]
    edges = [start, *(edge for block in blocks for edge in block[:2]), end]
    between = zip(edges[::2], edges[1::2], strict=True)
    fresh = [Span(low, high, region) for low, high in between if text.content[low:high].strip()]
    return _overwritten(text.spans, start, end, blocks + fresh)


def _overwritten(spans: Iterable[Span], start: int, end: int, inside: list[Span]) -> tuple[Span, ...]:
    for span in spans:
        inside += [span._replace(end=min(span.end, start)), span._replace(start=max(span.start, end))]
    return tuple(sorted(span for span in inside if span.start < span.end))


def _cut(content: str, start: int, end: int, level: int = 0) -> Iterator[tuple[int, int]]:
    cuts = [start, *(found.end() for found in _BREAKS[level].finditer(content, start, end)), end]
    for low, high in pairwise(cuts):
        stretch = content[low:high]
        if high - low > _LONGEST_PARAGRAPH and level + 1 < len(_BREAKS):
            yield from _cut(content, low, high, level + 1)
        elif stretch.strip():
            yield low + len(stretch) - len(stretch.lstrip()), low + len(stretch.rstrip())
