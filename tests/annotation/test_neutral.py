import pytest
from hypothesis import given
from hypothesis import strategies as st

from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Region, Span, Text


def text_of(content, spans=()):
    return Text(name="t", content=content, spans=tuple(spans), private=True)


def read(content, spans=()):
    return " ".join(neutral_tokens(text_of(content, spans)).word.strings())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", ""),
        ("* * * ...", ""),
        ("“I can’t,” she said; 'we cannot.'", "i ca n't , she said ; we can not ."),
        ("To-morrow or to-\nday, any one's", "tomorrow or today , anyone 's"),
        ("from day to day", "from day to day"),
        (
            "honor, laborious, realized, prized, traveler",
            "honour , laborious , realised , prized , traveller",
        ),
        ("he'd arm'd and lov'd", "he 'd armed and loved"),
        ("wait -- no,—yes.—So. . . . well—!", "wait — no — yes . so … well — !"),
        ("a _very_ well-made naïve [thing.] then", "a very well made naive ( thing ) . then"),
        ("it cost 1,000.50 & more", "it cost 1,000.50 and more"),
        ("ask Mr. Holt or Mr Holt", "ask mr holt or mr holt"),
        ("Poland' s turn", "poland 's turn"),
    ],
)
def test_house_style_has_one_form(content, expected):
    assert read(content) == expected


def test_the_punctuation_round_a_stage_direction_has_one_form():
    square = read("ADA. [Aside.] No!", [Span(0, 4, Region.SPEAKER), Span(5, 13, Region.DIRECTION)])
    round_ = read("Ada (aside). No!", [Span(0, 3, Region.SPEAKER), Span(4, 11, Region.DIRECTION)])
    assert square == round_ == "( aside ) no !"


def test_sentences_end_at_a_stop_before_a_capital():
    tokens = neutral_tokens(text_of("“Why?” said Dr. Holt. He left; we stayed."))
    assert tokens.sentence.tolist() == [0] * 6 + [1] * 6


@given(st.text("ab A'’.,-—()[]\n\"_1é\x00&…", max_size=60))
def test_offsets_ascend_within_the_text(content):
    tokens = neutral_tokens(text_of(content))
    assert (tokens.start <= tokens.end).all()
    assert (tokens.end[:-1] <= tokens.start[1:]).all()
    assert (tokens.end <= len(content)).all()
