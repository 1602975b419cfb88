"""The pieces that rows are made of: sentences, or the user's own verses or table rows."""

import re
from dataclasses import dataclass

import numpy as np

from tattr.alignment.words import Words
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Tokens
from tattr.arrays import Bools, Ints, pair_hash
from tattr.corpus.text import Region, Span, Text

LONG_SENTENCE = 60
"""Past so many words, a sentence can be cut at any stop but a comma; past thrice that, at a comma."""

_LEADS_IN = (Region.HEADING, Region.SPEAKER)
PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*")
_SPACE = re.compile(r"\s+")
_REST_OF_WORD = re.compile(r"\S*\s*")


@dataclass(frozen=True, kw_only=True)
class Units:
    offsets: Ints
    """Where each unit starts in the content; last, where the final one ends."""
    words_before: Ints
    opens_paragraph: Bools
    """For each bound, like the two above."""
    labels: tuple[str, ...]
    """Each unit's key, if the text has keys."""
    clue: Ints
    """What units are compared by: stems, pairs of stems, first and last words, and closing marks.

    A clue is even if any English text is likely to have it.
    """
    clues_before: Ints
    """For each bound."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def holding(self, words: Ints) -> Ints:
        return np.clip(np.searchsorted(self.words_before, words, side="right") - 1, 0, len(self) - 1)

    def words_between(self, first: int, stop: int) -> int:
        return int(self.words_before[stop] - self.words_before[first])


def units_of(text: Text, words: Words) -> Units:
    tokens = neutral_tokens(text)
    if text.keys:
        offsets = np.array([*(key.start for key in text.keys), len(text.content)])
        breaks = np.zeros(len(offsets), dtype=bool)
    else:
        offsets, breaks = _sentence_bounds(text, tokens)
    tokens_before = np.searchsorted(tokens.start, offsets)
    words_before = np.append(0, np.cumsum(tokens.is_word))[tokens_before]
    unit = np.repeat(np.arange(len(offsets) - 1), np.diff(words_before))
    stem = words.stem[words_before[0] : words_before[-1]]
    filled = np.flatnonzero(np.diff(words_before))
    closing = tokens.form.take(tokens_before[filled + 1] - 1)
    mark = closing.among("?") + 2 * closing.among("!") + 3 * closing.among(")") + 4 * closing.among("—", "…")
    inside = unit[1:] == unit[:-1]
    content = words.is_content[words_before[0] : words_before[-1]]
    first, last = words_before[filled], words_before[filled + 1] - 1
    clues = [
        (stem, content, unit),
        (pair_hash(stem[:-1], stem[1:])[inside], (content[:-1] | content[1:])[inside], unit[1:][inside]),
        (pair_hash(np.array([1]), words.stem[first]), words.is_content[first], filled),
        (pair_hash(np.array([2]), words.stem[last]), words.is_content[last], filled),
        (pair_hash(np.array([3]), mark), mark > 0, filled),
    ]
    clue, is_telling, clue_unit = map(np.concatenate, zip(*clues, strict=True))
    order = np.argsort(clue_unit, kind="stable")
    return Units(
        offsets=offsets,
        words_before=words_before,
        opens_paragraph=breaks,
        labels=tuple(key.label for key in text.keys),
        clue=(clue << np.uint64(1) | is_telling)[order],
        clues_before=np.searchsorted(clue_unit[order], np.arange(len(offsets))),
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
    for longest, may_open in (
        (LONG_SENTENCE, np.roll(tokens.form.among(";", ":", ".", "?", "!"), 1)),
        (3 * LONG_SENTENCE, np.roll(tokens.form.among(","), 1)),
        (5 * LONG_SENTENCE, every_so_often),
    ):
        unit = np.cumsum(opens) - 1
        opens |= may_open & tokens.is_word & (np.bincount(unit, tokens.is_word)[unit] > longest)
    return np.flatnonzero(opens)
