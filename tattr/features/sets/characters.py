"""Runs of characters."""

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Ints, position_in_group
from tattr.features.occurrences import Occurrences

SPACE = "_"
_TOKENS_AT_ONCE = 30_000


def character_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of `n` characters in lower case, across spaces and punctuation, but never into a name.

    An occurrence is the tokens that it begins and ends in. `n` is from 2 to 4.
    """
    spellings = [f"{word.replace(' ', SPACE)}{SPACE}" for word in tokens.lower.values]
    letters = Labels.of([*"".join(spellings), SPACE])
    sizes = np.array([len(spelling) for spelling in spellings], dtype=np.int32)
    parts = [_runs(tokens, first, n, letters, sizes) for first in range(0, len(tokens) + 1, _TOKENS_AT_ONCE)]
    keys = pd.Index(np.concatenate([own for own, _, _ in parts])).unique()
    digits = np.unravel_index(keys.to_numpy(), (len(letters.values),) * n)
    names = np.array(letters.values, dtype=object)[np.stack(digits)].sum(axis=0)
    return Occurrences(
        np.concatenate([keys.get_indexer(own).astype(np.int32)[which] for own, which, _ in parts]),
        np.concatenate([positions for _, _, positions in parts]),
        pd.Index(names, dtype="str"),
    )


def _runs(tokens: Tokens, first: int, n: int, letters: Labels, sizes: Ints) -> tuple[Ints, Ints, Ints]:
    """For the runs that begin in one batch of tokens: their distinct keys, which each has, and its tokens.

    `letters` spells out the distinct words one after another, each with a space; `sizes` has their lengths.
    """
    batch = np.arange(first, min(first + _TOKENS_AT_ONCE + n, len(tokens)), dtype=np.int32)
    word = tokens.lower.codes[batch]
    lengths = sizes[word] - ~tokens.space[batch]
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
    return (
        keys,
        which.astype(np.int32),
        np.stack([token[start + is_space[start]], token[start + n - 1]], axis=1),
    )
