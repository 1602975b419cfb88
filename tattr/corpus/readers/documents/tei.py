"""TEI, in its P4 and P5 forms."""

import re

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
    each,
    local_name,
    text_of,
    write_tree,
)
from tattr.corpus.text import Region

ROOTS = ("TEI", "TEI.2", "teiCorpus", "teiCorpus.2")

_TAGS = {
    **each("teiHeader pgExtensions facsimile standOff fw figDesc index del rdg gap interpGrp", SKIP),
    **each("p ab lg sp div div0 div1 div2 div3 div4 body list item row opener closer epigraph", BLOCK),
    **each("salute signed dateline byline docTitle titlePart docImprint castItem", BLOCK),
    **each("note figure", ASIDE),
    "head": HEADING,
    "l": Role(LINE),
    "cell": Role(" "),
    "lb": LINE_BREAK,
    "speaker": Role(PARAGRAPH, Region.SPEAKER),
    "stage": Role(" ", Region.DIRECTION),
    "front": Role(PARAGRAPH, Region.FRONT),
    "titlePage": Role(PARAGRAPH, Region.FRONT),
    "castList": Role(PARAGRAPH, Region.CAST),
    "argument": Role(PARAGRAPH, Region.NOTE),
    **each("back trailer", Role(PARAGRAPH, Region.BACK)),
}
_DIVISIONS = {
    **each("preface introduction foreword", Role(PARAGRAPH, Region.PREFACE)),
    **each("notes footnotes endnotes commentary", Role(PARAGRAPH, Region.NOTE)),
    **each("contents toc", Role(PARAGRAPH, Region.FRONT)),
}
_SECOND_CHOICES = ("sic", "abbr", "reg")


def read_tei(root: Element) -> Draft:
    draft = Draft(_header(root))
    write_tree(draft, root, _role)
    return draft


def _header(root: Element) -> dict[str, str]:
    titles = root.find(".//{*}titleStmt")
    if titles is None:
        return {}
    credits = [
        *(person for person in titles if person.get("role", "").lower().startswith(("transl", "trl"))),
        *(
            person
            for credit in titles.iterfind("{*}respStmt")
            if "transl" in text_of(credit.find("{*}resp")).lower()
            for person in credit.iterchildren("{*}name", "{*}persName")
        ),
    ]
    # The copy that was transcribed may be far younger than the first printing.
    printed = root.find("{*}standOff//{*}event[@type='print'][@when]")
    publisher, date = (text_of(root.find(f".//{{*}}sourceDesc//{{*}}{tag}")) for tag in ("publisher", "date"))
    year = re.search(r"\b\d{4}\b", date if printed is None else printed.get("when", ""))
    return {
        "work": text_of(titles.find("{*}title")),
        "author": _person(titles.find("{*}author")),
        "translator": _person(credits[0]) if credits else "",
        "year": year[0] if year else "",
        "edition": publisher and f"{publisher} {date}".strip(),
    }


def _person(element: Element | None) -> str:
    """Without the identifiers that may follow the name."""
    return "" if element is None else text_of(element.find("{*}persName")) or text_of(element)


def _role(element: Element) -> Role:
    tag = local_name(element)
    if element.get("break") == "no":
        return Role(glues=True)
    if tag in _SECOND_CHOICES and local_name(element.getparent()) == "choice":
        return SKIP
    if tag in ("ref", "ptr") and NOTE_MARK.fullmatch(element.text or ""):
        return MARK
    if tag.startswith("div") and (kind := element.get("type", "").lower()) in _DIVISIONS:
        return _DIVISIONS[kind]
    return _TAGS.get(tag, INLINE)
