"""Results go to standard output, and progress to standard error."""

import io
import json
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from tattr.errors import InputError


class ProgressLine:
    """One line that is redrawn on a terminal; in a log, a line for each step. Quick work prints nothing."""

    def __init__(self) -> None:
        self._next_update = time.monotonic() + 1
        self._label = ""

    def __call__(self, label: str, share: float) -> None:
        if time.monotonic() < self._next_update:
            return
        self._next_update = time.monotonic() + 0.1
        if sys.stderr.isatty():
            print(f"\r\033[K{label}… {share:.0%}", end="", file=sys.stderr, flush=True)
        elif label != self._label:
            print(f"{label}…", file=sys.stderr, flush=True)
        self._label = label

    @staticmethod
    def clear() -> None:
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)


@contextmanager
def results_to(path: str | None) -> Iterator[None]:
    """Send standard output to a file, in UTF-8. A command that fails leaves the file as it was."""
    if path is None:
        yield
        return
    target = Path(path)
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(
            f"{path} can't be written. Give --output the name of a file, in a folder that exists."
        )
    results = io.BytesIO()
    stream = io.TextIOWrapper(results, encoding="utf-8", errors="backslashreplace", write_through=True)
    with stream, redirect_stdout(stream):
        yield
        target.write_bytes(results.getvalue())


def print_rows(rows: Sequence[Mapping[str, Any]], columns: Mapping[str, str], *, as_json: bool) -> None:
    """Every key as JSON, or a table of `columns`, which gives each one's format: "" for text, ".1%"."""
    ProgressLine.clear()
    if as_json:
        print(json.dumps(list(rows), ensure_ascii=False, indent=1, allow_nan=False))
        return
    cells = [[_cell(row.get(key), form) for key, form in columns.items()] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    for line in [list(columns), *cells]:
        padded = [
            cell.rjust(width) if form else cell.ljust(width)
            for cell, width, form in zip(line, widths, columns.values(), strict=True)
        ]
        print("  ".join(padded).rstrip())


def tell(message: str) -> None:
    """A line or more on standard error."""
    ProgressLine.clear()
    print("tattr:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def printable(text: str) -> str:
    """Without what a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def _cell(value: object, form: str) -> str:
    return "" if value is None else printable(format(value, form))
