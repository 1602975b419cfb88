from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tattr.analysis.accuracy import evaluate
from tattr.analysis.fingerprints import fingerprints
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.models.delta import DELTAS, ZScores
from tests import made_up
from tests.models.tables import table_of

ROWS = np.array([[5, 3, 1], [4, 3.5, 1.5], [6, 2, 0.5], [7, 1, 2]])


def model_of(rows, translators, name, protocol=PUBLISHED, works=0):
    return DELTAS[name](protocol).fit(table_of(rows, words=100, work=works), list(translators))


@pytest.mark.parametrize(
    ("name", "distance"), [("burrows", 0.817056), ("eder", 2.451169), ("cosine", 0.890534)]
)
@pytest.mark.parametrize("columns", [[0, 1, 2], [2, 0, 1]])
def test_distances_are_stylos_in_any_order_of_columns(name, distance, columns):
    scores = model_of(ROWS[:, columns], "abcd", name).class_scores(table_of(ROWS[:1, columns], words=100))
    assert -scores[0, 2] == pytest.approx(distance, abs=1e-6)


def test_frequencies_are_of_all_words_and_not_only_of_those_counted():
    model = model_of([[10, 20], [2, 4]], "ab", "burrows")
    assert model.predict(table_of([[10, 20]] * 2, words=[100, 500])).tolist() == ["a", "b"]


def test_a_text_is_a_sample_as_published_and_a_translated_work_when_controlled():
    rows, unseen = [[1], [9], [6]], table_of([[5]], words=100)
    assert model_of(rows, "aab", "burrows").predict(unseen) == "b"
    assert model_of(rows, "aab", "burrows", CONTROLLED).predict(unseen) == "a"
    assert model_of(rows, "aab", "burrows", CONTROLLED, works=[0, 1, 0]).predict(unseen) == "b"


def test_a_constant_feature_counts_for_nothing():
    table = np.array([[0.1, 1], [0.1, 2], [0.1, 3]], dtype=np.float32)
    assert ZScores.learn(table)(np.array([[7.0, 3]])).tolist() == [[0, 1]]


def test_the_quick_distance_is_the_plain_one():
    rows, others = np.split(np.random.default_rng(0).normal(size=(400, 600)), [7])
    assert DELTAS["burrows"].distances(rows, others) == pytest.approx(cdist(rows, others, "cityblock") / 600)


@pytest.mark.parametrize("name", DELTAS)
def test_a_planted_habit_is_found(name):
    corpus = made_up.corpus({"Ash": "verily", "Birch": "indeed"}, works=2)
    assert evaluate(corpus, replace(CONTROLLED, commonest=4), "frequent-words", name).accuracy == 1
    first = fingerprints(corpus, CONTROLLED, "frequent-words", name).query("rank == 1")
    assert first["feature"].tolist() == ["verily", "indeed"]
