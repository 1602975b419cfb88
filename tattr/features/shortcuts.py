"""Setting aside what gives a translation away without being its language. The rules are in shortcuts.toml."""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tattr.annotation.tokens import Tokens
from tattr.arrays import position_in_group
from tattr.corpus.text import Region, Span, Text
from tattr.languages import Language
from tattr.runtime.cache import cached

SHORTEST_REPEAT = 4
"""Shorter sentences, such as “I agree”, recur without being copies."""

_STARTS = r"""(?:\A|\n\n|[.!?:)–—"“‘]|[ \n]['-])[\s"“‘'.–—-]{0,8}+"""


@cache
def _patterns(language: Language) -> list[re.Pattern[str]]:
    """The first group of each is what is set aside."""
    patterns = [
        rf"{_STARTS}(?=[A-Z(])($address[,!:.]|$between_sentences)",
        # Both commas go: one left behind would still count the forms of address.
        r"(,\s*$address(?:,|(?=[.!?;:]|\s+[–—-])))",
        "($title_before_name)",
        *(f"({pattern})" for pattern in language.data("shortcuts")["anywhere"]),
    ]
    return [re.compile(language.expand("shortcuts", pattern)) for pattern in patterns]


def without_shortcuts(text: Text) -> Text:
    return replace(text, spans=_spans(text.bare))


@cached()
def _spans(text: Text) -> tuple[Span, ...]:
    """The text's own spans, and one for each shortcut that overlaps none of them."""
    found: list[tuple[int, int]] = []
    for pattern in _patterns(text.language):
        position = 0
        while match := pattern.search(text.content, position):
            found.append(match.span(1))
            position = max(match.end() - 1, match.start() + 1)  # its last mark may lead to the next
    ends = [span.end for span in text.spans]
    added: list[Span] = []
    for start, end in sorted(found):
        after = bisect_right(ends, start)
        if after < len(ends) and text.spans[after].start < end:
            continue
        if added and start <= added[-1].end:
            added[-1] = added[-1]._replace(end=max(end, added[-1].end))
        else:
            added.append(Span(start, end, Region.MARK))
    return tuple(sorted([*text.spans, *added]))


def sentence_checksums(tokens: Tokens) -> NDArray[np.uint64]:
    """For each sentence a number that depends on its words alone; 0 if it is too short to be a copy."""
    sentence = tokens.sentence[tokens.is_word]
    words = tokens.lower.take(tokens.is_word)
    place = position_in_group(np.bincount(sentence)).astype(np.uint64)
    of_words = pd.util.hash_array(np.array(words.values, dtype=object), categorize=False)[words.codes]
    checksums = np.zeros(int(tokens.sentence.max(initial=-1)) + 1, dtype=np.uint64)
    np.add.at(checksums, sentence, pd.util.hash_array(of_words + place, categorize=False))
    checksums[np.bincount(sentence, minlength=len(checksums)) < SHORTEST_REPEAT] = 0
    return checksums
