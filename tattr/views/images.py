"""Charts as Vega-Lite specifications, and as SVG and PNG for print. Nothing is fetched."""

import json
import re
import threading
import unicodedata
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from tattr.errors import InputError
from tattr.views.tables import writable

if TYPE_CHECKING:
    import altair as alt

Figure: TypeAlias = "alt.TopLevelMixin | dict[str, Any]"
"""An Altair chart, or what `specification` made of one."""

PRINT_WIDTH = 680
"""In points of a 96-dpi screen: the 18 cm between a journal's margins."""
PRINT_DPI = 300

_INK, _RULE = "#22252a", "#c9ccd1"
_LABELS = {"labelFontSize": 12, "titleFontSize": 12, "labelColor": _INK, "titleColor": _INK}
_PRINT_STYLE = {
    "font": "Helvetica, Arial, 'Liberation Sans', sans-serif",
    "view": {"stroke": None, "continuousWidth": 300, "continuousHeight": 320},
    "axis": _LABELS
    | {"gridColor": "#e8e9eb", "domainColor": _RULE, "tickColor": _RULE, "titleFontWeight": "normal"}
    | {"labelLimit": 320, "titlePadding": 8},
    "legend": _LABELS | {"labelLimit": 320},
    "header": _LABELS,
    "title": {"fontSize": 14, "anchor": "start", "color": _INK},
    "text": {"color": _INK},
}
_COMPOUND = ("facet", "repeat", "concat", "hconcat", "vconcat")
_BEYOND_BUILT_IN_FONT = re.compile(r"[^\W\x00-\u052f]")
"""vl-convert brings Latin, Greek and Cyrillic letters. Others come from the system's fonts."""
_UNASSIGNED = "\u0378"
_altair_settings = threading.Lock()


def specification(figure: Figure) -> dict[str, Any]:
    """The chart with its data, unvalidated: Altair's check of the schema is most of a chart's cost."""
    if isinstance(figure, dict):
        return figure
    import altair as alt

    with _altair_settings, alt.theme.enable("none"), alt.data_transformers.enable("default", max_rows=None):
        return figure.to_dict(validate=False)


def to_svg(figure: Figure) -> bytes:
    import vl_convert

    return vl_convert.vegalite_to_svg(_for_print(figure), config=_PRINT_STYLE, allowed_base_urls=[]).encode()


def to_png(figure: Figure) -> bytes:
    import vl_convert

    if problem := font_problem(figure):
        raise InputError(problem)
    # vl-convert takes a unit for 1/72 inch, where SVG has 96 to the inch.
    return vl_convert.svg_to_png(to_svg(figure).decode(), scale=72 / 96, ppi=PRINT_DPI)


def font_problem(figure: Figure) -> str:
    """Why a PNG would show boxes for letters, if it would. An SVG takes its reader's fonts."""
    letters = set(
        _BEYOND_BUILT_IN_FONT.findall(json.dumps(specification(figure), ensure_ascii=False, default=str))
    )
    by_script = {
        unicodedata.name(letter, "").partition(" ")[0]: letter for letter in sorted(letters, reverse=True)
    }
    for letter in by_script.values():
        if _drawn(letter) == _drawn(_UNASSIGNED):
            return (
                f"A PNG needs a font with “{letter}”, and the computer that runs Tattr has none. "
                "Take the SVG, or install the Noto fonts there and start Tattr again."
            )
    return ""


@cache
def _drawn(letter: str) -> bytes:
    import vl_convert

    text = f'<text y="20" font-size="20" font-family="{_PRINT_STYLE["font"]}">{letter}</text>'
    return vl_convert.svg_to_png(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30">{text}</svg>'
    )


def _for_print(figure: Figure) -> dict[str, Any]:
    """On white, and as wide as a page unless the chart has a width of its own."""
    chart: dict[str, Any] = _writable(specification(figure))
    faceted = any(channel in chart.get("encoding", {}) for channel in ("row", "column", "facet"))
    if not faceted and not any(key in chart for key in _COMPOUND):
        if chart.get("width", "container") == "container":
            chart |= {"width": PRINT_WIDTH, "autosize": {"type": "fit-x", "contains": "padding"}}
    else:
        for panel in chart.get("vconcat", ()):
            if "mark" in panel or "layer" in panel:
                panel.setdefault("width", PRINT_WIDTH - 140)
    return chart | {"background": "white", "padding": 8}


def _writable(value: Any) -> Any:
    """A copy, without the characters that an SVG file can't hold."""
    if isinstance(value, dict):
        return {key: _writable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_writable(item) for item in value]
    return writable(value) if isinstance(value, str) else value
