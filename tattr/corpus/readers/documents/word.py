"""Word's DOCX, as it reads with tracked changes accepted."""

import posixpath
import re
import string
from urllib.parse import unquote

from tattr.corpus.readers.documents.draft import PARAGRAPH, Draft, paragraph_break
from tattr.corpus.readers.documents.markup import (
    LINE_BREAK,
    NOTE_MARK,
    SKIP,
    WRAPPER,
    Element,
    Role,
    attribute,
    each,
    local_name,
    write_tree,
)
from tattr.corpus.readers.documents.office import TAB, paragraph_role
from tattr.corpus.readers.documents.package import Package
from tattr.corpus.text import Region

_TAGS = {
    **each("pPr rPr sectPr del moveFrom Fallback rt", SKIP),
    **each("br cr", LINE_BREAK),
    **each("tab ptab", TAB),
    **each("footnote endnote", Role(PARAGRAPH, Region.NOTE, holds_text=False)),
    "noBreakHyphen": Role(stands_for="-"),
}
_TEXT, _MARK = Role(verbatim=True), Role(region=Region.MARK, holds_text=False)
_OFF = ("0", "false", "off")
_UNCHANGED = string.digits + " !#%&()*+,-./:;<=>?[]_{|}"
# Fonts that put letters and punctuation at codes of their own.
_SYMBOL_FONTS = {
    "Symbol": dict(
        zip(
            f"{string.ascii_letters}\xa2\xb0\xb2\xb4\xb7\xbc\xbe{_UNCHANGED}",
            f"αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ′°″×•…—{_UNCHANGED}",
            strict=True,
        )
    ),
    "WP TypographicSymbols": dict(zip("=>@ABC", "’‘”“–—", strict=True)),
}


def main_part(package: Package) -> str | None:
    """The path of the text, if the package is a Word document."""
    path = _related(package, "").get("officeDocument", "word/document.xml")
    return path if path in package and not path.startswith(("xl/", "ppt/")) else None


def read_docx(package: Package, path: str) -> Draft:
    parts = {kind: f"word/{kind}.xml" for kind in ("styles", "footnotes", "endnotes")}
    parts = {kind: part for kind, part in (parts | _related(package, path)).items() if part in package}
    styles = package.xml(parts["styles"]) if "styles" in parts else []
    # A style's id is in the writer's language, and its name in English.
    names = {attribute(style, "styleId"): _setting(style, "{*}name") for style in styles}
    hidden = {attribute(style, "styleId") for style in styles if _is_hidden(style)}
    body = package.xml(path)
    text_tag = body.tag.removesuffix(local_name(body)) + "t"  # drawings and formulas have a `t` too

    def words_of(element: Element) -> str:
        return "".join(text.text or "" for text in element.iter(text_tag)).strip()

    def role(element: Element) -> Role:
        match local_name(element):
            case "t":
                return _TEXT if element.tag == text_tag else SKIP
            case "p":
                style = _setting(element, "{*}pPr/{*}pStyle")
                found = paragraph_role(names.get(style) or style, separator, bool(words_of(element)))
                return found._replace(holds_text=False)
            case "r" if element.find("{*}rPr") is not None:
                if _is_hidden(element, by_style=_setting(element, "{*}rPr/{*}rStyle") in hidden):
                    return SKIP
                is_raised = _setting(element, "{*}rPr/{*}vertAlign") == "superscript"
                return _MARK if is_raised and NOTE_MARK.fullmatch(words_of(element)) else WRAPPER
            case "sym":
                return Role(stands_for=_symbol(attribute(element, "font"), attribute(element, "char")))
            case tag:
                return _TAGS.get(tag, WRAPPER)

    roots = [body, *(package.xml(parts[kind]) for kind in ("footnotes", "endnotes") if kind in parts)]
    for root in roots:
        _join_paragraphs(root)
    separator = paragraph_break([words_of(paragraph) for paragraph in body.iter("{*}p")])
    draft = Draft()
    for root in roots:
        write_tree(draft, root, role)
    return draft


def table_rows(package: Package, path: str) -> list[list[str]]:
    """The cells of a document that is all tables, but for a title or so. Of any other, nothing."""
    if b"tbl>" not in package.read(path)[0]:
        return []
    body = package.xml(path)

    def words_of(element: Element) -> str:
        runs = (run for run in element.iter("{*}r") if local_name(run.getparent()) not in ("del", "moveFrom"))
        pieces = (
            each
            for run in runs
            if not _is_hidden(run)
            for each in run.iterchildren("{*}t", "{*}br", "{*}tab")
        )
        return "".join(each.text or "" if local_name(each) == "t" else " " for each in pieces)

    rows = [
        [" ".join(map(words_of, cell.iter("{*}p"))).strip() for cell in row.iterchildren("{*}tc")]
        for row in body.iterfind("{*}body/{*}tbl/{*}tr")
    ]
    outside = sum(len(words_of(paragraph)) for paragraph in body.iterfind("{*}body/{*}p"))
    return rows if outside <= max(100, sum(len(cell) for row in rows for cell in row) / 100) else []


def _related(package: Package, path: str) -> dict[str, str]:
    """The parts that a part refers to, by their kind. With no path, those of the package itself."""
    folder, name = posixpath.split(path)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    return {
        posixpath.basename(link.get("Type", "")): posixpath.normpath(
            posixpath.join(folder, unquote(link.get("Target", "")))
        ).lstrip("/")
        for link in (package.xml(listing) if listing in package else ())
    }


def _join_paragraphs(root: Element) -> None:
    """A drop cap is stored as a paragraph. It runs on into the next, as does one whose mark is deleted."""
    for settings in reversed(list(root.iter("{*}pPr"))):
        is_drop_cap = attribute(settings.find("{*}framePr"), "dropCap") in ("drop", "margin")
        if is_drop_cap or any(
            local_name(each) in ("del", "moveFrom") for each in settings.iterfind("{*}rPr/*")
        ):
            paragraph = settings.getparent()
            following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
            if following is not None and local_name(following) == "p":
                paragraph.tag = "joined"
                following.insert(0, paragraph)


def _setting(element: Element, path: str) -> str:
    return attribute(element.find(path), "val")


def _is_hidden(element: Element, *, by_style: bool = False) -> bool:
    setting = element.find("{*}rPr/{*}vanish")
    return by_style if setting is None else attribute(setting, "val") not in _OFF


def _symbol(font: str, code: str) -> str:
    """A picture reads as a space. The code may be shifted into Unicode's private area, by F000."""
    if not re.fullmatch(r"[0-9A-Fa-f]{1,4}", code) or re.search("dings|dingbats", font, re.I):
        return " "
    number = int(code, 16)
    character = chr(number - 0xF000 if 0xF000 <= number <= 0xF0FF else number)
    if font in _SYMBOL_FONTS and character <= "\xff":
        return _SYMBOL_FONTS[font].get(character, " ")
    return character if character.isprintable() else " "
