"""Bytes to text, and files of plain text or Markdown."""

import re

import chardet

from tattr.corpus.readers.documents.draft import Draft, tidy
from tattr.corpus.readers.documents.hyphens import Mender, is_hyphenated
from tattr.corpus.text import Region, Span
from tattr.errors import InputError

_MARKDOWN_SETTINGS = re.compile(r"---\n(?:\w[\w-]*:.*\n(?:[ -] .*\n)*)+---\n")
_MARKDOWN_HEADING = re.compile(r"^#{1,4} .*", re.M)
_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]\n]*)\]\([^()\s]*(?: \"[^\"\n]*\")?\)")


def decode(data: bytes, name: str = "The file") -> str:
    """The text in whatever encoding it has, with its line ends as they are."""
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is binary data, not text. Save it as plain text, DOCX or another text format."
        )
    return data.decode(encoding, "replace")


def read_plain(name: str, data: bytes) -> Draft:
    text = tidy(decode(data, name))
    draft = Draft()
    if name.lower().endswith((".md", ".markdown")):
        text = _MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], text)
        text = _MARKDOWN_HEADING.sub(r"\n\g<0>\n", text)
        if settings := _MARKDOWN_SETTINGS.match(text):
            draft.spans.append(Span(*settings.span(), Region.FRONT))
    draft.write(Mender(text).mend(text) if is_hyphenated(text) else text)
    return draft
