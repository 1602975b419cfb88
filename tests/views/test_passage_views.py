from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from tattr.analysis.passages.counterparts import NOTHING
from tattr.analysis.passages.search import find_feature
from tattr.corpus.sources import with_source_columns
from tattr.corpus.text import Key, Region, Span, Text
from tattr.datasets.protocol import CONTROLLED
from tattr.views.palette import Palette
from tattr.views.passages import rows_html
from tattr.views.passages.hits import counterparts_lead, lead
from tattr.views.templates import Macros
from tattr.views.typography import Highlight, passage_html, typeset
from tests.ferry import ASH, BIRCH, ferry


def parsed(markup):
    return html.fragment_fromstring(markup, create_parent="div")


def shown(content, *highlights, spans=(), **options):
    text = Text(name="", content=content, spans=spans)
    return passage_html(typeset(text, 0, len(content), highlights, **options))


@given(
    st.text("ab <>&\"'_$*/", min_size=1, max_size=30),
    st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)), max_size=3),
)
def test_any_text_shows_as_typed_under_any_highlights(content, places):
    tree = parsed(shown(content, *(Highlight(start, start + length) for start, length in places)))
    assert tree.text_content() == content.strip()
    assert {element.tag for element in tree.iter()} <= {"div", "span", "mark"}


@pytest.mark.parametrize(
    ("content", "breaks"),
    [
        ("The tide is out,\nThe boats lie low,\nAnd gulls go by.", 2),
        ("The tide is out and\nthe boats lie low, as\nAnn said.", 0),
    ],
)
def test_verse_keeps_its_lines_and_prose_flows(content, breaks):
    assert shown(content).count("<br>") == breaks


def test_a_note_is_folded_away_unless_it_holds_a_hit():
    content, spans = "Go. [A note.]", (Span(4, 13, Region.NOTE),)
    assert "<details><summary>note" in shown(content, spans=spans)
    assert "<details open>" in shown(content, Highlight(7, 11), spans=spans)
    assert "note" not in shown(content, spans=spans, notes=False)


def test_rows_have_a_source_column_gaps_and_names_as_typed():
    corpus = ferry(**{"<i>Ash</i>": ASH[:2], "Birch": BIRCH[:1]})
    keys = (Key(0, "1"), Key(len(ASH[0]) + 1, "2"))
    corpus = replace(
        corpus, texts=(replace(corpus.texts[0], keys=keys), replace(corpus.texts[1], keys=keys[:1]))
    )
    corpus = with_source_columns(corpus, {corpus.texts[0].name: {"1": "<Der Fährmann>", "2": "Der Fluss"}})
    tree = parsed(rows_html(corpus, [0, 1], Palette(corpus.translators)))
    assert [
        [cell.text_content() for cell in row.xpath("*[@role]")] for row in tree.xpath("//*[@role='row']")
    ] == [
        ["Source The Ferry, German", "<i>Ash</i>", "Birch"],
        ["<Der Fährmann>", ASH[0], BIRCH[0]],
        ["Der Fluss", ASH[1], "—"],
    ]


@pytest.mark.parametrize(
    ("set_name", "feature", "opening", "ending"),
    [
        ("word1", "however", "Ash uses “however” once: ", "against none for Birch."),
        ("punct1", ",", "Ash uses this feature (comma) ", " for Birch."),
    ],
)
def test_a_lead_is_a_sentence_for_any_feature(set_name, feature, opening, ending):
    sentence = lead(find_feature(ferry(Ash=ASH, Birch=BIRCH), CONTROLLED, set_name, feature), "Ash")
    assert sentence.startswith(opening) and sentence.endswith(ending)


def test_a_tables_rows_are_not_set_as_poetry():
    content = "The tide is out.\nThe boats lie low.\nGulls go by.\nNight falls."
    text = Text(name="", content=content, keys=(Key(0, "1"), Key(17, "2"), Key(36, "3"), Key(49, "4")))
    assert Macros("text").typeset(typeset(text, 17, 36)) == "The boats lie low."


def test_where_nothing_is_the_commonest_counterpart_the_commonest_word_is_named_too():
    found = find_feature(ferry(Ash=ASH, Birch=BIRCH), CONTROLLED, "style", "until")
    rows = [("Birch", NOTHING, 0.5), ("Birch", "till", 0.3), ("Birch", "ere", 0.2), ("Cedar", "till", 0.6)]
    table = pd.DataFrame([*rows, ("Cedar", NOTHING, 0.4)], columns=["translator", "counterpart", "share"])
    assert counterparts_lead(found, "Ash", table).endswith(
        "Birch most often has nothing (50%) or “till” (30%) and Cedar “till” (60%)."
    )
