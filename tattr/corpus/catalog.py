"""The corpora that Tattr offers by name."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from tattr.corpus import downloads, gospels
from tattr.corpus.readers.naming import natural_order, parse_stem
from tattr.corpus.text import Corpus, Text
from tattr.runtime.cache import cached
from tattr.runtime.parallel import spread_texts

DEFAULT = "gospels"
_PAPER_MARKERS = "wordlists/cohesive_markers_caballero2021.json"


@dataclass(frozen=True)
class Entry:
    name: str
    title: str
    description: str
    files: tuple[str, ...]
    examples: tuple[str, ...]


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
        )
        for name, table in tables.items()
    }


@cached()
def open_entry(name: str) -> Corpus:
    entry = entries()[name]
    if name == DEFAULT:
        texts = gospels.gospel_texts()
    else:
        paths = sorted(downloads.matching(entry.files), key=lambda path: natural_order(_file_name(path)))
        data = downloads.fetch(paths, entry.title)
        files, sizes = list(zip(paths, data, strict=True)), list(map(len, data))
        texts = list(spread_texts(_text, files, sizes, label=f"Reading {entry.title}"))
    corpus = Corpus(name=entry.title, texts=tuple(texts))
    _ = corpus.cache_key  # computed now, it is stored with the corpus
    return corpus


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
    document = read_document(name, data)
    maker = f"Translated by {source['full_name']}" if source["full_name"] else f"By {source['author']}"
    keeper = (
        "Project Gutenberg, through GITenberg"
        if source["address"].startswith("GITenberg/")
        else "the corpus of Caballero, Calvo and Batyrshin (2021)"
    )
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
        credit=f"{maker}. Text from {keeper}. Public domain in the United States.",
    )
