"""Features that need no tagger: runs of words and punctuation."""

import numpy as np

from tattr.annotation.tokens import Tokens
from tattr.features.occurrences import Occurrences, ngrams

ANY_WORD = "*"


def word_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of words, across any punctuation."""
    return ngrams(tokens, tokens.word, n, keep=tokens.is_word)


def punctuation_ngrams(tokens: Tokens, n: int) -> Occurrences:
    """Runs of tokens in which every word reads as "*"."""
    return ngrams(tokens, tokens.form.replaced(tokens.is_word, ANY_WORD), n)


def frequent_words(tokens: Tokens) -> Occurrences:
    """Single words, without the masked names, whose rate is the plot's."""
    return ngrams(tokens, tokens.word, 1, keep=np.asarray(tokens.is_word & ~tokens.is_name))


def style(tokens: Tokens) -> Occurrences:
    """Words and punctuation marks, singly and in pairs. A name counts once, however many words it has."""
    goes_on_with_name = tokens.is_name & np.append(False, tokens.is_name[:-1])
    return Occurrences.join([ngrams(tokens, tokens.word, n, keep=~goes_on_with_name) for n in (1, 2)])
