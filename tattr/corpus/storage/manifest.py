"""The schema of the JSON files in a saved corpus. docs/corpora.md describes each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tattr.corpus.text import CodedHit, ColumnRole, DoubtAnswer, Key, ListEntry, Relation, WordLink

VERSION = 2
PATH = r"(?:originals|texts|marks)/([0-9a-f]{64})(?:\.[a-z0-9]{1,8})?"
"""Every file but the manifest is named for its checksum."""

Member = Annotated[str, Meta(pattern=rf"\A{PATH}\Z")]
StoredSpans = list[tuple[int, int, str]]
"""Start, end and the region's name."""


class Header(Struct):
    """What every version has, later ones included."""

    format: Literal["tattr-corpus"]
    version: Annotated[int, Meta(ge=1)]
    name: str = ""


class Marks(Struct, omit_defaults=True):
    spans: StoredSpans
    keys: tuple[Key, ...]
    proposed_spans: StoredSpans | None = None


class Metadata(Struct):
    """The fields of `Text` that are stored as they are."""

    name: str
    translator: str
    work: str
    part: str
    author: str
    year: int | None
    genre: str
    source_language: str
    edition: str
    credit: str
    own_columns: dict[str, str]
    language_is_stated: bool


class StoredText(Metadata):
    language: str
    text: Member
    marks: Member


class StoredOriginal(Struct):
    name: str
    file: Member
    column_roles: tuple[ColumnRole, ...] = ()


class StoredRowEdit(Struct):
    checksums: tuple[str, ...]
    bounds: tuple[tuple[int, ...], ...]


class Manifest(Header, kw_only=True):
    texts: Annotated[list[StoredText], Meta(min_length=1)]
    originals: list[StoredOriginal]
    settings: dict[str, str]
    refused: tuple[str, ...]
    row_edits: list[StoredRowEdit]
    sources: list[StoredText] = []
    relations: tuple[Relation, ...] = ()
    word_links: tuple[WordLink, ...] = ()
    answers: tuple[DoubtAnswer, ...] = ()
    word_lists: dict[str, tuple[ListEntry, ...]] = {}
    queries: dict[str, dict[str, str]] = {}
    coded_hits: tuple[CodedHit, ...] = ()
