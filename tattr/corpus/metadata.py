"""A text's metadata: one spelling for each name, and corrections."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from tattr.corpus.readers.columns import language_code
from tattr.corpus.readers.naming import file_of, letters_of
from tattr.corpus.text import Text
from tattr.errors import InputError

FIELDS = ("translator", "work", "part", "author", "year", "genre", "source_language", "edition", "credit")
_NOBODY = re.compile(r"NA|NaN|nan|(?i:#?n/a|null|none|unknown)|[-–—?]+")


class Correction(NamedTuple):
    """A row of a metadata table."""

    file: str
    values: dict[str, str]
    place: str


def tidy(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).split())


def corrected(text: Text, values: Mapping[str, str], place: str) -> Text:
    """The text with some of its FIELDS as a user typed them, in `place`."""
    changes: dict[str, Any] = {field: tidy(value) for field, value in values.items()}
    if _NOBODY.fullmatch(changes.get("translator", "")):
        changes["translator"] = ""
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


def apply(texts: Sequence[Text], corrections: Sequence[Correction]) -> tuple[list[Text], list[str]]:
    """The texts as a metadata table describes them, and a message for the rows that could not be used."""
    places: dict[str, set[int]] = {}
    for place, text in enumerate(texts):
        path = PurePosixPath(file_of(text))
        for name in (text.name, str(path), str(path).removesuffix(path.suffix), path.name, path.stem):
            places.setdefault(_folded(name), set()).add(place)
    texts, problems, strays = list(texts), [], []
    earlier: dict[tuple[int, str], Correction] = {}
    for correction in corrections:
        # The table may give more of a path than the corpus knows, or less.
        steps = _folded(correction.file).replace("\\", "/").removesuffix(".gz").split("/")
        endings = ("/".join(steps[start:]) for start in range(len(steps)))
        matches = next((places[ending] for ending in endings if ending in places), set())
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
    return texts, problems


def unify(texts: Sequence[Text], preferred: Collection[str] = ()) -> tuple[Text, ...]:
    """Give "Garnett" and "garnett " one spelling, and likewise works and authors."""
    translators = _spellings((text.translator for text in texts), name_key, preferred)
    authors = _spellings((text.author for text in texts), name_key, preferred)
    works = _spellings((text.work for text in texts), lambda work: letters_of(work) or work, preferred)
    unified = []
    for text in texts:
        names = translators[text.translator], authors[text.author], works[text.work]
        if names != (text.translator, text.author, text.work):
            text = replace(text, translator=names[0], author=names[1], work=names[2])
        unified.append(text)
    return tuple(unified)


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
