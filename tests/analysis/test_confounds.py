from dataclasses import asdict, replace
from itertools import pairwise

import pytest

from tattr import progress
from tattr.analysis import confounds
from tattr.analysis.accuracy import evaluate
from tattr.corpus.loading import open_corpus
from tattr.models.protocol import CONTROLLED, PUBLISHED, Protocol
from tattr.views import confounds as views
from tests import made_up

SHORT = Protocol(words=300)


def separate_works(habits, works):
    """No two translators share a work."""
    corpus = made_up.corpus(habits, works=works * len(habits), words=900)
    return replace(corpus, texts=corpus.texts[:works] + corpus.texts[-works:])


@pytest.mark.parametrize(
    ("name", "parallel", "contemporaneous"),
    [("quixote", True, False), ("ghosts", True, True), ("six-plays", False, True)],
)
def test_the_papers_corpora(corpora, name, parallel, contemporaneous):
    corpus = open_corpus(name)
    if name == "quixote":  # a few chapters say as much as all, sooner
        corpus = replace(corpus, texts=tuple(text for text in corpus.texts if "p1_ch1" in text.name))
    diagram = confounds.diagram(corpus)
    assert (diagram.parallel, diagram.contemporaneous) == (parallel, contemporaneous)


@pytest.mark.parametrize("features", ["style", "cohesive", "frequent-words"])
@pytest.mark.parametrize("protocol", [CONTROLLED, PUBLISHED])
def test_the_ladder_runs_from_published_to_controlled_a_control_at_a_time(protocol, features):
    def settings(step):
        flat = asdict(step.protocol)
        return flat.pop("reading") | flat.pop("marker_rule") | flat

    steps = confounds.control_steps(protocol, features)
    assert (steps[0].protocol, steps[-1].protocol) == (PUBLISHED, CONTROLLED)
    for before, after in pairwise(steps):
        changed = {key for key, value in settings(before).items() if settings(after)[key] != value}
        assert len(changed - {"k"} - (set() if features == "cohesive" else {"in_use"})) <= 1
        assert changed


def test_the_ladder_finds_the_control_that_matters(corpora):
    ladder = confounds.ladder(open_corpus("ghosts"), CONTROLLED, "punct3")
    assert ladder["accuracy"].iloc[-1] == evaluate(open_corpus("ghosts"), CONTROLLED, "punct3").accuracy
    assert ladder["accuracy"].iloc[0] > 0.95
    assert ladder["step"][ladder["change"].idxmin()] in ("Only the translation", "House style neutral")


def test_a_real_habit_is_not_luck():
    corpus = made_up.corpus({"Ames": "hath", "Bell": "indeed"}, works=6, words=600)
    test = confounds.permutation_test(corpus, replace(SHORT, folds=2), "frequent-words", "nb")
    assert test.accuracy == 1
    assert test.p <= 0.05
    assert 0.35 < test.shuffled.mean() < 0.65
    assert views.permutation_lead(test).startswith("It is not luck")


def test_too_few_works_allow_no_small_p():
    habits = {"Ames": "hath", "Bell": "indeed"}
    test = confounds.permutation_test(separate_works(habits, 3), SHORT, "frequent-words", "nb")
    assert (test.accuracy, test.arrangements, test.p) == (1, 10, 0.1)
    assert "too few works" in views.permutation_lead(test)
    untestable = confounds.permutation_test(separate_works(habits, 1), SHORT, "frequent-words", "nb")
    assert untestable.p == 1
    assert "can’t be tested" in views.permutation_lead(untestable)


def test_an_interrupted_test_keeps_its_shuffles(monkeypatch):
    study = (separate_works({"Ames": "doth", "Bell": "indeed"}, 3), SHORT, "frequent-words", "nb")

    def stop(label, share):
        if "shuffled" in label and share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.listening(stop):
        confounds.permutation_test(*study)
    assert not confounds.is_finished(confounds.permutation_test, *study)
    judge, calls = confounds.judge, []
    monkeypatch.setattr(confounds, "judge", lambda *given: calls.append(1) or judge(*given))
    assert len(confounds.permutation_test(*study).shuffled) == 9
    assert len(calls) <= 4
    assert confounds.is_finished(confounds.permutation_test, *study)


def test_lengths_stop_where_the_text_runs_out():
    corpus = made_up.corpus({"Ames": "hath", "Bell": None}, words=2000)
    lengths = confounds.by_length(corpus, CONTROLLED, "frequent-words", "nb")
    assert lengths["words"].tolist() == [100, 250, 500, 1000]
    assert lengths["samples"].tolist() == [40, 16, 8, 4]
