"""The corpora that Tattr offers by name."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import PurePosixPath

from tattr.corpus import downloads, gospels
from tattr.corpus.readers.naming import natural_order, parse_stem
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.languages import Language
from tattr.runtime.cache import cached
from tattr.runtime.parallel import spread_texts

DEFAULT = "gospels"
_PAPER_MARKERS = "wordlists/cohesive_markers_caballero2021.json"
_PUBLIC_DOMAIN = "Public domain in the United States."
_KEEPERS = {
    "GITenberg/": f"Project Gutenberg, through GITenberg. {_PUBLIC_DOMAIN}",
    "ccaballeroh/": f"the corpus of Caballero, Calvo and Batyrshin (2021). {_PUBLIC_DOMAIN}",
    "d0rj/": f"the RusLit collection. {_PUBLIC_DOMAIN}",
    "dracor-org/gershdracor/": "GerShDraCor, edited by Frank Fischer. CC0.",
    "dracor-org/ibsdracor/": "the Centre for Ibsen Studies, through DraCor. Its edition is under CC BY-NC 4.0.",
}
"""Whom to credit, by how a file's address starts."""


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    description: str
    files: tuple[str, ...]
    examples: tuple[str, ...]
    sources: tuple[str, ...]


@cache
def entries() -> dict[str, Entry]:
    tables = tomllib.loads((downloads.DATA / "catalog.toml").read_text(encoding="utf-8"))
    return {
        name: Entry(
            name,
            table["title"],
            table["description"],
            tuple(table.get("files", ())),
            tuple(table.get("examples", ())),
            tuple(table.get("sources", ())),
        )
        for name, table in tables.items()
    }


@cached(disk=False)
def open_entry(name: str) -> Corpus:
    return with_sources(name, Corpus(name=entries()[name].title, texts=_translations(name)))


def with_sources(name: str, corpus: Corpus) -> Corpus:
    """A catalog corpus, or a corrected copy from before it had them, with the catalog's sources."""
    names = {text.name for text in corpus.all_texts}
    missing = tuple(source for source in _sources_at_hand(name) if source.name not in names)
    return replace(corpus, sources=corpus.sources + missing) if missing else corpus


@cached(disk=False)
def _sources_at_hand(name: str) -> tuple[Text, ...]:
    """Translations that were downloaded before still open with no connection."""
    try:
        return _sources(name) if name in entries() else ()
    except InputError:
        return ()


@cached()
def _translations(name: str) -> tuple[Text, ...]:
    return _keyed(gospels.gospel_texts() if name == DEFAULT else _read(entries()[name].files, name))


@cached()
def _sources(name: str) -> tuple[Text, ...]:
    return _keyed(gospels.greek_texts() if name == DEFAULT else _read(entries()[name].sources, name))


def _keyed(texts: Sequence[Text]) -> tuple[Text, ...]:
    """A cache key that is computed now is stored with its text."""
    return tuple(text for text in texts if text.cache_key)


def _read(patterns: Sequence[str], name: str) -> list[Text]:
    paths = sorted(downloads.matching(patterns), key=lambda path: natural_order(_file_name(path)))
    title = entries()[name].title
    data = downloads.fetch(paths, title)
    files, sizes = list(zip(paths, data, strict=True)), list(map(len, data))
    return list(spread_texts(_text, files, sizes, label=f"Reading {title}"))


def examples(name: str) -> dict[str, str]:
    """Texts to try on the Attribute page against a catalog corpus: a label for each path."""
    if name == DEFAULT:
        return gospels.example_labels()
    paths = downloads.matching(entries()[name].examples if name in entries() else ())
    return {path: _label(path) for path in paths}


@cached()
def example(path: str) -> Text:
    if path in gospels.example_labels():
        return gospels.example_text(path)
    return _text((path, downloads.fetch([path], downloads.source_of(path)["work"])[0]))


def paper_markers() -> bytes:
    """The JSON list of cohesive markers behind the published tables."""
    return downloads.fetch([_PAPER_MARKERS], "The paper's list of markers")[0]


def _label(path: str) -> str:
    edition = ", in another edition" if path.startswith("other_editions/") else ""
    return "{work}, translated by {full_name}".format_map(downloads.source_of(path)) + edition


def _file_name(path: str) -> str:
    return PurePosixPath(path).name


def _text(file: tuple[str, bytes]) -> Text:
    from tattr.corpus.readers.documents import read_document

    path, data = file
    source, name = downloads.source_of(path), _file_name(path)
    document = read_document(name, data, Language(source["language"]))
    maker = f"Translated by {source['full_name']}" if source["full_name"] else f"By {source['author']}"
    keeper = next(credit for start, credit in _KEEPERS.items() if source["address"].startswith(start))
    return Text(
        name=name,
        content=document.content,
        spans=document.spans,
        language=document.language,
        translator=source["translator"],
        work=source["work"],
        part=parse_stem(PurePosixPath(name).stem).part,
        author=source["author"],
        year=int(source["year"]) if source["year"] else None,
        genre=source["genre"],
        source_language=source["source_language"],
        edition=source["edition"],
        credit=f"{maker}. Text from {keeper}",
    )
