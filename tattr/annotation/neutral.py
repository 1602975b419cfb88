"""A text as tokens that are the same in any edition of it. This needs no language model.

The text is cut into words and the gaps between them. Each distinct word and gap is read once, and the
readings are then spread over the text as arrays.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pandas as pd

from tattr.annotation.names import case_of
from tattr.annotation.pieces import Layout, Token, blanked, lay_out, left_out
from tattr.annotation.punctuation import BREAK, Gap, Setting, is_hyphen, read_gap
from tattr.annotation.spelling import FILLER, spelling_of
from tattr.annotation.tokens import Case, Labels, Tokens
from tattr.annotation.word_breaks import cut_into_words, is_elided
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Region, Span, Text
from tattr.languages import Language
from tattr.languages.scripts import is_caseless, is_unspaced
from tattr.runtime.cache import MISSING, cached, entry
from tattr.runtime.parallel import spread_texts

_WITHIN_SENTENCE = (Region.MARK, Region.NOTE)
_FEWEST_STOPS, _FEW_CAPITALS = 20, 0.45
"""A Greek edition has capitals for names and paragraphs, and so after about a quarter of its stops."""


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
    return left_out(text, body_only, always=(Region.LICENCE, Region.FRONT))


@dataclass(frozen=True)
class _Pieces:
    """Words, each after a gap, and one last gap."""

    words: Labels
    capital: Bools
    start: Ints
    end: Ints
    gaps: Labels


def _tokenise(text: Text, body_only: bool) -> Tokens:
    language, spelling = text.language, spelling_of(text.language)
    content = blanked(text.content, hidden_spans(text, body_only), _filler)
    pieces = _close_compounds(_cut(content, language), language)
    direction = _covering([span for span in text.spans if span.region is Region.DIRECTION], pieces.start)
    kinds, gap_kind = _gap_kinds(pieces, direction, language)
    gaps = [read_gap(*kind, language) for kind in kinds]

    def before_each_word(values: Sequence[bool]) -> Bools:
        return np.array(values, dtype=bool)[gap_kind[:-1]]

    opens_sentence = before_each_word([gap.ends_sentence for gap in gaps])
    opens_sentence |= _after_full_stop(pieces, before_each_word([gap.may_end_sentence for gap in gaps]))
    opens_sentence[:1] = True
    parts = [spelling.parts(word) for word in pieces.words.values]
    case = case_of(
        pieces.words.renamed([part[0] for part in parts]),
        language,
        capital=pieces.capital,
        excused=opens_sentence | before_each_word([gap.excuses_capital for gap in gaps]),
        starts_line=before_each_word(["\n" in gap for gap, _ in kinds]),
    )

    form, start, end, piece, rank = _words_and_marks(pieces, parts, gaps, gap_kind)
    is_word, is_opening = piece % 2 == 1, form.among("(")
    is_stem = is_word & (rank == 0)
    word = _nearest_word(piece, is_opening, len(pieces.start))
    # Other capitals are partly the edition's, and would sway the tagger.
    capitalised = is_stem & (opens_sentence[word] | form.among(*language.words("spelling", "capitalised")))
    return Tokens(
        language=language,
        text=np.zeros(len(word), dtype=np.int32),
        start=start,
        end=end,
        form=form.replaced(capitalised, form.mapped(str.capitalize)).compact(),
        space=_spaces(form, is_stem, is_opening),
        is_word=is_word,
        is_name=np.zeros(len(word), dtype=bool),
        case=np.where(is_stem, case[word], np.int8(Case.UNTELLING)),
        in_direction=direction[word] >= 0,
        sentence=(np.cumsum(opens_sentence, dtype=np.int32) - 1)[word],
    )


_remembered = cached()(_tokenise)


def _after_full_stop(pieces: _Pieces, after_stop: Bools) -> Bools:
    """Which of the words after a stop open a sentence: those with a capital, where a sentence has one."""
    opens = after_stop & pieces.capital
    opens[after_stop] |= pieces.words.take(after_stop).compact().satisfies(lambda word: is_caseless(word[0]))
    is_lower_case = after_stop.sum() >= _FEWEST_STOPS and opens.sum() < _FEW_CAPITALS * after_stop.sum()
    return after_stop if is_lower_case else opens


def _spaces(form: Labels, is_stem: Bools, is_opening: Bools) -> Bools:
    """Whether a space follows each token in plain print."""
    wants_space = (is_stem | is_opening) & ~form.satisfies(is_unspaced)
    leans_on_next = is_opening | form.satisfies(is_elided)
    return np.asarray(np.append(wants_space[1:], True)[: len(is_stem)] & ~leans_on_next)


def _words_and_marks(
    pieces: _Pieces, parts: Sequence[tuple[str, ...]], gaps: Sequence[Gap], gap_kind: Ints
) -> Layout:
    """The marks of the gaps, which are the even pieces, and the `parts` of the words, which are the odd ones.

    Before the first word only an opening bracket is kept, and a text without words has no tokens.
    """
    readings = [gap.marks for gap in gaps] + [_as_tokens(each) for each in parts]
    form, start, end, piece, rank = lay_out(
        readings,
        kinds=_alternate(gap_kind, pieces.words.codes + len(gaps)),
        starts=_alternate(np.append(0, pieces.end), pieces.start),
    )
    is_word = piece % 2 == 1
    end[is_word] = pieces.end[piece[is_word] // 2]
    # Respelling changes a word's length, so its clitic is measured from the end.
    clitics = np.flatnonzero(is_word & (rank == 1))
    lengths = np.array([len(value) for value in form.values], dtype=np.int32)[form.codes[clitics]]
    start[clitics] = end[clitics - 1] = np.maximum(end[clitics] - lengths, start[clitics - 1])
    keep = ((piece > 0) | form.among("(")) & is_word.any()
    return Layout(form.take(keep), start[keep], end[keep], piece[keep], rank[keep])


@lru_cache(maxsize=200_000)
def _as_tokens(parts: tuple[str, ...]) -> tuple[Token, ...]:
    return tuple(Token(form, 0, 0) for form in parts)


def _nearest_word(piece: Ints, is_opening: Bools, words: int) -> Ints:
    """Which word each token goes with: a mark with the one before, an opening bracket with the one after.

    >>> _nearest_word(np.array([1, 2, 2, 3]), np.array([False, False, True, False]), 2).tolist()  # a, (b
    [0, 0, 1, 1]
    """
    return np.asarray(np.minimum((piece - 1) // 2 + is_opening, words - 1))


def _filler(region: Region) -> str:
    return FILLER if region in _WITHIN_SENTENCE else BREAK


def _cut(content: str, language: Language) -> _Pieces:
    words, start, end, gaps = cut_into_words(content, language)
    capital = words.satisfies(lambda word: word[0].istitle())
    return _Pieces(words.mapped(spelling_of(language).plain), capital, start, end, gaps)


def _close_compounds(pieces: _Pieces, language: Language) -> _Pieces:
    """Make one word of "to-morrow" and "any one"."""
    always, if_hyphenated, prefixes = (
        language.words("spelling", key) for key in ("open_compounds", "hyphenated_compounds", "prefixes")
    )
    possessive = language.data("spelling")["possessive"]
    words, gaps = pieces.words, pieces.gaps
    hyphen = gaps.satisfies(is_hyphen)
    blank = gaps.satisfies(lambda gap: not gap.strip(f" \t\n_\u00a0{FILLER}"))
    may_start = words.among(*(each.split()[0] for each in always | if_hyphenated | prefixes))
    candidates = np.flatnonzero(may_start[:-1] & (hyphen | blank)[1:-1])
    values, codes, end = list(words.values), words.codes.copy(), pieces.end.copy()
    keep = np.ones(len(codes), dtype=bool)
    for at, first, second, hyphenated in zip(
        candidates.tolist(),
        words.take(candidates).strings(),
        words.take(candidates + 1).strings(),
        hyphen[candidates + 1].tolist(),
        strict=True,
    ):
        pair = f"{first} {second.removesuffix(possessive)}"
        if keep[at] and (pair in always or (hyphenated and (pair in if_hyphenated or first in prefixes))):
            codes[at], end[at], keep[at + 1] = len(values), end[at + 1], False
            values.append(first + second)
    closed = Labels(codes[keep], ()).renamed(values)
    return _Pieces(
        closed, pieces.capital[keep], pieces.start[keep], end[keep], gaps.take(np.append(keep, True))
    )


def _covering(spans: list[Span], offsets: Ints) -> Ints:
    """For each offset, the place of the span that covers it, or -1.

    >>> _covering([Span(2, 4, Region.DIRECTION)], np.array([1, 2, 4])).tolist()
    [-1, 0, -1]
    """
    place = np.searchsorted([span.start for span in spans], offsets, side="right") - 1
    return np.where(offsets < np.array([*(span.end for span in spans), 0])[place], place, -1)


def _gap_kinds(
    pieces: _Pieces, direction: Ints, language: Language
) -> tuple[list[tuple[str, Setting]], Ints]:
    """The distinct gaps, each with its setting, and which of them each gap is."""
    words, always_capital = pieces.words, language.words("spelling", "capitalised")
    is_letter = words.satisfies(lambda word: len(word) == 1 and word.isalpha() and word not in always_capital)
    shortened = words.among(*language.words("spelling", "abbreviations")) | (is_letter & pieces.capital)
    before, after = np.append(-1, direction), np.append(direction, -1)
    setting = np.zeros(len(before), dtype=np.int64)
    setting[1:][shortened] |= Setting.AFTER_ABBREVIATION
    setting[(before >= 0) & (before != after)] |= Setting.ENDS_DIRECTION
    setting[(after >= 0) & (before != after)] |= Setting.STARTS_DIRECTION
    settings = 2 ** len(Setting)
    which, keys = pd.factorize(pieces.gaps.codes.astype(np.int64) * settings + setting)
    return [(pieces.gaps.values[key // settings], Setting(key % settings)) for key in keys.tolist()], which


def _alternate(for_gaps: Ints, for_words: Ints) -> Ints:
    """Gap, word, gap: [0, 2] and [1] give [0, 1, 2]."""
    both = np.empty(len(for_gaps) + len(for_words), dtype=np.int64)
    both[::2], both[1::2] = for_gaps, for_words
    return both
