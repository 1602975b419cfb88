"""Syntactic n-grams: small pieces of the dependency tree, in Sidorov's bracket notation."""

import numpy as np

from tattr.annotation.tokens import Tokens
from tattr.arrays import Ints
from tattr.features.occurrences import Occurrences, patterns


def syntactic_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """For n = 2, "head[child]"; for n = 3, "head[a,b]" and "head[a[b]]". Punctuation is left out."""
    assert tokens.head is not None, "needs Depth.PARSE"
    if n not in (2, 3):
        raise ValueError(f"Syntactic n-grams have 2 or 3 words, not {n}.")
    words = tokens.word.mapped(lambda word: word.replace(",", r"\,"))
    head = np.arange(len(tokens), dtype=np.int32) + tokens.head
    attached = (tokens.head != 0) & tokens.is_word & tokens.is_word[head]
    children = np.flatnonzero(attached).astype(np.int32)
    if n == 2:
        return patterns(words, np.stack([head[children], children], axis=1), ("", "[", "]"))
    lowest = children[attached[head[children]]]
    chains = np.stack([head[head[lowest]], head[lowest], lowest], axis=1)
    return Occurrences.join(
        [
            patterns(words, _forks(children, head), ("", "[", ",", "]")),
            patterns(words, chains, ("", "[", "[", "]]")),
        ]
    )


def _forks(children: Ints, head: Ints) -> Ints:
    """A row for each head and two of its children, in reading order.

    >>> _forks(np.array([0, 2, 3]), head=np.array([1, 1, 1, 1])).tolist()
    [[1, 0, 2], [1, 2, 3], [1, 0, 3]]
    """
    children = children[np.argsort(head[children], kind="stable")]
    parents = np.append(head[children], -1)
    rows, first, gap = [np.empty((0, 3), np.int32)], np.arange(len(children)), 1
    while len(first := first[parents[first] == parents[first + gap]]):
        rows.append(
            np.stack([parents[first], children[first], children[first + gap]], axis=1, dtype=np.int32)
        )
        gap += 1
    return np.concatenate(rows)
