"""Read a line as a heading: "Chapter IV", "FIRST ACT", "XII. The Hunt", "Translator's Preface"."""

import re
from typing import NamedTuple

from tattr.corpus.cleaning.vocabulary import DIVISION, NAMED_HEADING, NUMBER_WORDS

_ROMAN = "[IVXLC]{1,9}"
_IN_WORDS = f"(?:{'|'.join(NUMBER_WORDS)})"
_NUMBER = rf"(?P<number>\d{{1,3}}|{_ROMAN}|{_IN_WORDS}(?:[- ]{_IN_WORDS})?)(?![\w'’])"
_NUMBERED = [
    re.compile(rf"(?P<division>{DIVISION})\.? (?:the )?{_NUMBER}(?P<rest>.*)", re.I),
    re.compile(rf"(?:the )?(?=[a-z]{{4}}){_NUMBER} (?P<division>{DIVISION})\b(?P<rest>.*)", re.I),
    re.compile(rf"(?P<division>)(?P<number>\d{{1,3}}|{_ROMAN})(?P<rest>\.?|(?:[.:] | ?[—–]| ?--| - ).+)"),
]
_TITLE_AFTER_NUMBER = re.compile(r"(?:[.:]| ?[—–-])[ —–-]*+[^a-z]")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}


class Heading(NamedTuple):
    kind: str
    """"numbered", or a key of the vocabulary's headings."""
    certain: bool
    """Whether the words are enough, however they are set."""
    division: str = ""
    """"chapter", "act" and so on; empty for a number alone."""
    number: int = 0
    titled: bool = False


def read_heading(line: str) -> Heading | None:
    for place, pattern in enumerate(_NUMBERED):
        if found := pattern.fullmatch(line):
            titled = bool(found["rest"].strip(".: "))
            certain = not titled or (place == 0 and bool(_TITLE_AFTER_NUMBER.match(found["rest"])))
            return Heading("numbered", certain, found["division"].lower(), _value(found["number"]), titled)
    name = line.replace("’", "'").strip(".: ")
    if len(name) < 90 and (found := NAMED_HEADING.fullmatch(name)):
        certain = name.count(" ") < 2 and found.lastgroup != "end" and not line.endswith(".")
        return Heading(found.lastgroup or "", certain)
    return None


def is_bare_number(line: str) -> bool:
    heading = read_heading(line.strip())
    return heading is not None and heading.kind == "numbered" and not heading.titled


def _value(number: str) -> int:
    number = number.casefold()
    if number.isdecimal():
        return int(number)
    if in_words := sum(NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", number)):
        return in_words
    values = [_ROMAN_VALUES.get(letter, 1) for letter in number]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
