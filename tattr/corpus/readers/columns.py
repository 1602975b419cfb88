"""What a table's columns are, from their headings and their cells."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from statistics import fmean

from tattr.corpus.readers.naming import letters_of
from tattr.languages.identity import code_of, is_likelier_than_english
from tattr.languages.length import count_words

RENDERING = "rendering"
"""The role of a column that is headed by a translator's name."""

_SAMPLE_CELLS = 200
_WORDS_IN_PROSE = 3
_WORDS_TO_TELL_LANGUAGE = 100
_NOT_GIVEN = ("", "na", "nan", "none", "null")


def named_role(heading: str) -> str | None:
    return _lookup("roles").get(letters_of(heading))


def hints_at(role: str, heading: str) -> bool:
    """Whether one word of a heading suggests the role, as in "Translator surname" or "My notes"."""
    return any(_lookup("hints").get(word) == role for word in re.findall(r"[^\W_]+", heading.casefold()))


def language_code(name: str) -> str:
    """The code "fr" for "French", "FR.", "fr-CA" or "French (Canada)", and "" for "n/a" or "?".

    A language that isn't listed keeps its name.
    """
    name = name.strip().lower()
    letters = letters_of(re.sub(r"(?<=^[a-z]{2})[-_][\w-]+\W*$|(?<=\w)\W*\(.*\)\W*$", "", name))
    if letters in _NOT_GIVEN:
        return ""
    return _lookup("languages").get(letters) or code_of(letters) or (letters if len(letters) == 2 else name)


def sample_of(cells: list[str]) -> list[str]:
    filled = [cell for cell in cells if cell]
    return [cell[:2000] for cell in filled[:: len(filled) // _SAMPLE_CELLS + 1]]


def role_of(heading: str, cells: list[str]) -> str:
    """The cells settle what the heading leaves open: "verse" can hold the number or the words."""
    sample = sample_of(cells)
    if not sample:
        return "ignored"
    words = fmean(count_words(cell) for cell in sample)
    is_prose = words >= _WORDS_IN_PROSE
    are_numbers = all(re.fullmatch(r"[\d.:\s-]+\w?", cell) for cell in sample)
    role = named_role(heading)
    if role is None:
        if not is_prose or hints_at("ignored", heading):
            return "ignored"
        if (code := language_code(heading)) == "en":
            return "text"
        # Short columns pass for English, so their heading counts, if they bear it out: "Dan" may head no Danish.
        may_be_foreign = words * len(sample) < _WORDS_TO_TELL_LANGUAGE and code_of(code)
        return "source" if may_be_foreign and is_likelier_than_english(code, " ".join(sample)) else RENDERING
    if role == "text" and are_numbers:
        return "key"
    if role == "work" and are_numbers and letters_of(heading) == "book":
        return "part"
    if role == "key" and words >= 2 * _WORDS_IN_PROSE:
        return "text"
    if role == "source" and all(map(code_of, _languages(sample))):
        return "source_language"
    if letters_of(heading) in ("language", "lang") and _languages(sample) == {"en"}:
        return "ignored"  # the language of the text, not of its source
    if letters_of(heading) == "translation" and words < _WORDS_IN_PROSE:
        return "translator"
    return role


def _languages(cells: list[str]) -> set[str]:
    return set(map(language_code, cells)) - {""}


@cache
def _lookup(table: str) -> dict[str, str]:
    data = tomllib.loads((files("tattr.corpus") / "data" / "columns.toml").read_text(encoding="utf-8"))
    return {alias: name for name, aliases in data[table].items() for alias in aliases}
