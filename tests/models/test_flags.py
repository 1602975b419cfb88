import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.features.counts import Counts
from tattr.languages import ENGLISH
from tattr.models.flags import confined, flagged


def counts_of(set_name, uses):
    matrix = sparse.csr_array(np.array(list(uses.values())).T)
    return Counts(matrix, pd.DataFrame({"set": set_name, "feature": list(uses)}), ENGLISH)


def samples_of(works):
    return pd.DataFrame({"work": works, "passage": range(len(works)), "words": 1000, "label": "A"})


def has_flag(flag, set_name, feature, protocol):
    return bool(flagged(flag, counts_of(set_name, {feature: [1]}), samples_of([0]), protocol)[0])


@pytest.mark.parametrize(
    ("set_name", "feature", "expected"),
    [
        ("word1", "hath", True),
        ("word2", "he goeth", True),
        ("syntactic2", "PROPN[quoth]", True),
        ("cohesive-punct", "; howbeit,", True),
        ("word1", "teeth", False),
        ("word2", "teeth gnasheth", True),
        ("word1", "though", False),
        ("word1", "yes", False),
        ("char3", "art", False),
    ],
)
def test_period(set_name, feature, expected):
    assert has_flag("period", set_name, feature, CONTROLLED) == expected


@pytest.mark.parametrize(
    ("set_name", "feature", "controlled", "published"),
    [
        ("style", "— and", True, True),
        ("punct3", '* , "', False, True),
        ("punct2", ". (", False, True),
        ("word2", "to morrow", False, True),
        ("word1", "honour", False, True),
        ("word1", "chapter", False, True),
        ("style", "; and", False, False),
        ("word2", "do n't", False, False),
        ("word1", "'s", False, False),
        ("syntactic2", "at[once]", False, False),
        ("char3", "th_", False, False),
    ],
)
def test_edition(set_name, feature, controlled, published):
    assert has_flag("edition", set_name, feature, CONTROLLED) == controlled
    assert has_flag("edition", set_name, feature, PUBLISHED) == published


def test_topic_is_a_word_with_content_that_gathers_in_one_work():
    uses = {
        "baths": [30, 1, 0, 1],
        "softly": [15, 15, 0, 0],
        "everywhere else": [9, 8, 9, 9],
        "rarity": [3, 0, 0, 0],
        "'ll": [30, 1, 0, 1],
        "little PROPN": [0, 30, 0, 0],
    }
    found = flagged("topic", counts_of("style", uses), samples_of([0, 1, 2, 3]), CONTROLLED)
    assert [name for name, flag in zip(uses, found, strict=True) if flag] == ["baths", "little PROPN"]


def test_topic_is_judged_from_the_training_samples_alone():
    counts, samples = counts_of("word1", {"baths": [30, 0, 0, 30]}), samples_of([0, 1, 2, 3])
    assert not confined(counts, samples, np.arange(4), CONTROLLED)[0]
    assert confined(counts, samples, np.arange(3), CONTROLLED)[0]


def test_in_a_single_work_topic_gathers_in_one_tenth():
    counts = counts_of("word1", {"fire": [0] * 9 + [12], "then": [2] * 10})
    assert flagged("topic", counts, samples_of([0] * 10), CONTROLLED).tolist() == [True, False]


def test_a_mark_that_one_translators_texts_have_lost_is_the_editions():
    counts = counts_of(
        "style", {":": [200, 0], "said :": [3, 0], ";": [200, 30], "whilst": [200, 0], "!": [9, 0]}
    )
    samples = samples_of([0, 0]).assign(label=["A", "B"])
    assert flagged("edition", counts, samples, CONTROLLED).tolist() == [True, True, False, False, False]


def test_a_mark_is_lost_only_if_the_whole_set_lacks_it():
    counts = counts_of("style", {"; and": [200, 0], ";": [300, 200], "n't": [90, 0], "'s": [90, 80]})
    samples = samples_of([0, 0]).assign(label=["A", "B"])
    assert not flagged("edition", counts, samples, CONTROLLED, np.array([0, 2])).any()
