"""One document and its English version, to the sentence pairs that are kept and a count of what is not."""

import os
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from tattr.datasets.un import markup
from tattr.datasets.un.direction import ENGLISH


class DocumentFault(StrEnum):
    """Why a document is dropped. It is counted once, under the first fault that is found."""

    NO_ENGLISH = "no English document"
    NO_LINKS = "no link file"
    BROKEN = "a file is broken"
    NO_LANGUAGE = "no original language named"
    SEVERAL_LANGUAGES = "several original languages"
    OTHER_LANGUAGE = "original in a third language"
    DISAGREEMENT = "the two documents disagree"


class LinkFault(StrEnum):
    """Why a link between sentences is dropped."""

    NO_PARTNER = "no counterpart"
    NOT_ONE_TO_ONE = "not one to one"
    NO_SUCH_SENTENCE = "no such sentence"
    WRONG_LANGUAGE = "sentence in another language"
    EMPTY = "empty sentence"


class Files(NamedTuple):
    foreign: str
    english: str
    links: str


class Pairs(NamedTuple):
    original: str
    kept: int
    foreign: bytes
    english: bytes
    """So many lines each."""
    dropped: Counter[LinkFault]
    unlinked: int
    """Sentences of either document that no link names."""


def read_pair(files: Files, language: str) -> Pairs | DocumentFault:
    """Most documents are dropped for their cover page, so the rest is parsed only once that has passed."""
    if not os.path.isfile(files.english):  # noqa: PTH113 (pathlib would cost as much as the reading)
        return DocumentFault.NO_ENGLISH
    if not os.path.isfile(files.links):  # noqa: PTH113
        return DocumentFault.NO_LINKS
    try:
        documents, original = [], None
        for path in (files.foreign, files.english):
            documents.append(_read(path))
            named = markup.original_languages(documents[-1])
            if len(named) != 1:
                return DocumentFault.SEVERAL_LANGUAGES if named else DocumentFault.NO_LANGUAGE
            if original and original not in named:
                return DocumentFault.DISAGREEMENT
            (original,) = named
            if original not in (language, ENGLISH):
                return DocumentFault.OTHER_LANGUAGE
        foreign, english = _sentences(documents[0], language), _sentences(documents[1], ENGLISH)
        links = markup.links(_read(files.links))
    except (OSError, markup.BrokenFileError):
        return DocumentFault.BROKEN
    return _follow(links, english, foreign, original or ENGLISH)


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.readall()


def _sentences(data: bytes, language: str) -> dict[bytes, bytes | None]:
    """Each sentence by its id; None for one that is marked as another language."""
    own = (language.encode(), b"")
    return {
        name: text.strip() if lang in own else None for name, lang, text in markup.sentences(data) if name
    }


def _follow(
    links: list[tuple[bytes, bytes, bytes]],
    english: dict[bytes, bytes | None],
    foreign: dict[bytes, bytes | None],
    original: str,
) -> Pairs:
    firsts, seconds = [first.strip() for first, _, _ in links], [second.strip() for _, _, second in links]
    first_ids, second_ids = set(b" ".join(firsts).split()), set(b" ".join(seconds).split())
    unresolved = len(first_ids.difference(english)) + len(second_ids.difference(foreign))
    if unresolved:
        swapped = len(first_ids.difference(foreign)) + len(second_ids.difference(english))
        # Many ids fit either document, so the other order must do clearly better.
        if 2 * swapped < unresolved:
            firsts, seconds, first_ids, second_ids = seconds, firsts, second_ids, first_ids
            unresolved = swapped

    kept_english, kept_foreign = [], []
    dropped: Counter[LinkFault] = Counter()
    for first, second in zip(firsts, seconds, strict=True):
        if (one := english.get(first)) and (other := foreign.get(second)):
            kept_english.append(one)
            kept_foreign.append(other)
        elif not first or not second:
            dropped[LinkFault.NO_PARTNER] += 1
        elif len(first.split()) > 1 or len(second.split()) > 1:
            dropped[LinkFault.NOT_ONE_TO_ONE] += 1
        elif first not in english or second not in foreign:
            dropped[LinkFault.NO_SUCH_SENTENCE] += 1
        else:
            wrong = english[first] is None or foreign[second] is None
            dropped[LinkFault.WRONG_LANGUAGE if wrong else LinkFault.EMPTY] += 1
    unlinked = len(english) + len(foreign) - (len(first_ids) + len(second_ids) - unresolved)
    foreign_lines, english_lines = markup.as_lines(kept_foreign), markup.as_lines(kept_english)
    return Pairs(original, len(kept_english), foreign_lines, english_lines, dropped, unlinked)
