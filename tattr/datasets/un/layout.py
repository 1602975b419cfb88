"""Reading the three-file layout: an index of its documents, whose lines stay on disk until needed."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import BinaryIO

from tattr.datasets.un.derivation import BOUNDS_FILE, layout_files
from tattr.datasets.un.direction import ENGLISH
from tattr.errors import InputError

LEAST_RUNS = 20
LONGEST_RUN = 300_000
"""In bytes. Without document bounds the lines are held out in runs: at least so many, of at most this."""

_LABELS = re.compile(rf"[a-z]{{2}}-{ENGLISH}\.txt")


@dataclass(frozen=True, repr=False)
class Upload:
    """A file of a layout that is in memory."""

    name: str
    data: bytes

    def open(self, mode: str) -> BinaryIO:
        return io.BytesIO(self.data)

    def __str__(self) -> str:
        return self.name


File = Path | Upload


@dataclass(frozen=True)
class Layout:
    """The foreign sentences are never read."""

    pair: str
    """The language that English is paired with."""
    english: File
    labels: File
    bounds: File | None


@dataclass(frozen=True)
class Lines:
    """The English sentences of one original language, in a stretch of a layout's files."""

    layout: Layout
    original: str
    name: str
    """The document's path, or the run's place."""
    words: int
    english: tuple[int, int]
    labels: tuple[int, int]
    """Offsets in the two files."""

    def read(self) -> str:
        """A paragraph a sentence."""
        lines = _between(self.layout.english, *self.english)
        labels = _between(self.layout.labels, *self.labels)
        own = (
            line.strip() for line, label in zip(lines, labels, strict=False) if _code(label) == self.original
        )
        return b"\n\n".join(own).replace(b"\0", b"").decode()


def layouts_in(path: Path) -> list[Layout]:
    """The layouts in this folder or just below it; or the one that this file gives the languages of."""
    if path.is_file():
        return (
            layouts_of(list(path.resolve().parent.iterdir())) if _LABELS.fullmatch(path.name.lower()) else []
        )
    folders = [path, *sorted(path.glob("*/"))] if path.is_dir() else []
    listings = [sorted(folder.resolve().glob("*.[tT]*")) for folder in folders]
    for files in listings:
        if any(
            _LABELS.fullmatch(file.name.removesuffix(".part")) and file.suffix == ".part" for file in files
        ):
            raise InputError(
                f"The derivation in {files[0].parent} is unfinished. Run “tattr derive-un” again."
            )
    return [layout for files in listings for layout in layouts_of(files)]


def layouts_of(files: Sequence[File]) -> list[Layout]:
    """The layout that these files make, if they include en.txt and one named like fr-en.txt."""
    named = {file.name.lower(): file for file in files}
    for name in named:
        if _LABELS.fullmatch(name):
            foreign, english, _ = layout_files(name[:2])
            if english in named:
                return [Layout(name[:2], named[english], named[name], named.get(BOUNDS_FILE))]
            if foreign in named:
                raise InputError(f"{named[name]} has no {english} beside it. The layout needs both.")
    return []


def index(layout: Layout) -> Iterator[Lines]:
    """Each document; or without their bounds, each language's part of each run of lines."""
    try:
        yield from _index(layout)
    except OSError as error:
        raise InputError(f"{error.filename} can't be read: {(error.strerror or '').lower()}.") from error


def _index(layout: Layout) -> Iterator[Lines]:
    bounds = _bounds(layout.bounds) if layout.bounds else None
    with layout.english.open("rb") as file:
        run = min(LONGEST_RUN, file.seek(0, io.SEEK_END) // LEAST_RUNS)
    start, end, name, last_line, previous, number = (0, 0), (0, 0), "", 0, "", 0
    words: dict[str, int] = {}

    def finished() -> list[Lines]:
        places = (start[0], end[0]), (start[1], end[1])
        return [Lines(layout, code, name, count, *places) for code, count in words.items()]

    for number, line, label, code in _rows(layout):
        if bounds:
            is_new = number > last_line
        else:  # where the language changes so does the document, so a run ends there if it can
            is_new = not name or end[0] - start[0] >= (run if code != previous else 4 * run)
        if code and is_new:
            yield from finished()
            start, words, name = end, {}, f"{layout.labels.name} from line {number:,}"
            while bounds and number > last_line:
                last_line, name = next(bounds, (0, ""))
                if not name:
                    raise _unmatched(layout.bounds)
        if code:
            words[code], previous = words.get(code, 0) + line.count(b" ") + 1, code
        end = (end[0] + len(line), end[1] + len(label))
    if bounds and max([last_line, *(stop for stop, _ in bounds)]) > number:
        raise _unmatched(layout.bounds)
    yield from finished()


def _rows(layout: Layout) -> Iterator[tuple[int, bytes, bytes, str]]:
    """Each line's number, its bytes in both files, and its original language: "" for an empty row."""
    english, labels = layout.english, layout.labels
    with english.open("rb") as sentences, labels.open("rb") as languages:
        for number, (line, label) in enumerate(zip_longest(sentences, languages, fillvalue=b""), start=1):
            code = _code(label)
            if not line.isascii() or number == 1:
                _require_utf8(english, number, line)
            if number == 1:
                _require_line_feeds(english, line)
                _require_line_feeds(labels, label)
            if (code and not line) or (not code and line.strip()):
                raise InputError(
                    f"{labels if line else english} has nothing for line {number:,}. {english.name} and "
                    f"{labels.name} must match line for line."
                )
            if code not in (layout.pair, ENGLISH, ""):
                _require_utf8(labels, number, label)
                raise InputError(
                    f"Line {number:,} of {labels} is “{code[:30]}”. Each line must be {ENGLISH} or "
                    f"{layout.pair}: the language that the sentence was written in."
                )
            yield number, line, label, code


def _require_utf8(path: File, number: int, line: bytes) -> None:
    try:
        sound = "\0" not in line.decode() or number > 1  # NULs from the first line on mean UTF-16
    except UnicodeDecodeError:
        sound = False
    if not sound:
        raise InputError(f"Line {number:,} of {path} is not UTF-8. Save the file as UTF-8.")


def _require_line_feeds(path: File, line: bytes) -> None:
    if b"\r" in line.rstrip() and not line.endswith(b"\n"):
        _require_utf8(path, 1, line)
        raise InputError(f"{path} has old Mac line ends. Save it with Unix or Windows line ends.")


def _bounds(path: File) -> Iterator[tuple[int, str]]:
    """Each document's last line and name."""
    last = 0
    with io.TextIOWrapper(path.open("rb"), encoding="utf-8-sig", errors="replace") as rows:
        for number, row in enumerate(rows, start=1):
            count, name = (cell.strip().strip('"') for cell in row.strip().partition("\t")[::2])
            if count.isascii() and count.isdigit() and name:
                last += int(count)
                yield last, name
            elif count:
                raise InputError(
                    f"Line {number:,} of {path} is not a number of lines, a tab and a document’s name. "
                    "Correct it, or derive the folder again."
                )


def _unmatched(bounds: File | None) -> InputError:
    return InputError(
        f"{bounds} doesn't match the lines beside it. Derive the folder again, or delete that "
        "file to hold out runs of lines in place of documents."
    )


@lru_cache(maxsize=16)
def _code(label: bytes) -> str:
    return label.removeprefix(BOM_UTF8).strip().lower().decode(errors="replace")


def _between(path: File, start: int, end: int) -> list[bytes]:
    with path.open("rb") as file:
        file.seek(start)
        return file.read(end - start).removeprefix(BOM_UTF8).split(b"\n")
