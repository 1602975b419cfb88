"""Setting aside what gives a translation away without being its language. The rules are in shortcuts.toml."""

import re
import tomllib
from bisect import bisect_right
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tattr.annotation.tokens import Tokens
from tattr.corpus.text import Region, Span, Text
from tattr.runtime.cache import cached

SHORTEST_REPEAT = 4
"""Shorter sentences, such as “I agree”, recur without being copies."""

_RULES = tomllib.loads((files("tattr.features") / "shortcuts.toml").read_text(encoding="utf-8"))


def _address() -> str:
    words = {kind: "(?:" + "|".join(patterns) + ")" for kind, patterns in _RULES["address"].items()}
    name = rf"(?:\s+(?:{words['name_particles']}\s+)*[A-ZÀ-Þ][\w'’-]+){{1,3}}"
    title, body = rf"{words['titles']}\.?", r"(?:\s+of\s+(?:the\s+|this\s+)?[A-Z]\w+(?:\s+[A-Z]\w+){0,2})?"
    office = rf"(?:{title}\s+)?{words['offices']}(?:{name})?"
    one = rf"(?:{words['compliments']}\s+){{0,3}}(?:(?:{office}|{words['audiences']}){body}|{title}{name})\b"
    return rf"{one}(?:(?:,\s*|,?\s+and\s+){one}){{0,9}}"


_ADDRESS = _address()
_STARTS = r"""(?:\A|\n\n|[.!?:)–—"“‘]|[ \n]['-])[\s"“‘'.–—-]{0,8}+"""
_PATTERNS = (
    re.compile(
        rf"{_STARTS}(?=[A-Z(])({_ADDRESS}(?:[,!:]|\.)|{'|'.join(_RULES['marks']['between_sentences'])})"
    ),
    # Both commas go: one left behind would still count the forms of address.
    re.compile(rf"(,\s*{_ADDRESS}(?:,|(?=[.!?;:]|\s+[–—-])))"),
    re.compile(
        rf"((?:{'|'.join(_RULES['address']['titles'])})(?:(?<=Mr|Ms|Dr)\.|(?<=Mrs|Mme)\.)?)(?=\s[A-Z][a-zà-ÿ])"
    ),
    *(re.compile(f"({pattern})") for pattern in _RULES["marks"]["patterns"]),
)


def without_shortcuts(text: Text) -> Text:
    return replace(text, spans=_spans(text.bare))


@cached()
def _spans(text: Text) -> tuple[Span, ...]:
    """The text's own spans, and one for each shortcut that overlaps none of them."""
    found: list[tuple[int, int]] = []
    for pattern in _PATTERNS:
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
    place = (np.arange(len(sentence)) - np.searchsorted(sentence, sentence)).astype(np.uint64)
    of_words = pd.util.hash_array(np.array(words.values, dtype=object), categorize=False)[words.codes]
    checksums = np.zeros(int(tokens.sentence.max(initial=-1)) + 1, dtype=np.uint64)
    np.add.at(checksums, sentence, pd.util.hash_array(of_words + place, categorize=False))
    checksums[np.bincount(sentence, minlength=len(checksums)) < SHORTEST_REPEAT] = 0
    return checksums
