"""CSV, TSV, XLSX, JSON Lines, TMX and XLIFF files, as named columns of strings."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import Any

from tattr.corpus import limits
from tattr.corpus.readers import xliff
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.bilingual import bilingual_rows
from tattr.corpus.readers.columns import named_role
from tattr.corpus.readers.documents import decode, without_entities
from tattr.corpus.readers.tmx import translation_units
from tattr.errors import InputError
from tattr.languages import Language

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".json", ".tmx", *xliff.SUFFIXES)
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
MAX_COLUMNS = 200
MAX_ROWS = 1_000_000

_TITLE_ROWS = 20
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_ROW = re.compile(r'(?:"[^"]*+"|[^"\r\n]++)++')
_GUARD = re.compile(r"\A'(?=[=+@-])")  # what keeps a spreadsheet from taking a cell for a formula
_SENTENCE = re.compile(r"\s\S+\s\S+\s[a-z]{3,}[.!][\"”’]?$")
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the wrapper round an encrypted workbook
# openpyxl knows only the usual names of the namespaces, and not those of "Strict Open XML".
_STRICT_NAMES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}

csv.field_size_limit(limits.MAX_FILE_BYTES)


@dataclass(frozen=True, kw_only=True)
class Grid:
    headings: list[str]
    columns: list[list[str]]
    numbers: list[int]
    """Each row's number in the file."""
    sheet: str = ""
    """The sheet's name, when a workbook has several."""


def is_table(file: File) -> bool:
    return _is_headed(file) or bool(bilingual_rows(file))


def _is_headed(file: File) -> bool:
    """Excel's "Unicode Text" and "Text (Tab delimited)" are tables too, though they end in .txt."""
    if file.suffix == ".txt":
        top = re.split(r"[\r\n]", file.data[:1000].replace(b"\0", b"").decode("ascii", "ignore"))[0]
        roles = set(map(named_role, top.split("\t")))
        return bool(roles & {"text", "file"}) and len(roles - {None, "ignored"}) > 1
    return file.suffix in SUFFIXES + _OTHER_SPREADSHEETS


def read_grids(file: File, language: Language | None = None) -> list[Grid]:
    """Of a translation memory's languages, `language` is taken for that of its translations."""
    if file.suffix in _OTHER_SPREADSHEETS:
        raise InputError(
            f"{file.name} is a kind of spreadsheet that Tattr can't read. Save it as XLSX or CSV."
        )
    if file.suffix == ".xlsx":
        grids = _workbook(file)
    elif file.suffix == ".tmx":
        grids = _from_records(file.name, translation_units(file, language))
    elif file.suffix in xliff.SUFFIXES:
        grids = _from_records(file.name, xliff.translated_segments(file))
    elif not _is_headed(file):
        grids = _from_rows(file.name, bilingual_rows(file))
    else:
        content = decode(file.data, file.name).lstrip("\ufeff") if file.data.strip() else ""
        content = _without_empty_rows_at_end(content)
        # Far more cells than a table of prose has: refused by counting, before anything is parsed.
        cells = sum(map(content.count, "\n,;\t|"))
        _check_shape(file.name, cells // 2 if cells > len(content) / 5 else 0, 0)
        if file.suffix != ".json" and content.count("\n") > MAX_ROWS:
            _check_shape(file.name, sum(1 for _ in islice(_ROW.finditer(content), MAX_ROWS + 2)) - 1, 0)
        if "json" in file.suffix:
            grids = _from_records(file.name, _json_records(file.name, content))
        else:
            grids = _from_rows(file.name, _delimited(file, content))
    if not grids:
        raise InputError(f"{file.name} is empty. A table needs a row of headings, and rows of text below it.")
    return grids


def _without_empty_rows_at_end(content: str) -> str:
    """A spreadsheet can save a million of them."""
    end = content.find("\n", len(content.rstrip(",;\t\r\n \x1a")))
    return content[:end] if end >= 0 else content


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            f"{name} is past the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. "
            "Split it into smaller tables."
        )


def _from_rows(name: str, lines: Iterable[list[str]], sheet: str = "") -> list[Grid]:
    rows: list[list[str]] = []
    numbers = []
    for number, line in enumerate(lines, start=1):
        row = [_GUARD.sub("", (without_entities(cell) if "&" in cell else cell).strip()) for cell in line]
        while row and not row[-1]:
            row.pop()
        _check_shape(name, len(rows), len(row))
        if row:
            rows.append(row)
            numbers.append(number)
    top = _header_place(rows)
    if top + 1 >= len(rows):
        return []
    headings = rows[top]
    if any(len(heading.split()) > 8 or _SENTENCE.search(heading) for heading in headings):
        raise InputError(
            f"{name} has no row of headings, or its last column lacks one. Name the columns: “translator” and "
            "“text”, or a translator's name above each translation."
        )
    body = [
        (number, row)
        for number, row in zip(numbers[top + 1 :], rows[top + 1 :], strict=True)
        if row != headings
    ]
    for number, row in body:
        if len(row) > len(headings):
            raise InputError(
                f"{name} has more cells in row {number} than it has headings. Give every column a heading, "
                "and save the table again from a spreadsheet."
            )
    columns = [[row[place] if place < len(row) else "" for _, row in body] for place in range(len(headings))]
    return [Grid(headings=headings, columns=columns, numbers=[number for number, _ in body], sheet=sheet)]


def _header_place(rows: list[list[str]]) -> int:
    """The first row as wide as the table, since a title above it is narrower; or one with known headings."""
    top = rows[:_TITLE_ROWS]
    known = [sum(named_role(cell) not in (None, "ignored") for cell in row) for row in top]
    if max(known, default=0) >= 2:
        return known.index(max(known))
    width = mode([len(row) for row in rows[-200:]] or [0])
    if width == 1 and any(known):
        return known.index(1)
    return next((place for place, row in enumerate(top) if len(row) >= width), 0)


def _delimited(file: File, content: str) -> Iterator[list[str]]:
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', content, re.I):
        separator, content = declared[1], content[declared.end() :]
    else:
        marks = ",;\t|" if file.suffix == ".csv" else "\t,;|"
        separator = max(marks, key=lambda mark: _regularity(content[:2_000_000], mark))
    if separator == "\t" and _is_unquoted(content):
        yield from (line.split("\t") for line in content.split("\n"))
        return
    reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
    line = 0
    try:
        for row in reader:
            line = reader.line_num
            yield row
    except csv.Error as error:
        raise InputError(
            f"{file.name} is cut short, or has a quotation mark out of place, at line {line + 1}. "
            "Save it again from a spreadsheet, or with tabs between the columns."
        ) from error


def _regularity(content: str, separator: str) -> tuple[bool, float]:
    """How well a separator fits: whether it yields known headings, and the share of rows of one width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(any, reader), 200))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    headed = any(
        len(row) > 1
        and widths[len(row)] > 1
        and sum(named_role(cell) not in (None, "ignored") for cell in row) > 1
        for row in rows[:_TITLE_ROWS]
    )
    return headed, max(widths.values(), default=0) / max(len(rows), 1)


def _is_unquoted(content: str) -> bool:
    """Whether quotation marks are just characters, so that each line is a row."""
    lines = [line for line in content.split("\n") if "\t" in line]
    cells = (cell.strip() for line in lines if '"' in line for cell in line.split("\t"))
    if all('"' not in cell or _QUOTED_CELL.fullmatch(cell) for cell in cells):
        return False
    try:
        rows = list(csv.reader(io.StringIO(content), delimiter="\t", strict=True))
    except csv.Error:
        return True
    # A cell of several lines leaves rows of the table's width. A stray pair of marks swallows tabs.
    return any("\t" in cell for row in rows for cell in row) or not any(
        "\n" in cell for row in rows for cell in row
    )


def _workbook(file: File) -> list[Grid]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    if file.data.startswith(_OLE_SIGNATURE):
        raise limits.locked(file.name)
    with limits.open_zip(file.name, file.data) as archive:
        limits.check_size(
            f"{file.name}, unpacked,",
            sum(member.file_size for member in archive.infolist()),
            2 * limits.MAX_FILE_BYTES,
        )
        data = _as_transitional(file.name, archive) or file.data
    grids = []
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it doesn't know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs declare the wrong size
                rows = (
                    [unescape(_cell(value)) for value in row] for row in islice(sheet.values, 2 * MAX_ROWS)
                )
                grids += _from_rows(file.name, rows, sheet.title)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise limits.damaged(file.name) from error
    return grids


def _as_transitional(name: str, archive: zipfile.ZipFile) -> bytes | None:
    """None unless the workbook is a strict one."""
    links = [member for member in archive.infolist() if member.filename == "_rels/.rels"]
    if not links or b"purl.oclc.org/ooxml/" not in limits.read_member(name, archive, links[0]):
        return None
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for member in archive.infolist():
            part = limits.read_member(name, archive, member, 2 * limits.MAX_FILE_BYTES)
            for strict, usual in _STRICT_NAMES.items():
                part = part.replace(strict, usual)
            copy.writestr(member.filename, part)
    return stream.getvalue()


def _from_records(name: str, records: Iterable[dict[str, str]]) -> list[Grid]:
    rows: list[dict[str, str]] = []
    headings: dict[str, str] = {}
    for record in records:
        rows.append({heading.strip().casefold(): value for heading, value in record.items()})
        for heading in record:
            headings.setdefault(heading.strip().casefold(), heading.strip())
        _check_shape(name, len(rows), len(headings))
    columns = [[row.get(heading, "") for row in rows] for heading in headings]
    numbers = list(range(1, len(rows) + 1))
    return [Grid(headings=list(headings.values()), columns=columns, numbers=numbers)] if rows else []


def _json_records(name: str, content: str) -> Iterator[dict[str, str]]:
    """One object after another, or a list of them. The fields of an inner object count as the outer's."""
    decoder, filled = json.JSONDecoder(strict=False), re.compile(r"[^\s,]")
    advice = 'Write one object a line, such as {"translator": "…", "text": "…"}.'
    end = 0
    while start := filled.search(content, end):
        is_first = not end
        try:
            value, end = decoder.raw_decode(content, start.start())
        except (ValueError, RecursionError) as error:
            line = content.count("\n", 0, start.start()) + 1
            raise InputError(f"{name} is cut short, or is not JSON, at line {line}. {advice}") from error
        for record in _records_in(value, is_all=is_first and not filled.search(content, end)):
            if not isinstance(record, dict):
                raise InputError(f"{name} holds something other than a table. {advice}")
            fields = (
                pair
                for key, item in record.items()
                for pair in (item.items() if isinstance(item, dict) else [(key, item)])
            )
            yield {
                key: _cell("; ".join(map(str, item)) if isinstance(item, list) else item)
                for key, item in fields
            }


def _records_in(value: object, *, is_all: bool) -> list[object]:
    """A file's only object may wrap the rows, as {"data": [...]}, or hold columns, as pandas writes them."""
    if isinstance(value, list):
        return value
    if not is_all or not isinstance(value, dict):
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = (row for row in value["data"] if isinstance(row, list))
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    wrapped: list[Any] = [
        each for each in value.values() if isinstance(each, list) and each and isinstance(each[0], dict)
    ]
    if len(wrapped) > 1:
        return wrapped  # refused, since there is no telling what each list is
    if wrapped:
        shared = {
            key: value[key] for key in value if key.casefold() in ("translator", "work", "author", "year")
        }
        return [shared | row if isinstance(row, dict) else row for row in wrapped[0]]
    columns = [
        list(each.values()) if isinstance(each, dict) and all(map(str.isdigit, each)) else each
        for each in value.values()
    ]
    if columns and all(isinstance(each, list) and len(each) == len(columns[0]) for each in columns):
        return [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]
    return [value]
