from collections import Counter

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Tokens
from tattr.corpus.text import Text
from tattr.features.counts import count
from tattr.features.sets.words import punctuation_ngrams, word_ngrams


def table(*contents):
    return Tokens.join(
        [neutral_tokens(Text(name="t", content=content, private=True)) for content in contents]
    )


def counted(occurrences, tokens, ranges):
    counts = count(occurrences, tokens, pd.DataFrame(ranges, columns=["text", "start", "end"]), "set")
    names = counts.features["feature"]
    return [{name: n for name, n in zip(names, row, strict=True) if n} for row in counts.matrix.toarray()]


def test_word_pairs_cross_punctuation_but_not_samples():
    tokens = table("so, so. so be it")
    assert counted(word_ngrams(tokens, 2), tokens, [(0, 0, 10), (0, 11, 16)]) == [{"so so": 2}, {"be it": 1}]


def test_punctuation_pairs_mask_the_words():
    tokens = table("yes, we go; now.")
    expected = {"* ,": 1, ", *": 1, "* *": 1, "* ;": 1, "; *": 1, "* .": 1}
    assert counted(punctuation_ngrams(tokens, 2), tokens, [(0, 0, 16)]) == [expected]


@given(
    st.lists(st.lists(st.sampled_from(["up", "on", "we", "go"]), max_size=12), min_size=1, max_size=3),
    st.integers(1, 3),
)
def test_counts_equal_a_plain_counter(texts, n):
    tokens = table(*(" ".join(words) for words in texts))
    plain = [Counter(" ".join(words[at : at + n]) for at in range(len(words) - n + 1)) for words in texts]
    assert counted(word_ngrams(tokens, n), tokens, [(text, 0, 99) for text in range(len(texts))]) == plain
