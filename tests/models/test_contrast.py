from collections import Counter

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Text
from tattr.features.choices import alternatives, choices
from tattr.languages import ENGLISH
from tattr.models.contrast import PENALTY, ContrastModel
from tests.models.tables import table_of

NAMES = ["on", "upon", "sea", "ship", "the", "and"]


def fitted(counts, labels):
    return ContrastModel().fit(table_of(counts, NAMES, work=labels), labels)


def test_the_solver_equals_scikit_learns_ridge():
    labels = np.repeat([0, 1, 2], [10, 20, 30])
    counts = np.random.default_rng(0).poisson(5 + labels[:, None] * [0, 1, 0, 0.5, 0, 0])
    model = fitted(counts, labels)
    table = table_of(counts, NAMES)
    values = model.measures_(table).toarray() * model.ridge_.scale
    ridge = Ridge(PENALTY).fit(values, 2 * (np.eye(3)[labels] - 1 / 3), 20 / np.bincount(labels)[labels])
    assert model.class_scores(table) == pytest.approx(ridge.predict(values), abs=0.01)
    assert model.contributions(table[:5]).sum(axis=1) == pytest.approx(
        model.class_scores(table[:5]).mean(axis=0), abs=1e-4
    )


def test_a_choice_outweighs_the_subject_of_a_work():
    rng, labels = np.random.default_rng(0), np.repeat([0, 1], 20)
    model = fitted(rng.poisson(np.array([[8, 1, 9, 6, 50, 30], [3, 6, 0, 0, 50, 30]])[labels]), labels)
    second_at_sea = np.array([[3, 6, 9, 6, 50, 30]])
    assert model.predict(table_of(second_at_sea, NAMES)) == 1


def test_every_way_is_in_one_choice_and_can_occur():
    ways = [way for choice in choices(ENGLISH) for way in choice]
    assert Counter(ways).most_common(1)[0][1] == 1
    for way in ways:
        if way[0].isalpha() and way != "n't":
            assert (
                neutral_tokens(Text(name="t", content=way.replace(" '", "'"), private=True)).word.strings()
                == way.split()
            )
    assert alternatives("upon", ENGLISH) == ("on",)


def test_a_huge_steady_count_leaves_the_scores_finite():
    labels = np.arange(600) % 3
    counts = np.c_[np.full((600, 40), 900_001 + np.arange(40)), 5 + 20 * np.eye(3)[labels]]
    table = table_of(counts, set_name="motifs", passage=np.arange(600) // 3)
    assert ContrastModel().fit(table, labels).score(table, labels) == 1
