"""The dialogue in SubRip (SRT) and WebVTT subtitles."""

import html
import re

from tattr.corpus.cleaning.paragraphs import ends_with_stop
from tattr.corpus.readers.documents.draft import PARAGRAPH, Draft

SUFFIXES = (".srt", ".vtt")

_TIME = r"(?:\d{1,3}:)?\d\d?:\d\d?(?:[,.:]\d{1,3})?"
_TIMING = re.compile(rf"^(?:[ \t]*\d+[ \t]*\n)?[ \t]*{_TIME}[ \t]*-->[ \t]*{_TIME}.*", re.M)
_STYLING = re.compile(r"<rt>[^<]*|</?\w[^<>\n]*>|\{(?:\\|[yY]:)[^{}\n]*\}|\{/?[ibu]\}")
_TURN = re.compile(r"[-‐–—](?!-)\s*")


def are_subtitles(text: str) -> bool:
    top = text[:1000].lstrip()
    return top.startswith("WEBVTT") or bool(_TIMING.match(top))


def read_subtitles(text: str) -> Draft:
    """A sentence runs on from cue to cue. The dash that marks a change of speaker starts a paragraph."""
    draft = Draft(is_all_translation=True)
    for cue in _TIMING.split(text)[1:]:
        # After an empty line come only comments and the next cue's name.
        lines = html.unescape(_STYLING.sub("", cue.partition("\n\n")[0])).strip().split("\n")
        for line in map(str.strip, lines):
            turn = _TURN.match(line)
            draft.part(PARAGRAPH if turn else " ")
            draft.flow(line[turn.end() :] if turn else line)
        if lines[-1] and ends_with_stop(lines[-1]):
            draft.part(PARAGRAPH)
    return draft
