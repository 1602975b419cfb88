"""What a text and a corpus are, and what a user can say about them."""

import hashlib
import json
import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NamedTuple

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


def checksum_of(content: str) -> str:
    return hashlib.sha256(content.encode("utf-8", "surrogatepass")).hexdigest()


def digest_of(*values: object) -> str:
    """The checksum of plain values, dataclasses and NumPy's integers, as JSON."""

    def plain(value: Any) -> object:
        return asdict(value) if is_dataclass(type(value)) else operator.index(value)

    return checksum_of(json.dumps(values, default=plain, sort_keys=True))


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
    language_is_stated: bool = False
    """Whether the user gave the language, so that no detection may change it."""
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
    own_columns: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The user's own metadata, by heading. Empty cells are left out."""
    private: bool = False
    """Nothing computed from a private text is written to disk."""

    @cached_property
    def checksum(self) -> str:
        return checksum_of(self.content)

    @cached_property
    def reading_key(self) -> str:
        """Identifies the content, its language and what is set aside from it, whatever the metadata."""
        return digest_of(self.checksum, self.language.code, self.spans)

    @cached_property
    def cache_key(self) -> str:
        rest = [getattr(self, each.name) for each in fields(self) if each.name not in ("content", "spans")]
        return digest_of(self.reading_key, rest)

    @property
    def origins(self) -> frozenset[str]:
        return frozenset([self.checksum])

    @cached_property
    def bare(self) -> "Text":
        """The text without its metadata, for results that shouldn't be redone when a name is corrected."""
        return Text(
            name="", content=self.content, spans=self.spans, language=self.language, private=self.private
        )

    @cached_property
    def segments(self) -> dict[str, str]:
        """What stands under each key's label, without the line end."""
        bounds = pairwise([*(key.start for key in self.keys), len(self.content)])
        return {
            key.label: self.content[start:end].removesuffix("\n")
            for key, (start, end) in zip(self.keys, bounds, strict=True)
        }

    def keys_between(self, start: int, end: int) -> tuple[Key, ...]:
        return self.keys[bisect_left(self.keys, (start,)) : bisect_left(self.keys, (end,))]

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


class Extent(NamedTuple):
    """A place in a text or a source. It outlasts changes to metadata, cleaning and alignment."""

    checksum: str
    start: int
    end: int


class WordLink(NamedTuple):
    """A user's correction. The links from some words to another text replace the aligner's."""

    words: Extent
    counterpart: Extent
    """Empty if the other text has nothing for the words."""


class Relation(NamedTuple):
    """The text named `later` is a translation, or a revision, of the one named `earlier`."""

    kind: Literal["translation", "revision"]
    later: str
    earlier: str


class DoubtAnswer(NamedTuple):
    """What the user said of a stretch that cleaning was in doubt about."""

    extent: Extent
    is_translation: bool


class CodedHit(NamedTuple):
    """What the user made of a hit of the saved query with this name."""

    query: str
    hit: Extent
    code: str = ""
    is_rejected: bool = False


class ListEntry(NamedTuple):
    """A word or phrase of a word list. A cohesive marker's category is its function."""

    phrase: str
    category: str = ""


class ColumnRole(NamedTuple):
    """The role that the user gave a table's column, counted from 0, in place of the one that was guessed."""

    sheet: str
    column: int
    role: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Corpus:
    """The texts, and every correction that can change a result. `Snapshot` holds the user's other work."""

    name: str
    texts: tuple[Text, ...]
    sources: tuple[Text, ...] = ()
    """The originals of the translations. They are never sampled, and have no translator."""
    relations: tuple[Relation, ...] = ()
    row_edits: tuple[RowEdit, ...] = ()
    word_links: tuple[WordLink, ...] = ()
    refused: tuple[str, ...] = ()
    """A message for each file that could not be read, with its name, the cause and the remedy."""

    @cached_property
    def translators(self) -> tuple[str, ...]:
        return tuple(sorted({text.translator for text in self.texts if text.translator}, key=str.casefold))

    @cached_property
    def languages(self) -> tuple[Language, ...]:
        """Those of the texts: first the one with the most translators, and then the most texts."""
        texts = Counter(text.language for text in self.texts)
        signed = {(text.language, text.translator) for text in self.texts if text.translator}
        translators = Counter(language for language, _ in signed)
        return tuple(sorted(texts, key=lambda each: (-translators[each], -texts[each], each.code)))

    @property
    def language(self) -> Language:
        """The commonest. Texts are compared only if they have one."""
        return self.languages[0] if self.texts else ENGLISH

    @property
    def all_texts(self) -> tuple[Text, ...]:
        """The texts and then the sources. No two have one name."""
        return self.texts + self.sources

    @cached_property
    def own_columns(self) -> tuple[str, ...]:
        """The headings of the user's own metadata."""
        return tuple(dict.fromkeys(heading for text in self.texts for heading in text.own_columns))

    def source_of(self, text: Text) -> Text | None:
        """The source that a table or the user has given it, or else the one left over with its work's title."""
        if given := self._sources_by_translation.get(text.name):
            return given
        given_away = {relation.earlier for relation in self.relations}
        free = (each for each in self.sources if each.name not in given_away)
        alike = [each for each in free if each.work == text.work and each.part in ("", text.part)]
        return alike[0] if text.work and len(alike) == 1 else None

    @cached_property
    def _sources_by_translation(self) -> dict[str, Text | None]:
        named = {source.name: source for source in self.sources}
        return {later: named.get(earlier) for kind, later, earlier in self.relations if kind == "translation"}

    @cached_property
    def cache_key(self) -> str:
        keys = [[text.cache_key for text in texts] for texts in (self.texts, self.sources)]
        return digest_of(keys, self.relations, self.row_edits, self.word_links)

    @cached_property
    def origins(self) -> frozenset[str]:
        return frozenset(text.checksum for text in self.all_texts)

    @cached_property
    def private(self) -> bool:
        return any(text.private for text in self.all_texts)

    def __repr__(self) -> str:
        return f"<Corpus {self.name!r}: {len(self.texts)} texts by {', '.join(self.translators)}>"
