"""What a table's columns are, from their headings and their cells."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from tattr.corpus.readers.naming import letters_of
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import code_of, identify, is_likelier_than_english, may_be_in
from tattr.languages.length import count_words

RENDERING = "rendering"
"""The role of a column that is headed by a translator's name."""

_SAMPLE_CELLS = 200
_WORDS_IN_PROSE = 3
_WORDS_IN_LONG_TITLE = 10
_CLAUSE_END = re.compile(r"[.,;:!?。！？]\W*$")
_CHARACTERS_TO_TELL_LANGUAGE = 500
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
        if not is_prose or hints_at("ignored", heading) or hints_at("title", heading):
            return "ignored"
        return "text" if language_code(heading) == ENGLISH.code else RENDERING
    if is_prose and heading.isalpha() and _belies(role, sample, words):
        return RENDERING
    if role == "text" and are_numbers:
        return "key"
    if role == "work" and are_numbers and letters_of(heading) == "book":
        return "part"
    if role == "key" and words >= 2 * _WORDS_IN_PROSE:
        return "text"
    if role == "source" and all(map(code_of, _languages(sample))):
        return "source_language"
    if letters_of(heading) == "translation" and words < _WORDS_IN_PROSE:
        return "translator"
    return role


def _belies(role: str, prose: list[str], words: float) -> bool:
    """Whether the cells show the heading to be a translator's name, such as Lang, Day or Story."""
    if role in ("language", "source_language"):
        return not any(map(code_of, _languages(prose)))
    if role in ("date", "year"):
        return fmean(any(map(str.isdigit, cell)) for cell in prose) < 1 / 2
    if role in ("work", "author", "speaker", "genre"):
        are_sentences = fmean(bool(_CLAUSE_END.search(cell)) for cell in prose) > 1 / 2
        return are_sentences and words >= _WORDS_IN_LONG_TITLE
    return False


def stands_in_runs(cells: list[str]) -> bool:
    """Whether most cells repeat the one above, as a chapter's title does beside its sentences."""
    filled = list(filter(None, cells))
    return sum(1 for _ in groupby(filled)) < len(filled) / 2


def is_plain_language(heading: str) -> bool:
    """Such a column may give the text's language, or its source's."""
    return letters_of(heading) in ("language", "lang")


def source_marks(heading: str, cells: list[str]) -> list[str] | None:
    """Each cell's role, or "", if this column of metadata says which files are sources."""
    marks, letters = _lookup("marks"), list(map(letters_of, cells))
    filled = set(letters) - {""}
    is_about_sources = letters_of(heading) in ("role", "source", "issource") or "source" in filled
    # A column "source" of nothing but "no" says Norwegian.
    if not is_about_sources or filled <= {"no"} or not filled <= marks.keys():
        return None
    return [marks.get(cell, "") for cell in letters]


class Prose(NamedTuple):
    """A column of running text."""

    heading: str
    cells: list[str]
    is_signed: bool = False
    """Whether it is the text that a column of translators' names goes with."""


def source_among(columns: Sequence[Prose]) -> int | None:
    """The place of the column that the others translate: it is alone in its language.

    Of several such, it is one that is not called a translation; then one whose cells repeat, as beside each
    translator's row; then one headed by a language and not a person; then one that is not in English.
    """
    if len(columns) < 2:
        return None
    samples = ["\n".join(sample_of(column.cells)) for column in columns]
    named = [
        _language_heading(column.heading, sample) for column, sample in zip(columns, samples, strict=True)
    ]
    languages = [language or identify(sample) for language, sample in zip(named, samples, strict=True)]
    counts = Counter(languages)

    def is_alone(place: int) -> bool:
        if counts[languages[place]] > 1:
            return False
        others = (language for language, count in counts.items() if count > 1)
        return bool(named[place]) or not any(may_be_in(language, samples[place]) for language in others)

    def likelihood(place: int) -> tuple[bool, ...]:
        heading, cells, is_signed = columns[place]
        filled = list(filter(None, cells))
        is_called_translation = hints_at("translation", heading) or (is_signed and not named[place])
        repeats = len(set(filled)) <= len(filled) / 2
        return not is_called_translation, repeats, bool(named[place]), languages[place] != ENGLISH

    alone = list(filter(is_alone, range(len(columns))))
    # With no heading to go by, a short or odd column must not become the source of its fellow.
    may_be_alike = (all(may_be_in(language, sample) for sample in samples) for language in languages)
    if not alone or (not any(named) and any(may_be_alike)):
        return None
    return max(alone, key=likelihood)


def is_written_in(name: str, sample: str) -> bool:
    """Whether a text bears out the language that stands beside it, or above it: "Dan" may head no Danish."""
    code = code_of(letters_of(name)) or language_code(name)
    if code == ENGLISH.code:
        return may_be_in(ENGLISH, sample)
    if len(sample) < _CHARACTERS_TO_TELL_LANGUAGE:
        return is_likelier_than_english(code, sample) and may_be_in(Language(code), sample)
    return language_code(identify(sample).code) == language_code(name)


def _language_heading(heading: str, sample: str) -> Language | None:
    if not (code := code_of(language_code(heading))) or not is_written_in(heading, sample):
        return None
    return Language(code) if len(sample) < _CHARACTERS_TO_TELL_LANGUAGE else identify(sample)


def _languages(cells: list[str]) -> set[str]:
    return set(map(language_code, cells)) - {""}


@cache
def _lookup(table: str) -> dict[str, str]:
    data = tomllib.loads((files("tattr.corpus") / "data" / "columns.toml").read_text(encoding="utf-8"))
    return {alias: name for name, aliases in data[table].items() for alias in aliases}
