"""A file's bytes as text, with what is not translation marked."""

from dataclasses import dataclass

from tattr.corpus.cleaning import find_spans
from tattr.corpus.documents.plain import decode
from tattr.corpus.limits import check_size
from tattr.corpus.text import Span
from tattr.errors import InputError

__all__ = ["SUFFIXES", "Document", "decode", "read_document"]

SUFFIXES = (
    ".txt",
    ".text",
    ".md",
    ".markdown",
    ".docx",
    ".epub",
    ".pdf",
    ".html",
    ".htm",
    ".xhtml",
    ".xml",
    ".tei",
    ".rtf",
    ".odt",
)


@dataclass(frozen=True, kw_only=True)
class Document:
    content: str
    spans: tuple[Span, ...]
    translator: str = ""
    work: str = ""
    author: str = ""
    year: int | None = None


def read_document(name: str, data: bytes) -> Document:
    check_size(name, len(data))
    content = decode(data, name).replace("\r\n", "\n").replace("\r", "\n")
    if not content.strip():
        raise InputError(f"{name} is empty. Choose a file that holds text.")
    return Document(content=content, spans=find_spans(content))
