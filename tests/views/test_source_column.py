from dataclasses import replace

import pytest
from lxml import etree, html

from tattr.alignment import edits
from tattr.analysis.passages import Cell, citations, parallel_corpus, quotations
from tattr.analysis.passages.linked_words import linked_words, links_are_ready
from tattr.corpus.sources import with_source_columns
from tattr.corpus.text import Corpus, Key, Text
from tattr.languages import Language
from tattr.views import tables
from tattr.views.palette import Palette
from tattr.views.passages import rows_html, words_by_text
from tattr.views.typography import Highlight, LinkedWord, passage_html, typeset
from tests import made_up

HEBREW = ["המעבורת יצאה בבוקר.", "הנהר היה גבוה.", "איש לא דיבר."]
ASH = ["Die Fähre fuhr am Morgen ab.", "Der Fluss stand hoch.", "Niemand hat ein Wort gesagt."]
BIRCH = ["Am Morgen legte die Fähre ab.", "Das Wasser war gestiegen.", "Es sprach keiner von ihnen."]


@pytest.fixture
def corpus():
    texts = tuple(
        Text(
            name=f"a.csv › {name}",
            translator=name,
            work="Fähre",
            content="\n".join(lines) + "\n",
            keys=tuple(Key(sum(len(line) + 1 for line in lines[:at]), str(at)) for at in range(3)),
            language=Language("de"),
            source_language="he",
        )
        for name, lines in {"Ash": ASH, "Birch": BIRCH}.items()
    )
    beside = dict(zip("012", HEBREW, strict=True))
    return with_source_columns(Corpus(name="", texts=texts), {text.name: beside for text in texts})


def shown(corpus, rows, **more):
    return html.fromstring(str(rows_html(corpus, rows, Palette(corpus.translators), **more)))


def test_the_source_comes_first_in_its_own_language(corpus):
    tree = shown(corpus, [1])
    assert tree.xpath("//*[@role='columnheader']")[0].text_content() == "Source Fähre, Hebrew"
    assert [(cell.get("lang"), cell.get("dir"), cell.text) for cell in tree.xpath("//*[@role='cell']")] == [
        ("he", "auto", HEBREW[1]),
        ("de", "auto", ASH[1]),
        ("de", "auto", BIRCH[1]),
    ]


def test_quotations_have_the_source_and_tmx_each_language(corpus):
    assert quotations(corpus, [2], cited=True).to_numpy().tolist() == [["Fähre", HEBREW[2], ASH[2], BIRCH[2]]]
    root = etree.fromstring(tables.to_tmx(quotations(corpus, [0])))
    assert root.find("header").get("srclang") == "he"
    assert root.xpath("//tuv/@xml:lang") == ["he", "de-x-t1", "de-x-t2"]


@pytest.mark.parametrize("suffix", ["tmx", "xlsx", "csv"])
def test_an_alignment_is_read_back_with_its_source(corpus, suffix):
    rows = quotations(corpus, range(3))
    again = made_up.read_files([(f"rows.{suffix}", getattr(tables, f"to_{suffix}")(rows))], name="rows")
    assert quotations(again, range(3)).to_dict("list") == {"Source": HEBREW, "Ash": ASH, "Birch": BIRCH}


def test_the_source_is_corrected_like_any_column(corpus):
    block = parallel_corpus(corpus).sourced_blocks[0]
    edit = edits.moved(corpus, block, 0, {0: block.bounds[2, 0]})
    moved = quotations(replace(corpus, row_edits=(edit,)), range(3))
    assert moved.to_dict("list") == {
        "Source": [" ".join(HEBREW[:2]), "", HEBREW[2]],
        "Ash": ASH,
        "Birch": BIRCH,
    }


def test_a_source_that_nothing_renders_still_has_rows(corpus):
    other = Text(name="other.txt", content="משהו אחר לגמרי.", language=Language("he"))
    corpus = replace(corpus, sources=(*corpus.sources, other))
    row = int(parallel_corpus(corpus).rows_of(3, 2))
    assert quotations(corpus, [row]).to_dict("list") == {"Source": [other.content]}
    assert list(citations(corpus, [row])) == ["other.txt, matched with no translation"]
    assert [cell.text for cell in shown(corpus, [row]).xpath("//*[@role='cell']")] == [other.content]


def test_words_share_a_link_with_their_counterparts_in_every_column():
    corpus = made_up.corpus({"Ash": "whilst", "Birch": "upon", "Cedar": "hence"}, words=1500)
    assert not links_are_ready(corpus, [3, 4, 9])
    linked = linked_words(corpus, [3, 4, 9])
    assert links_are_ready(corpus, [20])
    _, start, _ = parallel_corpus(corpus).cells(9)[0]
    noun = corpus.texts[0].content[start:].split()[3]
    at = corpus.texts[0].content.index(noun, start)
    assert linked[Cell(0, at, at + len(noun))] == {at}
    tree = shown(corpus, [9], words=words_by_text(linked))
    assert [
        word.text for word in tree.xpath("//*[@data-links]") if str(at) in word.get("data-links").split()
    ] == [noun] * 3


def test_linked_words_leave_a_highlight_whole():
    text = Text(name="", content="It is, in short, <late>.")
    words = [LinkedWord(7, 9, "1"), LinkedWord(10, 15, "1 2"), LinkedWord(17, 23, "3")]
    tree = html.fromstring(str(passage_html(typeset(text, 0, 24, [Highlight(7, 15)], words=words))))
    assert tree.text_content() == text.content
    assert [mark.text_content() for mark in tree.iter("mark")] == ["in short"]
    assert [word.text for word in tree.xpath("//*[@data-links]")] == ["in", "short", "<late>"]
