"""Sentences and links out of the corpus's XML.

Nearly every file spells its elements one way, and a pattern finds those several times faster than a tree
can be built. Expat first checks that the file is sound. Any other spelling goes to lxml.
"""

import html
import re
from collections.abc import Iterator
from typing import Any
from xml.parsers import expat
from xml.sax.saxutils import escape

from tattr.datasets.un.direction import LABEL_STEMS, languages_named

# The last branch of each matches whatever the first can't be trusted with, and captures nothing.
_SENTENCE = re.compile(rb'<(?:s id="([^"]+)" lang="([^"]*)"(?:>([^<]*+)</s>| ?/>)|s[\s/>]|!)')
_LINK = re.compile(rb'<(?:link type="[^"]*" xtargets="([^";]*)(;)([^"]*)"|link\s|!)')
_STEMS = [stem.encode() for stem in LABEL_STEMS]
_COVER_BYTES = 4096
_LINE_BREAKS = ("\n", "\r", "\x85", "\u2028", "\u2029")
_LINE_BREAK = re.compile(rf"\s*[{''.join(_LINE_BREAKS)}]\s*")
_ENTITIES = {b"&lt;": b"<", b"&gt;": b">", b"&quot;": b'"', b"&apos;": b"'", b"&amp;": b"&"}


class BrokenFileError(Exception):
    pass


def sentences(data: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """Each one's id, language and text, in UTF-8. The text keeps XML's five named entities."""
    if _is_plain(data) and (b"", b"", b"") not in (found := _SENTENCE.findall(data)):
        return found
    return [
        (
            each.get("id", "").encode(),
            each.get("lang", "").encode(),
            escape("".join(each.itertext())).encode(),
        )
        for each in _elements(data, "s")
    ]


def links(data: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """Each link's `xtargets`, parted at the semicolon."""
    if _is_plain(data) and (b"", b"", b"") not in (found := _LINK.findall(data)):
        return found
    return [each.get("xtargets", "").encode().partition(b";") for each in _elements(data, "link")]


def original_languages(data: bytes) -> frozenset[str]:
    """Those in the first sentence with “Original”. If it can, this reads no further."""
    for text in _opening(data):
        if (named := languages_named(html.unescape(text))) is not None:
            return named
    return frozenset()


def as_lines(texts: list[bytes]) -> bytes:
    """Sentences' texts as plain text, each on one line."""
    lines = b"\n".join([*texts, b""])
    if lines.count(b"\n") > len(texts) or b"\r" in lines or _has_unicode_break(lines):
        lines = "".join(f"{_LINE_BREAK.sub(' ', text.decode())}\n" for text in texts).encode()
    if b"&" in lines:
        for entity, character in _ENTITIES.items():
            lines = lines.replace(entity, character)
    return lines


def _has_unicode_break(lines: bytes) -> bool:
    return any(mark[:1] in lines and mark in lines for mark in map(str.encode, _LINE_BREAKS[2:]))


def _opening(data: bytes) -> Iterator[str]:
    """The sentences that could give the language, in order; those at the start may come twice."""
    is_whole = data[-64:].rstrip().endswith(b"</TEI.2>")
    if is_whole and not any(stem in part for part in (data[:_COVER_BYTES], data) for stem in _STEMS):
        return
    try:
        for found in _SENTENCE.finditer(data):
            if not found[1]:
                break
            if (text := found[3]) and (_STEMS[0] in text or _STEMS[1] in text):
                yield text.decode()
        else:
            if is_whole:
                return
    except UnicodeDecodeError:
        pass
    yield from (text.decode() for _, _, text in sentences(data))


def _is_plain(data: bytes) -> bool:
    """Whether this is sound XML in UTF-8, with no characters given by number."""
    encodings: list[str | None] = []
    parser = expat.ParserCreate()
    parser.XmlDeclHandler = lambda version, encoding, standalone: encodings.append(encoding)
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):
        return False
    is_utf8 = b"\0" not in data[:4] and all((each or "utf-8").lower() == "utf-8" for each in encodings)
    return is_utf8 and not (b"#" in data and b"&#" in data)


def _elements(data: bytes, tag: str) -> Iterator[Any]:
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(remove_comments=True, remove_pis=True))
    except etree.LxmlError as error:
        raise BrokenFileError from error
    yield from root.iter(f"{{*}}{tag}")
