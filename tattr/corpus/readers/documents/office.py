"""ODT, and the styles of paragraph that word processors share."""

import re

from tattr.corpus.limits import damaged, locked
from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft, paragraph_break
from tattr.corpus.readers.documents.markup import (
    ASIDE,
    INLINE,
    LINE_BREAK,
    MARK,
    NOTE_MARK,
    SKIP,
    Element,
    Role,
    attribute,
    each,
    local_name,
    text_of,
    write_tree,
)
from tattr.corpus.readers.documents.package import Package
from tattr.corpus.text import Region

TAB = Role(stands_for="\t")
_STYLES = {
    "heading": Region.HEADING,
    "title": Region.HEADING,
    "toc": Region.FRONT,
    "contents": Region.FRONT,
    "caption": Region.NOTE,
    "footnote": Region.NOTE,
    "endnote": Region.NOTE,
}
_TAGS = {
    **each("tracked-changes annotation note-citation page-number desc title binary-data ruby-text", SKIP),
    **each("table-of-content illustration-index", Role(PARAGRAPH, Region.FRONT)),
    "note": ASIDE,
    "line-break": LINE_BREAK,
    "tab": TAB,
}


def read_odt(package: Package) -> Draft:
    manifest = "META-INF/manifest.xml"
    if manifest in package and package.xml(manifest).find(".//{*}encryption-data") is not None:
        raise locked(package.name)
    content = package.xml("content.xml")
    body = content.find("{*}body/{*}text")
    if body is None:
        raise damaged(package.name)
    separator = paragraph_break([text_of(paragraph) for paragraph in body.iter("{*}p")])
    # Formatting by hand makes an automatic style, such as P1, whose parent is the style that the writer chose.
    automatic = {
        attribute(style, "name"): style for style in content.iterfind("{*}automatic-styles/{*}style")
    }
    looks = {name: style.find("{*}text-properties") for name, style in automatic.items()}

    def role(element: Element) -> Role:
        tag, style = local_name(element), attribute(element, "style-name")
        if "none" in (attribute(element, "display"), attribute(looks.get(style), "display")):
            return SKIP
        if tag in ("p", "h"):
            chosen = attribute(automatic.get(style), "parent-style-name") or style
            return paragraph_role("heading" if tag == "h" else chosen, separator, bool(text_of(element)))
        if tag == "span" and re.match(r"super|[1-9]", attribute(looks.get(style), "text-position")):
            return MARK if NOTE_MARK.fullmatch(text_of(element)) else INLINE
        if tag == "s":
            return Role(stands_for=" " if attribute(element, "c") in ("", "1") else "  ")
        return _TAGS.get(tag, INLINE)

    draft = Draft()
    write_tree(draft, body, role)
    return draft


def paragraph_role(style: str, separator: str, has_text: bool) -> Role:
    region = _STYLES.get(re.split(r"[\s_\d]", style.lower())[0])
    is_line = separator == LINE and not region and has_text
    return Role(LINE if is_line else PARAGRAPH, region)
