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
from tattr.arrays import Ints
from tattr.languages import Language
from tattr.languages.scripts import UNSPACED, combining_marks, dictionary_words, is_unspaced

# Where there are no spaces, a line can end and a note mark can stand in the middle of a word.
_WRAP = rf"(?<=[{UNSPACED}])(?:{FILLER}*+\n|{FILLER}++)(?=[{UNSPACED}])"
_JOINT = rf"[{APOSTROPHES}{UNSEEN}]{{1,3}}|$joints|(?<=\d)[.,](?=\d)"
_ELIDED = f"(?i)$elisions[{APOSTROPHES}] ?"


class Cut(NamedTuple):
    """Words as they are printed, each after a gap, and one last gap."""

    words: Labels
    start: Ints
    end: Ints
    gaps: Labels


def cut_into_words(content: str, language: Language) -> Cut:
    """
    >>> cut_into_words("qu'il l'aime, aujourd'hui", Language("fr")).words.strings()
    ["qu'", 'il', "l'", 'aime', "aujourd'hui"]
    """
    unspaced, elides = is_unspaced(content), bool(language.words("spelling", "elisions"))
    pieces, ends = split(_run_pattern(language, unspaced), content)
    runs = Cut(Labels.of(pieces[1::2]), ends[:-1:2], ends[1::2], Labels.of(pieces[::2]))
    if not unspaced and not elides:
        return runs
    readings = [
        list(_by_dictionary(run, language) if is_unspaced(run) else _by_elision(run, language))
        for run in runs.words.values
    ]
    words, start, end, run, rank = lay_out(readings, runs.words.codes, runs.start)
    gaps = runs.gaps.take(np.append(run, -1)).replaced(np.append(rank > 0, False), "")
    return Cut(words, start, end, gaps)


def is_elided(form: str) -> bool:
    return form.endswith("'")


@cache
def _run_pattern(language: Language, unspaced: bool) -> re.Pattern[str]:
    """Letters that nothing parts. In most languages that is a word."""
    letters = rf"[^\W_]++(?:[{combining_marks()}]++[^\W_]*+)*+"
    joint = language.expand("spelling", f"{_JOINT}|{_WRAP}" if unspaced else _JOINT)
    return re.compile(rf"({letters}(?:(?:{joint}){letters})*+|&)")


def _by_elision(run: str, language: Language) -> Iterator[Token]:
    elided, start = _pattern(_ELIDED, language), 0
    while (found := elided.match(run, start)) and found.end() < len(run):
        yield Token(found[0], start, start + len(found[0].rstrip()))
        start = found.end()
    yield Token(run[start:], start, len(run))


def _by_dictionary(run: str, language: Language) -> Iterator[Token]:
    # The dictionary is given composed letters, so each stands for a letter of the run with its marks.
    letters = list(_letter_pattern().finditer(run))
    neutral = spelling_of(language).letters
    spelt = [unicodedata.normalize("NFC", letter[0]).translate(neutral) for letter in letters]
    letter_at = {offset: place for place, offset in enumerate(accumulate(map(len, spelt), initial=0))}
    further = _pattern("$word_breaks", language)
    words = [word for entry in dictionary_words("".join(spelt)) for word in further.split(entry) if word]
    breaks = accumulate(map(len, words), initial=0)
    for first, stop in pairwise(letter_at[offset] for offset in breaks if offset in letter_at):
        yield Token("".join(spelt[first:stop]), letters[first].start(), letters[stop - 1].end())


@cache
def _pattern(pattern: str, language: Language) -> re.Pattern[str]:
    return re.compile(language.expand("spelling", pattern))


@cache
def _letter_pattern() -> re.Pattern[str]:
    rest_of_korean_syllable = "\u1160-\u11ff"
    return re.compile(rf"[^\W_][{combining_marks()}{rest_of_korean_syllable}]*")
