"""Translation memories (TMX), as the rows of a table."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import language_code
from tattr.corpus.readers.documents.markup import parse_xml
from tattr.errors import InputError
from tattr.languages import Language

PLACEHOLDER = "\ufffc"
_BETWEEN_WORDS = re.compile(rf"(?<=[\w.,;:!?”)]){PLACEHOLDER}+(?=[\w“(])")


def translation_units(file: File, wanted: Language | None = None) -> Iterator[dict[str, str]]:
    """A record for each segment of a translation memory that is in the translations' language."""
    from lxml import etree

    root = parse_xml(file.name, file.data)
    for placeholder in root.iter("{*}ph"):
        placeholder.tail = PLACEHOLDER + (placeholder.tail or "")
    etree.strip_elements(
        root, *(f"{{*}}{code}" for code in ("bpt", "ept", "it", "ph", "ut")), with_tail=False
    )
    declared = next((header.get("srclang", "") for header in root.iter("{*}header")), "")
    target, found = _target_language(root, language_code(declared), wanted), False
    for number, unit in enumerate(root.iter("{*}tu"), start=1):
        variants = [(_language(variant), variant) for variant in unit.iterchildren("{*}tuv")]
        own = [variant for language, variant in variants if language == target]
        foreign = [(language, _segment(variant)) for language, variant in variants if language != target]
        original = language_code(unit.get("srclang") or declared)
        language, source = min(foreign, key=lambda each: each[0] != original, default=("", ""))
        # Two memories of one work agree in their source segments, not in their numbering.
        key = f"{zlib.crc32(source.encode()):08x}" if source else str(number)
        for place, variant in enumerate(own, start=1):
            found = True
            translator = _property(variant, "translator") or _property(unit, "translator")
            if len(own) > 1:
                translator = translator or variant.get("creationid") or f"Translation {place}"
            yield {
                "key": key,
                "translator": translator,
                "work": _property(unit, "work"),
                "source": source,
                "source_language": "en"
                if original == target == "en" and foreign and len(own) == 1
                else language,
                "text": _segment(variant),
            }
    if not found:
        raise InputError(f"{file.name} has no translated segments. Check that it is a translation memory.")


def _target_language(root: Any, original: str, wanted: Language | None) -> str | None:
    """The one `wanted`; else that of segments that name a translator; else English; else not the source's."""
    variants = list(root.iter("{*}tuv"))
    counts = Counter(map(_language, [each for each in variants if _property(each, "translator")] or variants))
    if wanted and wanted.code in counts:
        return wanted.code
    return max(counts, key=lambda code: (code == "en", code != original, counts[code]), default=None)


def _language(variant: Any) -> str:
    tag = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang") or ""
    return language_code(re.split(r"[-_]", tag)[0])


def _segment(variant: Any) -> str:
    return without_placeholders(
        "".join(text for seg in variant.iterchildren("{*}seg") for text in seg.itertext())
    )


def without_placeholders(text: str) -> str:
    """A placeholder between two words stood for a line break, a tab or a picture, and so parts them."""
    return " ".join(_BETWEEN_WORDS.sub(" ", text).replace(PLACEHOLDER, "").split())


def _property(element: Any, kind: str) -> str:
    found = (each.text for each in element.iterchildren("{*}prop") if kind in each.get("type", "").lower())
    return (next(found, "") or "").strip()
