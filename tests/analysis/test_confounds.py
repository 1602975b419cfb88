from dataclasses import asdict, replace
from itertools import pairwise

import pandas as pd
import pytest

from tattr.analysis import confounds
from tattr.analysis.accuracy import evaluate
from tattr.analysis.fingerprints import evidence
from tattr.corpus import catalog
from tattr.corpus.loading import open_corpus
from tattr.datasets.protocol import CONTROLLED, PUBLISHED, Protocol
from tattr.models.confounders import Status
from tattr.models.flags import FLAGS
from tattr.runtime import progress
from tattr.views import confounds as views
from tests import made_up

SHORT = Protocol(words=300)


def separate_works(habits, works):
    """No two translators share a work."""
    corpus = made_up.corpus(habits, works=works * len(habits), words=900)
    return replace(corpus, texts=corpus.texts[:works] + corpus.texts[-works:])


CATALOG = {  # parallel, contemporaneous, and what is controlled
    "gospels": (True, False, {"genre", "topic", "author", "source language"}),
    "quixote": (True, False, {"genre", "topic", "author", "source language"}),
    "ghosts": (True, True, {"period", "genre", "topic", "author", "source language"}),
    "six-plays": (False, True, {"period", "genre"}),
    "ibsen": (False, True, {"period", "genre"}),
    "ibsen-more": (False, True, {"period", "genre"}),
    "homer": (True, False, {"topic", "author", "source language"}),
    "russian": (False, True, {"period"}),
    "shakespeare-de": (False, False, set()),
    "fiction": (False, False, set()),
}


@pytest.mark.parametrize("name", catalog.entries())
def test_the_catalog(corpora, name):
    corpus = open_corpus(name)
    if name == "quixote":  # a few chapters say as much as all, sooner
        corpus = replace(corpus, texts=tuple(text for text in corpus.texts if "p1_ch1" in text.name))
    diagram = confounds.diagram(corpus)
    assert (diagram.parallel, diagram.contemporaneous, set(diagram.named(Status.CONTROLLED))) == CATALOG[name]
    doubts = views.lead(diagram).partition(": ")[2]
    for each in diagram.confounders:
        assert (each.name in doubts) == (each.status is Status.OPEN)
        if each.status is Status.OPEN:
            assert each.remedy
            assert any(f"{text.translator}’s {text.work}" in each.reason for text in corpus.texts)


@pytest.mark.parametrize("name", ["ghosts", "six-plays"])
@pytest.mark.parametrize("features", ["punct2", "style", "function-words", "habits"])
def test_the_verdict_on_features_names_every_flag_that_fingerprints_gives(corpora, name, features):
    corpus = open_corpus(name)
    table, sentence = (
        evidence(corpus, CONTROLLED, features).table,
        views.trust_lead(confounds.diagram(corpus), features),
    )
    for flag in FLAGS:
        assert flag in sentence or not table[flag].any()
    if (name, features) == ("ghosts", "style"):
        assert table["edition"].any()  # Sharp's ellipses
    if (name, features) == ("ghosts", "punct2"):
        assert "are in doubt" in sentence


def figures(accuracies, margin=0.02, **columns):
    table = pd.DataFrame({"accuracy": accuracies} | columns)
    return table.assign(
        low=table["accuracy"] - margin,
        high=(table["accuracy"] + margin).clip(upper=1),
        change=table["accuracy"].diff(),
    )


def test_the_ladders_sentence_names_the_largest_step_and_doubts_a_small_one():
    steps = {"step": ["As published", "Second", "Third"]}
    assert views.ladder_lead(figures([0.9, 0.93, 0.6], **steps)) == (
        "This model gets 90% under the published protocol, and 60% with every control. "
        "No step moves it more than “Third”: −33.0 points."
    )
    assert views.ladder_lead(figures([0.9, 0.93, 0.92], **steps)).endswith("+3.0 points, which may be noise.")
    assert views.ladder_lead(figures([0.9, 0.904, 0.9], **steps)).endswith("as much as half a point.")


def test_the_sentence_on_length_picks_no_lucky_row():
    lengths = figures([0.96, 0.9, 0.97, 1], words=[100, 250, 500, 1000])
    assert views.length_lead(lengths).startswith("Samples of about 500 words give an accuracy of 97.0%")
    assert views.length_lead(lengths.head(2)) == (
        "The longest samples tried, of about 250 words, give an accuracy of 90% (95% interval: 88–92%)."
    )


@pytest.mark.parametrize("features", ["style", "cohesive", "frequent-words"])
@pytest.mark.parametrize("protocol", [CONTROLLED, PUBLISHED])
def test_the_ladder_runs_from_published_to_controlled_a_control_at_a_time(protocol, features):
    def settings(step):
        flat = asdict(step.protocol.with_statistics_of(PUBLISHED))
        statistics = step.protocol == step.protocol.with_statistics_of(PUBLISHED)  # they change together
        return flat.pop("reading") | flat.pop("marker_rule") | flat | {"statistics": statistics}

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
    assert f"more than “{ladder['step'][ladder['change'].abs().idxmax()]}”" in views.ladder_lead(ladder)


def test_a_real_habit_is_not_luck():
    corpus = made_up.corpus({"Ames": "hath", "Bell": "indeed"}, works=6, words=600)
    test = confounds.permutation_test(corpus, replace(SHORT, folds=2), "frequent-words", "nb")
    assert test.accuracy == 1
    assert test.p <= 0.05
    assert 0.35 < test.shuffled.mean() < 0.65
    assert views.permutation_lead(test).startswith("It is unlikely to be luck")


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
