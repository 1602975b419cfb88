"""Where cohesive markers occur."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Bools, Ints
from tattr.corpus.text import Text
from tattr.features.marker_use import Usage
from tattr.features.markers import Markers
from tattr.features.occurrences import Occurrences
from tattr.languages import Language

_PLAIN_TOKEN = r"(?:\w\.){2,}|$whole_tokens|(?<=\w)'\w+|\w+|\S"


def marker_occurrences(tokens: Tokens, markers: Markers, *, in_use: bool, punctuation: bool) -> Occurrences:
    """Every match of a marker, in any letter case, in reading order.

    `in_use`, which needs Depth.TAGS, keeps those that work as markers, and of overlapping ones the
    longest. `punctuation` adds the mark, if any, on each side.
    """
    usage = Usage(tokens) if in_use else None
    found = [np.empty((3, 0), np.int64)]
    for index, first, last in _matches(tokens, markers):
        rows = np.stack([np.full(len(first), index), first, last])
        found.append(rows[:, usage.works(markers.phrases[index], first, last)] if usage else rows)
    rows = np.concatenate(found, axis=1)
    which, first, last = rows[:, np.lexsort((rows[2], rows[1]))]
    if in_use:
        longest = _longest(first, last, len(tokens))
        which, first, last = which[longest], first[longest], last[longest]
    names = Labels(which, markers.phrases)
    if punctuation:
        names, first, last = _with_marks(tokens, names, first, last)
    names = names.compact()
    width = int((last - first).max(initial=0)) + 1
    positions = np.minimum(first[:, None] + np.arange(width), last[:, None]).astype(np.int32)
    return Occurrences(names.codes, positions, pd.Index(names.values, dtype="str"))


def _matches(tokens: Tokens, markers: Markers) -> Iterator[tuple[int, Ints, Ints]]:
    """For each marker that may occur: its place in the list, and its matches' first and last tokens."""
    read_as = tokens.language.data("marker_use")["read_as"]
    lower = tokens.lower.mapped(lambda word: read_as.get(word, word)) if read_as else tokens.lower
    codes = lower.codes
    code_of = {word: code for code, word in enumerate(lower.values)}
    code_of |= {word: code_of[other] for word, other in read_as.items() if other in code_of}
    spellings = {}
    for index, choices in enumerate(_spellings(markers, tokens.language)):
        for words in choices:
            if words and all(word in code_of for word in words):
                spellings[index] = [code_of[word] for word in words]
                break
    openers = np.flatnonzero(lower.among(*(lower.values[s[0]] for s in spellings.values())))
    places = pd.Series(openers).groupby(codes[openers]).indices
    for index, spelling in spellings.items():
        first = openers[places.get(spelling[0], [])]
        first = first[first + len(spelling) <= len(tokens)]
        for offset, code in enumerate(spelling[1:], start=1):
            first = first[codes[first + offset] == code]
        first = first[tokens.text[first] == tokens.text[first + len(spelling) - 1]]
        yield index, first, first + len(spelling) - 1


@lru_cache(maxsize=8)
def _spellings(markers: Markers, language: Language) -> list[list[list[str]]]:
    """Each marker's tokens as written, and as the neutral reading has them."""
    neutral = neutral_tokens(
        Text(name="", content="; ".join(markers.phrases), language=language, private=True)
    )
    words, forms = np.flatnonzero(neutral.is_word), neutral.lower.strings()
    starts = np.cumsum([0, *(len(phrase) + 2 for phrase in markers.phrases)])
    own_words = np.split(words, np.searchsorted(neutral.start[words], starts[1:]))[:-1]
    spellings = [
        [re.findall(language.expand("spelling", _PLAIN_TOKEN), phrase)] for phrase in markers.phrases
    ]
    claimed = {tuple(choices[0]) for choices in spellings}  # "tho" must not count "though" again
    for phrase, choices, own in zip(markers.phrases, spellings, own_words, strict=True):
        respelt = forms[own[0] : own[-1] + 1] if len(own) and phrase == phrase.strip(",;:!?") else []
        if tuple(respelt) not in claimed:
            choices.append(respelt)
            claimed.add(tuple(respelt))
    return spellings


def _longest(first: Ints, last: Ints, size: int) -> Bools:
    """The matches that no longer one overlaps. Of two as long, the earlier stays.

    >>> _longest(np.array([0, 0, 1, 3]), np.array([0, 1, 2, 3]), size=4).tolist()
    [False, True, False, True]
    """
    taken, keep = np.zeros(size, dtype=bool), np.zeros(len(first), dtype=bool)
    for extra in np.unique(last - first)[::-1].tolist():
        rivals = np.flatnonzero(last - first == extra)
        covered = first[rivals, None] + np.arange(extra + 1)
        free = np.flatnonzero(~taken[covered].any(axis=1))
        free = free[np.diff(covered[free, 0], prepend=-size - 1) > extra]
        keep[rivals[free]] = taken[covered[free]] = True
    return keep


def _with_marks(tokens: Tokens, names: Labels, first: Ints, last: Ints) -> tuple[Labels, Ints, Ints]:
    """The matches' names, first and last tokens, each widened by the mark beside it."""
    forms = tokens.form.values
    is_mark = tokens.form.satisfies(lambda form: all(unicodedata.category(c)[0] == "P" for c in form))

    def mark_beside(edge: Ints, step: int) -> Ints:
        """0 for no mark; else one more than the mark's code, negated if a space parts it from the marker."""
        beside = np.clip(edge + step, 0, len(tokens) - 1)
        code = tokens.form.codes[beside] + 1
        present = is_mark[beside] & (beside != edge) & (tokens.text[beside] == tokens.text[edge])
        return np.where(present, np.where(tokens.space[np.minimum(edge, beside)], -code, code), 0)

    def written(mark: int, spaced: str) -> str:
        return "" if mark == 0 else forms[mark - 1] if mark > 0 else spaced.format(forms[-mark - 1])

    before, after = mark_beside(first, -1), mark_beside(last, 1)
    base = 2 * len(forms) + 1
    kinds = pd.factorize((names.codes.astype(np.int64) * base + before) * base + after)[0]
    examples = np.unique(kinds, return_index=True)[1]
    strings = [
        written(before[at], "{} ") + names.values[names.codes[at]] + written(after[at], " {}")
        for at in examples.tolist()
    ]
    return Labels(kinds, ()).renamed(strings), first - (before != 0), last + (after != 0)
