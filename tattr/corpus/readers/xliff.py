"""XLIFF 1.2 and 2, as the rows of a table."""

import zlib
from collections.abc import Iterator

from tattr.corpus.readers.archives import File
from tattr.corpus.readers.documents.markup import Element, local_name, parse_xml
from tattr.corpus.readers.tmx import PLACEHOLDER, without_placeholders
from tattr.errors import InputError

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")

_PLACEHOLDERS = ("ph", "x")
_CODES = ("bpt", "ept", "it", *_PLACEHOLDERS)
"""What these hold is the original document's markup."""


def translated_segments(file: File) -> Iterator[dict[str, str]]:
    """A record for each segment with a target. Suggestions from a memory or a machine are not read."""
    found = False
    for number, unit in enumerate(
        parse_xml(file.name, file.data).iter("{*}trans-unit", "{*}segment"), start=1
    ):
        source, target = (_wording(unit.find(f"{{*}}{side}")) for side in ("source", "target"))
        if target and unit.get("translate") != "no":
            found = True
            # As in a translation memory, so that the two align.
            key = f"{zlib.crc32(source.encode()):08x}" if source else str(number)
            yield {"key": key, "source": source, "text": target}
    if not found:
        raise InputError(f"{file.name} has no translated segments. Export it again once it is translated.")


def _wording(element: Element | None) -> str:
    return "" if element is None else without_placeholders("".join(_pieces(element)))


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        tag = local_name(child)
        if tag in _PLACEHOLDERS:
            yield PLACEHOLDER
        elif tag and tag not in _CODES and child.get("mtype") != "x-sdl-deleted":
            yield from _pieces(child)
        yield " " if child.get("mtype") == "seg" and not child.tail else child.tail or ""
