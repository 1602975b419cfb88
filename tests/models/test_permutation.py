from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.models.permutation import SHUFFLES, exchange


def samples_of(works, passages=10):
    """Each work is a string of its translators."""
    rows = [
        (work, translator, work * passages + passage, 1000)
        for work, translators in enumerate(works)
        for translator in translators
        for passage in range(passages)
    ]
    return pd.DataFrame(rows, columns=["work", "label", "passage", "words"])


@pytest.mark.parametrize(
    ("works", "arrangements", "twins"),
    [
        (["A", "B"], 1, ""),
        (["A", "A", "A", "B", "B", "B"], 10, ""),
        (["A", "A", "B"], 3, ""),
        (["ABC"] * 4, 6**3, "works"),
        (["AB"], 2**9, "stretches"),
    ],
)
@pytest.mark.parametrize("protocol", [CONTROLLED, PUBLISHED])
def test_arrangements(works, arrangements, twins, protocol):
    swaps = exchange(samples_of(works), protocol)
    assert (swaps.arrangements, swaps.twins) == (arrangements, twins)
    assert len(swaps.shuffles(seed=1)) == min(SHUFFLES, arrangements - 1)


@given(st.lists(st.sampled_from(["A", "B", "C", "AB", "BC"]), min_size=2, max_size=3))
def test_arrangements_against_listing_them(works):
    swaps = exchange(samples_of(works, passages=1), CONTROLLED)
    listed = {
        tuple(pd.factorize(swaps.label[list(order)])[0])
        for order in permutations(range(len(swaps.label)))
        if (swaps.block[list(order)] == swaps.block).all()
    }
    assert swaps.arrangements == len(listed)
    assert len(swaps.shuffles(seed=0)) == len(listed) - 1


def test_twins_swap_with_each_other_and_lone_works_move_whole():
    samples = samples_of(["AB", "A", "A", "B", "B"])
    for label in exchange(samples, CONTROLLED).shuffles(seed=0):
        shuffled = samples.assign(label=label)
        assert (shuffled[shuffled["work"] == 0].groupby("passage")["label"].nunique() == 2).all()
        lone = shuffled[shuffled["work"] > 0].groupby("work")["label"]
        assert (lone.nunique() == 1).all()
        assert sorted(lone.first()) == [0, 0, 1, 1]
