from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.alignment import search
from tattr.alignment.keys import longest_rise
from tattr.alignment.pairs import Aligner, Input
from tattr.alignment.paths import Path
from tattr.alignment.rows import merge_paths
from tattr.alignment.scorers import SHAPES
from tattr.alignment.units import sentence_offsets
from tattr.alignment.words import stem_of, words_of
from tattr.corpus.text import Region, Span, Text
from tattr.languages import ENGLISH, Language


class GivenScores:
    def __init__(self, scores):
        self.scores = scores

    def links(self, rows, columns):
        return self.scores[rows.start : rows.stop, :, columns.start : columns.stop]


def best_total(scores):
    """The search written the obvious way, over every cell."""
    height, _, width = scores.shape
    linked, gap = np.full((2, height, width), -np.inf)
    linked[0, 0] = 0
    for row, column in product(range(height), range(width)):
        for shape, (down, across) in enumerate(SHAPES):
            if down <= row and across <= column:
                before = max(linked[row - down, column - across], gap[row - down, column - across])
                linked[row, column] = max(linked[row, column], before + scores[row, shape, column])
        for cell in [(row - 1, column)] * (row > 0) + [(row, column - 1)] * (column > 0):
            gap[row, column] = max(gap[row, column], gap[cell], linked[cell] - search.GAP_COST)
    return max(linked[-1, -1], gap[-1, -1])


@pytest.mark.parametrize("seed", range(6))
def test_the_search_in_strips_finds_the_best_path(seed, monkeypatch):
    monkeypatch.setattr(search, "STRIP", 7)
    random = np.random.default_rng(seed)
    height, width = random.integers(2, 30, 2)
    scores = random.integers(-14, 3, (height, len(SHAPES), width)).astype(np.float32)
    points, steps = search._search(GivenScores(scores), np.zeros(height, int), np.full(height, width - 1))
    is_link = (np.diff(points, axis=0) > 0).all(axis=1)
    gaps = np.sum(np.diff(~is_link, prepend=False) & ~is_link)
    assert points[0].tolist() == [0, 0] and points[-1].tolist() == [height - 1, width - 1]
    assert steps[is_link].sum() - search.GAP_COST * gaps == best_total(scores)


class LexiconScorer:
    """Links one sentence with one whose first word is its translation."""

    def __init__(self, a, b, guide):
        lexicon = {"one": "eins", "two": "zwei", "three": "drei", "four": "vier"}
        ours, theirs = ([each.units.words.stem[first] for first in each.words_before[:-1]] for each in (a, b))
        known = {tuple(words_of(Text(name="", content=" ".join(pair))).stem) for pair in lexicon.items()}
        self.scores = np.full((len(ours) + 1, len(SHAPES), len(theirs) + 1), -50.0)
        self.scores[1:, 0, 1:] = [[20 if (x, y) in known else -50 for y in theirs] for x in ours]

    links = GivenScores.links

    def evidence(self, bounds):
        return self.scores[bounds[1:, 0], 0, bounds[1:, 1]]


def test_the_search_follows_the_scorer_that_it_is_given():
    texts = Text(name="", content="One. Two. Three. Four."), Text(name="", content="Eins. Drei. Vier.")
    given = Input(texts=texts, translators=(0, 1), titles=(0, 1), files=(0, 1))
    aligner = Aligner(given, LexiconScorer)
    (candidate,) = aligner.candidates
    assert aligner.path(candidate).bounds.tolist() == [[0, 0], [1, 1], [2, 1], [3, 2], [4, 3]]
    assert Aligner(given).path(candidate) is None


def test_a_row_ends_where_every_path_ends_a_step():
    fine = Path(
        texts=(0, 1), bounds=np.array([[0, 0], [1, 1], [2, 2], [2, 3]]), confidence=np.array([1, 0.5, 0])
    )
    coarse = Path(texts=(0, 2), bounds=np.array([[0, 0], [2, 1]]), confidence=np.array([0.75]))
    rows = merge_paths([fine, coarse], fill=None)
    assert rows.bounds.tolist() == [[0, 0, 0], [2, 2, 1], [2, 3, 1]]
    assert rows.confidence.tolist() == [0.75, 0]


@given(st.lists(st.integers(0, 9), max_size=8))
def test_the_longest_rise_is_the_longest(values):
    def rises(chosen):
        return list(chosen) == sorted(set(chosen))

    places = longest_rise(values)
    assert rises(places) and rises([values[place] for place in places])
    assert not any(map(rises, combinations(values, len(places) + 1)))


@pytest.mark.parametrize(
    "sentences",
    [
        ["He left. ", "“Why?” ", "Nobody knew."],
        ["He left.—Then it rained. ", "It stopped."],
        ["Go away!\n\n", "(mutters). Good riddance."],
        ["He left.\n\n", "« Why? » asked Ann."],
    ],
)
def test_sentences_keep_their_quote_marks_and_asides(sentences):
    offsets = sentence_offsets(Text(name="", content="".join(sentences)))
    assert offsets.tolist() == np.cumsum([0, *map(len, sentences)]).tolist()


def test_a_heading_or_speaker_goes_with_what_follows_and_a_note_with_what_precedes():
    content = "Preface.\n\nACT I\n\nANN. Go.\n\n[1] A note.\n\nBOB. No."
    named = {
        "Preface.": "PREFACE",
        "ACT I": "HEADING",
        "ANN.": "SPEAKER",
        "[1] A note.": "NOTE",
        "BOB.": "SPEAKER",
    }
    spans = tuple(
        Span(content.index(part), content.index(part) + len(part), Region[kind])
        for part, kind in named.items()
    )
    offsets = sentence_offsets(Text(name="", content=content, spans=spans))
    assert offsets.tolist() == [content.index("ACT"), content.index("BOB"), len(content)]


def test_stems_follow_the_language():
    words = ["Saith", "walked", "Rose", "Wanderung"]
    assert [stem_of(word, ENGLISH) for word in words] == ["say", "walk", "ros", "wande"]
    assert [stem_of(word, Language("xx")) for word in words] == ["saith", "walke", "rose", "wande"]
