"""Read a line as a heading: "Chapter IV", "FIRST ACT", "XII. The Hunt", "Translator's Preface"."""

import re
from typing import NamedTuple

from tattr.corpus.cleaning.letters import LOWER
from tattr.corpus.cleaning.vocabulary import ROMAN_VALUES, Vocabulary

_TITLE_AFTER_NUMBER = re.compile(rf"(?:[.:]| ?[—–-])[ —–-]*+[^{LOWER}]")


class Heading(NamedTuple):
    kind: str
    """"numbered", or what its words name: "preface", "cast", "notes" and so on."""
    certain: bool
    """Whether the words are enough, however they are set."""
    division: str = ""
    """"chapter", "act" and so on; empty for a number alone."""
    number: int = 0
    titled: bool = False


def read_heading(line: str, vocabulary: Vocabulary) -> Heading | None:
    for pattern in (
        vocabulary.division_first,
        vocabulary.number_first,
        vocabulary.prefix_first,
        vocabulary.number_alone,
    ):
        if found := pattern.fullmatch(line):
            titled = bool(found["rest"].strip(".: "))
            certain = not titled or (
                pattern is vocabulary.division_first and bool(_TITLE_AFTER_NUMBER.match(found["rest"]))
            )
            certain |= pattern is vocabulary.prefix_first and found["rest"][:1].isspace()
            number = _value(found["number"], vocabulary)
            return Heading("numbered", certain, found["division"].lower(), number, titled)
    name = line.replace("’", "'").strip(".:-— ")
    if len(name) < 90 and (found := vocabulary.named_heading.fullmatch(name)):
        certain = name.count(" ") < 2 and found.lastgroup != "end" and not line.endswith((".", "-", "—"))
        return Heading(found.lastgroup or "", certain)
    return None


def is_bare_heading(line: str, vocabulary: Vocabulary) -> bool:
    """A number without a title, or "NOTES" in capitals."""
    heading = read_heading(line.strip(), vocabulary)
    if heading is not None and heading.kind == "notes":
        return line.isupper()
    return heading is not None and heading.kind == "numbered" and not heading.titled


def _value(number: str, vocabulary: Vocabulary) -> int:
    if number.isdecimal():
        return int(number)
    if words := list(vocabulary.number_word.finditer(number)):
        return sum(vocabulary.value_of_group[word.lastindex or 0] for word in words)
    values = [ROMAN_VALUES.get(letter, 1) for letter in number.upper()]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
