import altair as alt
import pandas as pd
import pytest

from tattr.errors import InputError
from tattr.views import images


def chart(*words):
    return alt.Chart(pd.DataFrame({"word": words, "uses": 1})).mark_bar().encode(y="word:N", x="uses:Q")


def test_european_scripts_need_no_font_of_the_systems():
    assert images.to_png(chart("daß", "λόγος", "который")).startswith(b"\x89PNG")


def test_a_png_is_never_drawn_with_boxes_for_letters(monkeypatch):
    monkeypatch.setattr(images, "_drawn", lambda letter: b"a glyph" if letter == "ש" else b"a box")
    assert not images.font_problem(chart("ש"))
    with pytest.raises(InputError, match="font with “說”"):
        images.to_png(chart("ש", "說"))
    assert "說" in images.to_svg(chart("說")).decode()


def test_a_box_is_told_from_a_letter():
    assert images._drawn("\u0379") == images._drawn(images._UNASSIGNED) != images._drawn("a")
