"""Runs of characters."""

import numpy as np
import pandas as pd

from tattr.annotation.tokens import Labels, Tokens
from tattr.arrays import Ints
from tattr.features.occurrences import Occurrences, patterns

SPACE = "_"


def character_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of `n` characters in lower case, across spaces and punctuation, but never into a name.

    An occurrence is the tokens that it begins and ends in. `n` is at least 2.
    """
    characters, token = _spelt_out(tokens)
    count = max(len(token) - n + 1, 0)
    text, in_name = tokens.text[token], tokens.is_name[token] & ~characters.among(SPACE)
    whole = text[:count] == text[n - 1 :]
    key: Ints = np.zeros(count, dtype=np.int64)
    for offset in range(n):
        whole &= ~in_name[offset : offset + count]
        key *= len(characters.values)
        key += characters.codes[offset : offset + count]
    first = np.flatnonzero(whole).astype(np.int32)
    feature, distinct = pd.factorize(key[first], size_hint=50_000)
    example = np.zeros(len(distinct), dtype=np.int32)
    example[feature] = first
    names = patterns(characters, example[:, None] + np.arange(n), [""] * (n + 1), ordered=True).names
    after_space = characters.among(SPACE)[first]
    positions = np.stack([token[first + after_space], token[first + n - 1]], axis=1)
    return Occurrences(feature.astype(np.int32), positions, names)


def _spelt_out(tokens: Tokens) -> tuple[Labels, Ints]:
    """Every character, and the token that it is in or follows."""
    spellings = [f"{word}{SPACE}" for word in tokens.lower.values]
    alphabet = Labels.of(list("".join(spellings).replace(" ", SPACE)))
    sizes = np.array([len(spelling) for spelling in spellings], dtype=np.int32)
    lengths = sizes[tokens.lower.codes] - ~tokens.space
    shift = (np.cumsum(sizes) - sizes)[tokens.lower.codes] - (np.cumsum(lengths) - lengths)
    token = np.repeat(np.arange(len(tokens), dtype=np.int32), lengths)
    return alphabet.take(shift.astype(np.int32)[token] + np.arange(len(token), dtype=np.int32)), token
