"""Speakers' labels and stage directions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tattr.corpus.cleaning.notes import bracketed
from tattr.corpus.cleaning.paragraphs import WORD, Paragraph, key_of
from tattr.corpus.cleaning.vocabulary import (
    COURTESY_TITLE,
    CROWDS,
    IMPRINT,
    MOVEMENT,
    NEVER_SPEAKERS,
    SMALL_WORDS,
)
from tattr.corpus.text import Region, Span

_TITLE = rf"(?i:{COURTESY_TITLE})\.(?=[\s_]*+[^\W\d_])"
_NAME_WORD = rf"(?>{_TITLE}|[^\W\d_](?:[^\W_]|['’-](?=\w))*+|\d(?:st|nd|rd|d|th)?\b|&)"
_NAME = rf"{_NAME_WORD}(?:(?:,?[ ]{{1,2}}|(?<=\.)[\s_]*+){_NAME_WORD}){{0,6}}+"
_LABEL = re.compile(
    rf"""[_*]{{0,2}} (?P<name>{_NAME}) [_*]{{0,2}}
      (?: ,?\s*+ (?P<direction> _? (?: \([^()]{{1,600}}\) | \[[^\[\]]{{1,600}}\] ) _? ) )?
      (?: (?P<stop> [ ]? (?:\.(?!\.)|:) [_*]{{0,2}} )
        | (?= [^\S\n]*+ (?:\n|$) )
        | (?(direction) | (?P<dash> [ ]?(?:—|--) | \t )) )""",
    re.VERBOSE,
)
_MISTYPED_LABEL = re.compile(
    rf"(?P<name>(?:(?i:{COURTESY_TITLE})\.? )?\w+)[,;]?(?P<direction>)(?=\s(?:[A-Z][a-z]|I\b))"
)
_ITALIC = re.compile(r"_[^_]+_")
_CAPITALS = re.compile(r"\b[A-ZÀ-Þ]{3,}\b")


def find_speakers(paragraphs: list[Paragraph]) -> dict[int, re.Match[str]]:
    """The label of each speech, by the paragraph's start. Empty unless the text is a play."""
    candidates = {
        paragraph.start: label
        for paragraph, after in zip(paragraphs, [*paragraphs[1:], None], strict=False)
        if (label := _LABEL.match(paragraph.raw))
        and (_name(label) and not paragraph.heading)
        and (not _stands_alone(label) or _may_be_speech(after))
    }
    counts = Counter(map(_name, candidates.values()))
    recurring = [label for label in candidates.values() if counts[_name(label)] > 1]
    if len(counts) < 2 or len(recurring) < 0.2 * len(paragraphs):
        return {}
    usage = _Usage(
        cast=frozenset(map(_name, recurring)),
        alone=sum(map(_stands_alone, recurring)) > len(recurring) / 2,
        dashes=sum(bool(label["dash"]) for label in recurring) > len(recurring) / 2,
        capitals=sum(map(_looks_like_name, recurring)) > len(recurring) / 2,
    )
    labels, awaited = {}, False
    for paragraph in paragraphs:
        label = candidates.get(paragraph.start)
        if not (label and usage.allows(label, awaited)):
            label = None if usage.alone else usage.mistyped(paragraph)
        if label:
            labels[paragraph.start] = label
        awaited = label is not None and _stands_alone(label)
    share = len(labels) / len(paragraphs)
    return labels if len(labels) >= 3 and share >= (0.2 if len(labels) > 20 else 0.35) else {}


@dataclass(frozen=True)
class _Usage:
    """How this play labels its speeches."""

    cast: frozenset[tuple[str, ...]]
    alone: bool
    dashes: bool
    capitals: bool

    def allows(self, label: re.Match[str], awaited: bool) -> bool:
        """`awaited`: a label has just stood alone, so this paragraph should be its speech."""
        name, named = _name(label), _looks_like_name(label) or not self.capitals
        if (label["dash"] and not self.dashes) or (awaited and (self.alone or name not in self.cast)):
            return False
        if name in self.cast:
            return named or not CROWDS.isdisjoint(name)
        if self.alone:
            return named and _stands_alone(label)
        is_closed = bool(label["stop"] or label["direction"] or label["dash"]) and not _stands_alone(label)
        return is_closed and (named or not CROWDS.isdisjoint(name))

    def mistyped(self, paragraph: Paragraph) -> re.Match[str] | None:
        """A known name with a comma, or nothing, for its stop."""
        label = _MISTYPED_LABEL.match(paragraph.raw)
        return label if label and _name(label) in self.cast else None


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
    words = tuple(key_of(label["name"]).split())
    return words if words and words[0] not in NEVER_SPEAKERS else ()


def _looks_like_name(label: re.Match[str]) -> bool:
    return all(word[0].isupper() or word in SMALL_WORDS for word in WORD.findall(label["name"]))


def _stands_alone(label: re.Match[str]) -> bool:
    return label.end() == len(label.string)


def _may_be_speech(paragraph: Paragraph | None) -> bool:
    if paragraph is None or paragraph.heading:
        return False
    return not IMPRINT.match(paragraph.flat) or (paragraph.is_stopped and bool(paragraph.key))


def _is_direction(paragraph: Paragraph, names: set[str]) -> bool:
    """For a paragraph with no label and no brackets of its own."""
    raw = paragraph.raw
    if raw.lstrip("_")[:1] in "[(":
        return False
    if raw.count(")") > raw.count("(") or raw.count("]") > raw.count("["):
        return raw.rstrip("._").endswith((")", "]"))
    if paragraph.is_verse:
        return False
    if MOVEMENT.match(paragraph.flat) or (
        raw.count("_") > 1 and not any(map(str.islower, _ITALIC.sub("", raw)))
    ):
        return True
    unbracketed = re.split(r"[\[(]", paragraph.flat, maxsplit=1)[0]
    return not unbracketed.isupper() and not names.isdisjoint(_CAPITALS.findall(unbracketed))
