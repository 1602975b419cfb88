"""Build a document's text piece by piece, with the spans that its markup gives."""

import re
import unicodedata
from dataclasses import dataclass, field

from tattr.corpus.text import Region, Span

LINE, PARAGRAPH = "\n", "\n\n"
_SEPARATORS = ("", " ", LINE, PARAGRAPH)

_ODD = re.compile(
    "\r\n?|\u00ad\\s*|[\x00-\x08\x0b-\x1f\x7f-\xa0\u2000-\u200f\u2028-\u202f\u2060-\u2064\ufb00-\ufb06\ufeff\ufffe\u017f]"
)
# Greek converted from Beta Code has a capital's marks before it, and a diaeresis after the accent.
_BREATHING_FIRST = re.compile("(?<![\\w\u0300-\u036f])([\u0313\u0314][\u0300-\u036f]*)([Α-Ω])")
_ACCENT_FIRST = re.compile("([\u03af\u1f76\u1f77\u1fd6\u03cd\u1f7a\u1f7b\u1fe6])\u0308")
_BREAKS = {
    "\r": LINE,
    "\r\n": LINE,
    "\x0b": LINE,
    "\x0c": LINE,
    "\x85": LINE,
    "\u2028": LINE,
    "\u2029": PARAGRAPH,
}


def tidy(text: str) -> str:
    """One kind of line end and space, and no ligatures or invisible characters."""
    text = unicodedata.normalize("NFC", _ODD.sub(_plain_form, text))
    if "\u0313" in text or "\u0314" in text:
        text = _ACCENT_FIRST.sub(_diaeresis_first, _BREATHING_FIRST.sub(r"\2\1", text))
        return unicodedata.normalize("NFC", text)
    return text


def _diaeresis_first(letter: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFD", letter[1])
    return f"{parts[0]}\u0308{parts[1:]}"


def _plain_form(odd: re.Match[str]) -> str:
    form = unicodedata.normalize("NFKC", odd[0])
    return _BREAKS.get(odd[0]) or (form if form.isascii() and form.isprintable() else "")


def paragraph_break(paragraphs: list[str]) -> str:
    """In verse, and in wrapped text pasted into a word processor, a "paragraph" is only a line."""
    sizes = [len(paragraph.strip()) for paragraph in paragraphs]
    are_lines = sum(size for size in sizes if size > 100) < sum(sizes) / 20 and sizes.count(0) > 1
    return LINE if are_lines else PARAGRAPH


@dataclass
class Draft:
    header: dict[str, str] = field(default_factory=dict)
    """What the file says of itself: "translator", "work", "author", "year", "edition"."""
    spans: list[Span] = field(default_factory=list)
    """A span comes before those inside it."""
    is_all_translation: bool = False
    """Its format has no place for a title page, headings or a preface."""
    size: int = 0
    _pieces: list[str] = field(default_factory=list)
    _separator: str = ""
    _glued: bool = False
    _open: list[int] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)

    @property
    def content(self) -> str:
        return "".join(self._pieces)

    def write(self, text: str) -> None:
        """As it stands."""
        if not (text := tidy(text)):
            return
        if self.size and not self._glued:
            self._append(self._separator)
        self._separator, self._glued = "", False
        for place in reversed(self._open):
            if self.spans[place].start >= 0:
                break
            self.spans[place] = self.spans[place]._replace(start=self.size)
        self._append(text)

    def flow(self, text: str) -> None:
        """With any run of white space as one space."""
        if text[:1].isspace():
            self.part(" ")
        self.write(" ".join(text.split()))
        if text[-1:].isspace():
            self.part(" ")

    def part(self, separator: str) -> None:
        """Of the separators asked for between two pieces of text, the widest is used."""
        self._separator = max(self._separator, separator, key=_SEPARATORS.index)
        if separator == PARAGRAPH:
            self._glued = False
            self._write_notes()

    def new_line(self) -> None:
        self.part(PARAGRAPH if self._separator == LINE else LINE)

    def glue(self) -> None:
        self._glued = True

    def note(self, text: str) -> None:
        """It waits for the end of the paragraph, so as not to break a sentence."""
        if text.strip():
            self._notes.append(text.strip())

    def begin(self, region: Region) -> None:
        self._open.append(len(self.spans))
        self.spans.append(Span(-1, -1, region))

    def end(self) -> None:
        place = self._open.pop()
        start, _, region = self.spans[place]
        self.spans[place] = Span(start, self.size, region) if start >= 0 else Span(0, 0, region)

    def _write_notes(self) -> None:
        if self._notes:
            self.begin(Region.NOTE)
            self.write(PARAGRAPH.join(self._notes))
            self.end()
            self._notes, self._separator = [], PARAGRAPH

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self.size += len(text)
