"""A text as units and their terms, by rules that need to know nothing of its language."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from anyascii import anyascii
from scipy import sparse

from tattr.alignment.units import Stretch, Units, units_of
from tattr.alignment.words import words_of
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Labels
from tattr.arrays import Floats, Ints, position_in_group, totals_before
from tattr.corpus.text import Text
from tattr.languages import without_accents

STEM_LETTERS = 5
WORD_LETTERS = 5
"""Lengths count in words of so many letters, since languages differ in what they write as a word."""
WIDE_LETTERS = 4
"""What a Chinese, Japanese or Korean character counts for."""
MARK_LETTERS = 2

_CLOSING_MARKS = ("?", "!", ".…", ";:,", ")")
BOUND_KINDS = 8 * (len(_CLOSING_MARKS) + 1)
_CLOSING_QUOTE = re.compile(r"[\"'’”»«“」』]\W*$")
_OPENING_QUOTE = re.compile(r"\s*[\"'‘“„«»「『—–]")
_ALIKE = [("[^a-z0-9]", ""), ("ph", "f"), ("x", "ks"), ("[cq]", "k"), ("z", "s"), ("h", ""), ("v", "b")]
_ALIKE += [("oy|[ow]", "u"), ("[ejy]", "i"), (r"([a-z])\1+", r"\1")]


@dataclass(frozen=True, kw_only=True, eq=False)
class Terms:
    units: Units
    """Their `words_before` count words of `WORD_LETTERS`."""
    has: sparse.csr_array
    """By unit and term: 1 if it has it."""
    bound_kind: Ints
    """For each bound: the mark before it, and whether a quotation opens or closes, or a paragraph."""

    @cached_property
    def length(self) -> int:
        return int(self.units.words_before[-1])

    def whole(self, text: int) -> Stretch:
        return Stretch(text, self.units, range(len(self.units)))

    def stretch(self, text: int, start: float, end: float) -> Stretch:
        """The units between two positions in words."""
        first, last = self.units.holding(np.array([start, end])).tolist()
        return Stretch(text, self.units, range(first if start > 0 else 0, last + 1))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Texts in one language, with their terms numbered alike."""

    texts: Sequence[Terms]
    terms: Sequence[str]

    @cached_property
    def counts(self) -> Floats:
        """For each term, the units that have it."""
        return (
            np.bincount(np.concatenate([text.has.indices for text in self.texts]), minlength=len(self.terms))
            * 1.0
        )

    @cached_property
    def rarity(self) -> Floats:
        """One over each term's share of them all."""
        return np.asarray(self.counts.sum() / (self.counts + 0.5), dtype=np.float32)


def terms_of(texts: Sequence[Text]) -> Vocabulary:
    units = [units_of(text, words_of(text)) for text in texts]
    found = [_occurrences(text, own) for text, own in zip(texts, units, strict=True)]
    vocabulary = Labels.join([term for _, term in found])
    codes = np.split(vocabulary.codes, np.cumsum([len(unit) for unit, _ in found])[:-1])
    terms = [
        Terms(
            units=replace(own, words_before=_lengths_before(text, own)),
            has=incidence(unit, term, (len(own), len(vocabulary.values))),
            bound_kind=_bound_kinds(text, own),
        )
        for text, own, (unit, _), term in zip(texts, units, found, codes, strict=True)
    ]
    return Vocabulary(terms, vocabulary.values)


def incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """1 at each of these places, however often it is named."""
    return sparse.csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape).astype(np.float32)


def row_of_entries(table: sparse.csr_array) -> Ints:
    return np.repeat(np.arange(table.shape[0]), np.diff(table.indptr))


def stem(word: str) -> str:
    """
    >>> stem("Ἀχιλῆος"), stem("1988")
    ('αχιλη', '1988')
    """
    return without_accents(word.casefold())[:STEM_LETTERS]


def sound_of(term: str) -> str:
    """How it starts in Latin letters, less what transcriptions differ in. Empty if too short to tell.

    >>> sound_of("εκτωρ") == sound_of("hecto"), sound_of("to"), sound_of("12"), sound_of("?")
    (True, '', '12', '?')
    """
    if not any(map(str.isalpha, term)):
        return term
    sound = latin = anyascii(term).lower()
    for pattern, plain in _ALIKE:
        sound = re.sub(pattern, plain, sound)
    return sound[:4] if len(sound) > 3 or len(latin) > 3 else ""


def _is_wide(form: str) -> bool:
    return unicodedata.east_asian_width(form[0]) == "W" and form[0].isalpha()


def _occurrences(text: Text, units: Units) -> tuple[Ints, Labels]:
    """Stems and marks. A script without spaces gives its characters and their pairs."""
    tokens = neutral_tokens(text)
    forms = tokens.lower
    parts = [list(form) if _is_wide(form) else [stem(form)] for form in forms.values]
    distinct, sizes = Labels.of([part for each in parts for part in each]), np.array([*map(len, parts)], int)
    count = sizes[forms.codes]
    term = distinct.take(np.repeat(totals_before(sizes)[forms.codes], count) + position_in_group(count))
    unit = np.repeat(np.searchsorted(units.offsets, tokens.start, side="right") - 1, count)
    is_wide = term.satisfies(_is_wide)
    firsts = np.flatnonzero(is_wide[:-1] & is_wide[1:])
    pairs = Labels.of([*map(str.__add__, term.take(firsts).strings(), term.take(firsts + 1).strings())])
    unit, term = np.append(unit, unit[firsts]), Labels.join([term, pairs])
    kept = (unit >= 0) & (unit < len(units)) & ~term.among(".", ",")
    return unit[kept], term.take(kept)


def _lengths_before(text: Text, units: Units) -> Ints:
    tokens = neutral_tokens(text)
    letters = [
        WIDE_LETTERS * len(form) if _is_wide(form) else len(form) + 1 if form[0].isalnum() else MARK_LETTERS
        for form in tokens.form.values
    ]
    before = totals_before(np.array(letters, int)[tokens.form.codes])
    before = before[np.searchsorted(tokens.start, units.offsets)]
    return np.asarray(-((before[0] - before) // WORD_LETTERS))


def _bound_kinds(text: Text, units: Units) -> Ints:
    tokens = neutral_tokens(text)
    if not len(tokens):
        return np.zeros(len(units) + 1, dtype=np.int64)
    last = np.maximum(np.searchsorted(tokens.start, units.offsets) - 1, 0)
    form = tokens.form.take(last)
    mark = np.select([form.among(*marks) for marks in _CLOSING_MARKS], range(1, len(_CLOSING_MARKS) + 1))
    is_quoted = [
        bool(_CLOSING_QUOTE.search(text.content, max(offset - 4, 0), offset))
        for offset in units.offsets.tolist()
    ]
    opens_quote = [bool(_OPENING_QUOTE.match(text.content, offset)) for offset in units.offsets.tolist()]
    return np.asarray(8 * mark + 4 * np.array(opens_quote) + 2 * np.array(is_quoted) + units.opens_paragraph)


def shared_signs() -> Ints:
    """For two kinds of bound: how many signs they share, of a paragraph, a quotation, "?" and "!"."""
    kind = np.arange(BOUND_KINDS)
    signs = np.stack([kind & 1, kind >> 1 & 1, kind >> 2 & 1, kind // 8 == 1, kind // 8 == 2])
    return np.asarray(signs.T @ signs)
