"""Lists of cohesive markers: Tattr's own, and a user's."""

import csv
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import dropwhile
from pathlib import PurePath

from tattr.corpus.limits import check_size
from tattr.corpus.readers.documents import decode
from tattr.corpus.text import checksum_of
from tattr.errors import InputError
from tattr.languages import GENERIC, Language, without_accents

OTHER = "other"
"""The function of a marker that nobody has classed."""
MAX_BYTES = 1_000_000
MAX_MARKERS = 5000
MAX_WORDS = 12

_MARKER_HEADINGS = re.compile(r"(cohesive |discourse )?(marker|connective|connector|phrase|word|term)s?")
_FUNCTION_HEADINGS = re.compile(r"(function|type|group|relation)s?|class(es)?|category|categories")
_REMARK = re.compile(r'\s*(#|```|"?sep=)', re.I)
_BULLET = re.compile(r"^\s*(?:[•·▪◦\uf0b7]|[-–*]\s|\d{1,4}[.)]\s)\s*")
_LABELLED = re.compile(r"\s*(\w[\w /-]*):")


@dataclass(frozen=True, repr=False)
class Markers:
    phrases: tuple[str, ...]
    """Distinct, sorted and in lower case."""
    functions: tuple[str, ...]
    """One for each phrase."""
    private: bool = field(default=True, compare=False)
    """Nothing computed with a private list is written to disk."""

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]], language: Language, *, private: bool = True) -> "Markers":
        """From phrases and their functions. Of a repeated phrase the first counts."""
        classed = {_tidy(phrase, language): _tidy(function, language) for phrase, function in [*pairs][::-1]}
        phrases = sorted(phrase for phrase in classed if re.search(r"\w", phrase))
        return cls(tuple(phrases), tuple(classed[phrase] for phrase in phrases), private)

    def function_of(self, feature: str) -> str:
        """The function of a marker, with or without the punctuation round it."""
        return self._by_words.get(_words(feature), OTHER)

    @cached_property
    def _by_words(self) -> dict[str, str]:
        return dict(zip(map(_words, self.phrases), self.functions, strict=True))

    @cached_property
    def cache_key(self) -> str:
        return checksum_of(json.dumps([self.phrases, self.functions]))

    def __len__(self) -> int:
        return len(self.phrases)

    def __repr__(self) -> str:
        return f"<Markers {self.cache_key[:16]}: {len(self)} phrases>"


FUNCTIONS = tuple(GENERIC.data("markers"))
"""The functions in Tattr's own lists, in the order of a legend."""


@cache
def default_markers(language: Language) -> Markers:
    lists = language.data("markers")
    pairs = ((phrase, function) for function, text in lists.items() for phrase in text.split(","))
    return Markers.of(pairs, language, private=False)


def read_markers(name: str, data: bytes, language: Language, *, private: bool = True) -> Markers:
    """A JSON list or object, a text file with a marker a line, or a table of markers and functions.

    A marker that the file doesn't class takes its function from Tattr's own list.
    """
    check_size(name, len(data), limit=MAX_BYTES)
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".json", ".txt", ".csv", ".tsv", ""):
        raise InputError(f"{name} is not a marker list that Tattr reads. Save it as JSON, CSV or plain text.")
    content = decode(data, name=name)
    if suffix == ".json" or content.lstrip().startswith(("[", "{")):
        pairs = _from_json(name, content, language)
    else:
        pairs = _from_lines(name, content, language, is_table=suffix in (".csv", ".tsv"))
    markers = Markers.of(
        ((phrase, function.strip() or _own_function(phrase, language)) for phrase, function in pairs),
        language,
        private=private,
    )
    if not markers:
        raise InputError(f"{name} has no markers. Give one word or phrase on each line.")
    if len(markers) > MAX_MARKERS:
        raise InputError(
            f"{name} has {len(markers):,} markers, and the limit is {MAX_MARKERS:,}. Shorten the list."
        )
    for phrase in markers.phrases:
        if len(re.findall(r"\w+", phrase)) > MAX_WORDS:
            raise InputError(
                f'{name} has a marker of more than {MAX_WORDS} words, "{phrase[:50]}…". '
                "Give one word or phrase on each line."
            )
    return markers


def _from_json(name: str, content: str, language: Language) -> list[tuple[str, str]]:
    shape = 'Write a list such as ["however", "in short"], or an object such as {"causal": ["hence"]}.'
    try:
        value = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}). {shape}") from error
    if isinstance(value, list) and value and all(isinstance(record, dict) for record in value):
        headings = list(dict.fromkeys(key for record in value for key in record))
        if _column(headings, _MARKER_HEADINGS) is not None:
            rows = [[str(each.get(key) or "") for key in headings] for each in value]
            return _from_rows([headings, *rows], language)
    pairs = []
    for key, entry in value.items() if isinstance(value, dict) else [("", value)]:
        if isinstance(entry, str) and key:
            pairs.append((key, entry))
        elif isinstance(entry, list) and all(isinstance(phrase, str) for phrase in entry):
            pairs += [(phrase, "" if _MARKER_HEADINGS.fullmatch(_tidy(key)) else key) for phrase in entry]
        else:
            raise InputError(f"{name} holds something other than markers. {shape}")
    return pairs


def _from_lines(name: str, content: str, language: Language, is_table: bool) -> list[tuple[str, str]]:
    lines = [
        _BULLET.sub("", line) for line in content.splitlines(True) if line.strip() and not _REMARK.match(line)
    ]
    labels = filter(None, map(_LABELLED.match, lines))
    # A colon can also belong to a marker, as in "namely:".
    if not is_table and any(
        label.string[label.end() :].strip() or not _is_known(label[1], language) for label in labels
    ):
        return _from_labelled(lines, language)
    if (len(lines) == 1 and not _MARKER_HEADINGS.match(_tidy(lines[0]))) or (
        not is_table and any(len(re.findall(r"[,;] *\w", line)) > 1 for line in lines)
    ):
        return [(phrase, "") for line in lines for phrase in _items(line)]
    # In plain text a comma can belong to a marker, so it parts columns only if every line has one.
    is_table = is_table or all(re.search(r"[,;] *\w", line) for line in lines)
    separator = max("\t;,|" if is_table else "\t", key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(row)]
    except csv.Error as error:
        raise InputError(
            f"{name} could not be read as a table ({error}). Give one marker on each line."
        ) from error
    return _from_rows(rows, language)


def _from_labelled(lines: list[str], language: Language) -> list[tuple[str, str]]:
    """Markers after or below their function, as in "Causal: hence, so"."""
    pairs, function = [], ""
    for line in lines:
        if label := _LABELLED.match(line):
            before, line = label[1], line[label.end() :]
            if (
                _is_known(before, language) and len(_items(line)) == 1 and not _is_known(line, language)
            ):  # "hence: causal"
                pairs.append((before, line))
                continue
            function = "" if _MARKER_HEADINGS.fullmatch(_tidy(before)) else before
        pairs += [(phrase, function) for phrase in _items(line)]
    return pairs


def _from_rows(rows: list[list[str]], language: Language) -> list[tuple[str, str]]:
    is_known = partial(_is_known, language=language)
    for index, row in enumerate(rows[:10]):
        if (marker := _column(row, _MARKER_HEADINGS)) is not None:
            function = _column(row, _FUNCTION_HEADINGS)
            return [(_cell(each, marker), _cell(each, function)) for each in rows[index + 1 :]]
    # With no headings to go by, a column of markers is one that holds some of Tattr's own.
    known = Counter(place for row in rows for place, cell in enumerate(row) if is_known(cell))
    filled = Counter(place for row in rows for place, cell in enumerate(row) if cell.strip())
    columns = [place for place in sorted(known) if 2 * known[place] >= filled[place]]
    if len(columns) > 1:
        first = next(index for index, row in enumerate(rows) if any(map(is_known, row)))
        functions = rows[first - 1] if first and sum(map(bool, rows[first - 1])) > 1 else []
        return [(cell, _cell(functions, place)) for row in rows[first:] for place, cell in enumerate(row)]
    marker = max(sorted(filled), key=known.__getitem__, default=0)
    worded = {place for row in rows for place, cell in enumerate(row) if re.search(r"[^\W\d]", cell)}
    function = next((place for place in (marker + 1, marker - 1) if place in worded), None)
    if 2 * filled[-1 if function is None else function] > len(rows):  # then a lone cell on top is a title
        rows = list(dropwhile(lambda row: sum(map(bool, row)) < 2 and not any(map(is_known, row)), rows))
    return [(_cell(row, marker), _cell(row, function)) for row in rows]


def _items(line: str) -> list[str]:
    return [item.strip().strip('"“”') for item in re.split(r"[,;\t]", line) if item.strip()]


def _own_function(phrase: str, language: Language) -> str:
    return default_markers(language).function_of(_tidy(phrase, language))


def _is_known(phrase: str, language: Language) -> bool:
    return _own_function(phrase, language) != OTHER


def _cell(row: list[str], place: int | None) -> str:
    return row[place] if place is not None and place < len(row) else ""


def _column(row: list[str], heading: re.Pattern[str]) -> int | None:
    return next((place for place, cell in enumerate(row) if heading.fullmatch(_tidy(cell))), None)


def _tidy(phrase: str, language: Language = GENERIC) -> str:
    """As tokens are matched: in lower case, and without accents if the language's tokens have none."""
    phrase = unicodedata.normalize("NFKC", phrase)
    if language.data("spelling")["strip_accents"]:
        phrase = without_accents(phrase)
    return " ".join(re.sub(r"[\x00-\x1f]", " ", phrase).lower().replace("’", "'").split())


def _words(phrase: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", phrase))
