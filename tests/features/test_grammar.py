from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tattr.annotation.tokens import Labels, Tokens
from tattr.features.sets.syntax import syntactic_ngrams
from tattr.features.sets.tags import pos_ngrams
from tattr.languages import ENGLISH


def table(forms, pos, heads):
    places = np.arange(len(forms), dtype=np.int32)
    return Tokens(
        language=ENGLISH,
        text=places * 0,
        start=places,
        end=places + 1,
        form=Labels.of(forms),
        space=places >= 0,
        is_word=np.array([form[0].isalnum() for form in forms]),
        is_name=np.array([form == "Anna" for form in forms]),
        in_direction=places < 0,
        sentence=places * 0,
        pos=Labels.of(pos),
        head=np.array(heads, dtype=np.int32) - places,
    )


def names(occurrences):
    return list(occurrences.names[occurrences.feature])


SENTENCE = table(
    ["Then", ",", "Anna", "lit", "the", "lamp", "."],
    ["ADV", "PUNCT", "NOUN", "VERB", "DET", "PUNCT", "PUNCT"],
    [3, 3, 3, 3, 5, 3, 3],
)


def test_pos_ngrams_skip_or_spell_out_punctuation():
    assert names(pos_ngrams(SENTENCE, 3, punctuation=False)) == [
        "ADV PROPN VERB",
        "PROPN VERB DET",
        "VERB DET X",
    ]
    assert names(pos_ngrams(SENTENCE, 2, punctuation=True)) == [
        "ADV ,", ", PROPN", "PROPN VERB", "VERB DET", "DET X", "X .",
    ]  # fmt: skip


def test_syntactic_ngrams_by_hand():
    assert names(syntactic_ngrams(SENTENCE, 2)) == ["lit[then]", "lit[PROPN]", "lamp[the]", "lit[lamp]"]
    triples = syntactic_ngrams(SENTENCE, 3)
    assert set(names(triples)) == {"lit[then,PROPN]", "lit[then,lamp]", "lit[PROPN,lamp]", "lit[lamp[the]]"}
    assert triples.of("lit[lamp[the]]").tolist() == [[3, 4, 5]]


def test_a_comma_in_a_number_is_not_the_notations():
    tokens = table(["is", "1,000", "2"], ["AUX", "NUM", "NUM"], [0, 0, 0])
    assert names(syntactic_ngrams(tokens, 3)) == [r"is[1\,000,2]"]


@given(st.lists(st.tuples(st.sampled_from("ab,"), st.integers(0, 20)), min_size=1, max_size=12))
def test_syntactic_triples_equal_a_walk_of_the_tree(nodes):
    forms = [form for form, _ in nodes]
    heads = [min(head, place) for place, (_, head) in enumerate(nodes)]
    below = [
        [c for c, h in enumerate(heads) if h == head != c and "," not in (forms[c], forms[h])]
        for head in range(len(forms))
    ]
    expected = Counter()
    for head, children in enumerate(below):
        expected.update(f"{forms[head]}[{forms[a]},{forms[b]}]" for a, b in combinations(children, 2))
        expected.update(f"{forms[head]}[{forms[a]}[{forms[b]}]]" for a in children for b in below[a])
    assert Counter(names(syntactic_ngrams(table(forms, ["X"] * len(forms), heads), 3))) == expected
