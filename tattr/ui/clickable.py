"""HTML in which a click on anything with `data-put` puts those values in the page's address."""

from collections.abc import Mapping
from importlib.resources import files

import streamlit as st
from markupsafe import Markup

from tattr.ui import state
from tattr.views.templates import FOLDER

_SCRIPT = (files("tattr.ui") / "clickable.js").read_text(encoding="utf-8")
_STYLE = "".join(
    (FOLDER / name).read_text(encoding="utf-8")
    for name in ("passages.css", "renderings.css", "attribution.css")
)


def show(html: Markup, key: str, page: object = "") -> None:
    """When `page` changes, the window goes back to the head of the HTML."""
    component = st.components.v2.component(
        "tattr_clickable",
        html='<div class="tattr-holder"></div>',
        css=_STYLE,
        js=_SCRIPT,
        isolate_styles=False,
    )

    def clicked() -> None:
        if isinstance(values := st.session_state[key].get("put"), Mapping):
            st.session_state["passages-do"] = values.get("do")  # an act, which must not stay in the address
            state.put(**{str(name): str(value) for name, value in values.items() if name != "do"})

    component(key=key, data={"html": html, "page": str(page)}, on_put_change=clicked)
