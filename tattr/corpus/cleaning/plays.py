"""Speakers' labels and stage directions."""

import re
from collections import Counter
from collections.abc import Iterator

from tattr.corpus.cleaning.notes import bracketed
from tattr.corpus.cleaning.paragraphs import WORD, Paragraph
from tattr.corpus.cleaning.vocabulary import COURTESY_TITLE, CROWDS, IMPRINT, MOVEMENT, NEVER_SPEAKERS, SMALL_WORDS
from tattr.corpus.text import Region, Span

_NAME_WORD = rf"(?:(?i:{COURTESY_TITLE})\.(?=\s*+[^\W\d_])|[^\W\d_](?:[^\W_]|['’-](?=\w))*+|\d(?:st|nd|rd|d|th)?\b|&)"
_LABEL = re.compile(
    rf"""(?P<label>[_*]{{0,2}}(?P<name>{_NAME_WORD}(?:(?:,?[ \u00a0]{{1,2}}|(?<=\.)){_NAME_WORD}){{0,6}}+)[_*]{{0,2}})
      (?:,?\s*+(?P<direction>_?(?:\([^()]{{1,600}}\)|\[[^\[\]]{{1,600}}\])_?))?
      (?: (?P<stop>\ ?(?:\.(?!\.)|:)[_*]{{0,2}}) | (?=[^\S\n]*+(?:\n|$)) | (?(direction)|(?P<dash>\ ?(?:—|--)|\t)) )""",
    re.VERBOSE,
)
_ITALIC = re.compile(r"_[^_]+_")
_CAPITALS = re.compile(r"\b[A-ZÀ-Þ]{3,}\b")
_RECURRING = 2


def find_speakers(paragraphs: list[Paragraph]) -> dict[int, re.Match[str]]:
    """The label of each speech, by the paragraph's start. Empty unless the text is a play."""
    candidates = {
        paragraph.start: (label, name)
        for paragraph in paragraphs
        if (label := _LABEL.match(paragraph.raw)) and (name := _name(label))
    }
    counts = Counter(name for label, name in candidates.values() if _looks_like_name(label) or not label["dash"])
    cast = {name for name, count in counts.items() if count >= _RECURRING}
    turns = sum(counts[name] for name in cast)
    if not cast or len(counts) < 2 or turns < 0.2 * len(paragraphs):
        return {}
    alone = sum(_stands_alone(label) for label, name in candidates.values() if name in cast) > turns / 2
    dashes = sum(bool(label["dash"]) for label, _ in candidates.values()) > turns / 2
    known = CROWDS.union(*cast) - SMALL_WORDS
    labels, awaited = {}, False
    for paragraph, after in zip(paragraphs, [*paragraphs[1:], None], strict=True):
        label, name = candidates.get(paragraph.start, (None, ()))
        if label and (paragraph.heading or (_stands_alone(label) and not _may_be_speech(after))):
            label = None
        if label and not (awaited and (name not in cast or not _looks_like_name(label) or _stands_alone(label))):
            is_new = (_looks_like_name(label) or (len(name) < 4 and name[-1] in known)) and (
                _stands_alone(label) == alone and (bool(label["stop"] or label["direction"]) or alone)
            )
            if (name in cast or is_new) and (dashes or not label["dash"]):
                labels[paragraph.start], awaited = label, _stands_alone(label)
                continue
        awaited = False
    spoken = len(labels) / len(paragraphs)
    return labels if len(labels) >= 3 and spoken >= (0.2 if len(labels) > 20 else 0.35) else {}


def play_spans(paragraphs: list[Paragraph], labels: dict[int, re.Match[str]]) -> Iterator[Span]:
    """Directions first, since a label may stand inside one that was never closed."""
    body = [paragraph.raw for paragraph in paragraphs if paragraph.region is None]
    # Where directions take square brackets, a parenthesis is the speaker's own.
    round_too = sum(raw.count("(") for raw in body) * 4 >= sum(raw.count("[") for raw in body)
    names = {word.upper() for label in labels.values() for word in WORD.findall(label["name"])}
    setting_scene, awaited = False, False
    for paragraph in paragraphs:
        if paragraph.region is not None:
            setting_scene |= paragraph.region in (Region.HEADING, Region.CAST)
            continue
        label, at = labels.get(paragraph.start), paragraph.start
        if not label and not awaited and (setting_scene or _is_direction(paragraph, names)):
            yield Span(at, paragraph.end, Region.DIRECTION)
            continue
        for start, end in bracketed(paragraph.raw, "[(" if round_too else "[", unclosed=True):
            yield Span(at + start, at + end, Region.DIRECTION)
        if label:
            setting_scene = False
            yield Span(at, at + label.end(), Region.SPEAKER)
            if label["direction"]:
                yield Span(at + label.start("direction"), at + label.end("direction"), Region.DIRECTION)
        awaited = label is not None and _stands_alone(label)


def _name(label: re.Match[str]) -> tuple[str, ...]:
    words = tuple(WORD.findall(label["name"].casefold()))
    return words if words and words[0] not in NEVER_SPEAKERS else ()


def _looks_like_name(label: re.Match[str]) -> bool:
    return all(word[0].isupper() or word in SMALL_WORDS for word in WORD.findall(label["name"]))


def _stands_alone(label: re.Match[str]) -> bool:
    return label.end() == len(label.string)


def _may_be_speech(paragraph: Paragraph | None) -> bool:
    if paragraph is None or paragraph.heading:
        return False
    return paragraph.size > 6 or not IMPRINT.match(paragraph.flat) or paragraph.flat.startswith("By ") and paragraph.is_stopped


def _is_direction(paragraph: Paragraph, names: set[str]) -> bool:
    """For a paragraph with no label and no brackets of its own."""
    raw = paragraph.raw
    if raw.lstrip("_")[:1] in "[(":
        return False
    if raw.count(")") > raw.count("(") or raw.count("]") > raw.count("["):
        return raw.rstrip("._").endswith((")", "]"))
    if paragraph.is_verse:
        return False
    if MOVEMENT.match(paragraph.flat) or (raw.count("_") > 1 and not any(map(str.islower, _ITALIC.sub("", raw)))):
        return True
    unbracketed = re.split(r"[\[(]", paragraph.flat, maxsplit=1)[0]
    return not unbracketed.isupper() and not names.isdisjoint(_CAPITALS.findall(unbracketed))
