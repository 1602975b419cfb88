"""Texts that are known to be originals or translations, from a corpus or the three-file layout."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import compress
from pathlib import Path
from zlib import crc32

from tattr.corpus.languages import in_language, in_named_language
from tattr.corpus.loading import open_corpus, path_of
from tattr.corpus.readers.columns import language_code
from tattr.corpus.text import Corpus, Text, checksum_of
from tattr.datasets.terms import Terms
from tattr.datasets.un import layout
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import language_name
from tattr.runtime import cache, progress
from tattr.runtime.inputs import identify

UNKNOWN = "unknown"
"""The language of a translation whose source is not given."""
PLENTY = 10_000_000
"""Past so many words a class is thinned to the size of the other, before anything is tagged."""
CHARACTERS_A_WORD = 6
"""Only to size the shards."""


@dataclass(frozen=True)
class Document:
    language: str
    """What it was first written in."""
    group: str
    """Its speaker, author or document. A group is held out whole."""
    words: int
    """Roughly."""
    source: Text | layout.Lines

    @property
    def written_in(self) -> Language:
        return self.source.language if isinstance(self.source, Text) else ENGLISH

    @property
    def is_original(self) -> bool:
        return self.language == self.written_in.code

    @property
    def year(self) -> int | None:
        return self.source.year if isinstance(self.source, Text) else None

    def text(self) -> Text:
        if isinstance(self.source, Text):
            return self.source
        return Text(name=self.source.name, content=self.source.read())


@dataclass(frozen=True, kw_only=True, repr=False)
class Material:
    name: str
    documents: tuple[Document, ...]
    terms: Terms
    cache_key: str
    origins: frozenset[str] = frozenset()
    private: bool = False

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The languages that are translated from, the best represented first."""
        words = Counter[str]()
        for document in self.documents:
            words[document.language] += document.words
        return tuple(language for language, _ in words.most_common() if language != self.written_in.code)

    @property
    def written_in(self) -> Language:
        return self.documents[0].written_in if self.documents else ENGLISH

    @property
    def lacking(self) -> str:
        """The kind of text that it has none of."""
        return (
            f"text marked as original {language_name(self.written_in.code)}"
            if self.sources
            else "translation"
        )

    @property
    def has_both_kinds(self) -> bool:
        return bool(self.sources) and any(document.is_original for document in self.documents)

    def only(self, languages: Sequence[str], *, originals: bool = True) -> "Material":
        """The translations from these languages, and the originals that go with them. None means all."""
        chosen = sorted({language_code(language) for language in languages} or self.sources)
        if missing := [language for language in chosen if language not in self.sources]:
            raise InputError(
                f"{self.name} has no translations from “{missing[0]}”. "
                f"It has them from: {', '.join(self.sources) or 'no language'}."
            )
        if originals and len(chosen) == len(self.sources):
            return self

        def belongs(document: Document) -> bool:
            if not document.is_original:
                return document.language in chosen
            return originals and (isinstance(document.source, Text) or document.source.layout.pair in chosen)

        return self.where(belongs)

    def where(self, keep: Callable[[Document], bool]) -> "Material":
        kept = list(map(keep, self.documents))
        key = checksum_of(self.cache_key + bytes(kept).hex())
        return replace(self, documents=tuple(compress(self.documents, kept)), cache_key=key)


def is_layout(name_or_path: str) -> bool:
    return bool(name_or_path and layout.layouts_in(path_of(name_or_path)))


def open_material(name_or_path: str, language: str = "") -> tuple[Material, tuple[str, ...]]:
    """The three-file layout or anything that `open_corpus` opens, and a message for each file left out."""
    if is_layout(name_or_path):
        return open_layouts(name_or_path), ()
    corpus = open_corpus(name_or_path)
    left_out = corpus.refused
    if not language and (others := [language_name(each.code) for each in corpus.languages[1:]]):
        left_out += (
            f"the texts in {', '.join(others)}: languages are never pooled. Choose with --language.",
        )
    return material_of(in_named_language(corpus, language)), left_out


def open_layouts(folder: str) -> Material:
    path = path_of(folder)
    if not (layouts := layout.layouts_in(path)):
        raise InputError(
            f"There is no three-file layout in {folder}. Give the folder with en.txt and a file named like "
            "fr-en.txt, or the folder above several of them."
        )
    return _of_folder(path.resolve().name, layouts)


def material_of(corpus: Corpus) -> Material:
    """The texts that have a source language or a translator, in the corpus's commonest language."""
    corpus = in_language(corpus, corpus.language)
    texts = [text for text in corpus.texts if language_code(text.source_language) or text.translator]
    authors = {text.work.casefold(): text.author for text in texts if text.work and text.author}
    documents = tuple(
        Document(
            language_code(text.source_language) or UNKNOWN,
            (text.author or authors.get(text.work.casefold()) or text.work or text.name).casefold(),
            len(text.content) // CHARACTERS_A_WORD,
            text,
        )
        for text in texts
    )
    by_author = any(text.author for text in texts)
    group = "work" if not by_author else "author" if any(text.work for text in texts) else "speaker"
    return Material(
        name=corpus.name,
        documents=documents,
        terms=_terms(group),
        cache_key=corpus.cache_key,
        origins=corpus.origins,
        private=corpus.private,
    )


def require_both_kinds(material: Material) -> None:
    if not material.has_both_kinds:
        raise InputError(
            f"{material.name} has no {material.lacking}, and the comparison needs both originals and translations. "
            f"Give each text a source language, “{material.written_in.code}” for an original: on the Corpus page, "
            "or in a table’s source_language column."
        )


def to_read(material: Material, *, copies: bool) -> list[Document]:
    """What is worth reading. Without `copies`, an original that recurs in several pairs is read once."""
    documents = list(material.documents)
    if not copies:
        fullest: dict[tuple[str, str], Document] = {}
        for document in documents:
            if isinstance(document.source, layout.Lines):
                key = (document.language, document.group)
                fullest[key] = max(fullest.get(key, document), document, key=lambda each: each.words)
        documents = [each for each in documents if fullest.get((each.language, each.group), each) is each]
    words = Counter[bool]()
    for document in documents:
        words[document.is_original] += document.words
    most = max(PLENTY, min(words[True], words[False])) if len(words) == 2 else float("inf")
    # A checksum draws the same groups whatever the order of the files.
    return [
        each
        for each in documents
        if crc32(ascii(each.group).encode()) / 2**32 * words[each.is_original] < most
    ]


def material_of_uploads(files: Sequence[tuple[str, bytes]]) -> Material:
    """The files of one three-file layout. Nothing made from them is written to disk."""
    found = layout.layouts_of([layout.Upload(name, data) for name, data in files])
    if not found:
        raise InputError(
            "The layout needs en.txt, and the file of original languages, which is named like fr-en.txt. "
            "Add both, and documents.tsv if you have it. Upload tables and other texts on the Corpus page."
        )
    key = identify([(name, sha256(data).hexdigest()) for name, data in sorted(files)]).digest
    material = _of_layouts(found[0].labels.name, found, key)
    documents = [replace(each, source=replace(each.text(), private=True)) for each in material.documents]
    origins = frozenset(each.text().checksum for each in documents)
    return replace(material, documents=tuple(documents), origins=origins, private=True)


def _of_folder(name: str, layouts: Sequence[layout.Layout]) -> Material:
    files = [
        file
        for each in layouts
        for file in (each.english, each.labels, each.bounds)
        if isinstance(file, Path)
    ]
    states = [(str(file), file.stat().st_size, file.stat().st_ctime_ns) for file in files if file.exists()]
    key = identify(states).digest
    place = cache.entry(_of_folder, name, key, disk=False)
    if not isinstance(material := place.load(), Material):
        place.store(material := _of_layouts(name, layouts, key))
    return material


def _of_layouts(name: str, layouts: Sequence[layout.Layout], key: str) -> Material:
    documents = tuple(
        Document(lines.original, lines.name, lines.words, lines)
        for each in progress.track(layouts, "Finding the documents", len(layouts))
        for lines in layout.index(each)
    )
    terms = _terms("document")
    if not all(each.bounds for each in layouts):
        terms = replace(terms, work="run", whole_works="runs of lines")
    return Material(name=name, documents=documents, terms=terms, cache_key=key)


def _terms(group: str) -> Terms:
    return Terms(
        label="class",
        sample="chunk",
        passage="chunk",
        work=group,
        whole_works=f"whole {group}s",
        truth="Really from",
    )
