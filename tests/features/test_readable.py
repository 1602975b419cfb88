import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS
from tattr.languages import ENGLISH


@pytest.mark.parametrize(
    ("set_name", "feature", "expected"),
    [
        ("word1", "quoth", "“quoth”"),
        ("word1", "wo", "“wo(n’t)”"),
        ("word2", "wo n't", "“won’t”"),
        ("word1", "n't", "the ending n’t"),
        ("word3", "i do n't", "“I don’t”"),
        ("word2", "said PROPN", "“said” + name"),
        ("word2", "PROPN 's", "name + the ending ’s"),
        ("style", "; and", "semicolon + “and”"),
        ("punct3", "* * :", "word + word + colon"),
        ("pos-punct3", 'NOUN , "', "noun + comma + double quote"),
        ("cohesive", "i.e.", "“i.e.”"),
        ("cohesive-punct", "; in short,", "semicolon + “in short” + comma"),
        ("cohesive-punct", "--and", "double dash + “and”"),
        ("cohesive-punct", "then (", "“then” + opening bracket"),
        ("syntactic2", "answered[PROPN]", "“answered” governing name"),
        ("syntactic2", r"men[5\,000]", "“men” governing “5,000”"),
        ("syntactic3", "said[he,then]", "“said” governing “he” and “then”"),
        ("syntactic3", "by[means[no]]", "“by” governing “means”, which governs “no”"),
        ("char3", "th_", "characters “th␣”"),
        ("a set to come", "A [b]", "A [b]"),
    ],
)
def test_names(set_name, feature, expected):
    assert describe(set_name, feature, ENGLISH) == expected


@given(st.sampled_from(list(FEATURE_SETS)), st.text("ab,.[]' *\\", min_size=1).filter(str.strip))
def test_every_feature_has_a_name(set_name, feature):
    assert describe(set_name, feature, ENGLISH).strip()
