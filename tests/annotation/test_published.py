from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.annotation.published import cleaned, published_samples, published_tokens
from tattr.corpus.text import Region, Span, Text
from tattr.languages import without_accents

LINE = "The ferry left at noon, and nobody on the quay had thought to wave to it at all\n"  # 80 characters


def forms(content, spans=(), body_only=False):
    return published_tokens(Text(name="", content=content, spans=spans), body_only).form.strings()


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("“Señor,” he said", ['"', "Senor", ",", '"', "he", "said"]),
        ("cafe\u0301 can’t", ["cafe", "ca", "n't"]),
        ("went -[12]- home (3) soon[4].", ["went", "home", "soon", "."]),
        ("[Aside.] Go—now", ["(", "Aside", ".", ")", "Go", "-", "now"]),
        ("one\r\n\ttwo\u00a0three", ["one", "two", "three"]),
    ],
)
def test_cleaning_follows_the_paper(content, expected):
    assert forms(content) == expected


def test_only_the_licence_goes_unless_the_body_is_asked_for():
    spans = (Span(0, 5, Region.LICENCE), Span(6, 11, Region.FRONT), Span(12, 17, Region.SPEAKER))
    assert forms("Terms Title Anna: Hush", spans) == ["Title", "Anna", ":", "Hush"]
    assert forms("Terms Title Anna: Hush", spans, body_only=True) == ["Hush"]


def test_sentences_end_at_stops_before_capitals():
    tokens = published_tokens(Text(name="", content='"Why?" said Mr. Holm. "Go." It rained'), False)
    assert tokens.sentence.tolist() == [0] * 8 + [1] * 4 + [2] * 2


@given(st.text(alphabet="abé I'’“.,-—[]1\n", max_size=60))
def test_offsets_point_at_the_tokens_and_nothing_is_lost(content):
    text = Text(name="", content=content)
    tokens, plain = published_tokens(text, False), without_accents(cleaned(text))
    assert [plain[a:b] for a, b in zip(tokens.start, tokens.end, strict=True)] == tokens.form.strings()
    assert "".join(tokens.form.strings()) == "".join(plain.split())


def test_a_long_work_is_cut_at_line_ends_and_the_remainder_dropped():
    assert published_samples(Text(name="Ash_Ferry.txt", content=LINE * 150)) == [(0, 5040), (5040, 10080)]


def test_the_licence_is_in_no_sample():
    text = Text(
        name="", content=LINE * 150, spans=(Span(0, 800, Region.LICENCE), Span(10400, 12000, Region.LICENCE))
    )
    assert published_samples(text) == [(800, 5840)]


@pytest.mark.parametrize(
    "text",
    [
        Text(name="a.txt", content=LINE * 150, part="7"),
        Text(name="Ash_Ferry_07.txt", content=LINE * 150),
        Text(name="a.txt", content="CHAPTER VII\n" + LINE * 150),
    ],
)
def test_a_chapter_is_one_sample_unless_a_size_is_given(text):
    assert published_samples(text) == [(0, len(text.content))]
    assert len(published_samples(text, 3000)) == 3


@pytest.mark.parametrize(
    "text",
    [
        Text(name="Ash_1887.txt", content=LINE * 150),
        Text(name="a.txt", content="CHAPTER I\n" + LINE * 75 + "CHAPTER II\n" + LINE * 75),
    ],
)
def test_a_year_or_several_chapters_make_no_chapter(text):
    assert len(published_samples(text)) == 2


@pytest.mark.parametrize("unit", [LINE.replace("\n", ". "), LINE.replace("\n", " "), "x" * 80])
def test_text_without_line_ends_is_cut_too(unit):
    samples = published_samples(Text(name="", content=unit * 400))
    assert len(samples) >= 5
    assert all(5000 < end - start <= 6000 for start, end in samples)
    assert all(one[1] == other[0] for one, other in pairwise(samples))
