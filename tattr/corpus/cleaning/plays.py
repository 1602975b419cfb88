"""Speakers' labels and stage directions."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tattr.corpus.cleaning.letters import UPPER, WORD
from tattr.corpus.cleaning.notes import ROUND, SQUARE, bracketed
from tattr.corpus.cleaning.paragraphs import Paragraph, key_of
from tattr.corpus.cleaning.vocabulary import Vocabulary
from tattr.corpus.text import Region, Span
from tattr.languages.scripts import is_caseless

_ITALIC = re.compile(r"_[^_]+_")
_CAPITALS = re.compile(rf"\b[{UPPER}]{{3,}}\b")
_SECTION_NUMBER = re.compile("(?=[IVX]|..)C?(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")


class Label(NamedTuple):
    """What may name a speaker at the start of a paragraph."""

    match: re.Match[str]
    name: tuple[str, ...]
    """Its words, in lower case."""
    is_capitalised: bool
    is_crowd: bool
    stands_alone: bool


def find_speakers(paragraphs: list[Paragraph], vocabulary: Vocabulary) -> dict[int, Label]:
    """The label of each speech, by the paragraph's start. Empty unless labels are the text's habit."""
    candidates = {
        paragraph.start: label
        for paragraph, after in zip(paragraphs, [*paragraphs[1:], None], strict=False)
        if (label := _label(vocabulary.speaker_label, paragraph))
        and (not paragraph.heading or _is_numbered(label, paragraph))
        and (not label.stands_alone or _may_be_speech(after))
    }
    counts = Counter(label.name for label in candidates.values())
    recurring = [label for label in candidates.values() if counts[label.name] > 1]
    # Without capitals, "he said:" looks like a label, so labels must open far more of the paragraphs.
    are_caseless = sum(is_caseless(label.name[0][0]) for label in recurring) > len(recurring) / 2
    if len(counts) < 2 or len(recurring) < (0.6 if are_caseless else 0.2) * len(paragraphs):
        return {}
    usage = _Usage(
        cast=frozenset(label.name for label in recurring),
        alone=sum(label.stands_alone for label in recurring) > len(recurring) / 2,
        dashes=sum(bool(label.match["dash"]) for label in recurring) > len(recurring) / 2,
        capitals=sum(label.is_capitalised for label in recurring) > len(recurring) / 2,
    )
    labels, awaited = {}, False
    for paragraph in paragraphs:
        label = candidates.get(paragraph.start)
        if not (label and usage.allows(label, awaited)):
            label = None if usage.alone else usage.mistyped(paragraph)
        if label:
            labels[paragraph.start] = label
        awaited = label is not None and label.stands_alone
    share = len(labels) / len(paragraphs)
    return labels if len(labels) >= 3 and share >= (0.2 if len(labels) > 20 else 0.35) else {}


@dataclass(frozen=True)
class _Usage:
    """How this play labels its speeches."""

    cast: frozenset[tuple[str, ...]]
    alone: bool
    dashes: bool
    capitals: bool

    def allows(self, label: Label, awaited: bool) -> bool:
        """`awaited`: a label has just stood alone, so this paragraph should be its speech."""
        name, named = label.name, label.is_capitalised or not self.capitals
        if (label.match["dash"] and not self.dashes) or (awaited and (self.alone or name not in self.cast)):
            return False
        if name in self.cast:
            return named or label.is_crowd
        if self.alone:
            return named and label.stands_alone
        is_closed = (
            bool(label.match["stop"] or label.match["direction"] or label.match["dash"])
            and not label.stands_alone
        )
        return is_closed and (named or label.is_crowd)

    def mistyped(self, paragraph: Paragraph) -> Label | None:
        """A known name with a comma, or nothing, for its stop."""
        label = _label(paragraph.vocabulary.mistyped_label, paragraph)
        return label if label and label.name in self.cast else None


def play_spans(paragraphs: list[Paragraph], labels: dict[int, Label]) -> Iterator[Span]:
    """Directions first, since a label may stand inside one that was never closed."""
    body = [paragraph.raw for paragraph in paragraphs if paragraph.region is None]
    # Where directions take square brackets, a parenthesis is the speaker's own.
    round_too = sum(raw.count("(") + raw.count("（") for raw in body) * 4 >= sum(
        raw.count("[") for raw in body
    )
    names = {word.upper() for label in labels.values() for word in WORD.findall(label.match["name"])}
    setting_scene, awaited = False, False
    for paragraph in paragraphs:
        if paragraph.region is not None:
            setting_scene |= paragraph.region in (Region.HEADING, Region.CAST)
            continue
        label, at = labels.get(paragraph.start), paragraph.start
        if not label and not awaited and (setting_scene or _is_direction(paragraph, names)):
            yield Span(at, paragraph.end, Region.DIRECTION)
            continue
        for start, end in bracketed(paragraph.raw, SQUARE + ROUND if round_too else SQUARE, unclosed=True):
            yield Span(at + start, at + end, Region.DIRECTION)
        if label:
            setting_scene = False
            yield Span(at, at + label.match.end(), Region.SPEAKER)
            if label.match["direction"]:
                yield Span(
                    at + label.match.start("direction"), at + label.match.end("direction"), Region.DIRECTION
                )
        awaited = label is not None and label.stands_alone


def _label(pattern: re.Pattern[str], paragraph: Paragraph) -> Label | None:
    vocabulary, match = paragraph.vocabulary, pattern.match(paragraph.raw)
    name = tuple(key_of(match["name"]).split()) if match else ()
    if not match or not name or name[0] in vocabulary.never_speakers:
        return None
    if _SECTION_NUMBER.fullmatch(match["name"]):
        return None
    words = WORD.findall(match["name"])
    is_capitalised = all(word[0].isupper() or word in vocabulary.small_words for word in words)
    is_crowd = not vocabulary.crowds.isdisjoint(name)
    return Label(match, name, is_capitalised, is_crowd, stands_alone=match.end() == len(paragraph.raw))


def _is_numbered(label: Label, paragraph: Paragraph) -> bool:
    """A speech under "1. Hexe." reads like a numbered heading too."""
    return paragraph.raw[0].isdigit() and paragraph.raw[label.match.end() :].lstrip(" ").startswith("\n")


def _may_be_speech(paragraph: Paragraph | None) -> bool:
    if paragraph is None or paragraph.heading:
        return False
    return not paragraph.opens_like_imprint or (paragraph.is_stopped and bool(paragraph.key))


def _is_direction(paragraph: Paragraph, names: set[str]) -> bool:
    """For a paragraph with no label and no brackets of its own."""
    raw = paragraph.raw
    if raw.lstrip("_")[:1] in SQUARE + ROUND:
        return False
    if raw.count(")") > raw.count("(") or raw.count("]") > raw.count("["):
        return raw.rstrip("._").endswith((")", "]"))
    if paragraph.is_verse:
        return False
    if paragraph.opens_like_direction or (
        raw.count("_") > 1 and not any(map(str.islower, _ITALIC.sub("", raw)))
    ):
        return True
    unbracketed = re.split(r"[\[(]", paragraph.flat, maxsplit=1)[0]
    return not unbracketed.isupper() and not names.isdisjoint(_CAPITALS.findall(unbracketed))
