from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Text
from tattr.features.choices import alternatives, choices
from tattr.models.contrast import PENALTY, fit_contrast

NAMES = ["on", "upon", "sea", "ship", "the", "and"]


def fitted(counts, labels):
    samples = pd.DataFrame({"words": 1000, "work": labels, "passage": range(len(labels))})
    features = pd.DataFrame({"set": "word1", "feature": NAMES})
    return fit_contrast(sparse.csr_array(counts), samples, np.array(labels), features)


def test_the_solver_equals_scikit_learns_ridge():
    labels = np.repeat([0, 1, 2], [10, 20, 30])
    counts = np.random.default_rng(0).poisson(5 + labels[:, None] * [0, 1, 0, 0.5, 0, 0])
    model = fitted(counts, labels)
    values = model.measures(counts, np.full(60, 1000))
    ridge = Ridge(PENALTY).fit(
        values.toarray(), 2 * (np.eye(3)[labels] - 1 / 3), 20 / np.bincount(labels)[labels]
    )
    assert model.scores(values) == pytest.approx(ridge.predict(values.toarray()), abs=0.01)
    assert model.contributions(values[:5]).sum(axis=1) == pytest.approx(
        model.scores(values[:5]).mean(axis=0), abs=1e-4
    )


def test_a_choice_outweighs_the_subject_of_a_work():
    rng, labels = np.random.default_rng(0), np.repeat([0, 1], 20)
    model = fitted(rng.poisson(np.array([[8, 1, 9, 6, 50, 30], [3, 6, 0, 0, 50, 30]])[labels]), labels)
    second_hand_at_sea = np.array([[3, 6, 9, 6, 50, 30]])
    assert model.scores(model.measures(second_hand_at_sea, np.array([1000]))).argmax() == 1


def test_every_way_is_in_one_choice_and_can_occur():
    ways = [way for choice in choices() for way in choice]
    assert Counter(ways).most_common(1)[0][1] == 1
    for way in ways:
        if way[0].isalpha() and way != "n't":
            assert (
                neutral_tokens(Text(name="t", content=way.replace(" '", "'"), private=True)).word.strings()
                == way.split()
            )
    assert alternatives("upon") == ("on",)


def test_a_huge_steady_count_leaves_the_scores_finite():
    labels = np.arange(600) % 3
    counts = np.c_[np.full((600, 40), 900_001 + np.arange(40)), 5 + 20 * np.eye(3)[labels]]
    samples = pd.DataFrame({"words": 1000, "work": 0, "passage": np.arange(600) // 3})
    features = pd.DataFrame({"set": "motifs", "feature": [f"f{n}" for n in range(43)]})
    model = fit_contrast(sparse.csr_array(counts), samples, labels, features)
    assert (model.scores(model.measures(counts, samples["words"].to_numpy())).argmax(axis=1) == labels).all()
