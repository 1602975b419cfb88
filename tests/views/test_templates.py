import re
from pathlib import Path

import pandas as pd
from lxml import html

import tattr
from tattr.analysis.concordance import line
from tattr.corpus.boundaries import Piece
from tattr.corpus.text import Region, Span, Text
from tattr.languages import Language
from tattr.views.corpus import paragraph
from tattr.views.palette import Palette
from tattr.views.passages.hits import counterparts_html
from tattr.views.templates import FOLDER, Macros
from tattr.views.translationese import uses_html
from tattr.views.typography import Highlight, passage_html, typeset

ODD = """<b>"it's"</b> & {{ more }}"""


def test_only_macros_make_markup():
    for path in Path(tattr.__file__).parent.rglob("*.py"):
        if path.parent != FOLDER:
            assert not re.search(r"\bMarkup\([^)]|unsafe_allow_html", path.read_text("utf-8")), path
    for path in FOLDER.glob("*.html"):
        assert not re.search(r"\|\s*safe|autoescape", path.read_text("utf-8")), path


def test_a_text_is_shown_as_typed_with_its_language_and_direction():
    text = Text(name="", content=f"שלום {ODD}", language=Language("he"))
    for markup in (
        passage_html(typeset(text, 0, len(text.content))),
        Macros("text").quotation(line(text, 0, 4)),
        paragraph(text, Piece(0, len(text.content), None), 1),
    ):
        (element,) = html.fromstring(markup).xpath("//*[@lang='he'][@dir='auto']")
        assert element.text_content() == text.content


def test_a_highlights_attributes_stay_text():
    stretch = typeset(Text(name="", content="ab"), 0, 2, [Highlight(0, 1, attributes={"title": ODD})])
    assert html.fromstring(passage_html(stretch)).xpath("//mark/@title") == [ODD]


def test_what_is_set_aside_within_a_paragraph_is_struck_through():
    text = Text(name="", content="Go.[1] Now.\n\n", spans=(Span(3, 6, Region.MARK),))
    assert html.fromstring(paragraph(text, Piece(0, 13, None), 1)).xpath("//s/text()") == ["[1]"]


def test_rare_counterparts_are_folded_away_unless_one_is_chosen():
    table = pd.DataFrame({"translator": ODD, "counterpart": list("abcdefghij"), "count": 1, "share": 0.1})
    closed, opened = (html.fromstring(counterparts_html(table, Palette([ODD]), ODD, each)) for each in "aj")
    assert closed.xpath("//details[not(@open)]/button/span[1]/text()") == ["i", "j"]
    assert opened.xpath("//details[@open]/button[@aria-pressed]/span[1]/text()") == ["j"]
    assert closed.xpath("//h3/text()") == [ODD]


def test_a_translationese_example_is_quoted_with_its_work():
    quoted = line(Text(name="", content=f"So _it_ is, {ODD}"), 4, 6)
    tree = html.fromstring(uses_html(pd.DataFrame([quoted]).assign(work=ODD, by="Original")))
    assert tree.xpath("//q")[0].text_content() == f"So it is, {ODD} {ODD}, original"
