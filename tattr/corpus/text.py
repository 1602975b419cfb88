"""What a text and a corpus are."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from tattr.languages import ENGLISH, Language


class Region(StrEnum):
    """What a stretch of a file is, when it is not the running text of the translation."""

    LICENCE = "licence"
    FRONT = "title page or contents"
    PREFACE = "preface or introduction"
    CAST = "cast list"
    NOTE = "note"
    BACK = "back matter"
    MARK = "note mark or line number"
    HEADING = "heading"
    SPEAKER = "speaker label"
    DIRECTION = "stage direction"

    @property
    def is_set_aside(self) -> bool:
        """Stage directions are translated like the rest, so they count."""
        return self is not Region.DIRECTION


class Span(NamedTuple):
    start: int
    end: int
    region: Region


class Key(NamedTuple):
    """The start of a verse, or of a row of a pre-aligned table. Texts of a work share their labels."""

    start: int
    label: str
    source: str = ""


def checksum_of(content: str) -> str:
    return hashlib.sha256(content.encode("utf-8", "surrogatepass")).hexdigest()


@dataclass(frozen=True, kw_only=True, repr=False)
class Text:
    """One file, or one column or row of a table. Every offset in Tattr points into `content`."""

    name: str
    """Unique in its corpus: usually the file's name."""
    content: str
    """Everything that was read, in its own typography, with "\\n" for line ends."""
    spans: tuple[Span, ...] = ()
    """In order and not overlapping. What no span covers is translation."""
    keys: tuple[Key, ...] = ()
    language: Language = ENGLISH
    """What the text is written in."""
    translator: str = ""
    work: str = ""
    part: str = ""
    """The chapter, when a work comes as one file a chapter."""
    author: str = ""
    year: int | None = None
    """When the translation was first published."""
    genre: str = ""
    source_language: str = ""
    """A two-letter code; "en" marks original English."""
    edition: str = ""
    credit: str = ""
    private: bool = False
    """Nothing computed from a private text is written to disk."""

    @cached_property
    def checksum(self) -> str:
        return checksum_of(self.content)

    @cached_property
    def reading_key(self) -> str:
        """Identifies the content, its language and what is set aside from it, whatever the metadata."""
        spans = " ".join(f"{start} {end} {kind}" for start, end, kind in self.spans)
        return checksum_of(f"{self.checksum} {self.language.code} {spans}")

    @cached_property
    def cache_key(self) -> str:
        rest = [getattr(self, field.name) for field in fields(self) if field.name not in ("content", "spans")]
        return checksum_of(f"{self.reading_key}{rest}")

    @property
    def origins(self) -> frozenset[str]:
        return frozenset([self.checksum])

    @cached_property
    def bare(self) -> "Text":
        """The text without its metadata, for results that shouldn't be redone when a name is corrected."""
        return Text(
            name="", content=self.content, spans=self.spans, language=self.language, private=self.private
        )

    def kept(self, start: int = 0, end: int | None = None) -> str:
        """The content between two offsets, without what is set aside."""
        end = len(self.content) if end is None else end
        pieces = []
        for span in self.spans:
            if span.region.is_set_aside and span.end > start and span.start < end:
                pieces.append(self.content[start : max(start, span.start)])
                start = span.end
        return "".join([*pieces, self.content[start:end]])

    def __repr__(self) -> str:
        return f"<Text {self.name!r} by {self.translator!r}, {len(self.content):,} characters>"


def joined(texts: Sequence[Text]) -> Text:
    """One after another, with the first one's metadata."""
    spans: list[Span] = []
    keys: list[Key] = []
    offset = 0
    for text in texts:
        spans += [Span(start + offset, end + offset, region) for start, end, region in text.spans]
        keys += [key._replace(start=key.start + offset) for key in text.keys]
        offset += len(text.content) + 1
    content = "\n".join(text.content for text in texts)
    return replace(texts[0], content=content, spans=tuple(spans), keys=tuple(keys), work="", part="")


class RowEdit(NamedTuple):
    """Consecutive rows that a user has fixed. They replace the aligner's rows in that place."""

    checksums: tuple[str, ...]
    """The texts, one a column."""
    bounds: tuple[tuple[int, ...], ...]
    """For each row, where it starts in each text; last, where the final row ends."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Corpus:
    name: str
    texts: tuple[Text, ...]
    row_edits: tuple[RowEdit, ...] = ()
    refused: tuple[str, ...] = ()
    """A message for each file that could not be read, with its name, the cause and the remedy."""

    @cached_property
    def translators(self) -> tuple[str, ...]:
        return tuple(sorted({text.translator for text in self.texts if text.translator}, key=str.casefold))

    @cached_property
    def cache_key(self) -> str:
        return checksum_of(f"{[text.cache_key for text in self.texts]}{self.row_edits}")

    @cached_property
    def origins(self) -> frozenset[str]:
        return frozenset(text.checksum for text in self.texts)

    @cached_property
    def private(self) -> bool:
        return any(text.private for text in self.texts)

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.texts)} texts by {', '.join(self.translators)}>"
