import textwrap
from dataclasses import replace

import pytest

from tattr.analysis.passages import contents, parallel_corpus
from tattr.corpus.text import Corpus, Region
from tattr.views.typography import typeset
from tests.corpus.test_cleaning import STORY, VERSE, cleaned, found, keeps

TITLE = ("THE WEIR", "By Karin Lund", "Translated by Ada Moss")
ESSAY = (
    "Lund wrote it in 1861, and critics have compared the first edition with the manuscript. The reader of "
    "this translation will find her style modern, as every scholar of the century did."
)
BOOK = ("CHAPTER I", STORY, STORY, "CHAPTER II", STORY, STORY)
TOLD = (STORY,) * 4


@pytest.mark.parametrize(
    "heading", ["INTRODUCTION AND ANALYSIS.", "LUND AND HER AGE", "[Illustration: Preface]"]
)
def test_an_editors_essay_goes_whatever_its_heading(heading):
    assert keeps(cleaned(*TITLE, heading, *[ESSAY] * 12, "A.M.", *BOOK * 3), *TOLD * 3)


def test_a_story_before_the_first_chapter_stays_when_the_essay_goes():
    text = cleaned(*TITLE, "LUND AND HER AGE", *[ESSAY] * 12, "THE FLOOD", *TOLD, *BOOK)
    assert keeps(text, *TOLD, *TOLD)


def test_the_essay_ends_at_a_drawn_heading():
    text = cleaned(
        *TITLE, "[Illustration: Preface]", *[ESSAY] * 12, "[Illustration: Envoy]", STORY, *BOOK * 3
    )
    assert keeps(text, STORY, *TOLD * 3)


def test_a_book_that_sounds_like_an_editor_throughout_is_kept():
    essays = [ESSAY] * 12
    text = cleaned(*TITLE, "LUND AND HER AGE", *essays, "CHAPTER I", *essays, "CHAPTER II", *essays)
    assert keeps(text, *essays * 3)


@pytest.mark.parametrize("heading", ["DEDICATION", "PREFACE", "Introductory Chapter", "PRELUDE OF THE WEIR"])
def test_the_authors_opening_stays_after_the_editors(heading):
    assert keeps(cleaned(*TITLE, "INTRODUCTION", ESSAY, heading, STORY, *BOOK), STORY, *TOLD)


def test_a_long_preface_is_the_authors_unless_it_speaks_of_the_book():
    assert keeps(cleaned(*TITLE, "PREFACE", *TOLD, *BOOK, *BOOK), *TOLD * 3)
    assert keeps(cleaned(*TITLE, "PREFACE", *TOLD, "So I translated it.", *BOOK, *BOOK), *TOLD * 2)


def test_bracketed_commentary_goes_however_long_or_ill_closed():
    comments = [f"[{ESSAY * 6}]", f"[{ESSAY}\n\n{ESSAY}]", "[i.e. the weir.]", f"[{ESSAY}", "[See the map.]"]
    paragraphs = [each for comment in comments for each in (STORY, comment)]
    assert keeps(cleaned("CHAPTER I", *paragraphs), *[STORY] * 5)


@pytest.mark.parametrize(
    "notes",
    [
        ("APPENDIX.", ESSAY, ESSAY, ESSAY, ESSAY, "CHAPTER I. THE OARS.", ESSAY),
        ("NOTES ON THE WEIR", "Page 3. A kind of dam."),
        ("ENDNOTES:\n  (1) A kind of dam.",),
    ],
)
def test_closing_notes_go(notes):
    assert keeps(cleaned(*TITLE, *BOOK, *notes), *TOLD)


def test_a_starred_note_goes():
    assert keeps(cleaned(f"{STORY}(*)", "    (*) A kind of dam.", STORY), STORY, STORY)


def test_the_authors_numbered_points_and_a_wrapped_mark_lose_nothing():
    points = ("He had two fears: (1) floods, and (2) drought.", f"(1) {STORY}", f"(2) {STORY}")
    assert cleaned(*points).kept().count("The miller") == 6
    text = cleaned("CHAPTER I", f"{STORY} (1)", "CHAPTER II. The Oars.", "(1)", STORY, STORY)
    assert keeps(text, STORY, STORY, STORY)


def test_the_story_goes_on_after_a_finis():
    assert keeps(cleaned(*BOOK, "Finis.", STORY, "CHAPTER III", STORY), *TOLD, STORY, STORY)


def test_numbered_sections_are_no_play():
    sections = [f"{number}. {STORY}" for number in ("I", "II", "III", "IV")]
    text = cleaned("BOOK I", *sections, "BOOK II", *sections)
    assert not found(text, Region.SPEAKER) + found(text, Region.DIRECTION)


def test_running_heads_and_stamps_go():
    opening, rest = f"{STORY} Then she", "went home."
    heads = ("20 THE WEIR", "THE LOST OARS 21", "22 THE WEIR")
    pages = [each for head in heads for each in (opening, "Digitized by Google", head, rest)]
    assert keeps(cleaned(*pages), *[opening, rest] * 3)


def test_verse_is_set_as_verse_right_after_its_argument():
    text = cleaned("BOOK I", "ARGUMENT", textwrap.fill(ESSAY * 2, 50), VERSE)
    start = text.content.index(VERSE)
    assert typeset(text, start, start + 80).is_verse


def test_a_chapter_file_is_cited_by_its_part_and_chapter():
    chapter = cleaned("CHAPTER VII", "Of the Weir", STORY, "II", STORY)
    corpus = Corpus(
        name="", texts=(replace(chapter, name="a", translator="Moss", work="Weir", part="p2_ch17"),)
    )
    titles = contents(corpus, parallel_corpus(corpus).works[0]).values()
    assert [each for each in titles if each != "The beginning"] == ["Part 2, chapter 17 · Of the Weir"]
