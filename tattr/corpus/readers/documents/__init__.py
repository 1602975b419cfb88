"""A file's bytes as text, with what is not translation marked."""

import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from tattr.corpus.cleaning import find_spans, spans_within_rows
from tattr.corpus.cleaning.licence import without_licence
from tattr.corpus.limits import check_size, damaged, locked
from tattr.corpus.readers.documents import office, subtitles, tei, web, word
from tattr.corpus.readers.documents.checks import check_has_body, check_shape
from tattr.corpus.readers.documents.draft import Draft, tidy
from tattr.corpus.readers.documents.header import read_header
from tattr.corpus.readers.documents.markup import local_name, parse_xml
from tattr.corpus.readers.documents.package import Package
from tattr.corpus.readers.documents.plain import decode, read_plain, without_entities
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.languages import Language
from tattr.languages.identity import identify

__all__ = ["SUFFIXES", "decode", "read_document", "tidy", "without_entities"]

_PACKED = (".docx", ".epub", ".odt", ".pdf")
_HTML = (".html", ".htm", ".xhtml")
_XML = (".xml", ".tei")
_PLAIN = (".txt", ".text", ".md", ".markdown", *subtitles.SUFFIXES)
SUFFIXES = (*_PLAIN, ".rtf", ".doc", *_PACKED, *_HTML, *_XML)

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_HTML_START = re.compile(rb"\W*(?:<\?xml[^>]*>\s*<)?(?:!doctype html|html[\s>])", re.I)


def read_document(name: str, data: bytes, language: Language | None = None) -> Text:
    """The text, with the translator, work, author and year that the file itself proposes.

    Its language is detected unless it is given. Raises InputError, with the file's name, if it can't be read.
    """
    check_size(name, len(data))
    draft = _read(name, data)
    content = draft.content
    check_shape(name, content)
    check_has_body(name, content, draft.spans)
    guess = language or identify(without_licence(content))
    text = _cleaned(name, draft, guess)
    body = text.kept()
    if not body.strip():
        raise InputError(f"{name} is empty but for its licence. Download it again.")
    # A preface or notes in another language may have misled the guess.
    if language is None and (found := identify(body)) != guess:
        text = _cleaned(name, draft, found)
    header: dict[str, Any] = read_header(text) | {key: value for key, value in draft.header.items() if value}
    year = int(printed) if re.fullmatch(r"\d{4}", printed := header.pop("year", "")) else None
    return replace(text, year=year, **header)


def _cleaned(name: str, draft: Draft, language: Language) -> Text:
    content = draft.content
    if draft.is_all_translation:
        spans = spans_within_rows(content, language)
    else:
        spans = find_spans(content, draft.spans, language)
    return Text(name=name, content=content, spans=spans, language=language)


def _read(name: str, data: bytes) -> Draft:
    """The first bytes count for more than the suffix, which is often wrong."""
    suffix = PurePath(name).suffix.lower()
    if not data.strip():
        return Draft()
    if data.startswith(b"PK\x03\x04"):
        return _read_package(Package(name, data))
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from tattr.corpus.readers.documents.pdf import read_pdf

        return read_pdf(name, data)
    if data.lstrip().startswith(b"{\\rtf"):
        from tattr.corpus.readers.documents.rtf import read_rtf

        return read_rtf(name, data)
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data or (
            suffix == ".docx" and "WordDocument".encode("utf-16-le") not in data
        ):
            raise locked(name)
        raise InputError(f"{name} is in Word's old .doc format. Open it in Word and save it as DOCX.")
    if suffix in _PACKED:
        raise damaged(name)
    if suffix in _HTML or _HTML_START.match(data[:500]):
        return web.read_html(name, data)
    if suffix in _XML or data.startswith(b"<?xml"):
        root = parse_xml(name, data)
        if local_name(root) not in tei.ROOTS:
            raise InputError(
                f"{name} is XML, but not TEI or XHTML. Save it as one of those, or as plain text."
            )
        return tei.read_tei(root)
    return read_plain(name, data)


def _read_package(package: Package) -> Draft:
    if path := word.main_part(package):
        return word.read_docx(package, path)
    if "META-INF/container.xml" in package:
        return web.read_epub(package)
    if "content.xml" in package:
        return office.read_odt(package)
    if "encrypted-package" in package:
        raise locked(package.name)
    raise InputError(f"{package.name} is a zip, but no DOCX, ODT or EPUB document. Save it as one of those.")
