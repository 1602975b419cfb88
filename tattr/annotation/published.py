"""A text as Caballero, Calvo and Batyrshin (2021, section III-B) cleaned, cut and tokenised it."""

import re
from functools import lru_cache
from pathlib import PurePath

import numpy as np

from tattr.annotation.model import pipeline
from tattr.annotation.tokens import Labels, Tokens
from tattr.corpus.text import Region, Span, Text
from tattr.languages import ENGLISH, without_accents
from tattr.runtime import places

SAMPLE_SIZE = 5000
"""In characters."""
LONGEST_CHAPTER = 60_000
_LONGEST_TOKEN_RUN = 200

# One character for one, so that offsets stay true.
_PLAIN_MARKS = str.maketrans("‘’‚‛“”„«»—–―[]\ufeff\u200b", '\'\'\'\'"""""---()  ')
_FOOTNOTE_NUMBER = re.compile(r"-?\(\d+\)-?")
_CHUNK = re.compile(rf"(\S{{1,{_LONGEST_TOKEN_RUN}}})")
_SENTENCE_END = re.compile(r""" [.!?]+ ["')_ ]*$""")
_SENTENCE_START = re.compile(r"""["'(_-]*[A-Z]""")
_CHAPTER_HEADING = re.compile(r"^[^\S\n]*(?:chapter|chap\.|canto)\s+\w+", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"[^\n]{0,1000}\n|[^\n]{1,1000}?[.!?][\"'”’)]* |[^\n]{1,1000} |[^\n]{1,1000}")


def cleaned(text: Text, body_only: bool = False) -> str:
    """The content with plain marks, and with blanks for footnote numbers and all that is left out."""
    pieces, done = [], 0
    for start, end, _ in _hidden(text, body_only):
        pieces += [text.content[done:start], " " * (end - start)]
        done = end
    content = "".join([*pieces, text.content[done:]]).translate(_PLAIN_MARKS)
    return _FOOTNOTE_NUMBER.sub(lambda number: " " * len(number[0]), content)


def published_tokens(text: Text, body_only: bool) -> Tokens:
    """spaCy's tokens, of which only the tagger can say which are words and which are names."""
    pieces = _CHUNK.split(cleaned(text, body_only))
    ends = np.cumsum(np.fromiter(map(len, pieces), dtype=np.int32, count=len(pieces)), dtype=np.int32)
    chunks, model = Labels.of(pieces[1::2]), places.chosen_model()
    readings = [_read_chunk(chunk, model) for chunk in chunks.values]
    flat = [token for tokens, _, _ in readings for token in tokens]

    sizes = np.array([len(tokens) for tokens, _, _ in readings], dtype=np.int32)
    counts = sizes[chunks.codes]
    chunk = np.repeat(np.arange(len(counts)), counts)
    rank = np.arange(len(chunk)) - (np.cumsum(counts) - counts)[chunk]
    row = (np.cumsum(sizes) - sizes)[chunks.codes[chunk]] + rank
    start = ends[:-1:2][chunk] + np.array([token[1] for token in flat], dtype=np.int32)[row]
    end = ends[:-1:2][chunk] + np.array([token[2] for token in flat], dtype=np.int32)[row]

    may_open = np.array([reading[1] for reading in readings], dtype=bool)[chunks.codes]
    may_close = np.array([reading[2] for reading in readings], dtype=bool)[chunks.codes]
    sentence = np.cumsum(np.append(False, may_close[:-1] & may_open[1:]), dtype=np.int32)
    directions = [edge for span in text.spans if span.region is Region.DIRECTION for edge in span[:2]]
    return Tokens(
        language=text.language,
        text=np.zeros(len(chunk), dtype=np.int32),
        start=start,
        end=end,
        form=Labels.of([token[0] for token in flat]).take(row),
        space=rank == counts[chunk] - 1,
        is_word=np.ones(len(chunk), dtype=bool),
        is_name=np.zeros(len(chunk), dtype=bool),
        in_direction=np.searchsorted(directions, start, side="right") % 2 == 1,
        sentence=sentence[chunk],
    )


def published_samples(text: Text, size: int | None = None, body_only: bool = False) -> list[tuple[int, int]]:
    """Ranges of characters: a chapter whole, or else runs of lines that just pass `size` characters.

    The remainder is dropped. Giving a `size` cuts chapters too. A line that is really a paragraph is cut
    at the ends of its sentences.
    """
    edges = [0, *(edge for span in _hidden(text, body_only) for edge in span[:2]), len(text.content)]
    kept = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if text.content[a:b].strip()]
    if not kept:
        return []
    whole = [(kept[0][0], kept[-1][1])]
    if size is None and _is_chapter(text, sum(end - start for start, end in kept)):
        return whole
    samples, first, length = [], kept[0][0], 0
    for stretch in kept:
        for line in _LINE.finditer(text.content, *stretch):
            length += len(line[0])
            if length > (size or SAMPLE_SIZE):
                samples.append((first, line.end()))
                first, length = line.end(), 0
    return samples


def _is_chapter(text: Text, length: int) -> bool:
    """By its metadata, its numbered name or its one heading. So is what is too short to cut."""
    if text.part or length <= SAMPLE_SIZE:
        return True
    if length > LONGEST_CHAPTER:
        return False
    numbered = re.search(r"(?<!\d)\d{1,3}$", PurePath(text.name).stem) is not None
    return numbered or [found.start() < 500 for found in _CHAPTER_HEADING.finditer(text.content)] == [True]


def _hidden(text: Text, body_only: bool) -> list[Span]:
    return [
        span
        for span in text.spans
        if (span.region.is_set_aside if body_only else span.region is Region.LICENCE)
    ]


@lru_cache(maxsize=200_000)
def _read_chunk(chunk: str, model: str | None) -> tuple[tuple[tuple[str, int, int], ...], bool, bool]:
    """The tokens between two spaces, with offsets, and whether they may open or close a sentence."""
    with pipeline(ENGLISH) as nlp:
        doc = nlp.tokenizer(chunk)
        tokens = tuple((without_accents(token.text), token.idx, token.idx + len(token)) for token in doc)
    spaced = "".join(f" {form} " for form, _, _ in tokens)
    # After capitals, as in "MRS. ALVING.", a stop may end nothing: that is left to the parser.
    closes = _SENTENCE_END.search(spaced) is not None and not chunk.isupper()
    return tokens, _SENTENCE_START.match(without_accents(chunk)) is not None, closes
