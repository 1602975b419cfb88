"""The pieces that rows are made of: sentences, or the user's own verses or table rows."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tattr.alignment.paths import Path
from tattr.alignment.words import Words
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Tokens
from tattr.arrays import Bools, Ints, pair_hash, totals_before
from tattr.corpus.text import Region, Span, Text
from tattr.languages.scripts import UNSPACED, is_unspaced

LONG_SENTENCE = 60
"""Past so many words, a sentence can be cut at any stop but a comma; past thrice that, at a comma."""

_LEADS_IN = (Region.HEADING, Region.SPEAKER)
PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*")
_SPACE = re.compile(r"\s+")
_REST_OF_WORD = re.compile(r"\S*\s*")
_OPENING_MARKS = re.compile(r"[「『“‘（(《〈【〔]*$")
_SPACE_IN_UNSPACED = re.compile(rf"[{UNSPACED}] +(?=[{UNSPACED}])")


class Clues(NamedTuple):
    clue: Ints
    """Stems, pairs of stems, first and last words, and closing marks. Even if any text is likely to have it."""
    unit: Ints
    """Ascending."""


@dataclass(frozen=True, kw_only=True)
class Units:
    words: Words
    offsets: Ints
    """Where each unit starts in the content; last, where the final one ends."""
    words_before: Ints
    opens_paragraph: Bools
    """For each bound, like the two above."""
    labels: tuple[str, ...]
    """Each unit's key, if the text has keys."""
    closing_mark: Ints
    """For each unit that has words, a number for its kind of last mark; 0 for an ordinary one."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def holding(self, words: Ints) -> Ints:
        return np.clip(np.searchsorted(self.words_before, words, side="right") - 1, 0, len(self) - 1)

    def words_between(self, first: int, stop: int) -> int:
        return int(self.words_before[stop] - self.words_before[first])

    @cached_property
    def clues(self) -> Clues:
        """What units of one language are compared by."""
        before, sizes = self.words_before, np.diff(self.words_before)
        unit, filled = np.repeat(np.arange(len(self)), sizes), np.flatnonzero(sizes)
        own = self.words[before[0] : before[-1]]
        stem, content, inside = own.stem, own.is_content, unit[1:] == unit[:-1]
        first, last = before[filled] - before[0], before[filled + 1] - 1 - before[0]
        kinds = [
            (stem, content, unit),
            (pair_hash(stem[:-1], stem[1:])[inside], (content[:-1] | content[1:])[inside], unit[1:][inside]),
            (pair_hash(np.array([1]), stem[first]), content[first], filled),
            (pair_hash(np.array([2]), stem[last]), content[last], filled),
            (pair_hash(np.array([3]), self.closing_mark), self.closing_mark > 0, filled),
        ]
        clue, is_telling, clue_unit = map(np.concatenate, zip(*kinds, strict=True))
        order = np.argsort(clue_unit, kind="stable")
        return Clues((clue << np.uint64(1) | is_telling)[order], clue_unit[order])


class Stretch(NamedTuple):
    """Some units in a row of the text at this place."""

    text: int
    units: Units
    part: range

    @property
    def words_before(self) -> Ints:
        return self.units.words_before[self.part.start : self.part.stop + 1]


def words_along(path: Path, a: Units, b: Units) -> Ints:
    """For each of the two texts, the words in each step."""
    return np.diff(np.stack([a.words_before[path.bounds[:, 0]], b.words_before[path.bounds[:, 1]]]))


def units_of(text: Text, words: Words) -> Units:
    tokens = neutral_tokens(text)
    if text.keys:
        offsets = np.array([*(key.start for key in text.keys), len(text.content)])
        breaks = np.zeros(len(offsets), dtype=bool)
    else:
        offsets, breaks = _sentence_bounds(text, tokens)
    tokens_before = np.searchsorted(tokens.start, offsets)
    words_before = totals_before(tokens.is_word)[tokens_before]
    last = tokens.form.take(tokens_before[1:][np.diff(words_before) > 0] - 1)
    return Units(
        words=words,
        offsets=offsets,
        words_before=words_before,
        opens_paragraph=breaks,
        labels=tuple(key.label for key in text.keys),
        closing_mark=last.among("?") + 2 * last.among("!") + 3 * last.among(")") + 4 * last.among("—", "…"),
    )


def sentence_offsets(text: Text) -> Ints:
    """Where each sentence starts, with its quote mark, speaker or heading; last, where the text ends."""
    return _sentence_bounds(text, neutral_tokens(text))[0]


def is_block(span: Span) -> bool:
    """Whether the span is a note, a preface or the like, which belongs to no sentence."""
    return span.region.is_set_aside and span.region not in (*_LEADS_IN, Region.MARK)


def _sentence_bounds(text: Text, tokens: Tokens) -> tuple[Ints, Bools]:
    if not len(tokens):
        return np.zeros(1, dtype=np.int64), np.ones(1, dtype=bool)
    content = text.content
    firsts = _unit_starts(content, tokens)
    span_starts = np.array([span.start for span in text.spans], dtype=np.int64)
    starts, ends_before = tokens.start[firsts], np.append(0, tokens.end)[firsts]
    spans_before = np.searchsorted(span_starts, starts).tolist()
    offsets: list[int] = []
    line_ends: list[int] = []
    for start, floor, place in zip(starts.tolist(), ends_before.tolist(), spans_before, strict=True):
        lead_in, cleared = None, floor
        for index in range(place - 1, -1, -1):
            span = text.spans[index]
            if span.start < floor:
                break
            if span.region in _LEADS_IN:
                lead_in = span.start
            elif is_block(span):
                cleared = max(cleared, span.end - 1)
                if not offsets:  # what comes before a preface is no heading of the first sentence
                    break
        floor = cleared if lead_in is None or cleared < lead_in else floor
        start = start if lead_in is None else lead_in
        spaces = list(_SPACE.finditer(content, floor, start))
        if spaces or not offsets:  # a row never ends inside what looks like one word
            widest = max(reversed(spaces), key=lambda space: space.group().count("\n"), default=None)
            offsets.append(widest.end() if widest else floor)
            line_ends.append(2 if lead_in is not None or not widest else widest.group().count("\n"))
        elif is_unspaced(content[max(floor - 2, 0) : start + 2]):
            opening = _OPENING_MARKS.search(content, floor, start)
            offsets.append(opening.start() if opening else start)
            line_ends.append(0 if lead_in is None else 2)
    tail = _REST_OF_WORD.match(content, int(tokens.end[-1]))
    ends = np.array([*line_ends, 2])
    is_wrapped = content.count("\n", offsets[0], offsets[-1]) > 1.5 * ends.sum()
    bounds, breaks = np.array([*offsets, tail.end() if tail else len(content)]), ends > is_wrapped
    # "[Aside.]" at the head of a speech goes with the words that it describes.
    first_tokens = np.searchsorted(tokens.start, bounds)
    last_words = np.flatnonzero(~tokens.form.among("."))
    last_words = last_words[np.searchsorted(last_words, first_tokens[1:]) - 1]
    is_aside = tokens.form.among("(")[first_tokens[:-1]] & tokens.form.among(")")[last_words]
    kept = np.append(True, ~(is_aside & breaks[:-1] & ~breaks[1:]))
    return bounds[kept], breaks[kept]


def _unit_starts(content: str, tokens: Tokens) -> Ints:
    opens = np.diff(tokens.sentence, prepend=-1) > 0
    # A sentence needs no capital at the head of a paragraph, or in brackets.
    fresh = np.append(tokens.form.among("("), False)
    fresh[np.searchsorted(tokens.start, [found.end() for found in PARAGRAPH_BREAK.finditer(content)])] = True
    opens |= fresh[:-1] & np.roll(tokens.form.among(".", "!", "?", "…", "—", ")"), 1)
    every_so_often = np.arange(len(tokens)) % LONG_SENTENCE == 0
    after_stop = np.roll(tokens.form.among(";", ":", ".", "?", "!"), 1)
    if is_unspaced(content):  # Thai has a space where others have a stop
        after_stop |= np.isin(tokens.start, [found.end() for found in _SPACE_IN_UNSPACED.finditer(content)])
    for longest, may_open in (
        (LONG_SENTENCE, after_stop),
        (3 * LONG_SENTENCE, np.roll(tokens.form.among(","), 1)),
        (5 * LONG_SENTENCE, every_so_often),
    ):
        unit = np.cumsum(opens) - 1
        opens |= may_open & tokens.is_word & (np.bincount(unit, tokens.is_word)[unit] > longest)
    return np.flatnonzero(opens)
