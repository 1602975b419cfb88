"""Character n-grams, network motifs, habits and document measures."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Labels, Reading
from tattr.corpus.text import Text
from tattr.features.sets import habits, motifs
from tattr.features.sets.characters import character_ngrams
from tattr.features.sets.document import PROPOSITION, document_measures

TEXTS = st.lists(
    st.lists(st.sampled_from(["a", "be", "cat", "do", "elm", "fox", "go,"]), max_size=150).map(" ".join),
    min_size=1,
    max_size=3,
)


def read(*contents):
    return annotate([Text(name="", content=each, private=True) for each in contents], Reading(), Depth.WORDS)


def tally(occurrences):
    return Counter(occurrences.names[occurrences.feature])


@given(TEXTS, st.sampled_from([3, 4]))
def test_character_ngrams_are_the_slices_of_each_text(contents, n):
    spelt = [f"{content} ".lstrip().replace(" ", "_") for content in contents]
    expected = Counter(text[at : at + n] for text in spelt for at in range(len(text) - n + 1))
    with patch("tattr.features.sets.characters._TOKENS_AT_ONCE", 37):
        assert tally(character_ngrams(read(*contents), n)) == expected


def test_character_ngrams_point_at_their_words_and_keep_out_of_names():
    found = character_ngrams(read("we met Zork at sea"), 3)
    assert not any(set(name) & set("zork") for name in found.names)
    assert [found.of(name).tolist() for name in ("e_m", "_me", "et_")] == [[[0, 1]], [[1, 1]], [[1, 1]]]


@given(TEXTS)
def test_motifs_are_every_connected_three_words_of_each_stretch(contents):
    expected = Counter()
    for words in (content.replace(",", "").split() for content in contents):
        for stretch in (words[at : at + motifs.STRETCH] for at in range(0, len(words), motifs.STRETCH)):
            arrows = set(pairwise(stretch))
            for a, b, c in combinations(set(stretch), 3):
                links = [((x, y) in arrows) + 2 * ((y, x) in arrows) for x, y in ((a, b), (b, c), (c, a))]
                if np.count_nonzero(links) > 1:
                    expected[motifs.motif_name(*links)] += 1
    with patch.object(motifs, "_STRETCHES_AT_ONCE", 2):
        assert tally(motifs.network_motifs(read(*contents))) == expected


@pytest.mark.parametrize(
    ("content", "motif"),
    [
        ("one two three", "A→B→C"),
        ("One two. One three.", "A←B→C"),
        ("One three. Two three.", "A→B←C"),
        ("one two three one", "A→B→C→A"),
        ("one two three two", "A→B↔C"),
    ],
)
def test_motifs_by_hand(content, motif):
    found = motifs.network_motifs(read(content))
    assert (tally(found), len(found.names)) == ({motif: 1}, 13)


@given(TEXTS, st.integers(1, 12))
def test_moving_types_are_the_distinct_words_of_every_window(contents, window):
    texts = [content.replace(",", "").split() for content in contents]
    expected = [len(set(words[at : at + window])) for words in texts for at in range(len(words) - window + 1)]
    types = habits.moving_types(read(*contents), window)
    assert types[types > 0].tolist() == expected


@pytest.mark.parametrize(
    ("content", "feature", "count"),
    [
        ("“Rain,” said the miller.", habits.VERB_FIRST, 1),
        ("'Rain?' quoth Tobit, and left.", habits.VERB_FIRST, 1),
        ("Then answered he, Go.", habits.VERB_FIRST, 1),
        ("She said the door was shut.", habits.VERB_FIRST, 0),
        ("“Rain,” the miller said.", habits.SPEAKER_FIRST, 1),
        ("And he said to them, Go.", habits.SPEAKER_FIRST, 1),
        ("We returned the cart.", habits.SPEAKER_FIRST, 0),
        ("Nothing was said.", habits.SPEAKER_FIRST, 0),
        ("He says, go. Go, saith he.", "“said” reporting speech", 2),
        ("She said that he was late. We told him that it was dark.", "say or tell with “that”", 2),
        ("She said that word twice.", "say or tell with “that”", 0),
        ("She said he was late. I tell you there is none.", "say or tell without “that”", 2),
        ("“Go,” said he to her. Do say it again.", "say or tell without “that”", 0),
        ("I don’t know; it's the dog's, and we'll see.", habits.CONTRACTION, 3),
        ("H'm, he cannot come.", habits.CONTRACTION, 0),
        ("One. Two, three! Four?", habits.SENTENCE, 3),
        ("", habits.SENTENCE, 0),
    ],
)
def test_habits(content, feature, count):
    assert tally(habits.habit_occurrences(read(content)))[feature] == count


def test_document_measures_by_hand():
    tokens = replace(
        read("Old dogs sleep. They bark and we listen."),
        pos=Labels.of(["ADJ", "NOUN", "VERB", "PUNCT", "PRON", "VERB", "CCONJ", "PRON", "VERB", "PUNCT"]),
        tag=Labels.of(["JJ", "NNS", "VBP", ".", "PRP", "VBP", "CC", "PRP", "VBP", "."]),
    )
    found = tally(document_measures(tokens))
    expected = {PROPOSITION: 5, "finite verb": 3, "pronoun": 2, "word of 1 to 3 letters": 3, "sentence": 2}
    expected |= {"sentence with one finite verb": 1, "sentence with several finite verbs": 1}
    assert {name: found[name] for name in expected} == expected
