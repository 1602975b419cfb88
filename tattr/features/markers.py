"""Lists of cohesive markers: Tattr's own, and a user's."""

import csv
import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import PurePath

from tattr.annotation.published import without_accents
from tattr.corpus.documents import decode
from tattr.corpus.limits import check_size
from tattr.corpus.text import checksum_of
from tattr.errors import InputError

OTHER = "other"
"""The function of a marker that nobody has classed."""
MAX_BYTES = 1_000_000
MAX_MARKERS = 5000
MAX_WORDS = 12

_MARKER_HEADINGS = re.compile(r"(cohesive |discourse )?(marker|connective|connector|phrase|word|term)s?")
_FUNCTION_HEADINGS = re.compile(r"function|class|category|type|group")


@dataclass(frozen=True, repr=False)
class Markers:
    phrases: tuple[str, ...]
    """Distinct, sorted and in lower case."""
    functions: tuple[str, ...]
    """One for each phrase."""

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Markers":
        """From phrases and their functions. Of a repeated phrase the first counts."""
        classed = dict(reversed([(_tidy(phrase), _tidy(function)) for phrase, function in pairs]))
        phrases = sorted(phrase for phrase in classed if re.search(r"\w", phrase))
        return cls(tuple(phrases), tuple(classed[phrase] for phrase in phrases))

    def function_of(self, feature: str) -> str:
        """The function of a marker, with or without the punctuation round it."""
        return self._by_words.get(_words(feature), OTHER)

    @cached_property
    def _by_words(self) -> dict[str, str]:
        return dict(zip(map(_words, self.phrases), self.functions, strict=True))

    @cached_property
    def cache_key(self) -> str:
        return checksum_of(f"{self.phrases}{self.functions}")

    def __len__(self) -> int:
        return len(self.phrases)

    def __repr__(self) -> str:
        return f"<Markers {self.cache_key[:16]}: {len(self)} phrases>"


@cache
def _own_list() -> dict[str, str]:
    return tomllib.loads((files("tattr.features") / "markers.toml").read_text(encoding="utf-8"))


FUNCTIONS = tuple(_own_list())
"""The functions in Tattr's own list, in the order of a legend."""


@cache
def default_markers() -> Markers:
    return Markers.of(
        (phrase, function) for function, text in _own_list().items() for phrase in text.split(",")
    )


def read_markers(name: str, data: bytes) -> Markers:
    """A JSON list or object, a text file with a marker a line, or a table of markers and functions.

    A marker that the file doesn't class takes its function from Tattr's own list.
    """
    check_size(name, len(data), limit=MAX_BYTES)
    suffix = PurePath(name).suffix.lower()
    if suffix not in (".json", ".txt", ".csv", ".tsv", ""):
        raise InputError(f"{name} is not a marker list that Tattr reads. Save it as JSON, CSV or plain text.")
    content = decode(data, name=name)
    if suffix == ".json" or content.lstrip().startswith(("[", "{")):
        pairs = _from_json(name, content)
    else:
        pairs = _from_lines(name, content, is_table=suffix in (".csv", ".tsv"))
    own = default_markers()
    markers = Markers.of(
        (phrase, function.strip() or own.function_of(_tidy(phrase))) for phrase, function in pairs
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


def _from_json(name: str, content: str) -> list[tuple[str, str]]:
    shape = 'Write a list such as ["however", "in short"], or an object such as {"causal": ["hence"]}.'
    try:
        value = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}). {shape}") from error
    pairs = []
    for key, entry in value.items() if isinstance(value, dict) else [("", value)]:
        if isinstance(entry, str) and key:
            pairs.append((key, entry))
        elif isinstance(entry, list) and all(isinstance(phrase, str) for phrase in entry):
            pairs += [(phrase, "" if _MARKER_HEADINGS.fullmatch(_tidy(key)) else key) for phrase in entry]
        else:
            raise InputError(f"{name} holds something other than markers. {shape}")
    return pairs


def _from_lines(name: str, content: str, is_table: bool) -> list[tuple[str, str]]:
    lines = [line for line in content.splitlines(True) if line.strip() and not line.lstrip().startswith("#")]
    if (len(lines) == 1 and not _MARKER_HEADINGS.match(_tidy(lines[0]))) or (
        not is_table and any(len(re.findall(r"[,;] *\w", line)) > 1 for line in lines)
    ):
        return [(phrase.strip().strip('"'), "") for line in lines for phrase in re.split(r"[,;\t]", line)]
    # In plain text a comma can belong to a marker, so it parts columns only if every line has one.
    is_table = is_table or all(re.search(r"[,;] *\w", line) for line in lines)
    separator = max("\t;,|" if is_table else "\t", key=lambda mark: sum(mark in line for line in lines))
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if any(row)]
    except csv.Error as error:
        raise InputError(
            f"{name} could not be read as a table ({error}). Give one marker on each line."
        ) from error
    marker = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    function = marker + 1
    for index, row in enumerate(rows[:10]):
        if (column := _column(row, _MARKER_HEADINGS)) is not None:
            classes = _column(row, _FUNCTION_HEADINGS)
            marker, function, rows = column, len(row) if classes is None else classes, rows[index + 1 :]
            break
    return [("".join(row[marker : marker + 1]), "".join(row[function : function + 1])) for row in rows]


def _column(row: list[str], heading: re.Pattern[str]) -> int | None:
    return next((place for place, cell in enumerate(row) if heading.fullmatch(_tidy(cell))), None)


def _tidy(phrase: str) -> str:
    """As tokens are matched: in lower case, without accents."""
    return " ".join(re.sub(r"[\x00-\x1f]", " ", without_accents(phrase)).lower().replace("’", "'").split())


def _words(phrase: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", phrase))
