"""A word is masked in every text that is compared, or in none."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tattr.analysis import counting
from tattr.analysis.accuracy import joined
from tattr.analysis.attribution.scoring import alone, masking_alike
from tattr.annotation.annotate import annotate
from tattr.annotation.names import case_counts, pooled
from tattr.annotation.tokens import NAME, Depth, Reading, Tokens
from tattr.corpus.loading import open_corpus
from tattr.corpus.text import Corpus, Text
from tattr.datasets import shards
from tattr.datasets.material import material_of
from tattr.datasets.protocol import CONTROLLED

MASKING = [Reading(body_only=b, neutral_style=n) for b, n in product((True, False), repeat=2)]
FILLER = "It was a long day and they all went home. " * 20

words = st.sampled_from(["temple", "rank", "will", "mark", "bjørn", "honor", "the", "lord"])
uses = st.tuples(words, st.sampled_from([str.lower, str.capitalize, str.upper]), st.sampled_from([1, 2, 9]))
sentences = st.tuples(st.sampled_from(["We saw {} there. ", "{} fell. ", "It is {}'s. "]), uses)
contents = st.lists(sentences, max_size=5).map(
    lambda each: "So it began. " + "".join(frame.format(case(word)) * n for frame, (word, case, n) in each)
)
groups = st.lists(contents, min_size=1, max_size=3)


def texts_of(contents, **more):
    return tuple(Text(name=str(n), content=each, private=True, **more) for n, each in enumerate(contents))


def names(*contents):
    tokens = annotate(texts_of(contents), Reading(), Depth.WORDS)
    return set(tokens.lower.take(tokens.is_name).strings())


def assert_masked_alike(*tables):
    tokens = Tokens.join(tables)
    masked, counted = (set(tokens.lower.take(each).strings()) for each in (tokens.is_name, ~tokens.is_name))
    assert not masked & counted
    if tokens.pos:
        assert tokens.pos.among(NAME).tolist() == tokens.is_name.tolist()
        assert tokens.tag.among("NNP", "NNPS").tolist() == tokens.is_name.tolist()


def test_a_name_is_masked_in_any_case_and_in_any_text_once_one_shows_it():
    tokens = annotate(texts_of(["I saw Holt, then HOLT.", "Holt ran."]), Reading(), Depth.WORDS)
    assert " ".join(tokens.word.strings()) == "i saw PROPN , then PROPN . PROPN ran ."


def test_capitals_that_begin_a_sentence_a_speech_or_a_verse_are_not_names():
    assert names("Terrible news. She said, “Terrible!” to Ada.") == {"ada"}
    assert names("The sea was dark and\nTerrible to those\nWho sailed with Ada\nHomeward at night") == {"ada"}


def test_a_word_that_some_editions_capitalise_is_counted_in_all():
    editions = [FILLER + f"He left the {word}. " * 9 for word in ("temple", "Temple", "Temple")]
    assert names(*editions) == set()


@pytest.mark.parametrize("name", ["Rank", "Mark", "Will"])
def test_a_character_named_like_a_common_word_is_masked_in_all(name):
    common = FILLER + f"It was his {name.lower()}. " * 8
    assert names(common + f"Then {name} left. " * 12, common, common) == {name.lower()}


def test_a_character_called_will_is_masked_though_the_verb_is_commoner():
    verbs = FILLER + "It will rain. " * 30
    assert names(verbs + "Then Will left. " * 15, verbs + "Then Ada left. " * 15) == {"will", "ada"}


def test_a_stray_capital_or_small_letter_changes_nothing():
    assert names("We saw Ada in the house. " * 30, "We saw ada in the House.") == {"ada"}


def test_every_version_of_the_gospels_has_its_temple_counted():
    tokens = counting.tokens_of(open_corpus("gospels"), Reading())
    assert tokens.word.among("temple").sum() == tokens.lower.among("temple").sum() > 200


def test_an_editions_capitals_change_no_tag_or_head():
    content = "He taught in the temple courts, and the holy city heard of it. " * 3
    printed = content.replace("temple", "Temple").replace("holy city", "Holy City")
    tokens = annotate(texts_of([content, printed]), Reading(), Depth.PARSE)
    one, other = (tokens.take(tokens.text == place) for place in (0, 1))
    for column in ("word", "tag", "pos"):
        assert getattr(one, column).strings() == getattr(other, column).strings()
    assert one.head.tolist() == other.head.tolist()


@settings(max_examples=30, deadline=None)
@given(groups, groups, st.sampled_from(MASKING), st.sampled_from(Depth))
def test_a_corpus_and_its_test_corpus_are_masked_alike(known, test, reading, depth):
    corpus = joined(Corpus(name="", texts=texts_of(known)), Corpus(name="", texts=texts_of(test)))
    assert_masked_alike(counting.tokens_of(corpus, reading, depth))


@settings(max_examples=60, deadline=None)
@given(groups, contents, st.sampled_from(MASKING))
def test_a_corpus_and_an_unknown_text_are_masked_alike(known, unknown, reading):
    corpus, (text,) = Corpus(name="", texts=texts_of(known)), texts_of([unknown + "Then came Zelda."])
    for_corpus, for_text = masking_alike(corpus, text, replace(CONTROLLED, reading=reading))
    own = counting.tokens_of(alone(text), for_text.reading)
    assert_masked_alike(counting.tokens_of(corpus, for_corpus.reading), own)
    assert "zelda" not in own.word.strings()


@pytest.mark.parametrize(
    ("sentence", "masked"), [("Then Zelda left. ", 9), ("He left the Temple. ", 0), ("Then Rank left. ", 9)]
)
def test_the_corpus_is_masked_anew_only_for_a_name_that_it_counts(sentence, masked):
    known = FILLER + "He left the temple. " * 9 + "It was his rank."
    corpus, (text,) = Corpus(name="", texts=texts_of([known, known])), texts_of([FILLER + sentence * 9])
    for_corpus, for_text = masking_alike(corpus, text, CONTROLLED)
    assert counting.tokens_of(alone(text), for_text.reading).is_name.sum() == masked
    assert (for_corpus != CONTROLLED) is ("Rank" in sentence)


@settings(max_examples=20, deadline=None)
@given(groups, groups, st.booleans())
def test_shards_and_texts_to_judge_are_masked_alike(known, unknown, controlled):
    known, unknown = (
        material_of(Corpus(name="", texts=texts_of(each, source_language="fr"))) for each in (known, unknown)
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_WORDS", 10)
        every = [*shards.shards_of(known, controlled), *shards.shards_of(unknown, controlled, known)]
    assert_masked_alike(*(shard.read(controlled, Depth.WORDS)[1] for shard in every))


@settings(max_examples=20, deadline=None)
@given(groups, groups)
def test_evidence_gathered_in_parts_is_that_of_the_whole(first, second):
    def counts(contents):
        return case_counts(annotate(texts_of(contents), Reading(), Depth.WORDS))

    whole, parts = counts(first + second), pooled([counts(first), counts(second)])
    pd.testing.assert_index_equal(whole.index.sort_values(), parts.index.sort_values())
    assert np.allclose(whole, parts.loc[whole.index])
