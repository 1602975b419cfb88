"""One form for the punctuation between two words, whatever the publisher's conventions.

Quote marks, italics marks and hyphens leave nothing: editions of one translation differ in whether
they have them at all. Commas, semicolons, colons and sentence ends are the translator's, and remain.
"""

import re
from enum import IntFlag
from functools import lru_cache
from typing import NamedTuple

from tattr.annotation.pieces import Token
from tattr.languages import Language

DASH = "—"
ELLIPSIS = "…"
BREAK = "\x1e"
"""Stands where a heading, a speaker label or the like was set aside."""

_IN_OTHER_SCRIPTS = {
    ",": "，、､﹐﹑،՝፣၊",
    ".": "。．｡﹒।॥۔։׃።។။།",
    ";": "；﹔؛፤\u037e",
    ":": "：﹕︰፥፦",
    "?": "？﹖؟፧",
    "!": "！﹗",
    "(": "（〔【［｛﹙﹝",
    ")": "）〕】］｝﹚﹞",
    "-": "־",
    DASH: "－─﹘︱",
    ELLIPSIS: "⋯‥",
}
_AS_LATIN = str.maketrans({mark: latin for latin, marks in _IN_OTHER_SCRIPTS.items() for mark in marks})
_MARK = re.compile(
    r"""(?P<ellipsis>(?:…|\.(?:\s*\.){2,})(?:\s*[.…])*)
      | (?P<dash>[-‐‑–—―−⸺⸻]+)
      | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<stop>[,;:.!?])""",
    re.VERBOSE,
)
_FORMS = {"ellipsis": ELLIPSIS, "dash": DASH, "open": "(", "close": ")"}
_HYPHEN = re.compile(r"_?[-‐‑](?:[ \t]*\n\s*)?_?")
_FRESH_START = re.compile(rf"[\"“”„«»‹›¿¡'‘’‚`(\[{{{BREAK}]|\n\s*\n")
_PARAGRAPH = re.compile(r"\n\s*\n")
_PAUSES = (DASH, ELLIPSIS)


class Setting(IntFlag):
    """What the words on either side tell about a gap."""

    AFTER_ABBREVIATION = 1
    ENDS_DIRECTION = 2
    STARTS_DIRECTION = 4


class Gap(NamedTuple):
    marks: tuple[Token, ...]
    ends_sentence: bool
    """Whatever follows."""
    may_end_sentence: bool
    """If a capital follows, or a letter that has none."""
    excuses_capital: bool
    """Whether any word, not only a name, could take a capital after it."""


def is_hyphen(gap: str) -> bool:
    return _HYPHEN.fullmatch(gap) is not None


@lru_cache(maxsize=20_000)
def read_gap(gap: str, setting: Setting, language: Language) -> Gap:
    gap = _with_plain_marks(gap, language)
    found = [] if is_hyphen(gap) else list(_MARK.finditer(gap))
    marks = [Token(_FORMS.get(match.lastgroup or "", match.group()), *match.span()) for match in found]
    if Setting.AFTER_ABBREVIATION in setting and marks and marks[0] == Token(".", 0, 1):
        del marks[0]
    closing = [mark for mark in marks if mark.form == ")"][:1]
    opening = [mark for mark in marks if mark.form == "("][-1:]
    stops = _without_conventions([mark for mark in marks if mark.form not in "()"])
    if Setting.ENDS_DIRECTION in setting:
        closing, stops = closing or [Token(")", 0, 0)], []
    if Setting.STARTS_DIRECTION in setting:
        opening = opening or [Token("(", len(gap), len(gap))]
    forms = {mark.form for mark in stops}
    ends = BREAK in gap or bool(setting & (Setting.ENDS_DIRECTION | Setting.STARTS_DIRECTION))
    may_end = bool(forms & {".", "!", "?", ELLIPSIS}) or ("," not in forms and bool(_PARAGRAPH.search(gap)))
    excuses = ends or may_end or bool(forms & {":", DASH}) or bool(_FRESH_START.search(gap))
    return Gap(_in_order([*closing, *stops, *opening]), ends, may_end, excuses)


def _with_plain_marks(gap: str, language: Language) -> str:
    """One character for one, so that offsets stay true."""
    gap = gap.translate(_AS_LATIN)
    for pattern, mark in language.data("spelling")["mark_rules"].items():
        for found in re.finditer(pattern, gap):
            gap = gap[: found.start()] + mark.ljust(len(found[0])) + gap[found.end() :]
    return gap


def _without_conventions(marks: list[Token]) -> list[Token]:
    """Keep one stop, and a pause only where it breaks a sentence off: ".—" is ".", and ",—" is "—"."""
    kept: list[Token] = []
    for mark in marks:
        last = kept[-1].form if kept else None
        if last == ",":
            kept[-1] = mark if mark.form != "," else kept[-1]
        elif last is None or (last in _PAUSES and mark.form in "!?;:"):
            kept.append(mark)
    return kept


def _in_order(marks: list[Token]) -> tuple[Token, ...]:
    """Offsets must ascend, though ".)" has become ")." """
    places = sorted((mark.start, mark.end) for mark in marks)
    return tuple(Token(mark.form, *place) for mark, place in zip(marks, places, strict=True))
