from dataclasses import replace

import numpy as np
import pytest

from tattr.analysis import counting
from tattr.analysis.passages import (
    Cell,
    citations,
    contents,
    counterparts,
    parallel_corpus,
    quotations,
    search,
)
from tattr.analysis.passages.differences import divergence, in_order, own_words
from tattr.analysis.passages.guess import clues, question
from tattr.corpus.cleaning import find_spans, sections
from tattr.corpus.text import Region, Span, Text
from tattr.datasets.protocol import CONTROLLED
from tattr.errors import InputError
from tests import made_up
from tests.ferry import ASH, BIRCH, CEDAR, ferry


def quoted(corpus, places):
    return [corpus.texts[text].content[start:end] for text, start, end in places]


def found_words(corpus, query):
    hits = search.find_words(corpus, CONTROLLED, query).hits
    return quoted(corpus, hits[["text", "start", "end"]].itertuples(index=False))


def test_a_text_without_a_twin_has_rows_and_hits_too():
    lone = Text(
        name="lone", author="Dale", work="Minutes", content="The committee met. However, it rose early."
    )
    corpus = replace(ferry(), texts=(lone, *ferry().texts))
    aligned = parallel_corpus(corpus)
    assert [(work.title, len(work.rows)) for work in aligned.works] == [("The Ferry", 7), ("Minutes", 2)]
    found = search.find_words(corpus, CONTROLLED, "however")
    assert found.rates.set_index("translator")["count"].to_dict() == {
        "Ash": 1,
        "Birch": 0,
        "Cedar": 0,
        "Dale": 1,
    }
    assert quotations(corpus, sorted(found.hits["row"]), cited=True).to_numpy().tolist() == [
        ["The Ferry", ASH[5], BIRCH[5], CEDAR[5], ""],
        ["Minutes", "", "", "", "However, it rose early."],
    ]


def test_chapters_come_from_whichever_text_has_headings():
    plain = ferry(Ash=ASH, Birch=f"CHAPTER I\n\n{' '.join(BIRCH[:3])}\n\nCHAPTER II\n\n{' '.join(BIRCH[3:])}")
    corpus = replace(
        plain, texts=tuple(replace(text, spans=find_spans(text.content)) for text in plain.texts)
    )
    assert contents(corpus, parallel_corpus(corpus).works[0]) == {0: "CHAPTER I", 3: "CHAPTER II"}
    assert list(citations(corpus, [4])) == ["The Ferry · CHAPTER II"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("IN SHORT", ["In short"]),
        ("quoth | said", ["said", "quoth"]),
        ("wait*", ["waiting", "waited", "waiting"]),
        ("in * word", ["In a word"]),
        ('?" he', ["?” he", '?" he']),
        ("? he", ["? he"]),
        ("high the rope", []),
        ("ferry", []),
        ("[a-z]* <b>", []),
    ],
)
def test_searching_for_words(query, expected):
    assert found_words(ferry(), query) == expected


def test_an_endless_query_is_refused():
    with pytest.raises(InputError, match="Shorten it"):
        search.find_words(ferry(), CONTROLLED, "a " * 200)


@pytest.mark.parametrize("set_name", ["style", "punct2", "word2"])
def test_a_features_hits_are_its_count(set_name):
    corpus = made_up.corpus({"Ash": "whilst", "Birch": None}, works=2)
    counts, samples = (
        counting.counts_of(corpus, CONTROLLED, set_name),
        counting.samples_of(corpus, CONTROLLED),
    )
    for feature in search.commonest_features(corpus, CONTROLLED, set_name)[:3]:
        found = search.find_feature(corpus, CONTROLLED, set_name, feature)
        column = counts.matrix[:, np.flatnonzero(counts.features["feature"] == feature)].toarray().ravel()
        assert found.rates["count"].tolist() == [
            column[samples["translator"] == name].sum() for name in corpus.translators
        ]
        assert search.dispersion(corpus, found.hits)["hits"].sum() == len(found.hits)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("in short", ["in a word", counterparts.NOTHING]),
        ("answered", ["said", "quoth"]),
        ("however", ["but", counterparts.NOTHING]),
        ("silver", ["silver", "silver"]),
        ("baskets", ["baskets", counterparts.NO_PASSAGE]),
    ],
)
def test_choices_give_each_translators_counterpart(query, expected):
    corpus = ferry(Ash=ASH, Birch=BIRCH, Cedar=CEDAR[:2] + CEDAR[3:])
    found = counterparts.counterparts_of(corpus, search.find_words(corpus, CONTROLLED, query), "Ash")
    assert counterparts.tally(found)["counterpart"].tolist() == expected


def test_a_habitual_counterpart_is_found_among_other_changes():
    ours = made_up.prose(3000, habit="whilst")
    theirs = made_up.prose(3000, seed=1).split()
    theirs = [
        word if own.lower() != "whilst" else "Albeit" if own.istitle() else "albeit"
        for own, word in zip(ours.split(), theirs, strict=True)
    ]
    corpus = ferry(Ash=ours, Birch=" ".join(theirs))
    table = counterparts.tally(
        counterparts.counterparts_of(corpus, search.find_words(corpus, CONTROLLED, "whilst"), "Ash")
    )
    assert table["counterpart"][0] == "albeit" and table["share"][0] > 0.9


def test_differences_and_divergence():
    corpus = ferry(Ash=ASH, Birch=[*ASH[:4], *BIRCH[4:]])
    aligned = parallel_corpus(corpus)
    assert own_words(corpus, aligned.cells(0)) == []
    assert quoted(corpus, own_words(corpus, aligned.cells(4))) == ["answered", "said"]
    assert divergence(corpus)[:4].max() < divergence(corpus)[4:].min()
    assert in_order(corpus, np.arange(7), "different")[0] == 5
    assert in_order(corpus, np.arange(7), "alike")[0] in range(4)


def test_a_stretch_gives_the_rows_it_touches():
    corpus = ferry()
    start = corpus.texts[1].content.index("The rope")
    assert parallel_corpus(corpus).rows_over([Cell(1, start, start + 40), Cell(0, 0, 1)]).tolist() == [
        1,
        2,
        0,
    ]


def test_a_questions_best_clue_is_the_translators_habit():
    habits = {"Ash": "whilst", "Birch": "amongst"}
    corpus = made_up.corpus(habits)
    asked = [question(corpus, CONTROLLED, number) for number in range(4)]
    assert {corpus.texts[each.passage.text].translator for each in asked} == set(habits)
    for each in asked:
        best, text = clues(corpus, CONTROLLED, each)[0], corpus.texts[each.passage.text]
        assert best.feature == habits[text.translator] and best.others == 0
        assert len(best.hits) == text.kept(*each.passage[1:]).lower().split().count(best.feature)


def test_one_translators_stanza_numbers_are_not_chapters():
    def book(rows, inner):
        return "\n\n".join(["CHAPTER I", *rows[:3], "CHAPTER II", *rows[3:5], *inner, *rows[5:]])

    corpus = ferry(Ash=book(ASH, ["I"]), Birch=book(BIRCH, []))
    stanza = corpus.texts[0].content.index("\nI\n") + 1
    texts = [replace(text, spans=find_spans(text.content)) for text in corpus.texts]
    spans = sorted({*texts[0].spans, Span(stanza, stanza + 1, Region.HEADING)})
    corpus = replace(corpus, texts=(replace(texts[0], spans=tuple(spans)), texts[1]))
    assert [title for _, title in sections(corpus.texts[0])][-1] == "I"
    assert list(contents(corpus, parallel_corpus(corpus).works[0]).values()) == ["CHAPTER I", "CHAPTER II"]
