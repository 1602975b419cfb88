"""TEI, in its P4 and P5 forms."""

import re
from collections.abc import Iterator
from copy import deepcopy

from lxml import etree

from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft
from tattr.corpus.readers.documents.hyphens import Mender
from tattr.corpus.readers.documents.markup import (
    ASIDE,
    BLOCK,
    HEADING,
    INLINE,
    LINE_BREAK,
    MARK,
    NOTE_MARK,
    SKIP,
    WRAPPER,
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
    **each(
        "teiHeader pgExtensions facsimile standOff fw figDesc index del gap interpGrp wit witDetail", SKIP
    ),
    **each("p ab lg sp div div0 div1 div2 div3 div4 body list item row opener closer epigraph", BLOCK),
    **each("salute signed dateline byline docTitle titlePart docImprint castItem", BLOCK),
    **each("note figure", ASIDE),
    **each("choice app rdgGrp subst", WRAPPER),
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
_HYPHEN = re.compile(r"[^\W\d_][-‐¬]")


def read_tei(root: Element) -> Draft:
    draft = Draft(_header(root))
    _mend_broken_words(root)
    states_spaces = any(token.get("join") for token in root.iter("{*}w", "{*}pc"))
    write_tree(draft, root, _token_role if states_spaces else _role)
    return draft


def members(corpus: Element) -> Iterator[tuple[str, bytes]]:
    """A name for each document of a teiCorpus, and its XML. One with no translator takes the corpus's credits."""
    for member in corpus.iter("{*}TEI", "{*}TEI.2"):
        titles = member.find("{*}teiHeader//{*}titleStmt")
        if titles is not None and not _header(member)["translator"]:
            shared = member.getparent().iterfind("{*}teiHeader//{*}titleStmt/*")
            titles.extend(deepcopy(credit) for credit in shared if local_name(credit) != "title")
        header = _header(member)
        name = "_".join(filter(None, (header.get("translator"), header.get("work")))) or "untitled"
        xml = etree.tostring(member, encoding="utf-8", xml_declaration=True, with_tail=False)
        yield name.replace("/", " ")[:200], xml


def _mend_broken_words(root: Element) -> None:
    """A transcription may keep the printer's hyphen before a break that is within a word."""
    broken = []
    for mark in root.iterfind(".//*[@break='no']"):
        previous = mark.getprevious()
        if previous is not None and previous.get("force") == "weak" and not (previous.tail or "").strip():
            previous.text = ""
        holder, side = (mark.getparent(), "text") if previous is None else (previous, "tail")
        before = (getattr(holder, side) or "").rstrip()
        if _HYPHEN.fullmatch(before[-2:]):
            setattr(holder, side, f"{before[:-1]}-\n")
            mark.tail = (mark.tail or "").lstrip()
            broken.append((holder, side, mark.tail))
    mender = Mender(" ".join(root.itertext()) if broken else "")
    for holder, side, after in broken:
        before = getattr(holder, side)
        sample = f"{before.split()[-1]}\n{after[:50]}"
        if len(mender.mend(sample)) < len(sample) - 1:
            setattr(holder, side, before.removesuffix("-\n"))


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
    original = text_of(root.find(".//{*}sourceDesc//{*}bibl[@type='originalSource']//{*}date"))
    year = re.search(r"\b\d{4}\b", original or date if printed is None else printed.get("when", ""))
    return {
        "work": text_of(titles.find("{*}title")),
        "author": _person(titles.find("{*}author")),
        "translator": " and ".join(dict.fromkeys(filter(None, map(_person, credits)))),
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
    parent = element.getparent()
    if parent is not None and local_name(parent) == "choice" and element is not _chosen(parent):
        return SKIP
    if tag in ("lem", "rdg") and element is not _reading(element):
        return SKIP
    if tag in ("ref", "ptr") and NOTE_MARK.fullmatch(element.text or ""):
        return MARK
    if tag.startswith("div") and (kind := element.get("type", "").lower()) in _DIVISIONS:
        return _DIVISIONS[kind]
    return _TAGS.get(tag, INLINE)


def _token_role(element: Element) -> Role:
    """Where `join` is used, it says which tokens have no space between them, and the layout says nothing."""
    if local_name(element) not in ("w", "pc") or local_name(element.getparent()) == "w":
        return _role(element)
    join = element.get("join")
    return Role(" ", glues=join in ("left", "both", "overlap"), glues_next=join in ("right", "both"))


def _chosen(choice: Element) -> Element:
    return next((option for option in choice if local_name(option) not in _SECOND_CHOICES), choice[0])


def _reading(variant: Element) -> Element | None:
    """The lemma of the variant's apparatus entry, or else its first reading."""
    entry = next(variant.iterancestors("{*}app"), variant)
    paths = ("{*}lem", "{*}rdgGrp/{*}lem", ".//{*}rdg")
    return next((found for path in paths if (found := entry.find(path)) is not None), None)
