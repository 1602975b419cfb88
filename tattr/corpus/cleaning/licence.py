"""Where Project Gutenberg's header and licence stand."""

import re

_MARKER = re.compile(
    r"""\n[ \t]*+(?:
      (?P<start>\*{3}\ ?START\s+OF\s+TH(?:E|IS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG
          (?:[^*]{0,300}\*{3}|.*)
        | \*END\*?\ ?THE\s+SMALL\s+PRINT(?:[^\n]|\n(?!\s*\n)){0,90}?(?:\*END\*|(?=\n\s*\n)))
      | (?:\*{3}\ ?)?(?:THE\ )?END\s+OF\s+(?:TH(?:E|IS)\s+)?(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG
      | \*{3}\ ?START:\s+FULL\s+LICENSE)""",
    re.I | re.X,
)
_LONGEST_HEADER = 30_000


def books_within(content: str) -> list[tuple[int, int]]:
    """The stretches outside any licence: one, unless several books were pasted together."""
    books: list[tuple[int, int]] = []
    start: int | None = 0
    for marker in _MARKER.finditer(f"\n{content}"):
        if marker["start"]:
            if start is not None and marker.start() - start > _LONGEST_HEADER:
                books.append((start, marker.start()))
            start = marker.end() - 1
        elif start is not None:
            books.append((start, marker.start()))
            start = None
    return books if start is None else [*books, (start, len(content))]
