"""A text as tokens that are the same in any edition of it. This needs no language model.

The text is cut into words and the gaps between them. Each distinct word and gap is read once, and the
readings are then spread over the text as arrays.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from tattr.annotation import english
from tattr.annotation.names import case_of
from tattr.annotation.punctuation import BREAK, Setting, is_hyphen, read_gap
from tattr.annotation.spelling import APOSTROPHES, UNSEEN, neutral_parts, plain
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Region, Span, Text
from tattr.runtime.cache import MISSING, cached, entry
from tattr.runtime.parallel import spread_texts

_LETTERS = r"[^\W_]++(?:[\u0300-\u036f]++[^\W_]*+)*+"
_JOINT = rf"[{APOSTROPHES}{UNSEEN}]{{1,3}}|['’] (?=s\b)|(?<=\d)[.,](?=\d)"
_WORD = re.compile(rf"({_LETTERS}(?:(?:{_JOINT}){_LETTERS})*+|&)")
_COMPOUND_STARTS = {
    compound.split()[0] for compound in english.OPEN_COMPOUNDS | english.HYPHENATED_COMPOUNDS
} | english.PREFIXES
_WITHIN_SENTENCE = (Region.MARK, Region.NOTE)
_FILLER = "\x01"


def neutral_tokens(text: Text, body_only: bool = True) -> Tokens:
    """No names are masked yet. Without `body_only`, only the licence and the title page are left out."""
    return _remembered(text.bare, body_only)


def neutral_tables(texts: Sequence[Text], body_only: bool = True) -> list[Tokens]:
    """`neutral_tokens` of each text, on several cores where that pays."""
    places = [entry(_tokenise, text.bare, body_only) for text in texts]
    tables = [place.load() for place in places]
    missing = [at for at, table in enumerate(tables) if table is MISSING]
    bare, sizes = [texts[at].bare for at in missing], [len(texts[at].content) for at in missing]
    made = spread_texts(partial(_tokenise, body_only=body_only), bare, sizes, label="Reading")
    for at, table in zip(missing, made, strict=True):
        places[at].store(table)
        tables[at] = table
    return tables


def hidden_spans(text: Text, body_only: bool) -> list[Span]:
    return [
        span
        for span in text.spans
        if (span.region.is_set_aside if body_only else span.region in (Region.LICENCE, Region.FRONT))
    ]


@dataclass(frozen=True)
class _Pieces:
    """Words, each after a gap, and one last gap."""

    words: Labels
    capital: Bools
    start: Ints
    end: Ints
    gaps: Labels


def _tokenise(text: Text, body_only: bool) -> Tokens:
    pieces = _close_compounds(_cut(_blank(text.content, hidden_spans(text, body_only))))
    direction = _covering([span for span in text.spans if span.region is Region.DIRECTION], pieces.start)
    kinds, gap_kind = _gap_kinds(pieces, direction)
    gaps = [read_gap(*kind) for kind in kinds]

    def before_each_word(values: Sequence[bool]) -> Bools:
        return np.array(values, dtype=bool)[gap_kind[:-1]]

    opens_sentence = before_each_word([gap.ends_sentence for gap in gaps])
    opens_sentence |= before_each_word([gap.may_end_sentence for gap in gaps]) & pieces.capital
    opens_sentence[:1] = True
    parts = [neutral_parts(word) for word in pieces.words.values]
    case = case_of(
        pieces.words.renamed([part[0] for part in parts]),
        capital=pieces.capital,
        excused=opens_sentence | before_each_word([gap.excuses_capital for gap in gaps]),
        starts_line=before_each_word(["\n" in gap for gap, _ in kinds]),
    )

    # Gaps and words alternate; each stands for no, one or a few tokens.
    readings = [[(mark.form, mark.start, mark.end) for mark in gap.marks] for gap in gaps]
    readings += [[(form, index, 0) for index, form in enumerate(part)] for part in parts]
    reading = _alternate(gap_kind, pieces.words.codes + len(gaps))
    sizes = np.array([len(tokens) for tokens in readings])
    piece = np.repeat(np.arange(len(reading)), sizes[reading])
    rank = np.arange(len(piece)) - (np.cumsum(sizes[reading]) - sizes[reading])[piece]
    row = (np.cumsum(sizes) - sizes)[reading[piece]] + rank
    flat = [token for tokens in readings for token in tokens]
    form = Labels.of([token[0] for token in flat]).take(row)

    is_word = piece % 2 == 1
    piece_start = _alternate(np.append(0, pieces.end), pieces.start)[piece]
    start = piece_start + np.array([token[1] for token in flat], dtype=np.int64)[row]
    end = piece_start + np.array([token[2] for token in flat], dtype=np.int64)[row]
    end[is_word] = pieces.end[piece[is_word] // 2]
    clitics = np.flatnonzero(is_word & (rank == 1))
    clitic_lengths = np.array([len(value) for value in form.values], dtype=np.int64)[form.codes[clitics]]
    start[clitics] = end[clitics - 1] = np.maximum(end[clitics] - clitic_lengths, start[clitics - 1])

    # A mark goes with the word before it, and an opening bracket with the word after.
    opens = form.among("(")
    word = np.clip((piece - 1) // 2 + opens, 0, max(len(pieces.start) - 1, 0))
    keep = np.full(len(piece), len(pieces.start) > 0) & ((piece > 0) | opens)
    form, word, is_word, rank, opens = form.take(keep), word[keep], is_word[keep], rank[keep], opens[keep]
    is_stem = is_word & (rank == 0)
    # Other capitals are partly the edition's, and would sway the tagger.
    capitalised = is_stem & (opens_sentence[word] | form.among("i"))
    return Tokens(
        language=text.language,
        text=np.zeros(len(word), dtype=np.int32),
        start=start[keep].astype(np.int32),
        end=end[keep].astype(np.int32),
        form=form.replaced(
            capitalised, form.renamed([value.capitalize() for value in form.values])
        ).compact(),
        space=np.append((is_stem | opens)[1:], True)[: len(word)] & ~opens,
        is_word=is_word,
        is_name=np.zeros(len(word), dtype=bool),
        case=case[word] * is_stem,
        in_direction=direction[word] >= 0,
        sentence=(np.cumsum(opens_sentence, dtype=np.int32) - 1)[word],
    )


_remembered = cached()(_tokenise)


def _blank(content: str, spans: list[Span]) -> str:
    """The content with the spans painted out, so that offsets stay true."""
    pieces, done = [], 0
    for start, end, region in spans:
        pieces += [content[done:start], (_FILLER if region in _WITHIN_SENTENCE else BREAK) * (end - start)]
        done = end
    return "".join([*pieces, content[done:]])


def _cut(content: str) -> _Pieces:
    pieces = _WORD.split(content)
    ends = np.cumsum(np.fromiter(map(len, pieces), dtype=np.int64, count=len(pieces)))
    words = Labels.of(pieces[1::2])
    capital = np.array([word[0].isupper() for word in words.values], dtype=bool)[words.codes]
    plain_words = words.renamed([plain(word) for word in words.values])
    return _Pieces(plain_words, capital, ends[:-1:2], ends[1::2], Labels.of(pieces[::2]))


def _close_compounds(pieces: _Pieces) -> _Pieces:
    """Make one word of "to-morrow" and "any one"."""
    words, gaps = pieces.words, pieces.gaps
    hyphen = np.array([is_hyphen(gap) for gap in gaps.values])[gaps.codes]
    blank = np.array([not gap.strip(f" \t\n_\u00a0{_FILLER}") for gap in gaps.values])[gaps.codes]
    candidates = np.flatnonzero(words.among(*_COMPOUND_STARTS)[:-1] & (hyphen | blank)[1:-1])
    values, codes, end = list(words.values), words.codes.copy(), pieces.end.copy()
    keep = np.ones(len(codes), dtype=bool)
    for at, first, second, hyphenated in zip(
        candidates.tolist(),
        words.take(candidates).strings(),
        words.take(candidates + 1).strings(),
        hyphen[candidates + 1].tolist(),
        strict=True,
    ):
        pair = f"{first} {second.removesuffix(chr(39) + 's')}"
        closes = hyphenated and (pair in english.HYPHENATED_COMPOUNDS or first in english.PREFIXES)
        if keep[at] and (closes or pair in english.OPEN_COMPOUNDS):
            codes[at], end[at], keep[at + 1] = len(values), end[at + 1], False
            values.append(first + second)
    closed = Labels(codes[keep], ()).renamed(values)
    return _Pieces(
        closed, pieces.capital[keep], pieces.start[keep], end[keep], gaps.take(np.append(keep, True))
    )


def _covering(spans: list[Span], offsets: Ints) -> Ints:
    """For each offset, the place of the span that covers it, or -1."""
    place = np.searchsorted([span.start for span in spans], offsets, side="right") - 1
    return np.where(offsets < np.array([*(span.end for span in spans), 0])[place], place, -1)


def _gap_kinds(pieces: _Pieces, direction: Ints) -> tuple[list[tuple[str, Setting]], Ints]:
    """The distinct gaps, each with its setting, and which of them each gap is."""
    initials = [word for word in pieces.words.values if len(word) == 1 and word.isalpha() and word != "i"]
    shortened = pieces.words.among(*english.ABBREVIATIONS) | (pieces.words.among(*initials) & pieces.capital)
    before, after = np.append(-1, direction), np.append(direction, -1)
    setting = (
        np.append(False, shortened) * int(Setting.AFTER_ABBREVIATION)
        + ((before >= 0) & (before != after)) * int(Setting.ENDS_DIRECTION)
        + ((after >= 0) & (before != after)) * int(Setting.STARTS_DIRECTION)
    )
    settings = 2 ** len(Setting)
    which, kinds = pd.factorize(pieces.gaps.codes.astype(np.int64) * settings + setting)
    return [
        (pieces.gaps.values[kind // settings], Setting(kind % settings)) for kind in kinds.tolist()
    ], which


def _alternate(for_gaps: Ints, for_words: Ints) -> Ints:
    both = np.empty(len(for_gaps) + len(for_words), dtype=np.int64)
    both[::2], both[1::2] = for_gaps, for_words
    return both
