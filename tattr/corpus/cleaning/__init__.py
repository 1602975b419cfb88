"""Find what in a text is not the running translation.

Rules work on paragraphs and their words, so that wrapping and typography make no difference. When in doubt
they keep the text. Their thresholds were set by eye, on English books, mostly Project Gutenberg's.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from tattr.corpus.cleaning.apparatus import mark_apparatus
from tattr.corpus.cleaning.chapters import mark_chapters
from tattr.corpus.cleaning.divisions import infer_divisions
from tattr.corpus.cleaning.letters import WORD
from tattr.corpus.cleaning.licence import books_within
from tattr.corpus.cleaning.notes import find_inline_notes, find_marks, mark_commentary, mark_footnotes
from tattr.corpus.cleaning.paragraphs import Paragraph, flattened, split_paragraphs
from tattr.corpus.cleaning.plays import find_speakers, play_spans
from tattr.corpus.cleaning.scans import mark_page_furniture
from tattr.corpus.cleaning.vocabulary import Vocabulary, listed, vocabulary_of
from tattr.corpus.cleaning.voice import Voice, author_named
from tattr.corpus.text import Region, Span, Text
from tattr.languages import ENGLISH, Language

__all__ = ["find_spans", "sections", "spans_within_rows"]

_REGIONS = (None, *Region)
_CODES = {region: code for code, region in enumerate(_REGIONS)}
_WITHIN_SPEECH = (Region.SPEAKER, Region.DIRECTION)
_WITHIN_ROWS = (Region.NOTE, Region.MARK, *_WITHIN_SPEECH)
_LONGEST_TITLE = 90


def find_spans(content: str, marked: Sequence[Span] = (), language: Language = ENGLISH) -> tuple[Span, ...]:
    """`marked` is what the file's own markup says. Of two such spans that overlap, the later counts."""
    vocabulary = vocabulary_of(language)
    known = np.zeros(len(content), dtype=np.uint8)
    _fill(known, sorted(marked, key=lambda span: span.region is not Region.HEADING))
    # The code of each character's region.
    regions = np.full(len(content), _CODES[Region.LICENCE], dtype=np.uint8)
    for start, end in books_within(content):
        paragraphs = split_paragraphs(content, start, end, vocabulary)
        if marked:
            _take_markup(paragraphs, known)
        if not listed(language, "divisions"):
            infer_divisions(paragraphs)
        regions[start:end] = 0
        _fill(regions, _read_book(content, paragraphs, start, end, vocabulary))
        # Markup has the last word, except that it often sets a speaker's name as a heading.
        is_sure = (known[start:end] > 0) & (known[start:end] != _CODES[Region.HEADING])
        np.copyto(regions[start:end], known[start:end], where=is_sure)
        # A text of nothing but headings is no book: its words are all there is to study.
        if not all(paragraph.region for paragraph in paragraphs):
            _fill(regions, _whole_paragraphs(paragraphs))
        else:
            regions[start:end] = 0
    bounds = [0, *(np.flatnonzero(regions[1:] != regions[:-1]) + 1).tolist(), len(content)]
    return tuple(
        Span(start, end, region)
        for start, end in pairwise(bounds)
        if start < end and (region := _REGIONS[regions[start]])
    )


def spans_within_rows(content: str, language: Language) -> tuple[Span, ...]:
    """Every row of a table is translation, so only what stands inside one can be set aside."""
    return tuple(
        span
        for span in find_spans(content, language=language)
        if span.region in _WITHIN_ROWS and "\n" not in content[span.start : span.end - 1]
    )


def sections(text: Text) -> list[tuple[int, str]]:
    """Where each chapter, act or story starts, and its title."""
    found: list[tuple[int, str]] = []
    done, has_text = 0, True
    for start, end, region in text.spans:
        has_text = has_text or region is Region.SPEAKER or bool(WORD.search(text.content, done, start))
        done = end
        if region is Region.HEADING:
            if not has_text:
                found.pop()
            found.append((start, _title(text.content[start:end])))
            has_text = False
    return found


def _title(heading: str) -> str:
    parts = [flattened(part).rstrip(".") for part in re.split(r"\n\s*\n", heading)]
    return textwrap.shorten(" · ".join(filter(None, parts)), _LONGEST_TITLE, placeholder="…")


def _read_book(
    content: str, paragraphs: list[Paragraph], start: int, end: int, vocabulary: Vocabulary
) -> list[Span]:
    """Gives whole paragraphs their regions, and returns the spans that lie within the others."""
    mark_page_furniture(paragraphs)
    labels = find_speakers([paragraph for paragraph in paragraphs if paragraph.region is None], vocabulary)
    for paragraph in paragraphs:
        paragraph.speaks = paragraph.start in labels
    marks = find_marks(content, start, end, vocabulary)
    voice = Voice(paragraphs, vocabulary, author_named(content, vocabulary))
    titles = mark_apparatus(paragraphs, vocabulary, voice, licensed=start > 0)
    if not labels:
        mark_commentary(paragraphs)
    mark_footnotes(content, paragraphs, marks)
    mark_chapters(paragraphs, titles, has_speakers=bool(labels))
    speeches = play_spans(paragraphs, labels) if labels else ()
    return [*speeches, *marks, *find_inline_notes(content, paragraphs, has_speakers=bool(labels))]


def _take_markup(paragraphs: list[Paragraph], known: NDArray[np.uint8]) -> None:
    for paragraph in paragraphs:
        codes = known[paragraph.start : paragraph.end]
        region = _REGIONS[codes[0]]
        if region and region not in _WITHIN_SPEECH and codes.all():
            paragraph.styled = region is Region.HEADING
            paragraph.region = None if paragraph.styled else region


def _whole_paragraphs(paragraphs: list[Paragraph]) -> Iterator[Span]:
    for region, group in groupby(paragraphs, key=lambda paragraph: paragraph.region):
        if region:
            run = list(group)
            yield Span(run[0].start, run[-1].end, region)


def _fill(regions: NDArray[np.uint8], spans: Iterable[Span]) -> None:
    for start, end, region in spans:
        regions[start:end] = _CODES[region]
