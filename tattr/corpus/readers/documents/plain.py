"""Bytes to text, and files of plain text or Markdown."""

import html
import re
from html.entities import html5

import chardet

from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft, tidy
from tattr.corpus.readers.documents.hyphens import Mender, is_hyphenated
from tattr.corpus.readers.documents.subtitles import are_subtitles, read_subtitles
from tattr.corpus.text import Region, Span
from tattr.errors import InputError

_MARKDOWN_SETTINGS = re.compile(r"---\n(?:\w[\w-]*:.*\n(?:[ -] .*\n)*)+---\n")
_MARKDOWN_HEADING = re.compile(r"^#{1,4} .*", re.M)
_MARKDOWN_LINK = re.compile(r"(!?)\[([^\[\]\n]*)\]\([^()\s]*(?: \"[^\"\n]*\")?\)")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(\w{2,30}));")
_TAG = re.compile(r"""<(/?)([A-Za-z][\w:.-]*+)((?:\s+[\w:.-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*+\s*/?)>""")
_ABUTTING = re.compile(r"</(s|seg|w)>(?=<\1\b)")
_BREAKING_TAGS = {"br": LINE, "lb": LINE, "p": PARAGRAPH, "div": PARAGRAPH}
_TAGGED_HEADING = re.compile(r"<(?:title|head|h[1-6])\b[^<>]*>([^<>]{1,200})</(?:title|head|h[1-6])>", re.I)


def decode(data: bytes, name: str = "The file") -> str:
    """The text in whatever encoding it has, with its line ends as they are."""
    if _is_utf8_but_for_strays(data):
        return _STRAY_BYTE.sub(_as_windows, data.decode("utf-8-sig", "surrogateescape"))
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is binary data, not text. Save it as plain text, DOCX or another text format."
        )
    return data.decode(encoding, "replace")


def _is_utf8_but_for_strays(data: bytes) -> bool:
    """As after an edit in another encoding. Other encodings form a sound UTF-8 character only now and then."""
    sound = data.decode("utf-8", "ignore")
    strays = len(data) - len(sound.encode())
    return 0 < 4 * strays <= len(sound) - len(sound.encode("ascii", "ignore")) and b"\0" not in data


def _as_windows(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def without_entities(text: str) -> str:
    """Only whole references count, so an old printer's "&c;" or "&notably" stays.

    >>> without_entities("it&apos;s salt &amp; bread&#8212;&c;")
    "it's salt & bread—&c;"
    """
    return _ENTITY.sub(
        lambda found: html5.get(f"{found[1]};", found[0]) if found[1] else html.unescape(found[0]), text
    )


def plain_lines(lines: list[str]) -> list[str]:
    """Each without its markup, and still one line."""
    untagged = _without_tags("\0".join(map(tidy, lines))).split("\0")
    return [" ".join(without_entities(line).split()) for line in untagged]


def _without_tags(text: str) -> str:
    """A tag is closed somewhere, or has attributes. A word that an editor supplied, as <the>, is neither."""
    names = {"br", "p"} | {name.lower() for slash, name, rest in _TAG.findall(text) if slash or rest.strip()}

    def replacement(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        return _BREAKING_TAGS.get(name, "") if name in names else tag[0]

    return _TAG.sub(replacement, _ABUTTING.sub(r"\g<0> ", text))


def read_plain(name: str, data: bytes) -> Draft:
    text = tidy(decode(data, name))
    if are_subtitles(text):
        return read_subtitles(text)
    draft = Draft()
    if name.lower().endswith((".md", ".markdown")):
        text = _MARKDOWN_LINK.sub(lambda link: "" if link[1] else link[2], text)
        text = _MARKDOWN_HEADING.sub(r"\n\g<0>\n", text)
        if settings := _MARKDOWN_SETTINGS.match(text):
            draft.spans.append(Span(*settings.span(), Region.FRONT))
    if is_hyphenated(text):
        text = Mender(text).mend(text)
    pieces = _TAGGED_HEADING.split(text)
    for place, piece in enumerate(_without_tags("\0".join(pieces)).split("\0")):
        if place % 2:
            draft.part(PARAGRAPH)
            draft.begin(Region.HEADING)
            draft.write(without_entities(piece))
            draft.end()
            draft.part(PARAGRAPH)
        else:
            draft.write(without_entities(piece))
    return draft
