"""The format of saved corpora and of studies, which docs/corpora.md describes.

A snapshot holds each text as it was read, beside the original bytes. Corrections are offsets into that
reading, so they stay right whatever a later release would make of the same file. Files are named for
their content and never change: replacing the manifest is what changes a corpus.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, TypeVar

from tattr.corpus.text import Corpus, Key, Region, RowEdit, Span, Text
from tattr.errors import InputError

MANIFEST = "tattr.json"
FORMAT = "tattr-corpus"
VERSION = 1

Value = TypeVar("Value")

_WORDED_FIELDS = (
    "name",
    "translator",
    "work",
    "part",
    "author",
    "genre",
    "source_language",
    "edition",
    "credit",
)
_PATH = re.compile(r"(?:originals|texts|marks)/([0-9a-f]{64})(?:\.[a-z0-9]{1,8})?")


@dataclass(frozen=True)
class Original:
    """An uploaded file. Its bytes are fetched only when they are written somewhere."""

    name: str
    checksum: str
    read: Callable[[], bytes] = field(compare=False, repr=False)

    @property
    def path(self) -> str:
        suffix = PurePosixPath(self.name).suffix.lower()
        return f"originals/{self.checksum}{suffix if re.fullmatch(r'[.][a-z0-9]{1,8}', suffix) else ''}"


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    corpus: Corpus
    originals: tuple[Original, ...] = ()
    proposed_spans: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)
    """What cleaning found in each text, by name, whose boundaries the user has since moved."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """A study's settings, as they stand in the URL."""
    markers: tuple[tuple[str, str], ...] = ()
    """A study's own cohesive markers, each with its function."""


def pack(snapshot: Snapshot) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by path. The manifest comes last."""
    files = {original.path: original.read for original in snapshot.originals}
    texts = []
    for text in snapshot.corpus.texts:
        marks: dict[str, Any] = {"spans": _listed(text.spans), "keys": text.keys}
        if text.name in snapshot.proposed_spans:
            marks["proposed_spans"] = _listed(snapshot.proposed_spans[text.name])
        data = _encoded(json.dumps(marks, ensure_ascii=False))
        paths = {
            "text": f"texts/{text.checksum}.txt",
            "marks": f"marks/{hashlib.sha256(data).hexdigest()}.json",
        }
        files |= {paths["text"]: partial(_encoded, text.content), paths["marks"]: partial(bytes, data)}
        texts.append({name: getattr(text, name) for name in (*_WORDED_FIELDS, "year")} | paths)
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "name": snapshot.corpus.name,
        "settings": dict(snapshot.settings),
        "markers": snapshot.markers,
        "texts": texts,
        "originals": [{"name": original.name, "file": original.path} for original in snapshot.originals],
        "row_edits": [edit._asdict() for edit in snapshot.corpus.row_edits],
        "refused": snapshot.corpus.refused,
    }
    return files | {MANIFEST: partial(_encoded, json.dumps(manifest, ensure_ascii=False, indent=1) + "\n")}


def unpack(read: Callable[[str], bytes], label: str, *, private: bool = False) -> Snapshot:
    """`read` gives the bytes at a path. Everything is checked, since a study can come from anyone."""

    def checked(path: str) -> bytes:
        checksum = _checksum_in(path)
        try:
            data = read(path)
        except (OSError, KeyError) as error:
            raise _damaged(label, f"{path} is missing") from error
        if hashlib.sha256(data).hexdigest() != checksum:
            raise _damaged(label, f"{path} has been changed")
        return data

    try:
        manifest = json.loads(read(MANIFEST))
        _require(manifest["format"] == FORMAT)
        if _typed(manifest["version"], int) > VERSION:
            raise InputError(
                f"{label} was saved by a newer Tattr, in version {manifest['version']} of the format, "
                f"and this one reads up to version {VERSION}. Upgrade Tattr to open it."
            )
        return _snapshot(manifest, checked, private)
    except (OSError, KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise _damaged(label, f"{MANIFEST} does not describe a corpus") from error


def files_named(manifest: bytes) -> Iterator[tuple[str, str]]:
    """Each path in a manifest, even a damaged one, with its checksum."""
    return ((found[0], found[1]) for found in _PATH.finditer(manifest.decode("utf-8", "replace")))


def is_member(path: str) -> bool:
    """Whether a manifest could name this path."""
    return bool(_PATH.fullmatch(path))


def is_readable(manifest: bytes) -> bool:
    """Whether it is whole, and of a version that this release knows."""
    try:
        return bool(json.loads(manifest)["version"] <= VERSION)
    except (ValueError, KeyError, TypeError, RecursionError):
        return False


def _snapshot(manifest: dict[str, Any], read: Callable[[str], bytes], private: bool) -> Snapshot:
    texts, proposed = [], {}
    contents: dict[str, str] = {}
    for entry in manifest["texts"]:
        if entry["text"] not in contents:
            contents[entry["text"]] = read(entry["text"]).decode("utf-8", "surrogatepass")
        content, marks = contents[entry["text"]], json.loads(read(entry["marks"]))
        keys = tuple(
            Key(_typed(at, int), _typed(label, str), _typed(source, str))
            for at, label, source in marks["keys"]
        )
        _require_order([key.start for key in keys], len(content))
        words: dict[str, Any] = {name: _typed(entry[name], str) for name in _WORDED_FIELDS}
        year = None if entry["year"] is None else _typed(entry["year"], int)
        spans = _spans(marks["spans"], content)
        texts.append(Text(content=content, spans=spans, keys=keys, year=year, private=private, **words))
        if "proposed_spans" in marks:
            proposed[entry["name"]] = _spans(marks["proposed_spans"], content)
    _require(len({text.name for text in texts}) == len(texts) > 0)
    lengths = {_checksum_in(path): len(content) for path, content in contents.items()}
    return Snapshot(
        corpus=Corpus(
            name=_typed(manifest["name"], str),
            texts=tuple(texts),
            row_edits=tuple(_row_edit(edit, lengths) for edit in manifest["row_edits"]),
            refused=tuple(_typed(message, str) for message in manifest["refused"]),
        ),
        originals=tuple(
            Original(_typed(entry["name"], str), _checksum_in(entry["file"]), partial(read, entry["file"]))
            for entry in manifest["originals"]
        ),
        proposed_spans=proposed,
        settings={name: _typed(value, str) for name, value in manifest["settings"].items()},
        markers=tuple(
            (_typed(phrase, str), _typed(function, str)) for phrase, function in manifest["markers"]
        ),
    )


def _listed(spans: tuple[Span, ...]) -> list[tuple[int, int, str]]:
    return [(int(start), int(end), region.name.lower()) for start, end, region in spans]


def _spans(listed: list[Any], content: str) -> tuple[Span, ...]:
    regions = {region.name.lower(): region for region in Region}
    spans = tuple(Span(start, end, regions[region]) for start, end, region in listed)
    _require_order([offset for span in spans for offset in span[:2]], len(content))
    return spans


def _row_edit(edit: dict[str, Any], lengths: dict[str, int]) -> RowEdit:
    checksums = tuple(_typed(checksum, str) for checksum in edit["checksums"])
    bounds = tuple(map(tuple, edit["bounds"]))
    for checksum, column in zip(checksums, zip(*bounds, strict=True), strict=True):
        _require_order(list(column), lengths.get(checksum, max(column)))
    return RowEdit(checksums, bounds)


def _encoded(content: str) -> bytes:
    return content.encode("utf-8", "surrogatepass")


def _checksum_in(path: str) -> str:
    if not (found := _PATH.fullmatch(path)):
        raise ValueError(path)
    return found[1]


def _typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _require_order(offsets: list[int], length: int) -> None:
    _require(all(type(after) is int and before <= after for before, after in pairwise([0, *offsets, length])))


def _damaged(label: str, cause: str) -> InputError:
    return InputError(f"{label} is damaged: {cause}. Export the study again, or upload the files again.")
