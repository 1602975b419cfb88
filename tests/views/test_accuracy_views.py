from dataclasses import replace

import pandas as pd
import pytest

from tattr.analysis.accuracy import evaluate, grid, verdicts
from tattr.datasets.protocol import PUBLISHED, Protocol
from tattr.errors import InputError
from tattr.models.classifiers import CLASSIFIERS
from tattr.views import accuracy as views
from tests import made_up

SHORT = Protocol(words=300)
CORPUS = made_up.corpus({"Ames": "hath", "Bell": "indeed"}, works=4, words=900)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(0.841, 0.972, "84–98%"), (0.9876, 1, "98.7–100%"), (0.57, 0.58, "57–58%"), (0, 0.031, "0–4%")],
)
def test_intervals_round_outwards(low, high, expected):
    assert views.interval(low, high) == expected


@pytest.mark.parametrize(
    ("figures", "answer"),
    [
        ((0.9, 0.99, 1), "Yes"),
        ((0.6, 0.7, 0.8), "Partly"),
        ((0.45, 0.9, 1), "Not reliably"),
        ((0, 0.1, 0.2), "Not this way"),
    ],
)
def test_the_answer_follows_the_interval(figures, answer):
    result = replace(evaluate(CORPUS, SHORT), **dict(zip(("low", "accuracy", "high"), figures, strict=True)))
    assert views.lead(result).startswith(f"{answer}: ")


def test_a_work_in_the_rivals_manner_is_the_one_misjudged():
    disguised = replace(CORPUS.texts[0], content=made_up.prose(900, habit="indeed"))
    corpus = replace(CORPUS, texts=(disguised, *CORPUS.texts[1:]))
    result = evaluate(corpus, SHORT, "frequent-words", "nb")
    works = verdicts.by_work(result, corpus)
    assert views.works_lead(works) == "The lowest score is for “Tale 0” by Ames: 0 of 3 samples right."
    assert views.confusion_lead(result) == "The commonest mistake is to take Ames for Bell: 3 samples."
    wrong = verdicts.misjudged(result, corpus)
    assert wrong["margin"].is_monotonic_decreasing
    assert all(opening[:40] in disguised.content.replace("\n", " ") for opening in wrong["opening"])


def test_one_work_is_shown_in_fifths():
    corpus = made_up.corpus({"Ames": "hath", "Bell": "indeed"}, words=3000)
    works = verdicts.by_work(evaluate(corpus, SHORT), corpus)
    assert works["work"].tolist() == [*verdicts.FIFTHS] * 2
    assert (works["samples"] == 2).all()


def test_splitting_by_works():
    train, test = verdicts.split_by_works(CORPUS, ["Tale 1"])
    assert ({text.work for text in test.texts}, len(train.texts)) == ({"Tale 1"}, 6)
    with pytest.raises(InputError, match="Test on fewer"):
        verdicts.split_by_works(CORPUS, verdicts.work_titles(CORPUS))
    with pytest.raises(InputError, match="no work “Tale 9”"):
        verdicts.split_by_works(CORPUS, ["Tale 9"])


def test_the_grid_shows_only_what_is_finished():
    protocol = replace(SHORT, seed=7)
    grid.fill_row(CORPUS, protocol, "punct1")
    cells = grid.grid(CORPUS, protocol, ["punct1", "pos2"])
    assert cells.groupby("features")["accuracy"].count().to_dict() == {"punct1": len(CLASSIFIERS), "pos2": 0}


def test_the_heat_maps_sentence_names_no_winner():
    cells = pd.DataFrame({"features": "style", "classifier": list("abcd"), "accuracy": [0.5, 0.6, 0.9, None]})
    assert views.grid_lead(cells).startswith(
        "The 3 models tried range from 50% to 90%, with a median of 60%. "
    )
    assert "“" not in views.grid_lead(cells)


def test_chance_for_plain_accuracy_is_the_commonest_tested_translators_share():
    train, test = verdicts.split_by_works(CORPUS, ["Tale 0", "Tale 1"])
    lopsided, plain = (
        replace(test, texts=test.texts[1:]),
        replace(SHORT.with_statistics_of(PUBLISHED), content_apart=False),
    )
    result = evaluate(train, plain, "word1", "nb", lopsided)
    assert result.chance == (result.verdicts["translator"] == "Bell").mean() > 0.6
    assert evaluate(train, SHORT, "word1", "nb", lopsided).chance == 0.5


def test_slow_rows_wait_to_be_asked_for(monkeypatch):
    rows = ["style", "frequent-words", "pos2"]
    assert grid.quick_rows(CORPUS, SHORT, rows) == rows
    monkeypatch.setattr(grid, "QUICK_TO_PARSE", 1000)
    assert grid.quick_rows(CORPUS, SHORT, rows) == ["style", "frequent-words"]
    monkeypatch.setattr(grid, "QUICK_TO_FIT", 24 * 300)
    assert grid.quick_rows(CORPUS, SHORT, rows) == ["frequent-words"]
