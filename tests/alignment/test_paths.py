from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.alignment import search
from tattr.alignment.scorers import SHAPES
from tattr.alignment.units import sentence_offsets
from tattr.corpus.text import Region, Span, Text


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


@given(st.lists(st.integers(0, 9), max_size=8))
def test_the_longest_rise_is_the_longest(values):
    def rises(chosen):
        return list(chosen) == sorted(set(chosen))

    places = search.longest_rise(values)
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
