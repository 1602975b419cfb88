"""Where Project Gutenberg's header and licence stand."""

import re

from tattr.corpus.cleaning.vocabulary import ANY_LANGUAGE

_MARKER = re.compile(
    r"\n[ \t]*+(?:(?P<book>{licence_ends})|{licence_starts})".format_map(ANY_LANGUAGE), re.I | re.X
)
_LONGEST_HEADER = 30_000


def without_licence(content: str) -> str:
    return " ".join(content[start:end] for start, end in books_within(content))


def books_within(content: str) -> list[tuple[int, int]]:
    """The stretches outside any licence: one, unless several books were pasted together."""
    books: list[tuple[int, int]] = []
    start: int | None = 0
    for marker in _MARKER.finditer(f"\n{content}"):
        if marker["book"]:
            if start is not None and marker.start() - start > _LONGEST_HEADER:
                books.append((start, marker.start()))
            start = marker.end() - 1
        elif start is not None:
            books.append((start, marker.start()))
            start = None
    return books if start is None else [*books, (start, len(content))]
