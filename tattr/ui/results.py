"""Charts and tables on a page, each with the ways to take it away."""

from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

if TYPE_CHECKING:
    import altair as alt


def chart(figure: "alt.TopLevelMixin", name: str, *, clickable: bool = False) -> dict[str, Any] | None:
    """Show a chart. `name` is unique on the page, and names the download.

    A clickable chart has one point selection with `fields`. Their values are returned once for each click.
    """
    shown: Any = figure
    if not clickable:
        st.altair_chart(shown, key=f"chart-{name}")
        return None
    clicks = st.session_state.setdefault("clicks", 0)  # a new key clears the selection
    event = st.altair_chart(shown, key=f"chart-{name}-{clicks}", on_select="rerun")
    for points in event["selection"].values():
        if points:
            st.session_state["clicks"] += 1
            return dict(points[0])
    return None


def table(frame: pd.DataFrame, name: str, **options: Any) -> Any:
    """Show a table whose headings are in the user's words. Options go to `st.dataframe`."""
    return st.dataframe(frame, hide_index=True, key=f"table-{name}", **options)


def command(line: str) -> None:
    with st.expander("Repeat this from the command line"):
        st.code(line, language=None, wrap_lines=True)
