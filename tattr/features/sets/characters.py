"""Runs of characters."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Ints, position_in_group
from tattr.features.occurrences import Occurrences

SPACE = "_"
_TOKENS_AT_ONCE = 30_000


class _Runs(NamedTuple):
    keys: Ints
    """The distinct runs, each as a number whose digits are its characters."""
    which: Ints
    positions: Ints


def character_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of `n` characters in lower case, across spaces and punctuation, but never into a name.

    An occurrence is the tokens that it begins and ends in. `n` is from 2 to 4.
    """
    spellings = [f"{word.replace(' ', SPACE)}{SPACE}" for word in tokens.lower.values]
    letters = Labels.of([*"".join(spellings), SPACE])
    sizes = np.array([len(spelling) for spelling in spellings], dtype=np.int32)
    parts = [_runs(tokens, first, n, letters, sizes) for first in range(0, len(tokens) + 1, _TOKENS_AT_ONCE)]
    keys = pd.Index(np.concatenate([part.keys for part in parts])).unique()
    digits = np.unravel_index(keys.to_numpy(), (len(letters.values),) * n)
    names = np.array(letters.values, dtype=object)[np.stack(digits)].sum(axis=0)
    return Occurrences(
        np.concatenate([keys.get_indexer(part.keys).astype(np.int32)[part.which] for part in parts]),
        np.concatenate([part.positions for part in parts]),
        pd.Index(names, dtype="str"),
    )


def _runs(tokens: Tokens, first: int, n: int, letters: Labels, sizes: Ints) -> _Runs:
    """The runs that begin in one batch of tokens.

    `letters` spells out the distinct words one after another, each with a space; `sizes` has their lengths.
    """
    batch = np.arange(first, min(first + _TOKENS_AT_ONCE + n, len(tokens)), dtype=np.int32)
    word = tokens.lower.codes[batch]
    lengths = np.where(tokens.space[batch], sizes[word], sizes[word] - 1)
    token = np.repeat(batch, lengths)
    characters = letters.take(
        np.repeat((np.cumsum(sizes) - sizes)[word], lengths) + position_in_group(lengths)
    )

    count = max(len(token) - n + 1, 0)
    text, is_space = tokens.text[token], characters.among(SPACE)
    in_name = tokens.is_name[token] & ~is_space
    whole = (text[:count] == text[n - 1 :]) & (token[:count] < first + _TOKENS_AT_ONCE)
    key: Ints = np.zeros(count, dtype=np.int64)
    for offset in range(n):
        whole &= ~in_name[offset : offset + count]
        key = key * len(letters.values) + characters.codes[offset : offset + count]
    start = np.flatnonzero(whole)
    which, keys = pd.factorize(key[start])
    positions = np.stack([token[start + is_space[start]], token[start + n - 1]], axis=1)
    return _Runs(keys, which.astype(np.int32), positions)
