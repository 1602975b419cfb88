import csv
import io
import re

import altair as alt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from PIL import Image

from tattr.views import images, tables
from tests import made_up
from tests.made_up import read_files

MARKUP = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "<b>&amp;</b>", r"$x^2$ \relax 5% #_{~}", "#N/A"]
FRAME = pd.DataFrame({"=name": MARKUP, "n": np.arange(len(MARKUP)) - 1.5})


def read_csv(frame):
    return list(csv.reader(io.StringIO(tables.to_csv(frame).decode("utf-8-sig"), newline="")))


def read_xlsx(frame):
    return list(openpyxl.load_workbook(io.BytesIO(tables.to_xlsx(frame))).active.rows)


def test_csv_marks_what_would_be_a_formula_and_nothing_else():
    rows = read_csv(FRAME)
    assert [row[0] for row in rows] == ["'=name", *(f"'{cell}" for cell in MARKUP[:5]), *MARKUP[5:]]
    assert rows[1][1] == "-1.5"


@given(st.text('a=,;"\n\r\t\x00 '))
def test_no_csv_cell_begins_a_formula(text):
    for start in "=@":
        assert read_csv(pd.DataFrame({"a": [start + text], "b": 1}))[1][0].startswith(f"'{start}")


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    rows = read_xlsx(FRAME)
    assert [(row[0].value, row[0].data_type) for row in rows] == [(cell, "s") for cell in ["=name", *MARKUP]]
    assert rows[1][1].value == -1.5


def test_xlsx_loses_nothing_of_a_long_cell_and_survives_gaps_and_control_characters():
    rows = read_xlsx(pd.DataFrame({"a": ["ab" * 20_000, "x\x07y"], "b": [None, np.nan]}))
    assert "".join(row[0].value for row in rows[1:]) == "ab" * 20_000 + "x y"


def test_latex_by_hand():
    frame = pd.DataFrame({"A & B": [r"[$x$] \relax--", "*5%"], "Share": [0.256, None], "Gap": [-1.26, 2]})
    lines = tables.to_latex(frame, {"Share": "percent", "Gap": "%+.1f"}).decode().splitlines()
    assert lines[1] == r"\begin{tabular}{lrr}"
    assert lines[3] == r"A \& B & Share & Gap \\"
    assert lines[5] == r"{[}\$x\${]} \textbackslash{}relax-{}- & 25.6\% & $-$1.3 \\"
    assert lines[6] == r"{*}5\% &  & +2.0 \\"


@given(st.text("\\{}$&%#_^~ab\n", max_size=30))
def test_latex_leaves_no_special_character_active(text):
    row = tables.to_latex(pd.DataFrame({"a": [text]})).decode().splitlines()[5].removesuffix(r"\\")
    assert set(re.sub(r"\\text(backslash|asciitilde|asciicircum)\{\}|\\[{}$&%#_]", "", row)) <= set("ab ")


def test_tmx_keeps_markup_as_text_and_leaves_out_gaps():
    root = etree.fromstring(tables.to_tmx(pd.DataFrame({'<A "x">': MARKUP[5:7], "B": ["", "b\x01"]})))
    units = [[(each.get("creationid"), each.findtext("seg")) for each in unit] for unit in root.iter("tu")]
    assert units == [[('<A "x">', MARKUP[5])], [('<A "x">', MARKUP[6]), ("B", "b ")]]


@pytest.mark.parametrize("suffix", ["tmx", "xlsx", "csv"])
def test_tattr_reads_its_own_alignments(suffix):
    rows = {name: made_up.prose(300, seed=seed).splitlines() for seed, name in enumerate(["Ash", "Birch"])}
    data = getattr(tables, f"to_{suffix}")(pd.DataFrame(rows))
    corpus = read_files([(f"rows.{suffix}", data)], name="rows")
    assert {text.translator: text.content.split() for text in corpus.texts} == {
        name: " ".join(lines).split() for name, lines in rows.items()
    }


def test_a_chart_is_white_page_wide_and_shows_markup_as_text():
    names = [*MARKUP, "bell\x07"]
    chart = alt.Chart(pd.DataFrame({"name": names, "n": 1})).mark_bar().encode(x="n:Q", y="name:N")
    svg = etree.fromstring(images.to_svg(chart))
    assert {name.strip() for name in MARKUP} <= {each.text for each in svg.iter("{*}text")}
    picture = Image.open(io.BytesIO(images.to_png(chart)))
    assert picture.width / picture.info["dpi"][0] * 2.54 == pytest.approx(18, abs=0.1)
    assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_a_chart_may_have_more_rows_than_altair_allows():
    chart = alt.Chart(pd.DataFrame({"n": range(6000)})).mark_tick().encode(x="n:Q")
    assert [len(rows) for rows in images.specification(chart)["datasets"].values()] == [6000]


@pytest.mark.parametrize(("word", "needs"), [("daß", "fontenc"), ("說", "XeLaTeX"), ("λόγος", "XeLaTeX")])
def test_latex_says_what_its_script_needs(word, needs):
    assert needs in tables.to_latex(pd.DataFrame({"word": [word]})).decode().splitlines()[0]
