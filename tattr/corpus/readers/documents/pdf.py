"""The lines of a PDF's text layer, each with its place on the page."""

import math
import re
import threading
import zlib
from contextlib import suppress
from statistics import mode
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tattr.corpus.limits import (
    MAX_FILE_BYTES,
    MAX_PAGES,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_size,
    damaged,
    locked,
)
from tattr.corpus.readers.documents.draft import Draft
from tattr.corpus.readers.documents.pages import RAISED, Line, write_pages
from tattr.errors import InputError

# PDFium may serve only one thread at a time.
_LOCK = threading.Lock()
# It gives U+FFFE for a hyphen at the end of a line, and no line end after it.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_STREAM = re.compile(rb"stream\r?\n(.*?)endstream", re.S)
_DIGITS = re.compile(r"(?<=\D)\d{1,3}(?!\d)")
_REPEATED = re.compile(r"(?<!\S)(\S.{0,200}?) ?(?=\1)")


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class _Turn(NamedTuple):
    """A page's clockwise rotation, and its size once turned."""

    quarters: int
    width: float
    height: float

    def of(self, box: _Box) -> _Box:
        for remaining in range(self.quarters, 0, -1):
            side = self.height if remaining % 2 else self.width
            box = _Box(box.bottom, side - box.right, box.top, side - box.left)
        return box


def read_pdf(name: str, data: bytes) -> Draft:
    if b"%%EOF" not in data[-4096:]:
        raise damaged(name)
    _check_streams(name, data)
    with _LOCK:
        try:
            with pdfium.PdfDocument(data) as document:
                pages = _read_pages(name, document)
        except pdfium.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise (locked(name) if is_locked else damaged(name)) from error
    # A scan may still have a library's stamp or a cover sheet in type.
    in_type = sum(sum(len(line.text) for line in page) > 100 for page in pages)
    if in_type < len(pages) / 4 - 1 or not any(pages):
        raise InputError(
            f"{name} has no text layer on most pages, so it is probably scanned. "
            "Run it through text recognition (OCR), and add the result."
        )
    return write_pages(pages)


def _check_streams(name: str, data: bytes) -> None:
    """PDFium unpacks whatever it is given, except pictures."""
    total = 0
    for stream in _STREAM.finditer(data, 0, data.rfind(b"endstream") + len(b"endstream")):
        if b"/Image" in data[max(stream.start() - 400, 0) : stream.start()].rpartition(b" obj")[2]:
            continue
        with suppress(zlib.error):
            size = len(zlib.decompressobj().decompress(stream[1], MAX_FILE_BYTES + MEGABYTE))
            total += size
            check_size(f"{name}, once unpacked,", size)
            check_size(f"{name}, once unpacked,", total, MAX_UNPACKED_BYTES)


def _read_pages(name: str, document: pdfium.PdfDocument) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise InputError(f"{name} has {len(document):,} pages, and the limit is {MAX_PAGES:,}. Split it.")
    pages, size = [], 0
    for page in document:
        layer = _upright_layer(page)
        size += layer.count_chars()
        check_size(f"{name}, once unpacked,", size)
        turn = _Turn(page.get_rotation() // 90, *page.get_size())
        pages.append([_line(layer, turn, found) for found in _LINE.finditer(layer.get_text_range())])
        page.close()
    return pages


def _upright_layer(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    """Turns the page so that its text runs from left to right, which PDFium needs to find the lines."""
    layer = page.get_textpage()
    count = layer.count_chars()
    angles = [raw.FPDFText_GetCharAngle(layer, index) for index in range(0, count, count // 25 + 1)]
    rotation = mode([-round(math.degrees(angle) / 90) % 4 * 90 for angle in angles] or [0])
    if rotation == page.get_rotation():
        return layer
    page.set_rotation(rotation)
    return page.get_textpage()


def _line(layer: pdfium.PdfTextPage, turn: _Turn, found: re.Match[str]) -> Line:
    def box(offset: int) -> _Box:
        index = raw.FPDFText_GetCharIndexFromTextIndex(layer, found.start() + offset)
        return turn.of(_Box(*layer.get_charbox(min(max(index, 0), layer.count_chars() - 1), loose=True)))

    text = found[0].rstrip()
    printed = [
        offset for offset in (0, len(text) // 3, len(text) // 2, len(text) - 1) if not text[offset].isspace()
    ]
    boxes = [box(offset) for offset in printed]
    _, bottom, _, top = sorted(boxes, key=lambda each: each.top - each.bottom)[len(boxes) // 2]

    def raised_if_small(digits: re.Match[str]) -> str:
        _, low, _, high = box(digits.start())
        is_raised = high - low < 0.9 * (top - bottom) and low > bottom + 0.15 * (top - bottom)
        return digits[0].translate(RAISED) if is_raised else digits[0]

    def once_if_overprinted(first: re.Match[str]) -> str:
        one, other = box(first.start()), box(first.end())
        return "" if abs(other.left - one.left) < (one.right - one.left) / 2 else first[0]

    text = _REPEATED.sub(once_if_overprinted, _DIGITS.sub(raised_if_small, text)).replace("\ufffe", "-")
    return Line(text, left=boxes[0].left, right=boxes[-1].right, bottom=bottom, height=top - bottom)
