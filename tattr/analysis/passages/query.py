"""Finding what was typed in the characters of a text.

Letter case, line wrapping, italics marks and note marks make no difference, and a straight quote mark stands
for the curly ones too. Accents may be typed either way, and the vowel points of Hebrew and Arabic left out.
Words match whole, except in a script without spaces. "*" stands for any letters, and "|" parts alternatives.
"""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from tattr.annotation.spelling import UNSEEN
from tattr.arrays import Ints
from tattr.corpus.text import Region, Span, Text
from tattr.errors import InputError
from tattr.languages.scripts import POINTS, UNSPACED, combining_marks, is_unspaced

LONGEST_QUERY = 200

_MARK = f"[{combining_marks()}]"
_LETTER = rf"[\w{combining_marks()}]"
_SPACED_LETTER = f"(?![{UNSPACED}]){_LETTER}"
_TAKES_POINTS = re.compile("[\u05d0-\u05ea\u0621-\u06d3]")
_NEGATION = "ʼ"
"""The apostrophe of "n't" is kept as this, which counts as a letter, so that "don" is not found in "don't"."""
_QUOTES = {"'": f"['‘’‚{_NEGATION}]", '"': '["“”„«»]', _NEGATION: _NEGATION}
_LEFT_OUT = re.compile(f"[{re.escape(UNSEEN)}]+")
_LEFT_OUT_OF_UNSPACED = re.compile(f"(?<=[{UNSPACED}])_*\n(?=[{UNSPACED}])|{_LEFT_OUT.pattern}")
_GRAVE = re.compile("[ὰὲὴὶὸὺὼἂἃἒἓἢἣἲἳὂὃὒὓὢὣῒῢ]|(?<=[α-ω\u0313\u0314])\u0300")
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
            around = text.content[start - 1] + text.content[end : end + 1]
            parts_words = start > 0 and around.isalnum() and not is_unspaced(around)
            first = _BARRIER if region not in (Region.MARK, Region.NOTE) else " " if parts_words else "_"
            pieces += [text.content[done:start], first.ljust(end - start, "_")[: end - start]]
            done = end
        content = "".join([*pieces, text.content[done:]])
        left_out = _LEFT_OUT_OF_UNSPACED if is_unspaced(content) else _LEFT_OUT
        starts, ends = _spans(left_out, content).T
        shifts = np.append(0, np.cumsum(ends - starts))
        return cls(_folded(left_out.sub("", content)), starts - shifts[:-1], shifts)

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
    parts = _WORD_OR_MARK.findall(_folded(re.sub(f"(?<=.)[{POINTS}]", "", phrase)))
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
    elif not is_unspaced(word[0]):
        # Looking back from after the first letter lets the engine skip quickly to that letter.
        is_plain = word[0].isascii() and word[0] != "*"
        if is_plain:
            first = f"{word[0]}(?<!{_SPACED_LETTER}.){first[1:]}"
        else:
            first = f"(?<!{_SPACED_LETTER})(?={_LETTER}){first}"
    # Each inner piece takes its first place for good, so that no query takes exponential time.
    inner = "".join(f"(?>{_LETTER}*?{piece})" for piece in rest[:-1])
    last = f"{_LETTER}*{rest[-1]}" if rest else ""
    return first + inner + last + f"(?!{_MARK if is_unspaced(word[-1]) else _SPACED_LETTER})"


def _literal(characters: str) -> str:
    def one(character: str) -> str:
        if character == " ":
            return r"\s+"
        points = f"[{POINTS}]*" if _TAKES_POINTS.match(character) else ""
        if (apart := unicodedata.normalize("NFD", character)) != character:
            return f"(?:{re.escape(character)}|{points.join(map(re.escape, apart))}){points}"
        return (_QUOTES.get(character) or re.escape(character)) + points

    return "".join(map(one, characters))


def _folded(content: str) -> str:
    """One character for one, so that offsets stay true."""
    lower = content.replace("İ", "I").lower().replace("ς", "σ").replace(_NEGATION, "’")
    if not lower.isascii():
        lower = _GRAVE.sub(lambda found: _as_acute(found[0]), lower)
    return re.sub(r"n['’]t\b", f"n{_NEGATION}t", lower)


def _as_acute(letter: str) -> str:
    """Greek turns a last acute accent into a grave when a word follows, and it is still the same word."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", letter).replace("\u0300", "\u0301"))


def _spans(pattern: re.Pattern[str], characters: str) -> Ints:
    return np.array([found.span() for found in pattern.finditer(characters)], dtype=np.int64).reshape(-1, 2)
