"""Coverage and width of the accuracy's interval, on simulated works whose true accuracies vary."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.models.evaluation import accuracy_of
from tattr.models.intervals import grouped_share_interval, poisson_interval

TRIALS = 600


def simulate(spread, works, design, size=25, *, unequal=False):
    """Coverage and mean width for two translators. They render `apart` different works, the same works
    with `independent` accuracies, or the same works and `alike` in how hard each one is."""
    random, found = np.random.default_rng(0), []
    for _ in range(TRIALS):
        sizes = np.full((works, 2), size)
        if unequal:
            sizes = np.ceil(sizes * random.lognormal(-0.3, 0.8, (works, 1))).astype(int)
        hits = random.binomial(sizes, random.beta(*spread, (works, 1 if design == "alike" else 2)))
        if design == "apart":
            hits, sizes = (np.vstack([table * [1, 0], table * [0, 1]]) for table in (hits, sizes))
        found.append(grouped_share_interval(hits, sizes))
    (low, high), truth = np.array(found).T, spread[0] / sum(spread)
    return ((low <= truth) & (truth <= high)).mean(), (high - low).mean()


@pytest.mark.parametrize("spread", [(9, 1), (4.5, 0.5), (4.9, 0.1), (3, 1), (2, 2)], ids=str)
@pytest.mark.parametrize("works", [2, 3, 10])
def test_the_interval_covers_from_two_works_up(spread, works):
    for design, size, unequal in [("apart", 25, False), ("independent", 100, True), ("alike", 25, True)]:
        assert simulate(spread, works, design, size, unequal=unequal)[0] >= 0.93


@pytest.mark.parametrize(("runs", "size"), [(10, 2), (10, 20), (126, 3)])
def test_the_interval_covers_for_runs_of_passages(runs, size):
    assert simulate((9, 1), runs, "alike", size)[0] >= 0.93


@pytest.mark.parametrize(("works", "widest"), [(2, 0.32), (3, 0.25), (10, 0.14)])
def test_the_interval_is_under_twice_as_wide_as_knowing_the_spread_would_make_it(works, widest):
    ideal = 2 * 1.96 * np.sqrt(0.9 * 0.1 * (1 / 11 + 10 / 11 / 25) / (2 * works))
    assert simulate((9, 1), works, "apart")[1] < min(widest, 2 * ideal)


def verdicts_of(groups, wrong=0):
    table = pd.DataFrame({"group": groups, "label": ["A", "B"] * (len(groups) // 2), "fold": 0})
    return table.assign(verdict=table["label"].mask(table.index < wrong, "C"))


def test_a_perfect_score_on_two_works_says_less_than_on_twenty():
    few, many = (accuracy_of(verdicts_of(np.arange(400) * works // 400), CONTROLLED) for works in (2, 20))
    worth = 1 / (0.1 / 2 + 0.9 / 400)
    assert few == pytest.approx((1, 0.025 ** (1 / worth), 1))
    assert many[1] > 0.97


def test_independent_samples_get_the_exact_binomial_interval():
    exact = stats.binomtest(170, 200).proportion_ci()
    assert accuracy_of(verdicts_of(np.arange(200), wrong=30), PUBLISHED) == pytest.approx((0.85, *exact))


def test_counts_in_bursts_are_worth_only_their_bursts():
    low, high = poisson_interval(np.array([0, 10, 30]), np.array([1, 1, 3]))
    assert low == pytest.approx([0, 4.795, 3 * 4.795], abs=0.01)
    assert high == pytest.approx([3.689, 18.39, 3 * 18.39], abs=0.01)
