"""A text's metadata: one spelling for each name, and corrections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, product
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tattr.corpus.readers.columns import language_code
from tattr.corpus.readers.naming import INSIDE, file_of, is_column, letters_of
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.languages import ENGLISH
from tattr.languages.identity import language_named

FIELDS = ("translator", "work", "part", "author", "year", "genre", "source_language", "edition", "credit")
LANGUAGE, ROLE = "language", "role"
"""These too can be corrected: a text's language, and whether it is a SOURCE or a TRANSLATION."""
SOURCE, TRANSLATION = "source", "translation"
EITHER_LANGUAGE = "language or source_language"
"""A column headed just “language”."""
CORRECTABLE = (*FIELDS, LANGUAGE, ROLE)
COUNT_HEADINGS = {"kept": "Words kept", "aside": "Set aside"}
"""Columns that Tattr adds to the table of texts, which are no metadata if that table is uploaded again."""
_NOBODY = re.compile(r"NA|NaN|nan|(?i:#?n/a|null|none|unknown)|[-–—?]+")


class Correction(NamedTuple):
    """A row of a metadata table."""

    file: str
    values: dict[str, str]
    """By one of the CORRECTABLE, or by the heading of a column of the user's own."""
    place: str


def tidy(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).split())


def corrected(text: Text, values: Mapping[str, str], place: str) -> Text:
    """The text with values that a user typed in `place`. What is not CORRECTABLE is their own column."""
    changes: dict[str, Any] = {field: tidy(value) for field, value in values.items() if field in FIELDS}
    own = {column: tidy(value) for column, value in values.items() if column not in CORRECTABLE}
    own = {**text.own_columns, **own}
    changes["own_columns"] = {column: value for column, value in own.items() if value}
    if _NOBODY.fullmatch(changes.get("translator", "")):
        changes["translator"] = ""
    if language_code(values.get(LANGUAGE, "")):
        try:
            changes |= {"language": language_named(tidy(values[LANGUAGE])), "language_is_stated": True}
        except InputError as error:
            raise InputError(f"In {place}: {error}") from error
    if "source_language" in changes:
        changes["source_language"] = language_code(changes["source_language"])
    if "year" in changes:
        typed = changes["year"]
        year = re.search(r"(?<!\d)(\d)[,. ']?(\d{3})(?!\d)", typed)
        if not year and letters_of(typed) not in ("", "na", "nd", "nan", "none", "null", "unknown"):
            raise InputError(
                f"The year in {place} is “{typed}”. Write it in four figures, or leave it empty."
            )
        changes["year"] = int(year[1] + year[2]) if year else None
    return replace(text, **changes)


class Applied(NamedTuple):
    texts: list[Text]
    roles: dict[str, str]
    """SOURCE or TRANSLATION, by the name of each text that the table gives a role."""
    problems: list[str]
    """A message for the rows that could not be used."""


def apply(texts: Sequence[Text], corrections: Sequence[Correction]) -> Applied:
    """The texts as a metadata table describes them."""
    places: dict[str, set[int]] = {}
    for place, text in enumerate(texts):
        path = PurePosixPath(file_of(text))
        of_file = (str(path), str(path).removesuffix(path.suffix), path.name, path.stem)
        # What is said of a table is said of its translations.
        for name in (text.name,) if is_column(text) else (text.name, *of_file):
            places.setdefault(_folded(name), set()).add(place)
    texts, problems, strays = list(texts), [], []
    roles: dict[str, str] = {}
    earlier: dict[tuple[int, str], Correction] = {}

    def matching(correction: Correction) -> set[int]:
        # The table may give more of a path than the corpus knows, or less.
        steps = _folded(correction.file).replace("\\", "/").removesuffix(".gz").split("/")
        endings = ("/".join(steps[start:]) for start in range(len(steps)))
        return next((places[ending] for ending in endings if ending in places), set())

    # Beside English texts, another language is what they were translated from.
    is_of_source = any(
        texts[place].language == ENGLISH and language_code(typed) not in ("", ENGLISH.code)
        for correction in corrections
        if (typed := correction.values.get(EITHER_LANGUAGE))
        for place in matching(correction)
    )
    meant = {EITHER_LANGUAGE: "source_language" if is_of_source else LANGUAGE}
    for correction in corrections:
        values = {meant.get(field, field): value for field, value in correction.values.items()}
        correction, matches = correction._replace(values=values), matching(correction)
        try:
            if len({file_of(texts[place]) for place in matches}) > 1:
                raise InputError(
                    f"{correction.file}, in {correction.place}, fits several files. Add its folder."
                )
            for place, (field, value) in product(matches, correction.values.items()):
                first = earlier.setdefault((place, field), correction)
                if first.file == correction.file and name_key(first.values[field]) != name_key(value):
                    raise InputError(
                        f"{correction.file} is given “{value}” in {correction.place}, but "
                        f"“{first.values[field]}” in {first.place}, which is used. Keep one row for each file."
                    )
            for place in matches:
                texts[place] = corrected(texts[place], correction.values, correction.place)
                if role := role_given(correction.values):
                    roles[texts[place].name] = role
        except InputError as error:
            problems.append(str(error))
        if not matches:
            strays.append(correction)
    if strays:
        others = f", and so do {len(strays) - 1:,} more rows" if len(strays) > 1 else ""
        problems.append(
            f"{strays[0].file}, in {strays[0].place}, names no file of this corpus{others}. "
            "Check the spelling in the column “file”."
        )
    return Applied(texts, roles, problems)


def names_source(translator: str) -> bool:
    """As in `Source_Ghosts.txt`, or a folder `sources`."""
    return letters_of(translator) in (SOURCE, f"{SOURCE}s", f"{SOURCE}text")


def role_given(values: Mapping[str, str]) -> str:
    """SOURCE, TRANSLATION or nothing. To name a text's translator is to call it a translation."""
    translator = tidy(values.get("translator", ""))
    if (
        values.get(ROLE)
        or not translator
        or _NOBODY.fullmatch(translator)
        or letters_of(translator) == "original"
    ):
        return values.get(ROLE, "")
    return SOURCE if names_source(translator) else TRANSLATION


def unify(texts: Sequence[Text], preferred: Collection[str] = ()) -> tuple[Text, ...]:
    """Give "Garnett" and "garnett " one spelling, and likewise works, authors and own columns' headings."""
    translators = _spellings((text.translator for text in texts), name_key, preferred)
    authors = _spellings((text.author for text in texts), name_key, preferred)
    works = _spellings((text.work for text in texts), lambda work: letters_of(work) or work, preferred)
    headings = _spellings((heading for text in texts for heading in text.own_columns), name_key, ())
    unified = []
    for text in texts:
        names: dict[str, Any] = {
            "translator": translators[text.translator],
            "author": authors[text.author],
            "work": works[text.work],
            "own_columns": {headings[heading]: value for heading, value in text.own_columns.items()},
        }
        is_same = all(getattr(text, field) == value for field, value in names.items())
        unified.append(text if is_same else replace(text, **names))  # a new text would be hashed again
    return tuple(unified)


def distinct(titles: Iterable[str]) -> list[str]:
    """With a number after each title that has come before."""
    seen: Counter[str] = Counter()
    numbered = []
    for title in titles:
        seen[title] += 1
        numbered.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return numbered


def distinctly_named(texts: Sequence[Text], *, taken: Sequence[Text]) -> list[Text]:
    """The texts, with a number after each name that is taken or has come before."""
    names = {text.name for text in (*taken, *texts)}
    numbers = {text.name: count(2) for text in taken}
    distinct = []
    for text in texts:
        if text.name in numbers:
            numbered = (f"{text.name}{INSIDE}{number}" for number in numbers[text.name])
            text = replace(text, name=next(name for name in numbered if name not in names))
        numbers[text.name] = count(2)
        distinct.append(text)
    return distinct


def name_key(name: str) -> str:
    """The form in which "R. F. Sharp" and "rf sharp" are equal. Other marks count, as in "DeepL+"."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return re.sub(r"[\s_,]|\.(?!\d)", "", folded) or name.strip()


def _folded(name: str) -> str:
    return tidy(name).casefold()


def _spellings(names: Iterable[str], key: Callable[[str], str], preferred: Collection[str]) -> dict[str, str]:
    """Each name's best spelling: one with capitals, then a preferred one, then the commonest."""
    counts = Counter(names)
    best: dict[str, str] = {}
    for name in sorted(
        counts, key=lambda name: (name.islower(), name not in preferred, name.isupper(), -counts[name], name)
    ):
        best.setdefault(key(name), tidy(name))
    return {name: best[key(name)] for name in counts}
