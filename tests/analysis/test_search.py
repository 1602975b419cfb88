"""A search finds just what was typed, or says why it can't."""

import time
from fnmatch import fnmatchcase
from itertools import groupby

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tattr.analysis.passages.counterparts import counterparts_of
from tattr.analysis.passages.query import Searchable, pattern_of
from tattr.analysis.passages.search import find_words
from tattr.corpus.text import Corpus, Region, Span, Text
from tattr.datasets.protocol import CONTROLLED
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language
from tattr.views.passages.hits import lead, variants_note, with_variants
from tests.ferry import ferry


def search(content, query, spans=(), language=ENGLISH):
    text = Text(
        language=language, name="t", translator="Ash", content=content, spans=tuple(spans), private=True
    )
    return find_words(Corpus(name="", texts=(text,)), CONTROLLED, query)


def printed(content, query, spans=()):
    hits = search(content, query, spans).hits
    return [content[start:end] for start, end in zip(hits["start"], hits["end"], strict=True)]


@pytest.mark.parametrize(
    ("content", "query", "expected"),
    [
        ('“No,” he said. "Yes."', '"', ["“", "”", '"', '"']),
        ('“No,” he said. "Yes."', "“", ["“"]),
        ("‘It’s so,’ I don't say", "'", ["‘", "’", "’", "'"]),
        ("What? Well?!…— no", "?!…—", ["?!…—"]),
        ("any word but qzq", "qzq", ["qzq"]),
        ("I don't, Don Juan doesn’t", "don", ["Don"]),
        ("I don't, Don Juan doesn’t", "do*", ["don't", "Don", "doesn’t"]),
        ("I don't, Don Juan doesn’t", "n't", ["n't", "n’t"]),
        ("I don't, Don Juan doesn’t", "'t", ["'t", "’t"]),
        ("I don't know Ada's", "don’t | ada’s | ada", ["don't", "Ada", "Ada's"]),
        ("a _very_ *good*,\n  day", "very good, day", ["very_ *good*,\n  day"]),
        ("İt was nai\u0308ve, not naive", "naïve", ["nai\u0308ve"]),
        ("ΛΟΓΟΣ λογος", "λογος", ["ΛΟΓΟΣ", "λογος"]),
        ("他说她说了", "说", ["说", "说"]),
        ("門徒們說：門\n徒用iPhone的", "門徒 | iphone", ["門徒", "門\n徒", "iPhone"]),
        ("ฉันกินข้าว", "กิน", ["กิน"]),
        ("か\u3099かが", "か", ["か"]),
        ("él, e\u0301l, el", "e\u0301l", ["él", "e\u0301l"]),
        ("e\u0301l el мой мои", "el | мои", ["el", "мои"]),
        ("किताब किताबें कि", "किताब | कि", ["किताब", "कि"]),
        ("בָּרָא ברא בראשית", "ברא", ["בָּרָא", "ברא"]),
        ("كَتَبَ كتب", "كَتَبَ", ["كَتَبَ", "كتب"]),
        ("l’homme, L'homme", "homme", ["homme", "homme"]),
        ("shew and show", "shew", ["shew"]),
    ],
)
def test_by_hand(content, query, expected):
    assert printed(content, query) == expected


def test_a_phrase_runs_across_a_note_mark_but_not_a_speaker_label():
    content = "so[1], he went ADA. away"
    spans = [Span(2, 5, Region.MARK), Span(15, 19, Region.SPEAKER)]
    assert printed(content, "so, he | went away | ada | 1", spans) == ["so[1], he"]


@pytest.mark.parametrize(("query", "reason"), [("|", "means “or”"), ("_so_", "marks italics")])
def test_what_cannot_be_searched_for_says_why(query, reason):
    with pytest.raises(InputError, match=reason):
        search("so | _so_", query)


def test_other_spellings_are_offered_and_not_counted():
    content = "Today, or to-day, or To-day? I do, and I don't."
    found = search(content, "today")
    assert lead(found).startswith("There is 1 use of “today” in just that form")
    assert variants_note(found) == "Not counted here, the texts also print it as “to-day” (2)."
    wider = search(content, with_variants(found, "today"))
    assert (len(wider.hits), wider.variants) == (3, ())
    assert search(content, "do").variants == search(content, "?!").variants == ()


def test_a_form_that_would_find_other_things_is_not_offered():
    assert search("So -- a well-made, half-hearted - no", "—").variants == (("--", 1),)


def test_a_mark_that_is_no_token_can_be_compared():
    corpus = ferry()
    assert set(counterparts_of(corpus, find_words(corpus, CONTROLLED, '"'), "Ash")["translator"]) == {
        "Birch",
        "Cedar",
    }


def plain_search(content, query):
    """Character by character, and never from or to the middle of a word."""
    alike = {'"': '"“”', "'": "'‘’"}
    found, start = [], 0
    while (end := start + len(query)) <= len(content):
        same = all(
            ours in alike.get(typed, typed)
            for typed, ours in zip(query.lower(), content[start:].lower(), strict=False)
        )
        cuts_word = any(
            at > 0 and len(pair := content[at - 1 : at + 1]) == 2 and pair.isalnum() for at in (start, end)
        )
        if same and not cuts_word:
            found.append([start, end])
        start = end if same and not cuts_word else start + 1
    return found


PIECES = ["a", "B", "qzq", "é", "1", " ", *"\"'“”‘?!…—-.,([\\$^+&"]
strings = st.lists(st.sampled_from(PIECES), min_size=1, max_size=25).map(
    lambda each: " ".join("".join(each).split())
)


@settings(max_examples=300)
@given(strings, strings, st.integers(0, 20), st.integers(1, 4), st.booleans())
@example('a "b"', '"', 0, 1, False)
def test_any_query_finds_what_a_plain_search_finds(content, other, start, length, is_excerpt):
    query = (content[start:] if is_excerpt else other)[:length].strip() or "a"
    found = Searchable.of(Text(name="", content=content), []).find(pattern_of(query))
    assert found.tolist() == plain_search(content, query)


@settings(max_examples=200)
@given(st.text("ab ,", max_size=20), st.text("ab*", min_size=1, max_size=5))
def test_a_star_stands_for_any_letters_of_one_word(content, query):
    words = ["".join(letters) for is_word, letters in groupby(content, str.isalpha) if is_word]
    found = Searchable.of(Text(name="", content=content), []).find(pattern_of(query))
    assert [content[start:end] for start, end in found] == [
        word for word in words if fnmatchcase(word, query)
    ]


@given(st.text(max_size=8))
def test_no_query_fails_without_a_reason(query):
    try:
        found = search("“So,” he said; _so_ it was.", query)
    except InputError:
        assert "_" in query or not query.replace("|", "").strip(" \x00\u00ad\u200b\u2060").strip()
    else:
        assert (found.hits["start"] < found.hits["end"]).all()


def test_many_stars_are_no_slower_than_one():
    began = time.process_time()
    assert not len(Searchable.of(Text(name="", content="a" * 300), []).find(pattern_of("a*" * 90 + "b")))
    assert time.process_time() - began < 5


@pytest.mark.parametrize(
    ("code", "content", "query", "variant"),
    [
        ("de", "Er sah, daß er kam, dass", "dass", "daß"),
        ("fr", "l'âme et l'ame", "âme", "ame"),
        ("zh", "他們纔走，他們才來", "才", "纔"),
    ],
)
def test_other_spellings_are_those_of_the_corpuss_language(code, content, query, variant):
    assert search(content, query, language=Language(code)).variants == ((variant, 1),)
