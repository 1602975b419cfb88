"""A text as Caballero, Calvo and Batyrshin (2021, section III-B) cleaned, cut and tokenised it."""

import re
from functools import lru_cache
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from tattr.annotation.model import package_of, tokenize
from tattr.annotation.pieces import Token, blanked, lay_out, left_out, split
from tattr.annotation.tokens import Labels, Tokens
from tattr.corpus.text import Region, Text
from tattr.languages import Language, without_accents
from tattr.languages.scripts import dictionary_words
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
_CHAPTER_HEADING = r"(?im)^[^\S\n]*$divisions\s+\w+"
_LINE = re.compile(r"[^\n]{0,1000}\n|[^\n]{1,1000}?[.!?][\"'”’)]* |[^\n]{1,1000} |[^\n]{1,1000}")


def cleaned(text: Text, body_only: bool = False) -> str:
    """The content with plain marks, and with blanks for footnote numbers and all that is left out."""
    content = blanked(text.content, left_out(text, body_only), lambda _: " ").translate(_PLAIN_MARKS)
    return _FOOTNOTE_NUMBER.sub(lambda number: " " * len(number[0]), content)


def published_tokens(text: Text, body_only: bool) -> Tokens:
    """spaCy's tokens, of which only the tagger can say which are words and which are names."""
    pieces, ends = split(_CHUNK, cleaned(text, body_only))
    chunks, model = Labels.of(pieces[1::2]), places.chosen_model()
    readings = [_read_chunk(chunk, text.language, model) for chunk in chunks.values]
    form, start, end, chunk, _ = lay_out([each.tokens for each in readings], chunks.codes, ends[:-1:2])
    may_open = np.array([each.may_open_sentence for each in readings], dtype=bool)[chunks.codes]
    may_close = np.array([each.may_close_sentence for each in readings], dtype=bool)[chunks.codes]
    sentence = np.cumsum(np.append(False, may_close[:-1] & may_open[1:]), dtype=np.int32)
    directions = [edge for span in text.spans if span.region is Region.DIRECTION for edge in span[:2]]
    return Tokens(
        language=text.language,
        text=np.zeros(len(chunk), dtype=np.int32),
        start=start,
        end=end,
        form=form,
        space=np.diff(chunk, append=-1) != 0,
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
    edges = [0, *(edge for span in left_out(text, body_only) for edge in span[:2]), len(text.content)]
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
    headings = re.finditer(text.language.expand("words", _CHAPTER_HEADING), text.content)
    return numbered or [found.start() < 500 for found in headings] == [True]


class _Chunk(NamedTuple):
    """What stands between two spaces."""

    tokens: tuple[Token, ...]
    may_open_sentence: bool
    may_close_sentence: bool


def _spacy_tokens(chunk: str, language: Language) -> tuple[Token, ...]:
    return tuple(Token(each.text, each.idx, each.idx + len(each)) for each in tokenize(chunk, language))


def _words_and_marks(chunk: str) -> tuple[Token, ...]:
    words = dictionary_words(chunk)
    ends = accumulate(map(len, words))
    return tuple(Token(word, end - len(word), end) for word, end in zip(words, ends, strict=True))


@lru_cache(maxsize=200_000)
def _read_chunk(chunk: str, language: Language, model: str | None) -> _Chunk:
    tokens = _spacy_tokens(chunk, language) if package_of(language).has_tokenizer else _words_and_marks(chunk)
    if language.data("spelling")["strip_accents"]:
        tokens = tuple(token._replace(form=without_accents(token.form)) for token in tokens)
    spaced = "".join(f" {token.form} " for token in tokens)
    # After capitals, as in "MRS. ALVING.", a stop may end nothing: that is left to the parser.
    closes = _SENTENCE_END.search(spaced) is not None and not chunk.isupper()
    return _Chunk(tokens, _SENTENCE_START.match(without_accents(chunk)) is not None, closes)
