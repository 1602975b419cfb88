from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tattr.corpus import boundaries
from tattr.corpus.text import Corpus, Region, Span, Text

CONTENT = "Title\n\nMy preface.\n\nANNA. It is late.\n\nIt is--so.\n\nA note.\n"
PLAY = Text(
    name="a",
    content=CONTENT,
    spans=(
        Span(0, 5, Region.FRONT),
        Span(7, 18, Region.PREFACE),
        Span(20, 25, Region.SPEAKER),
        Span(51, 58, Region.NOTE),
    ),
)


def kept(spans):
    return " ".join(replace(PLAY, spans=spans).kept().split())


def test_words_kept_and_set_aside():
    assert boundaries.word_counts(Corpus(name="", texts=(PLAY,))) == ((6, 6),)


def test_paragraphs_and_outline():
    assert [(CONTENT[start:end], region) for start, end, region in boundaries.outline(PLAY)] == [
        ("Title", Region.FRONT),
        ("My preface.", Region.PREFACE),
        ("ANNA. It is late.\n\nIt is--so.", None),
        ("A note.", Region.NOTE),
    ]


def test_the_start_and_the_end_move_both_ways():
    assert kept(boundaries.start_at(PLAY, 7)) == "My preface. It is late. It is--so."
    assert kept(boundaries.start_at(PLAY, 39)) == "It is--so."
    assert kept(boundaries.end_at(PLAY, 37)) == "It is late."
    assert kept(boundaries.end_at(PLAY, 58)) == "It is late. It is--so. A note."
    assert boundaries.start_at(PLAY, 39)[:2] == PLAY.spans[:2]


def test_a_text_without_paragraph_breaks_is_cut_all_the_same():
    text = Text(name="", content="It is late, and so on. " * 1000)
    pieces = boundaries.paragraphs(text)
    assert max(end - start for start, end, _ in pieces) <= 3000
    assert " ".join(text.content[start:end] for start, end, _ in pieces) == text.content.strip()


offsets = st.integers(0, len(CONTENT))


@given(st.lists(st.tuples(offsets, offsets, st.sampled_from([None, *Region])), max_size=5))
def test_marking_is_painting_character_by_character(strokes):
    text, canvas = replace(PLAY, spans=()), [None] * len(CONTENT)
    for first, second, region in strokes:
        start, end = sorted([first, second])
        text = replace(text, spans=boundaries.mark(text, start, end, region))
        canvas[start:end] = [region] * (end - start)
    assert all(before.end <= after.start for before, after in pairwise(text.spans))
    assert [
        next((kind for start, end, kind in text.spans if start <= at < end), None)
        for at in range(len(CONTENT))
    ] == canvas


def test_a_short_note_does_not_break_the_outline():
    noted = replace(PLAY, spans=(Span(7, 18, Region.NOTE),))
    assert boundaries.outline(noted) == [(0, 58, None)]
