"""Parse XML without fetching anything, and turn any tree of elements into text."""

import re
from collections.abc import Callable
from html.entities import html5
from typing import NamedTuple, TypeAlias

from lxml import etree

from tattr.corpus.limits import MAX_TAGS
from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft
from tattr.corpus.text import Region
from tattr.errors import InputError

Element: TypeAlias = etree._Element

NOTE_MARK = re.compile(r"\s*[\[({]?(?:\d{1,4}|[*†‡§]+)[\])}]?\s*")
_LONGEST_ENTITY = 30


class Role(NamedTuple):
    """What an element means for the text."""

    around: str = ""
    """The separator on both sides."""
    region: Region | None = None
    stands_for: str | None = None
    """Written in place of its content."""
    verbatim: bool = False
    """Its white space counts."""
    glues: bool = False
    """It continues the word before it."""
    glues_next: bool = False
    holds_text: bool = True
    """False if only the elements inside it do."""
    aside: bool = False
    """A note that interrupts a paragraph."""


INLINE, BLOCK, SKIP = Role(), Role(PARAGRAPH), Role(stands_for="")
LINE_BREAK, ASIDE = Role(stands_for=LINE), Role(aside=True)
HEADING, MARK = Role(PARAGRAPH, Region.HEADING), Role(region=Region.MARK)
WRAPPER = Role(holds_text=False)


def each(names: str, role: Role) -> dict[str, Role]:
    return dict.fromkeys(names.split(), role)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """In whichever namespace."""
    pairs = [] if element is None else element.items()
    return next((str(value) for key, value in pairs if key.rpartition("}")[2] == name), "")


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def check_tags(name: str, count: int) -> None:
    if count > MAX_TAGS:
        raise InputError(
            f"{name} holds {count:,} tags, and the limit is {MAX_TAGS:,}. Split it, or save it as plain text."
        )


def parse_xml(name: str, data: bytes) -> Element:
    """No DTD is loaded. The standard names of characters are known without one."""
    check_tags(name, data.count(b"<") + data.count(b"&"))
    parser = etree.XMLParser(
        resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "entit" in error.msg.lower():
            raise _has_entities(name) from error
        raise InputError(
            f"{name} is damaged or cut short at line {error.lineno}. Download or save it again."
        ) from error
    _spell_out_entities(name, root)
    return root


def _spell_out_entities(name: str, root: Element) -> None:
    subset = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in subset.iterentities()} if subset is not None else {}
    for parent in {entity.getparent() for entity in root.iter(etree.Entity)}:
        for entity in list(parent.iterchildren(etree.Entity)):
            value = declared.get(entity.name, html5.get(f"{entity.name};", " "))
            if value is None or len(value) > _LONGEST_ENTITY or ("&" in value and len(value) > 1):
                raise _has_entities(name)
            spelt = etree.Element("entity")
            spelt.text, spelt.tail = value, entity.tail
            parent.replace(entity, spelt)


def _has_entities(name: str) -> InputError:
    return InputError(
        f"{name} uses XML entities that are undefined, expand into more text or point to other files, "
        "and Tattr follows none of these. Save a copy with the entities written out."
    )


def write_tree(draft: Draft, root: Element, role_of: Callable[[Element], Role]) -> None:
    walk = etree.iterwalk(root, events=("start", "end"))
    roles: list[Role] = []
    drafts, verbatim = [draft], 0
    for event, element in walk:
        if event == "start":
            role = role_of(element)
            roles.append(role)
            verbatim += role.verbatim
            if role.aside:
                drafts.append(Draft())
            _open(drafts[-1], role)
            if role.stands_for is not None:
                walk.skip_subtree()
            text = element.text if role.stands_for is None and role.holds_text else None
        else:
            role = roles.pop()
            verbatim -= role.verbatim
            if role.around:
                drafts[-1].part(role.around)
            if role.region:
                drafts[-1].end()
            if role.glues_next:
                drafts[-1].glue()
            if role.aside:
                note = drafts.pop()
                note.part(PARAGRAPH)
                drafts[-1].note(note.content)
            text = element.tail if roles and roles[-1].holds_text else None
        if text:
            (drafts[-1].write if verbatim else drafts[-1].flow)(text)
    draft.part(PARAGRAPH)


def _open(draft: Draft, role: Role) -> None:
    if role.around:
        draft.part(role.around)
    if role.region:
        draft.begin(role.region)
    if role.glues:
        draft.glue()
    if role.stands_for == LINE:
        draft.new_line()
    elif role.stands_for:
        draft.write(role.stands_for)
