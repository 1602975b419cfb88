"""The format of saved corpora and of studies, which docs/corpora.md describes.

A snapshot holds each text as it was read, beside the original bytes. Corrections are offsets into that
reading, so they stay right whatever a later release would make of the same file. Files are named for
their content and never change: replacing the manifest is what changes a corpus.
"""

import hashlib
import json
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any

import msgspec

from tattr.corpus.sources import Segments, with_source_columns
from tattr.corpus.storage import manifest as schema
from tattr.corpus.storage.manifest import VERSION, Header, Manifest, Marks, StoredText
from tattr.corpus.text import (
    CodedHit,
    ColumnRole,
    Corpus,
    DoubtAnswer,
    ListEntry,
    Region,
    RowEdit,
    Span,
    Text,
)
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language

MANIFEST = "tattr.json"
MARKERS = "markers"
"""The name of the word list that takes the place of Tattr's cohesive markers."""

_PATH = re.compile(schema.PATH)
_REGIONS = {region.name.lower(): region for region in Region}


@dataclass(frozen=True)
class Original:
    """An uploaded file. Its bytes are fetched only when they are written somewhere."""

    name: str
    checksum: str
    read: Callable[[], bytes] = field(compare=False, repr=False)
    column_roles: tuple[ColumnRole, ...] = ()

    @property
    def path(self) -> str:
        suffix = PurePosixPath(self.name).suffix.lower()
        return f"originals/{self.checksum}{suffix if re.fullmatch(r'[.][a-z0-9]{1,8}', suffix) else ''}"


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """A corpus with all else that is saved with it."""

    corpus: Corpus
    originals: tuple[Original, ...] = ()
    proposed_spans: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)
    """What cleaning found in each text, by name, whose boundaries the user has since moved."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """A study's settings, as they stand in the URL."""
    answers: tuple[DoubtAnswer, ...] = ()
    word_lists: Mapping[str, tuple[ListEntry, ...]] = field(default_factory=dict)
    queries: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Saved searches by name, each as it stands in the URL."""
    coded_hits: tuple[CodedHit, ...] = ()

    @property
    def markers(self) -> tuple[ListEntry, ...]:
        return self.word_lists.get(MARKERS, ())

    def pruned(self) -> "Snapshot":
        """Without whatever points to a text that the corpus no longer has."""
        corpus = self.corpus
        names, checksums = {text.name for text in corpus.all_texts}, corpus.origins
        links = (link for link in corpus.word_links if checksums >= {each.checksum for each in link})
        return replace(
            self,
            corpus=replace(
                corpus,
                relations=tuple(each for each in corpus.relations if names >= {each.later, each.earlier}),
                row_edits=tuple(edit for edit in corpus.row_edits if checksums.issuperset(edit.checksums)),
                word_links=tuple(links),
            ),
            proposed_spans={name: spans for name, spans in self.proposed_spans.items() if name in names},
            answers=tuple(each for each in self.answers if each.extent.checksum in checksums),
            coded_hits=tuple(each for each in self.coded_hits if each.hit.checksum in checksums),
        )


def pack(snapshot: Snapshot) -> dict[str, Callable[[], bytes]]:
    """What makes each file, by path. The manifest comes last."""
    corpus = snapshot.corpus
    files = {original.path: original.read for original in snapshot.originals}

    def stored(text: Text) -> StoredText:
        proposed = snapshot.proposed_spans.get(text.name)
        marks = _json(Marks(_listed(text.spans), text.keys, None if proposed is None else _listed(proposed)))
        entry = StoredText(
            **_metadata(text),
            language=text.language.code,
            text=f"texts/{text.checksum}.txt",
            marks=f"marks/{hashlib.sha256(marks).hexdigest()}.json",
        )
        files.update({entry.text: partial(_encoded, text.content), entry.marks: partial(bytes, marks)})
        return entry

    manifest = Manifest(
        format="tattr-corpus",
        version=VERSION,
        name=corpus.name,
        texts=list(map(stored, corpus.texts)),
        sources=list(map(stored, corpus.sources)),
        originals=[
            schema.StoredOriginal(each.name, each.path, each.column_roles) for each in snapshot.originals
        ],
        settings=dict(snapshot.settings),
        refused=corpus.refused,
        row_edits=[schema.StoredRowEdit(*edit) for edit in corpus.row_edits],
        relations=corpus.relations,
        word_links=corpus.word_links,
        answers=snapshot.answers,
        word_lists=dict(snapshot.word_lists),
        queries={name: dict(query) for name, query in snapshot.queries.items()},
        coded_hits=snapshot.coded_hits,
    )
    return files | {MANIFEST: partial(bytes, _json(manifest, indent=1) + b"\n")}


def unpack(read: Callable[[str], bytes], label: str, *, private: bool = False) -> Snapshot:
    """`read` gives the bytes at a path. Everything is checked, since a study can come from anyone."""

    def checked(path: str) -> bytes:
        try:
            data = read(path)
        except (OSError, KeyError) as error:
            raise _damaged(label, f"{path} is missing") from error
        if hashlib.sha256(data).hexdigest() != _checksum_in(path):
            raise _damaged(label, f"{path} has been changed")
        return data

    try:
        manifest = json.loads(read(MANIFEST))
        version = msgspec.convert(manifest, Header).version
        if version > VERSION:
            raise InputError(
                f"{label} was saved by a newer Tattr, in version {version} of the format, "
                f"and this one reads up to version {VERSION}. Upgrade Tattr to open it."
            )
        if version == 1:
            return _from_version_1(manifest, checked, private)
        return _snapshot(manifest, checked, lambda path: json.loads(checked(path)), private)
    except (OSError, KeyError, TypeError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise _damaged(label, f"{MANIFEST} does not describe a corpus") from error


def files_named(manifest: bytes) -> Iterator[tuple[str, str]]:
    """Each path in a manifest, even a damaged one, with its checksum."""
    return ((found[0], found[1]) for found in _PATH.finditer(manifest.decode("utf-8", "replace")))


def is_member(path: str) -> bool:
    """Whether a manifest could name this path."""
    return bool(_PATH.fullmatch(path))


def header_of(manifest: bytes) -> Header | None:
    """None if the manifest is damaged."""
    try:
        return msgspec.convert(json.loads(manifest), Header)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None


def _from_version_1(manifest: dict[str, Any], read: Callable[[str], bytes], private: bool) -> Snapshot:
    """Version 1 had only English texts and one word list, and kept a table's source cell in each key."""
    beside: dict[str, Segments] = {}

    def marks_at(path: str) -> object:
        marks = json.loads(read(path))
        keys = msgspec.convert(marks["keys"], list[tuple[int, str, str]])
        beside[path] = {label: source for _, label, source in keys if source}
        return marks | {"keys": [key[:2] for key in keys]}

    added = {"language": ENGLISH.code, "language_is_stated": False, "own_columns": {}}
    texts = [entry | added for entry in manifest["texts"]]
    word_lists = {MARKERS: manifest["markers"]} if manifest["markers"] else {}
    snapshot = _snapshot(manifest | {"texts": texts, "word_lists": word_lists}, read, marks_at, private)
    by_name = {entry["name"]: beside[entry["marks"]] for entry in texts}
    return replace(snapshot, corpus=with_source_columns(snapshot.corpus, by_name))


def _snapshot(
    parsed: object, read: Callable[[str], bytes], marks_at: Callable[[str], object], private: bool
) -> Snapshot:
    manifest = msgspec.convert(parsed, Manifest)
    proposed = {}

    @cache  # copies of a text share one string
    def content_at(path: str) -> str:
        return read(path).decode("utf-8", "surrogatepass")

    def text(entry: StoredText) -> Text:
        content, marks = content_at(entry.text), msgspec.convert(marks_at(entry.marks), Marks)
        _require_order([key.start for key in marks.keys], len(content))
        if marks.proposed_spans is not None:
            proposed[entry.name] = _spans(marks.proposed_spans, content)
        return Text(
            **_metadata(entry),
            content=content,
            spans=_spans(marks.spans, content),
            keys=marks.keys,
            language=Language(entry.language),
            private=private,
        )

    snapshot = Snapshot(
        corpus=Corpus(
            name=manifest.name,
            texts=tuple(map(text, manifest.texts)),
            sources=tuple(map(text, manifest.sources)),
            relations=manifest.relations,
            row_edits=tuple(RowEdit(edit.checksums, edit.bounds) for edit in manifest.row_edits),
            word_links=manifest.word_links,
            refused=manifest.refused,
        ),
        originals=tuple(
            Original(each.name, _checksum_in(each.file), partial(read, each.file), each.column_roles)
            for each in manifest.originals
        ),
        proposed_spans=proposed,
        settings=manifest.settings,
        answers=manifest.answers,
        word_lists=manifest.word_lists,
        queries=manifest.queries,
        coded_hits=manifest.coded_hits,
    ).pruned()
    _require_consistency(snapshot)
    return snapshot


def _require_consistency(snapshot: Snapshot) -> None:
    """What no schema can say: names are distinct, and offsets are in order inside their texts."""
    corpus = snapshot.corpus
    if len({text.name for text in corpus.all_texts}) < len(corpus.all_texts):
        raise ValueError("two texts have one name")
    lengths = {text.checksum: len(text.content) for text in corpus.all_texts}
    for edit in corpus.row_edits:
        for checksum, column in zip(edit.checksums, zip(*edit.bounds, strict=True), strict=True):
            _require_order(list(column), lengths[checksum])
    extents = [extent for link in corpus.word_links for extent in link]
    extents += [each.extent for each in snapshot.answers] + [each.hit for each in snapshot.coded_hits]
    for checksum, start, end in extents:
        _require_order([start, end], lengths[checksum])


def _require_order(offsets: list[int], length: int) -> None:
    if any(before > after for before, after in pairwise([0, *offsets, length])):
        raise ValueError("offsets are out of order")


def _metadata(text: Text | StoredText) -> dict[str, Any]:
    return {name: getattr(text, name) for name in schema.Metadata.__struct_fields__}


def _listed(spans: tuple[Span, ...]) -> schema.StoredSpans:
    return [(start, end, region.name.lower()) for start, end, region in spans]


def _spans(listed: schema.StoredSpans, content: str) -> tuple[Span, ...]:
    _require_order([offset for span in listed for offset in span[:2]], len(content))
    return tuple(Span(start, end, _REGIONS[region]) for start, end, region in listed)


def _json(value: msgspec.Struct, indent: int | None = None) -> bytes:
    """Through the standard library, because msgspec refuses the lone surrogates that a file's name can have."""
    plain = msgspec.to_builtins(value, enc_hook=operator.index)  # NumPy's integers
    return _encoded(json.dumps(plain, ensure_ascii=False, indent=indent))


def _encoded(content: str) -> bytes:
    return content.encode("utf-8", "surrogatepass")


def _checksum_in(path: str) -> str:
    return PurePosixPath(path).stem


def _damaged(label: str, cause: str) -> InputError:
    return InputError(f"{label} is damaged: {cause}. Export the study again, or upload the files again.")
