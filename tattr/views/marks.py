"""What the result charts share."""

from typing import Any

import altair as alt

from tattr.views.palette import Palette

INK = "currentColor"
"""The page's text colour in either theme, and black in print."""
ACCENT = "#4f8fbf"
WARNING = "#d55e00"

SHARE_AXIS = alt.Axis(format=".0%", tickCount=5, grid=True)


def layered(*charts: alt.Chart, **options: Any) -> alt.LayerChart:
    return alt.LayerChart(layer=list(charts), **options)


def by_translator(names: list[str], palette: Palette) -> alt.Color:
    return alt.Color("translator:N", scale=palette.colours(names), legend=None)


def room_above(top: int) -> dict[str, int]:
    """Padding that keeps two charts' lines level, though only one has captions above it."""
    return {"top": top, "left": 5, "right": 5, "bottom": 5}


def wrapped(width: int) -> str:
    """An axis's `labelExpr` that breaks a long label at its last space."""
    cut = "lastindexof(datum.label, ' ')"
    return (
        f"length(datum.label) > {width} && {cut} > 0 "
        f"? [slice(datum.label, 0, {cut}), slice(datum.label, {cut} + 1)] : datum.label"
    )
