"""What two feature sets both count is struck from both, weighed once and listed once."""

from dataclasses import replace

import pandas as pd
import pytest

from tattr.analysis.fingerprints import fingerprints
from tattr.analysis.profiles.distinctive import distinctive_words
from tattr.datasets.protocol import CONTROLLED
from tattr.features.sameness import things_counted
from tattr.languages import ENGLISH
from tests import made_up

CORPUS = made_up.corpus({"Ash": "therefore", "Birch": None}, works=2)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (("style", "therefore"), ("function-words", "therefore"), True),
        (("word2", "in short"), ("cohesive", "in short"), True),
        (("style", "; and"), ("cohesive-punct", "; and"), True),
        (("style", "however ,"), ("cohesive-punct", "however,"), True),
        (("style", ","), ("punct1", ","), True),
        (("habits", "sentence"), ("document", "sentence"), True),
        (("habits", "sentence"), ("word1", "sentence"), False),
        (("char3", "the"), ("word1", "the"), False),
        (("word2", "in to"), ("word1", "into"), False),
        (("style", ", and"), ("style", "and"), False),
    ],
)
def test_which_features_are_the_same_thing(one, other, same):
    assert (
        things_counted(pd.DataFrame([one, other], columns=["set", "feature"]), ENGLISH).nunique() == 1
    ) is same


@pytest.mark.parametrize("features", ["style+function-words", "word1+cohesive+frequent-words"])
def test_a_word_is_listed_once_and_struck_from_every_set(features):
    listed = fingerprints(CORPUS, CONTROLLED, features)
    assert (listed.query("label == 'Ash'")["feature"] == "therefore").sum() == 1
    without = replace(CONTROLLED, struck=(("style", "therefore"),))
    assert "therefore" not in set(fingerprints(CORPUS, without, features)["feature"])


def test_a_set_that_adds_nothing_changes_no_weight():
    alone, both = (
        fingerprints(CORPUS, CONTROLLED, features, "lr") for features in ("word1", "word1+frequent-words")
    )
    pd.testing.assert_frame_equal(alone, both)


def test_a_struck_word_is_no_longer_a_distinctive_word():
    assert "therefore" in set(distinctive_words(CORPUS)["word"])
    without = replace(CONTROLLED, struck=(("style", "therefore"),))
    assert "therefore" not in set(distinctive_words(CORPUS, without)["word"])
