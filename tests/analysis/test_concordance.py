import pandas as pd
import pytest

from tattr.analysis.concordance import in_context, line, opening, spread
from tattr.corpus.text import Region, Span, Text
from tattr.languages import Language


def test_an_excerpt_is_cut_at_spaces_and_skips_labels():
    text = Text(
        name="", content="One two three.\nANN. Four\nfive six seven", spans=(Span(15, 19, Region.SPEAKER),)
    )
    assert line(text, 20, 24, reach=14)[:3] == ("…three. ", "Four", " five six…")
    assert line(text, 15, 18, body_only=False, reach=99)[1:3] == ("ANN", ". Four five six seven")


@pytest.mark.parametrize(
    ("content", "hit", "expected"),
    [
        ("I _do_ mean it.", "do", ("I ", "do", " mean it.")),
        ("[_He goes\nout._] Well?", "Well", ("[He goes out.] ", "Well", "?")),
        ("Not _that_ one.", "Not _that_ one", ("", "Not that one", ".")),
        ("Mr. ____ of file_name.", "of", ("Mr. ____ ", "of", " file_name.")),
        ("I _do_ mean it.", "_", ("I ", "_", "do mean it.")),
    ],
)
def test_a_quotation_has_no_marks_for_italics_unless_one_is_the_hit(content, hit, expected):
    start = content.index(hit)
    assert line(Text(name="", content=content), start, start + len(hit))[:3] == expected


def test_an_opening_has_none_either():
    assert opening(Text(name="", content="[_Rises._] No."), 0, 14) == "[Rises.] No."


def test_hits_keep_their_labels_and_get_their_own_texts_context():
    texts = [Text(name="", content="a b c"), Text(name="", content="x y z", language=Language("de"))]
    hits = pd.DataFrame({"text": [1, 0], "start": [2, 4], "end": [3, 5]}, index=[7, 3])
    lines = in_context(texts, hits)[["before", "hit", "after", "language"]]
    assert list(lines.itertuples(name=None)) == [(7, "x ", "y", " z", "de"), (3, "a b ", "c", "", "en")]
    assert in_context(texts, hits[:0]).empty


@pytest.mark.parametrize(("size", "expected"), [(0, []), (2, [0, 1]), (9, [0, 4, 8])])
def test_a_spread_runs_from_the_first_hit_to_the_last(size, expected):
    assert list(spread(pd.DataFrame(index=range(size)), 3).index) == expected
