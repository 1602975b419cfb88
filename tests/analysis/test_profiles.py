from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.decomposition import PCA

from tattr.analysis import counting
from tattr.analysis.profiles import _Totals, profile
from tattr.analysis.profiles.clusters import KINDS, Grouping, _map, clusters, without_shared_content
from tattr.analysis.profiles.distinctive import distinctive_words
from tattr.analysis.profiles.measures import Measure
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import CONTROLLED
from tattr.errors import InputError
from tattr.models import trees
from tattr.models.distinctive import craig_zeta, log_odds
from tattr.models.ratios import Estimate
from tattr.views import profiles as views
from tattr.views.palette import Palette
from tattr.views.profiles import clusters as cluster_views
from tests import made_up

SHORT = replace(CONTROLLED, words=300)
HABITS = {"Ash": "verily", "Birch": "indeed"}


def edited(corpus, translator, old, new, work=None):
    return replace(
        corpus,
        texts=tuple(
            replace(text, content=text.content.replace(old, new))
            if text.translator == translator and work in (None, text.work)
            else text
            for text in corpus.texts
        ),
    )


def test_with_equal_stretches_a_gap_is_the_paired_t_test():
    first, second = np.random.default_rng(0).normal(5, 1, (2, 10, 1))
    gap = Estimate.of(first, np.ones((10, 1))) - Estimate.of(second, np.ones((10, 1)))
    expected = stats.ttest_rel(first[:, 0], second[:, 0])
    assert np.ravel([gap.value - gap.reach(), gap.value + gap.reach()]) == pytest.approx(
        tuple(expected.confidence_interval())
    )
    assert gap.p() == pytest.approx(expected.pvalue)


def test_intervals_cover_a_bursty_rate_nineteen_times_in_twenty():
    random = np.random.default_rng(1)
    words = random.integers(500, 3000, (10, 2000))
    found = Estimate.of(random.poisson(words * random.gamma(8, 0.02 / 8, words.shape)), words)
    assert 0.93 < (abs(found.value - 0.02) < found.reach()).mean() < 0.97


@pytest.mark.parametrize("sizes", [(20, 20), (10, 40), (20, 20, 20), (5, 10, 45), (10,) * 6])
def test_intervals_allow_for_how_a_few_works_differ(sizes):
    """Each simulated corpus is one measure. Both translators have the same true rate."""
    random, trials = np.random.default_rng(2), 600
    work = np.repeat(np.arange(2 * len(sizes)), sizes * 2)
    samples = pd.DataFrame({"work": work, "passage": np.arange(len(work)), "words": 1000})
    uses = random.poisson(20 * random.gamma(16, 1 / 16, (trials, work.max() + 1))[:, work])
    measures = [Measure("", "per 1,000", "", pd.Series(each), samples["words"], ("", "")) for each in uses]
    totals, is_first = _Totals(measures, samples, CONTROLLED), work < len(sizes)
    found = totals.estimate(is_first)
    assert ((found["low"] < 20) & (found["high"] > 20)).mean() >= 0.93
    assert (totals.difference({"A": is_first, "B": ~is_first})["low"] < 0).mean() >= 0.93


def test_a_few_occasions_that_all_agree_are_no_clear_difference():
    samples = pd.DataFrame({"work": 0, "passage": [0, 1, 2] * 2, "words": 1000})
    measure = Measure("", "%", "", pd.Series([1, 1, 1, 0, 0, 0]), pd.Series([1] * 6), ("", ""))
    is_first = np.arange(6) < 3
    gap = _Totals([measure], samples, CONTROLLED).difference({"A": is_first, "B": ~is_first})
    assert gap["p_here"].item() > 0.01


def test_measures_have_their_planted_values_and_equal_the_hits_that_they_open():
    corpus = edited(made_up.corpus(HABITS, works=2), "Birch", ".\n", " and I can't.\n")
    found = profile(corpus, SHORT)
    value = found.estimates.set_index(["measure", "translator", "work"])["value"]
    assert [value["Sentence length", name, "Tale 1"] for name in HABITS] == pytest.approx([10, 14])
    assert value["Length against the others", "Birch", ""] == pytest.approx(140, abs=1)
    hits = counting.hits_of(corpus, SHORT, "habits", "contraction")
    assert value["Contractions", "Birch", ""] == pytest.approx(1000 * len(hits) / 8400)
    never = found.estimates.query("measure == 'Contractions' and translator == 'Ash'")
    assert (never["value"] == 0).all() and (never["high"] > 0).all()
    assert (found.differences["passages"] > 0).all() and "over the same passages" in views.lead(found)


def test_different_works_are_not_paired_and_like_translators_are_not_told_apart():
    texts = made_up.corpus({"Ash": None, "Birch": None}, works=2).texts
    found = profile(Corpus(name="", texts=(texts[0], texts[3])), SHORT, "speech")
    assert found.measures["measure"].tolist() == ["Reporting verbs"]
    assert (found.differences["passages"] == 0).all() and views.lead(found).startswith("None")


def test_scores_by_hand():
    assert craig_zeta(np.array([1, 0.5, 0]), np.array([0, 0.5, 0.75])).tolist() == [2, 1, 0.25]
    # The prior adds 20 uses and 1,000 words to each side.
    expected = np.log((50 / 1950) / (30 / 1970)) / np.sqrt(1 / 50 + 1 / 30)
    assert log_odds(np.array([30.0]), 1000, np.array([10.0]), 1000) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["zeta", "log-odds"])
def test_a_habit_ranks_first_and_one_works_word_or_a_struck_one_is_not_listed(method):
    corpus = edited(made_up.corpus(HABITS, works=3), "Ash", " the ", " whale ", work="Tale 0")
    words = distinctive_words(corpus, SHORT, method)
    first = words.query("rank == 1").set_index(["translator", "favoured"])["word"]
    assert (first["Ash", True], first["Ash", False], first["Birch", True]) == ("verily", "indeed", "indeed")
    assert "whale" not in set(words.query("translator == 'Ash'")["word"])
    assert "whale" in set(distinctive_words(corpus, replace(SHORT, content_apart=False), method)["word"])
    struck = replace(SHORT, struck=(("frequent-words", "verily"),))
    assert "verily" not in set(distinctive_words(corpus, struck, method)["word"])


def test_a_word_of_two_plots_is_not_listed_when_the_shared_work_does_not_bear_it_out():
    corpus = made_up.corpus(HABITS, works=3)
    for work in ("Tale 1", "Tale 2"):
        corpus = edited(corpus, "Ash", " the ", " whale ", work=work)
    words = distinctive_words(replace(corpus, texts=corpus.texts[:4]), SHORT)
    assert "verily" in set(words["word"]) and "whale" not in set(words.query("favoured")["word"])


def test_wards_tree_and_the_consensus_by_hand():
    tree = trees.ward_tree(np.array([[0, 1, 4], [1, 0, 6], [4, 6, 0.0]]))
    assert tree == pytest.approx({frozenset([0, 1]): 1, frozenset([0, 1, 2]): (2 * 4 + 2 * 6 - 1) / 3})
    other = {frozenset([1, 2]): 1, frozenset([0, 1, 2]): 2}
    assert trees.consensus([tree, tree, other]) == {frozenset([0, 1]): 2 / 3, frozenset([0, 1, 2]): 1}
    split = trees.consensus([tree, other])
    assert trees.branches(split, frozenset([0, 1, 2])) == [{0}, {1}, {2}]


def test_shared_content_is_the_passages_mean_or_else_the_corpuss():
    samples = pd.DataFrame({"passage": [0, 0, 1], "translator": ["a", "b", "a"]})
    assert without_shared_content(np.array([[1.0], [3], [8]]), samples).ravel().tolist() == [-1, 1, 4]


@pytest.mark.parametrize("kind", KINDS)
def test_texts_group_by_work_until_shared_content_is_taken_out(kind):
    corpus = made_up.corpus(HABITS, works=3)
    for small_word in ("of", "and", "to", "in", "he", "was", "it", "his", "as", "for"):
        corpus = edited(corpus, "Ash", f" {small_word} ", f" {small_word}{small_word}e ")
    for shared, column in ((True, "work"), (False, "translator")):
        found = clusters(corpus, SHORT, Grouping(kind=kind, shared_content=shared))
        assert found.units[column][found.units["nearest"]].tolist() == found.units[column].tolist()
    assert "6 of 6 translations" in cluster_views.lead(found)


def test_the_map_is_scikit_learns_pca():
    z_scores = stats.zscore(np.random.default_rng(0).normal(size=(9, 6)))
    points, variance, _ = _map(z_scores, seed=1)
    plain = PCA(2).fit(z_scores)
    assert abs(points) == pytest.approx(abs(plain.transform(z_scores)))
    assert variance == pytest.approx(plain.explained_variance_ratio_)


def test_identical_texts_have_no_distinctive_words_and_no_tree():
    text = made_up.corpus(HABITS).texts[0]
    corpus = Corpus(name="", texts=tuple(replace(text, name=name, translator=name) for name in "ABC"))
    words = distinctive_words(corpus, SHORT)
    assert views.words_lead(words).startswith("No word")
    assert views.words_chart(words, "zeta", Palette(corpus.translators)).data.empty
    with pytest.raises(InputError, match="do not differ"):
        clusters(corpus, SHORT)


def test_two_texts_are_too_few_to_group():
    with pytest.raises(InputError, match="at least three"):
        clusters(made_up.corpus(HABITS), SHORT)
