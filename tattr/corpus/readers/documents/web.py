"""HTML, and EPUB, which is HTML in a zip."""

import posixpath
import re
from urllib.parse import unquote

from lxml import etree

from tattr.corpus.limits import damaged, locked
from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft
from tattr.corpus.readers.documents.markup import (
    ASIDE,
    BLOCK,
    HEADING,
    INLINE,
    LINE_BREAK,
    MARK,
    NOTE_MARK,
    SKIP,
    Element,
    Role,
    check_tags,
    each,
    text_of,
    write_tree,
)
from tattr.corpus.readers.documents.package import Package
from tattr.corpus.readers.documents.plain import decode
from tattr.corpus.text import Region
from tattr.errors import InputError

_TAGS = {
    **each("head script style template noscript svg button select iframe object rt del", SKIP),
    **each(
        "p div section article main header blockquote ul ol dl dt dd table tr td th hr center body", BLOCK
    ),
    **each("li footer aside address hgroup figure", BLOCK),
    **each("h1 h2 h3 h4 h5 h6", HEADING),
    "br": LINE_BREAK,
    "pre": Role(PARAGRAPH, verbatim=True),
    "nav": Role(PARAGRAPH, Region.FRONT),
    "figcaption": Role(PARAGRAPH, Region.NOTE),
}
# Values of class, epub:type and role, without their prefixes.
_KINDS = {
    **each("pagenum pageno pagebreak page-number linenum lnum line-number mw-editsection", SKIP),
    **each("noteref fnanchor footnote-ref versenum verse-number", MARK),
    **each("footnote endnote rearnote sidenote marginnote", ASIDE),
    **each("footnotes endnotes rearnotes foot transnote tnote caption argument", Role(region=Region.NOTE)),
    **each("toc titlepage halftitlepage cover imprint copyright-page dedication", Role(region=Region.FRONT)),
    **each("frontmatter title-page acknowledgments acknowledgements", Role(region=Region.FRONT)),
    **each("preface foreword introduction", Role(region=Region.PREFACE)),
    **each("dramatis-personae", Role(region=Region.CAST)),
    **each("backmatter colophon appendix afterword", Role(region=Region.BACK)),
    **each("speaker", Role(region=Region.SPEAKER)),
    **each("stage-direction stagedir stage", Role(region=Region.DIRECTION)),
    **each("line verse-line", Role(LINE)),
}
# What the guide of an EPUB 2 calls its files, beyond those.
_GUIDE_KINDS = _KINDS | {
    "notes": Role(region=Region.NOTE),
    **each("loi lot", Role(region=Region.FRONT)),
    **each("index glossary bibliography", Role(region=Region.BACK)),
}
_SEMANTIC = ("epub:type", "role")
_HEADING_TAG = re.compile(rb"<h[1-6][\s>]", re.I)
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)(\w++)([^<>]*)/>")


def read_html(name: str, data: bytes) -> Draft:
    source = decode(data, name)
    if re.search("</head>", source, re.I) and not re.search("</(?:body|html)>", source, re.I):
        raise damaged(name)
    draft = Draft()
    _write_page(draft, name, source)
    return draft


def read_epub(package: Package) -> Draft:
    entry = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    index_path = "" if entry is None else entry.get("full-path", "")
    index = package.xml(index_path)
    items = {item.get("id"): item for item in index.iterfind("{*}manifest/{*}item")}

    def path_of(link: Element) -> str:
        return posixpath.normpath(
            posixpath.join(posixpath.dirname(index_path), unquote(link.get("href", "")))
        )

    spine = {
        path_of(item): reference
        for reference in index.iterfind("{*}spine/{*}itemref")
        if (item := items.get(reference.get("idref"))) is not None
        and "html" in item.get("media-type", "")
        and "nav" not in item.get("properties", "")
    }
    if "META-INF/encryption.xml" in package:
        # Fonts alone are often scrambled, which does no harm.
        references = package.xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in references} & set(spine):
            raise locked(package.name)
    draft = Draft(_epub_header(index))
    pages = package.read(*spine)
    check_tags(package.name, sum(page.count(b"<") for page in pages))
    auxiliary = {path for path, reference in spine.items() if reference.get("linear") == "no"}
    guide = {path_of(link): link.get("type", "") for link in index.iterfind("{*}guide/{*}reference")}
    size = sum(map(len, pages))
    for path, page in zip(spine, pages, strict=True):
        region = Region.NOTE if path in auxiliary and len(auxiliary) < len(spine) else None
        # The guide says where a part starts, and its file may go on into the chapters.
        if len(_HEADING_TAG.findall(page)) < 2 and len(page) < size / 2:
            region = _GUIDE_KINDS.get(guide.get(path, ""), INLINE).region or region
        if region:
            draft.begin(region)
        _write_page(draft, package.name, decode(page, package.name))
        if region:
            draft.end()
    return draft


def _epub_header(index: Element) -> dict[str, str]:
    roles = {(meta.get("refines", "")[1:], text_of(meta)) for meta in index.iter("{*}meta")}
    header = {"work": text_of(index.find(".//{*}title"))}
    for person in index.iter("{*}creator", "{*}contributor"):
        if (person.get("id"), "trl") in roles or "trl" in person.attrib.values():
            header.setdefault("translator", text_of(person))
        elif person.tag.endswith("creator"):
            header.setdefault("author", text_of(person))
    return header


def _write_page(draft: Draft, name: str, source: str) -> None:
    check_tags(name, source.count("<"))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML's <a/> would stay open in HTML.
    root = etree.fromstring(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", source).encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise InputError(f"{name} has markup that is too tangled to read whole. Save it as plain text.")
    if root is not None:
        write_tree(draft, root, _role)


def _role(element: Element) -> Role:
    role = _TAGS.get(element.tag, INLINE)
    if element.tag in ("a", "sup") and NOTE_MARK.fullmatch(text_of(element) if len(element) < 3 else ""):
        return MARK if element.tag == "sup" or "#" in element.get("href", "") else role
    if not element.attrib or role is SKIP:
        return role
    if element.get("hidden") is not None:
        return SKIP
    for kind in _kinds_of(element):
        if (meant := _KINDS.get(kind)) and not _is_of_the_work(element, kind):
            return role._replace(region=meant.region) if meant.region else meant
    return role


def _kinds_of(element: Element, keys: tuple[str, ...] = (*_SEMANTIC, "class")) -> list[str]:
    kinds = " ".join(element.get(key, "") for key in keys).lower().split()
    return [kind.rpartition(":")[2].removeprefix("doc-") for kind in kinds]


def _is_of_the_work(element: Element, kind: str) -> bool:
    """A prologue is translated wherever it is filed, and so is an introduction within the body."""
    if kind in ("frontmatter", "backmatter"):
        parts = element.iter("body", "section", "article", "div")
        return any({"prologue", "epilogue", "chapter"} & {*_kinds_of(part, _SEMANTIC)} for part in parts)
    if kind == "introduction":
        around = (element, *element.iterancestors())
        in_body = any({"bodymatter", "chapter"} & {*_kinds_of(part)} for part in around)
        return in_body or kind not in _kinds_of(element, _SEMANTIC)
    return False
