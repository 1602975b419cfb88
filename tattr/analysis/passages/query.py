"""Finding what was typed in the characters of a text.

Letter case, line wrapping, italics marks and note marks make no difference, and a straight quote mark stands
for the curly ones too. Words match whole. "*" stands for any letters, and "|" parts alternatives.
"""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from tattr.annotation.spelling import UNSEEN
from tattr.arrays import Ints
from tattr.corpus.text import Region, Span, Text
from tattr.errors import InputError

LONGEST_QUERY = 200

_LETTER = r"[\w\u0300-\u036f]"
_NEGATION = "ʼ"
"""The apostrophe of "n't" is kept as this, which counts as a letter, so that "don" is not found in "don't"."""
_QUOTES = {"'": f"['‘’‚{_NEGATION}]", '"': '["“”„]', _NEGATION: _NEGATION}
_LEFT_OUT = re.compile(f"[{re.escape(UNSEEN)}]+")
_BARRIER = "\x00"
_WORD_OR_MARK = re.compile(rf"((?:{_LETTER}|\*)+)|(.)", re.DOTALL)


@dataclass(frozen=True, repr=False)
class Searchable:
    """A text's content in lower case, without what a search passes over."""

    characters: str
    cuts: Ints
    """Where in `characters` something was left out."""
    shifts: Ints
    """How much was left out before the first cut, and up to each."""

    @classmethod
    def of(cls, text: Text, hidden: list[Span]) -> "Searchable":
        """No phrase runs across a hidden span, except a note or its mark."""
        pieces, done = [], 0
        for start, end, region in hidden:
            parts_words = start > 0 and (text.content[start - 1] + text.content[end : end + 1]).isalnum()
            first = _BARRIER if region not in (Region.MARK, Region.NOTE) else " " if parts_words else "_"
            pieces += [text.content[done:start], first.ljust(end - start, "_")[: end - start]]
            done = end
        content = "".join([*pieces, text.content[done:]])
        starts, ends = _spans(_LEFT_OUT, content).T
        shifts = np.append(0, np.cumsum(ends - starts))
        return cls(_folded(_LEFT_OUT.sub("", content)), starts - shifts[:-1], shifts)

    def find(self, pattern: re.Pattern[str]) -> Ints:
        """Rows of a start and an end in the text's content."""
        spans = _spans(pattern, self.characters)
        return np.asarray(spans + self.shifts[np.searchsorted(self.cuts, spans - [0, 1], side="right")])


def phrases_of(query: str) -> list[str]:
    """The alternatives of a query, or the reason why it can't be searched for."""
    if len(query) > LONGEST_QUERY:
        raise InputError(f"The search is {len(query):,} characters long. Shorten it to {LONGEST_QUERY}.")
    if "_" in query:
        raise InputError("The search passes over “_”, which marks italics in plain text. Search without it.")
    visible = re.sub(f"[{UNSEEN.replace('*', _BARRIER)}]", "", query)
    phrases = [" ".join(phrase.split()) for phrase in visible.split("|") if phrase.strip()]
    if not phrases:
        raise InputError("There is nothing to search for: “|” means “or”. Type a word on each side of it.")
    return list(dict.fromkeys(phrases))


def pattern_of(phrase: str) -> re.Pattern[str]:
    """What finds a phrase in a `Searchable`."""
    phrase = re.sub(r"(?<=\w)’(?=\w)", "'", unicodedata.normalize("NFC", phrase))
    parts = _WORD_OR_MARK.findall(_folded(phrase))
    pieces, previous = [], ""
    for word, mark in parts:
        is_ending = previous == "'" or word == f"n{_NEGATION}t"
        pieces.append(_word(word, is_ending) if word else _literal(mark))
        previous = mark
    return re.compile("".join(pieces))


def _word(word: str, is_ending: bool) -> str:
    first, *rest = map(_literal, re.split(r"\*+", word))
    if is_ending:
        first = f"(?={_LETTER}){first}"
    elif not _is_unspaced(word[0]):
        # Looking back from after the first letter lets the engine skip quickly to that letter.
        is_plain = word[0].isascii() and word[0] != "*"
        first = f"{word[0]}(?<!{_LETTER}.){first[1:]}" if is_plain else f"(?<!{_LETTER})(?={_LETTER}){first}"
    # Each inner piece takes its first place for good, so that no query takes exponential time.
    inner = "".join(f"(?>{_LETTER}*?{piece})" for piece in rest[:-1])
    last = f"{_LETTER}*{rest[-1]}" if rest else ""
    return first + inner + last + ("" if _is_unspaced(word[-1]) else f"(?!{_LETTER})")


def _is_unspaced(letter: str) -> bool:
    """Whether its script puts no spaces between words, as Chinese doesn't."""
    return unicodedata.east_asian_width(letter) == "W" and not unicodedata.name(letter, "").startswith(
        "HANGUL"
    )


def _literal(characters: str) -> str:
    def one(character: str) -> str:
        if character == " ":
            return r"\s+"
        if (apart := unicodedata.normalize("NFD", character)) != character:
            return f"(?:{re.escape(character)}|{re.escape(apart)})"
        return _QUOTES.get(character) or re.escape(character)

    return "".join(map(one, characters))


def _folded(content: str) -> str:
    """One character for one, so that offsets stay true."""
    lower = content.replace("İ", "I").lower().replace("ς", "σ").replace(_NEGATION, "’")
    return re.sub(r"n['’]t\b", f"n{_NEGATION}t", lower)


def _spans(pattern: re.Pattern[str], characters: str) -> Ints:
    return np.array([found.span() for found in pattern.finditer(characters)], dtype=np.int64).reshape(-1, 2)
