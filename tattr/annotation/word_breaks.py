"""Where words begin and end: at spaces and marks, after an elided word, and by dictionary."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from tattr.annotation.pieces import Token, lay_out, split
from tattr.annotation.spelling import APOSTROPHES, FILLER, UNSEEN, spelling_of
from tattr.annotation.tokens import Labels
from tattr.arrays import Ints, position_in_group, totals_before
from tattr.languages import Language
from tattr.languages.scripts import UNSPACED, combining_marks, dictionary_words, is_unspaced

# Where there are no spaces, a line can end and a note mark can stand in the middle of a word.
_WRAP = rf"(?<=[{UNSPACED}])(?:{FILLER}*+\n|{FILLER}++)(?=[{UNSPACED}])"
_NO_QUOTE = rf"(?!(?<=[{UNSPACED}])[{APOSTROPHES}]|[{APOSTROPHES}]+[{UNSPACED}])"
_JOINT = rf"[{APOSTROPHES}{UNSEEN}]{{1,3}}|$joints|(?<=\d)[.,](?=\d)"
_ELIDED = f"(?i)$elisions[{APOSTROPHES}] ?"


class Cut(NamedTuple):
    """Words as they are printed, each after a gap, and one last gap."""

    words: Labels
    start: Ints
    end: Ints
    gaps: Labels


class _Lines(NamedTuple):
    """Runs in composed and neutral letters, so that every edition is cut alike. Arrays are by character."""

    text: str
    number: Ints
    start: Ints
    end: Ints
    """Where it is in the content."""


def cut_into_words(content: str, language: Language) -> Cut:
    """Runs of letters, parted again where the language or the script calls for it.

    >>> cut_into_words("qu'il l'aime, aujourd'hui", Language("fr")).words.strings()
    ["qu'", 'il', "l'", 'aime', "aujourd'hui"]
    """
    unspaced = is_unspaced(content)
    pieces, ends = split(_run_pattern(language, unspaced), content)
    cut = Cut(Labels.of(pieces[1::2]), ends[:-1:2], ends[1::2], Labels.of(pieces[::2]))
    if language.words("spelling", "elisions"):
        readings = [list(_by_elision(run, language)) for run in cut.words.values]
        words, start, end, run, _ = lay_out(readings, cut.words.codes, cut.start)
        cut = Cut(words, start, end, _gaps_before(run, cut.gaps))
    return _cut_by_dictionary(cut, language) if unspaced else cut


def is_elided(form: str) -> bool:
    return form.endswith("'")


@cache
def _run_pattern(language: Language, unspaced: bool) -> re.Pattern[str]:
    """Letters that nothing parts. In most languages that is a word."""
    letters = rf"[^\W_]++(?:[{combining_marks()}]++[^\W_]*+)*+"
    joint = language.expand("spelling", f"{_NO_QUOTE}(?:{_JOINT}|{_WRAP})" if unspaced else _JOINT)
    return re.compile(rf"({letters}(?:(?:{joint}){letters})*+|&)")


def _by_elision(run: str, language: Language) -> Iterator[Token]:
    elided, start = _pattern(_ELIDED, language), 0
    while (found := elided.match(run, start)) and found.end() < len(run):
        yield Token(found[0], start, start + len(found[0].rstrip()))
        start = found.end()
    yield Token(run[start:], start, len(run))


def _gaps_before(run: Ints, gaps: Labels) -> Labels:
    """From the run that each word is in: that run's gap, or nothing within a run; and the last gap."""
    run = np.append(run, len(gaps.codes) - 1)
    return gaps.take(run).replaced(np.diff(run, prepend=-1) == 0, "")


def _cut_by_dictionary(cut: Cut, language: Language) -> Cut:
    """Part the runs that are in a script without spaces. The dictionary reads them all at once, one a line."""
    is_chosen = cut.words.satisfies(is_unspaced)
    chosen, others = np.flatnonzero(is_chosen), np.flatnonzero(~is_chosen)
    lines = _lines(cut.words.take(chosen).strings(), cut.start[chosen], language)
    entries = Labels.of(dictionary_words(lines.text))
    sizes = np.array([len(entry) for entry in entries.values], dtype=np.int32)[entries.codes]
    readings = [_parted(entry, language) for entry in entries.values]
    found = lay_out(readings, entries.codes, totals_before(sizes)[:-1])
    run = np.append(chosen[lines.number[found.start]], others)
    order = np.argsort(run, kind="stable")
    return Cut(
        Labels.join([found.form, cut.words.take(others).compact()]).take(order),
        np.append(lines.start[found.start], cut.start[others])[order],
        np.append(lines.end[found.end - 1], cut.end[others])[order],
        _gaps_before(run[order], cut.gaps),
    )


def _lines(runs: list[str], offsets: Ints, language: Language) -> _Lines:
    neutral = spelling_of(language).letters

    def spelt(letters: str) -> str:
        return unicodedata.normalize("NFC", letters).translate(neutral)

    lines = [spelt(run) for run in runs]
    sizes = np.array([len(line) + 1 for line in lines], dtype=np.int32)
    start = (np.repeat(offsets, sizes) + position_in_group(sizes)).astype(np.int32)
    end = start + 1
    for run, line, offset, at in zip(
        runs, lines, offsets.tolist(), totals_before(sizes).tolist(), strict=False
    ):
        if len(line) != len(run):
            for letter in _letter_pattern().finditer(run):
                stop = at + len(spelt(letter[0]))
                start[at:stop] = end[at:stop] = offset + letter.end()
                start[at : min(at + 1, stop)], at = offset + letter.start(), stop
    return _Lines("\n".join(lines), np.repeat(np.arange(len(runs)), sizes), start, end)


def _parted(entry: str, language: Language) -> list[Token]:
    """What the dictionary takes for a word, as the language's words."""
    words = _pattern("$word_breaks", language).split(entry)
    bounds = pairwise(accumulate(map(len, words), initial=0))
    return [Token(word, *place) for word, place in zip(words, bounds, strict=True) if word[:1].isalnum()]


@cache
def _pattern(pattern: str, language: Language) -> re.Pattern[str]:
    return re.compile(language.expand("spelling", pattern))


@cache
def _letter_pattern() -> re.Pattern[str]:
    rest_of_korean_syllable = "\u1160-\u11ff"
    return re.compile(rf"(?s).[{combining_marks()}{rest_of_korean_syllable}]*")
