import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tattr.features.choices import choice_of, choices
from tattr.languages import ENGLISH
from tattr.models.attribution.calibration import Calibration
from tattr.models.attribution.change_points import find_changes
from tattr.models.attribution.open_set import Choices, OpenSetModel, log_beta_binomial


@pytest.mark.parametrize(("taken", "occasions"), [(0, 1), (2, 3), (9, 10), (40, 100)])
def test_with_no_variance_a_run_of_choices_is_binomial(taken, occasions):
    found = log_beta_binomial(np.array(taken), np.array(occasions), np.arcsin(np.sqrt(0.3)), np.array(1e-7))
    assert found == pytest.approx(taken * np.log(0.3) + (occasions - taken) * np.log(0.7), abs=1e-3)


@given(st.floats(0, np.pi / 2), st.floats(0.001, 0.5))
def test_the_chances_have_the_moments_of_a_normal_angle(centre, variance):
    shares = np.sin(stats.norm(centre, variance**0.5).ppf(np.linspace(0, 1, 20_001)[1:-1])) ** 2
    for times in (1, 2):
        chance = np.exp(
            log_beta_binomial(np.array(times), np.array(times), np.array(centre), np.array(variance))
        )
        assert chance == pytest.approx(np.mean(shares**times), abs=2e-3)


class World:
    """Translators whose shares are drawn at random, and who keep them from work to work."""

    def __init__(self, seed):
        self.chance = np.random.default_rng(seed)

    def translator(self):
        return [self.chance.dirichlet(np.full(len(ways), 2.0)) for ways in choices(ENGLISH)]

    def text(self, shares, uses):
        counts = np.concatenate([self.chance.multinomial(self.chance.poisson(uses), each) for each in shares])
        assert len(counts) == len(choice_of(ENGLISH))
        return counts.astype(float)


@pytest.mark.parametrize("uses", [0.5, 3, 40])
def test_a_stranger_fits_no_better_in_a_short_text_than_in_a_long_one(uses):
    world = World(0)
    known = [world.translator(), world.translator()]
    labels = np.repeat([0, 1], 3)
    ways = np.stack([world.text(known[label], 60) for label in labels])
    model = OpenSetModel.learn(
        ways, pd.DataFrame({"words": 20_000, "work": range(6)}), labels, 2, Choices.listed(ENGLISH)
    )

    def fit(translator):
        odds = model.log_odds(world.text(translator, uses))
        return (odds.found / odds.expected)[0]

    assert np.mean([fit(known[0]) for _ in range(20)]) > 0.4
    assert np.mean([fit(world.translator()) for _ in range(20)]) < 0


def test_probabilities_match_how_often_the_leader_is_right():
    chance = np.random.default_rng(0)
    labels, works = np.arange(6000) % 3, np.arange(6000) // 30
    sway = chance.normal(0, 0.4, (200, 3, 3))[works, labels]
    scores = np.eye(3)[labels] + sway + chance.normal(0, 0.5, (6000, 3))
    samples = pd.DataFrame({"words": 1000, "work": works})
    learned = Calibration.learn(scores[:3000], labels[:3000], samples[:3000], np.zeros(3000, dtype=bool))
    said = learned.probabilities(scores[3000:], np.full(3000, 1000))
    assert said.sum(axis=1) == pytest.approx(1)
    assert said.max(axis=1).mean() == pytest.approx(np.mean(said.argmax(axis=1) == labels[3000:]), abs=0.03)
    short, long = learned.probabilities(np.array([[1.0, 0, 0]] * 2), np.array([100, 10_000]))[:, 0]
    assert 1 / 3 < short < long < 1


def test_changes_are_found_where_they_are_and_a_blip_is_none():
    owners = np.repeat([0, 2, 1], [12, 20, 9])
    assert find_changes(3.0 * np.eye(3)[owners]) == [12, 32]
    blip = np.zeros(30, dtype=int)
    blip[14] = 1
    assert find_changes(3.0 * np.eye(2)[blip]) == []
    assert find_changes(np.array([[1.0, 0.0]])) == []
