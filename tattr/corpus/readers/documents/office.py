"""What word processors save: DOCX, ODT and RTF."""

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
    each,
    local_name,
    text_of,
    write_tree,
)
from tattr.corpus.readers.documents.package import Package
from tattr.corpus.text import Region

_TAB = Role(stands_for="\t")
_STYLES = {
    "heading": Region.HEADING,
    "title": Region.HEADING,
    "toc": Region.FRONT,
    "contents": Region.FRONT,
    "caption": Region.NOTE,
    "footnote": Region.NOTE,
    "endnote": Region.NOTE,
}
_WORD_TAGS = {
    **each("pPr rPr sectPr del moveFrom instrText Fallback posOffset align rt", SKIP),
    **each("br cr", LINE_BREAK),
    **each("footnote endnote", Role(PARAGRAPH, Region.NOTE)),
    "t": Role(verbatim=True),
    "tab": _TAB,
    "noBreakHyphen": Role(stands_for="-"),
}
_OPEN_DOCUMENT_TAGS = {
    **each("tracked-changes annotation note-citation page-number desc title binary-data ruby-text", SKIP),
    **each("table-of-content illustration-index", Role(PARAGRAPH, Region.FRONT)),
    "note": ASIDE,
    "line-break": LINE_BREAK,
    "tab": _TAB,
}
_RTF_ESCAPE = re.compile(r"\\[\\{}]")
_RTF_LINE = re.compile(r"(?<!\\)\\line\b ?")


def read_docx(package: Package) -> Draft:
    styles = package.xml("word/styles.xml") if "word/styles.xml" in package else []
    # A style's id is in the writer's language, and its name in English.
    names = {_attribute(style, "styleId"): _attribute(style.find("{*}name"), "val") for style in styles}
    body = package.xml("word/document.xml")
    separator = paragraph_break([text_of(paragraph) for paragraph in body.iter("{*}p")])

    def role(element: Element) -> Role:
        tag = local_name(element)
        if tag == "p":
            style = _attribute(element.find("{*}pPr/{*}pStyle"), "val")
            return _paragraph(element, names.get(style) or style, separator)
        return _word_run(element) if tag == "r" else _WORD_TAGS.get(tag, INLINE)

    draft = Draft()
    write_tree(draft, body, role)
    for notes in ("word/footnotes.xml", "word/endnotes.xml"):
        if notes in package:
            write_tree(draft, package.xml(notes), role)
    return draft


def read_odt(package: Package) -> Draft:
    manifest = "META-INF/manifest.xml"
    if manifest in package and package.xml(manifest).find(".//{*}encryption-data") is not None:
        raise locked(package.name)
    body = package.xml("content.xml").find("{*}body/{*}text")
    if body is None:
        raise damaged(package.name)
    separator = paragraph_break([text_of(paragraph) for paragraph in body.iter("{*}p")])

    def role(element: Element) -> Role:
        tag = local_name(element)
        if tag in ("p", "h"):
            return _paragraph(
                element, "heading" if tag == "h" else _attribute(element, "style-name"), separator
            )
        if tag == "s":
            return Role(stands_for=" " if _attribute(element, "c") in ("", "1") else "  ")
        return _OPEN_DOCUMENT_TAGS.get(tag, INLINE)

    draft = Draft()
    write_tree(draft, body, role)
    return draft


def read_rtf(name: str, data: bytes) -> Draft:
    from striprtf.striprtf import rtf_to_text

    source = data.decode("cp1252", "replace")
    groups = _RTF_ESCAPE.sub("", source)
    if groups.count("{") > groups.count("}"):
        raise damaged(name)
    # The library would end a paragraph at every line break, and print the address of every link.
    source = _RTF_LINE.sub(r"{\\uc1\\u8232?}", source).replace("HYPERLINK", "")
    try:
        text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise damaged(name) from error
    # Characters beyond the first 65,536 come as two halves.
    paragraphs = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")
    draft = Draft()
    draft.write(paragraph_break(paragraphs).join(paragraphs))
    return draft


def _attribute(element: Element | None, name: str) -> str:
    """In whichever namespace."""
    pairs = [] if element is None else element.items()
    return next((str(value) for key, value in pairs if key.rpartition("}")[2] == name), "")


def _paragraph(element: Element, style: str, separator: str) -> Role:
    region = _STYLES.get(re.split(r"[\s_\d]", style.lower())[0])
    is_line = separator == LINE and not region and bool(text_of(element))
    return Role(LINE if is_line else PARAGRAPH, region)


def _word_run(run: Element) -> Role:
    for setting in run.iterfind("{*}rPr/*"):
        kind = local_name(setting)
        if kind == "vanish" and _attribute(setting, "val") not in ("0", "false"):
            return SKIP
        if (
            kind == "vertAlign"
            and _attribute(setting, "val") == "superscript"
            and NOTE_MARK.fullmatch(text_of(run))
        ):
            return MARK
    return INLINE
