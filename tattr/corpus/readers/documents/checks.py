"""Refuse what is no running text."""

import re
from collections.abc import Sequence

from tattr.corpus.cleaning.letters import STOPS
from tattr.corpus.limits import MAX_LINES, MAX_SENTENCE_CHARACTERS, MAX_WORD_CHARACTERS
from tattr.corpus.text import Region, Span
from tattr.errors import InputError

_LETTER = re.compile(r"[^\W\d_]")
# Chinese and Japanese have marks but no spaces, and Thai and Lao the reverse.
_WORD_ENDS = " \n\t。．，、་"
_WITHOUT_STOPS = re.compile("[\u0e00-\u0eff]{9}")
_APPARATUS = (Region.FRONT, Region.PREFACE, Region.CAST, Region.NOTE, Region.BACK)


def check_shape(name: str, content: str) -> None:
    if not _LETTER.search(content):
        raise InputError(f"{name} is empty: it holds no words. Choose a file with text in it.")
    if (lines := content.count("\n")) > MAX_LINES:
        raise InputError(
            f"{name} has {lines:,} lines, and the limit is {MAX_LINES:,}. Split it into smaller files."
        )
    if _has_stretch_without(content, _WORD_ENDS, MAX_WORD_CHARACTERS):
        raise InputError(
            f"{name} runs for more than {MAX_WORD_CHARACTERS:,} characters without a space, so it is not "
            "running text. Check that it is the right file."
        )
    if _has_stretch_without(content, STOPS, MAX_SENTENCE_CHARACTERS) and not _WITHOUT_STOPS.search(content):
        raise InputError(
            f"{name} runs for more than {MAX_SENTENCE_CHARACTERS:,} characters without a full stop. "
            "Use a copy that has its punctuation."
        )


def check_has_body(name: str, content: str, marked: Sequence[Span]) -> None:
    """An unpacked EPUB has files that are all preface, or all notes."""
    if not any(span.region in _APPARATUS and span.end for span in marked):
        return
    done = 0
    for start, end, region in marked:
        if region in _APPARATUS or region is Region.HEADING:
            if _LETTER.search(content, done, start):
                return
            done = max(done, end)
    if not _LETTER.search(content, done):
        raise InputError(
            f"{name} holds only front matter, notes or back matter, as its own markup says. "
            "If it is translation, save it as plain text."
        )


def _has_stretch_without(content: str, characters: str, length: int) -> bool:
    start = 0
    while start + length < len(content):
        last = max(content.rfind(character, start, start + length + 1) for character in characters)
        if last < 0:
            return True
        start = last + 1
    return False
