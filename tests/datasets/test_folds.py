import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from tattr.datasets.folds import cross_validation, train_and_test
from tattr.datasets.protocol import CONTROLLED


def samples_of(*works, passages=20):
    """Each work is a string of its translators' initials."""
    rows = [
        (translator, work, work, work * passages + passage, 1000)
        for work, translators in enumerate(works)
        for translator in translators
        for passage in range(passages)
    ]
    return pd.DataFrame(rows, columns=["label", "work", "text", "passage", "words"])


def test_whole_works_are_held_out_when_everyone_has_another():
    samples = samples_of("AB", "A", "B")
    plan = cross_validation(samples, CONTROLLED)
    assert plan.held_out == "whole works"
    assert sorted(samples["work"][fold.test].unique().tolist() for fold in plan.folds) == [[0], [1], [2]]


def test_a_single_work_is_cut_into_runs():
    samples = samples_of("AB")
    plan = cross_validation(samples, CONTROLLED)
    assert plan.held_out == "runs of passages"
    assert samples["passage"][plan.folds[3].test].tolist() == [6, 7, 6, 7]


def test_chapter_files_are_held_out_whole():
    samples = samples_of("AB", passages=60)
    samples["text"] = samples["passage"] // 3 + 20 * (samples["label"] == "B")
    assert sorted(set(samples["text"][cross_validation(samples, CONTROLLED).folds[1].test])) == [
        1,
        11,
        21,
        31,
    ]


@given(st.lists(st.sampled_from(["A", "B", "C", "AB", "BC", "ABC"]), min_size=1, max_size=25))
def test_twins_stay_together_and_everyone_is_learned(works):
    samples = samples_of(*works)
    plan = cross_validation(samples, CONTROLLED)
    assert sorted(np.concatenate([fold.test for fold in plan.folds])) == list(samples.index)
    for fold in plan.folds:
        assert set(samples["passage"][fold.train]).isdisjoint(samples["passage"][fold.test])
        assert set(samples["label"][fold.train]) == set(samples["label"])


def test_a_tested_work_is_never_learned_from():
    samples = samples_of("A", "B", "AB", "B")
    tested = ((samples["work"] == 2) & (samples["label"] == "A") | (samples["work"] == 3)).to_numpy()
    plan = train_and_test(samples, tested, CONTROLLED)
    learned = {int(samples["work"][fold.test[0]]): set(samples["work"][fold.train]) for fold in plan.folds}
    assert learned == {2: {0, 1}, 3: {0, 1, 2}}
