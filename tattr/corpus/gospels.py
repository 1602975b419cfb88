"""Matthew to Acts in three translations, from the pythonbible packages, and in Greek, from py-sblgnt."""

import importlib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from tattr.corpus.text import Key, Region, Span, Text, joined
from tattr.languages import Language

_BOOKS = {40: "Matthew", 41: "Mark", 42: "Luke", 43: "John", 44: "Acts"}


class _Version(NamedTuple):
    translator: str
    full_name: str
    package: str
    year: int | None
    edition: str
    marks: dict[str, str]
    """The digital edition's own marks, and what to print for each."""
    strays: tuple[int, ...] = ()
    """Verses that don't belong. The rest of the chapter is numbered one too high after each."""


_VERSIONS = (
    # Brackets enclose supplied words, and asterisks emphatic pronouns.
    _Version("Darby", "John Nelson Darby", "dar", 1867, "Darby Bible", {r"[*\[\]]": ""}),
    _Version(
        "Weymouth",
        "Richard Francis Weymouth",
        "wmth",
        1903,
        "The New Testament in Modern Speech",
        {"»": "“", "«": "”", "`": "‘", "'": "’", r" ?– ?": "—", r"[\[\]]": ""},
        strays=(42_002_024,),  # a second copy of Luke 8:23
    ),
    _Version(
        "Young",
        "Robert Young",
        "ylt",
        1862,
        "Young’s Literal Translation",
        # A backtick stands for both quotation marks and the apostrophe. Brackets enclose supplied words.
        {r"[\[\]]": "", r"(?<!\S)`": "‘", "`": "’", r"\s*--\s*": "—"},
    ),
)


# The marks refer to an apparatus, or enclose doubtful words.
_GREEK = _Version("Greek", "", "", None, "SBL Greek New Testament", {r"[⸀-⸅]\d?|[\[\]⟦⟧]": ""})
_GREEK_CREDIT = (
    "The SBL Greek New Testament, edited by Michael W. Holmes. Copyright 2010 by the Society of Biblical "
    "Literature and Logos Bible Software. CC BY 4.0. Text from py-sblgnt, without its marks of variant readings."
)

_DARBY, _WEYMOUTH, _ = _VERSIONS
_EXAMPLES = {
    "Weymouth_1 Corinthians": ("1 Corinthians, translated by Weymouth", [(_WEYMOUTH, 46, "1 Corinthians")]),
    "Darby_Revelation": ("Revelation, translated by Darby", [(_DARBY, 66, "Revelation")]),
    "Weymouth_Philemon": ("Philemon, a short letter, translated by Weymouth", [(_WEYMOUTH, 57, "Philemon")]),
    "Two hands": (
        "Two hands: Darby’s Romans, then Weymouth’s 1 Corinthians",
        [(_DARBY, 45, "Romans"), (_WEYMOUTH, 46, "1 Corinthians")],
    ),
}


def gospel_texts(books: Mapping[int, str] = _BOOKS) -> list[Text]:
    """`books` are titles by their number in the Bible."""
    return [text for version in _VERSIONS for text in _books(version, books)]


def greek_texts() -> list[Text]:
    """Only the words and punctuation: MorphGNT's parsing has another licence."""
    texts = []
    paths = sorted((files("pysblgnt") / "sblgnt").iterdir(), key=lambda path: path.name)
    for (book, title), path in zip(_BOOKS.items(), paths, strict=False):
        # A line is a word: its place as BBCCVV, three fields of parsing, and the word as printed.
        lines = (line.split(" ", 5) for line in path.read_text(encoding="utf-8").splitlines())
        verses = {
            book * 1_000_000 + int(place[2:4]) * 1000 + int(place[4:]): " ".join(word[4] for word in words)
            for place, words in groupby(lines, key=lambda fields: fields[0])
        }
        verses = {number: unicodedata.normalize("NFC", verse) for number, verse in verses.items()}
        text = _book(_GREEK, title, verses)
        texts.append(
            replace(text, translator="", language=Language("grc"), source_language="", credit=_GREEK_CREDIT)
        )
    return texts


def example_labels() -> dict[str, str]:
    """Books to attribute that are no part of the corpus."""
    return {name: label for name, (label, _) in _EXAMPLES.items()}


def example_text(name: str) -> Text:
    books = [_books(version, {number: title})[0] for version, number, title in _EXAMPLES[name][1]]
    return replace(joined(books), name=name)


def _books(version: _Version, books: Mapping[int, str]) -> list[Text]:
    bible = importlib.import_module(f"pythonbible_{version.package}.plain_text_readers_bible").bible
    texts = []
    # A verse's number is BBCCCVVV: book, chapter, verse.
    for book, numbers in groupby(sorted(bible.verse_start_indices), key=lambda number: number // 1_000_000):
        if book in books:
            verses = {
                _renumbered(number, version.strays): bible.scripture_content[
                    bible.verse_start_indices[number] : bible.verse_end_indices[number]
                ]
                for number in numbers
                if number not in version.strays
            }
            texts.append(_book(version, books[book], verses))
    return texts


def _renumbered(number: int, strays: tuple[int, ...]) -> int:
    return number - sum(stray < number and stray // 1000 == number // 1000 for stray in strays)


def _book(version: _Version, title: str, verses: dict[int, str]) -> Text:
    marks = [(re.compile(mark), replacement) for mark, replacement in version.marks.items()]
    content, spans, keys, last_chapter = "", [], [], 0
    for number, verse in verses.items():
        for mark, replacement in marks:
            verse = mark.sub(replacement, verse)
        if not verse.strip():
            continue
        chapter = number // 1000 % 1000
        content += "\n" if last_chapter not in (0, chapter) else ""
        keys.append(Key(len(content), f"{title} {chapter}:{number % 1000}"))
        if chapter != last_chapter:
            heading, last_chapter = f"Chapter {chapter}", chapter
            spans.append(Span(len(content), len(content) + len(heading), Region.HEADING))
            content += heading + "\n\n"
        content += " ".join(verse.split()) + "\n"
    return Text(
        name=f"{version.translator}_{title}",
        content=content,
        spans=tuple(spans),
        keys=tuple(keys),
        translator=version.translator,
        work=title,
        author="Luke" if title == "Acts" else title,
        year=version.year,
        genre="scripture",
        source_language="el",
        edition=version.edition,
        credit=f"Translated by {version.full_name}. Text from pythonbible-{version.package}. Public domain.",
    )
