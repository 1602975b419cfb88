"""Charts and tables on a page, each with the ways to take it away."""

import hashlib
import pickle
from collections.abc import Callable
from typing import Any, cast

import pandas as pd
import streamlit as st

from tattr.runtime import cache
from tattr.ui import downloads
from tattr.ui.hosting.visitors import held
from tattr.views.images import Figure, specification

CHARTS_KEPT = 300
LABEL_WIDTH = 200
"""Streamlit's own limit cuts a translator's full name short."""
_Drawn = tuple[dict[str, Any], dict[str, Any]]


def chart(draw: Callable[[], Figure], name: str, *, clickable: bool = False) -> dict[str, Any] | None:
    """Show a chart. `name` is unique on the page, and names the download.

    `draw` is a `partial` of a function in `tattr.views`, and is run once for the same arguments.
    A clickable chart has one point selection with `fields`. Their values are returned once for each click.
    """
    plain, shown = _remembered(draw)
    clicks = st.session_state.setdefault("clicks", 0)  # a new key clears the selection
    selections: dict[str, Any] = {}
    with st.container(gap=None):
        if clickable:
            event = st.vega_lite_chart(spec=shown, key=f"chart-{name}-{clicks}", on_select="rerun")
            selections = event["selection"]
        else:
            st.vega_lite_chart(spec=shown, key=f"chart-{name}")
        downloads.chart(plain, name)
    for points in selections.values():
        if points:
            st.session_state["clicks"] += 1
            return dict(points[0])
    return None


def table(frame: pd.DataFrame, name: str, **options: Any) -> Any:
    """Show a table. Options go to `st.dataframe`; the downloads take their columns, labels and formats."""
    labels, formats = {}, {}
    settings = options.get("column_config") or {}
    for column in options.get("column_order") or frame.columns:
        if (setting := settings.get(column, {})) is not None:
            setting = {"label": setting} if isinstance(setting, str) else setting
            labels[column] = setting.get("label") or column
            formats[labels[column]] = (setting.get("type_config") or {}).get("format") or ""
    with st.container(gap="xxsmall"):
        shown = st.dataframe(frame, hide_index=True, key=f"table-{name}", **options)
        downloads.table(lambda: frame[list(labels)].rename(columns=labels), name, formats)
    return shown


def command(line: str) -> None:
    with st.expander("Repeat this from the command line"):
        st.code(line, language=None, wrap_lines=True)


def _remembered(draw: Callable[[], Figure]) -> _Drawn:
    """Altair takes longer to build a chart than the rest of a page takes altogether.

    The charts of someone who holds private texts are kept apart from the class's, and go with those texts.
    """
    digest, private = hashlib.sha256(pickle.dumps(draw)).hexdigest(), held().private_texts
    if not private.origins:
        return _shared(digest, draw)
    place = cache.entry(_drawn, digest, private)
    if (drawn := place.load()) is cache.MISSING:
        place.store(drawn := _drawn(draw))
    return cast(_Drawn, drawn)


@st.cache_resource(max_entries=CHARTS_KEPT, show_spinner=False)
def _shared(digest: str, _draw: Callable[[], Figure]) -> _Drawn:
    return _drawn(_draw)


def _drawn(draw: Callable[[], Figure]) -> _Drawn:
    """The specification, and the same with its data as frames, which Streamlit sends sooner."""
    plain = specification(draw())
    frames = {name: pd.DataFrame(rows) for name, rows in plain.get("datasets", {}).items()}
    config = {"axis": {"labelLimit": LABEL_WIDTH}, "legend": {"labelLimit": LABEL_WIDTH}}
    return plain, {"config": config} | plain | {"datasets": frames}
