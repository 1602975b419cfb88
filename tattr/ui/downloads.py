"""One quiet control that offers a result as files. A file is made only when it is asked for."""

import re
from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from tattr.ui import text
from tattr.views import images, tables

Writers = Mapping[str, Callable[[], bytes]]
"""For each file suffix, what makes the file. It runs on another thread, and can't use Streamlit."""

_KINDS = {
    "csv": ("CSV", "text/csv"),
    "xlsx": ("Excel (XLSX)", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "tex": ("LaTeX", "application/x-tex"),
    "tmx": ("Translation memory (TMX)", "application/x-tmx+xml"),
    "svg": ("SVG, for any size", "image/svg+xml"),
    "png": (f"PNG, {images.PRINT_DPI} dpi", "image/png"),
}


def menu(name: str, writers: Writers, label: str = "Download", note: str = "") -> None:
    """`name` is unique on the page among menus with this label, and names the files."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:80]
    with (
        st.container(horizontal_alignment="right"),
        st.popover(label, type="tertiary", size="small", icon=":material/download:", key=f"{label}-{name}"),
        st.container(gap="xsmall"),
    ):
        for suffix, write in writers.items():
            title, mime = _KINDS[suffix]
            st.download_button(
                title,
                write,
                f"tattr-{stem}.{suffix}",
                mime,
                key=f"{label}-{name}-{suffix}",
                on_click="ignore",
                type="tertiary",
                size="medium",
            )
        if note:
            text.note(note)


def chart(figure: images.Figure, name: str) -> None:
    writers = {"svg": partial(images.to_svg, figure)}
    if not (problem := images.font_problem(figure)):
        writers["png"] = partial(images.to_png, figure)
    menu(name, writers, "Download chart", problem)


def table(
    make: Callable[[], pd.DataFrame],
    name: str,
    formats: Mapping[str, str] | None = None,
    label: str = "Download table",
) -> None:
    """Offer a table, which need not be on the page."""
    writers = {
        "csv": lambda: tables.to_csv(make()),
        "xlsx": lambda: tables.to_xlsx(make()),
        "tex": lambda: tables.to_latex(make(), formats),
    }
    menu(name, writers, label)


def alignment(make: Callable[[], pd.DataFrame], name: str) -> None:
    """Offer aligned rows. The table is as `quotations` makes it."""
    writers = {
        "xlsx": lambda: tables.to_xlsx(make()),
        "csv": lambda: tables.to_csv(make()),
        "tmx": lambda: tables.to_tmx(make()),
    }
    menu(name, writers, "Download alignment")
