"""Choices that live in the URL, so that a reload or a link gives the same view.

Values are strings. Shared ones follow the user from page to page; the rest belong to the page.
"""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from typing import Any, NoReturn

import streamlit as st

from tattr.analysis import settings
from tattr.analysis.settings import join_list, split_list

SHARED = ("corpus", *settings.NAMES)
_HISTORY = (files("tattr.ui") / "history.js").read_text(encoding="utf-8")


def arrive(page: str) -> None:
    """Take up the URL's values. The menu's links have none, so then the shared ones are carried over."""
    linked = st.query_params.to_dict()
    if "corpus" in linked:
        st.session_state["parameters"] = linked
    elif st.session_state.get("page") != page:
        st.session_state["parameters"] = shared() | linked
    st.session_state["page"] = page
    with st.container(key="tattr-history"):
        st.components.v2.component("tattr_history", js=_HISTORY)()
    _write_url()


def get(name: str, default: str = "") -> str:
    return _parameters().get(name) or default


def whole_number(name: str, least: int, most: int) -> int | None:
    """None unless the value is a number within these bounds."""
    text = get(name)
    return int(text) if text.isdecimal() and len(text) < 10 and least <= int(text) <= most else None


def put(**values: str) -> None:
    """Change some values; an empty one is removed. Call it in a callback, or rerun afterwards."""
    st.session_state["parameters"] = {key: value for key, value in (_parameters() | values).items() if value}
    _write_url()


def shared() -> dict[str, str]:
    return {key: value for key, value in _parameters().items() if key in SHARED}


def open_corpus(identifier: str, **values: str) -> None:
    """Move to another corpus, leaving behind what was chosen within the last one."""
    kept = {key: value for key, value in shared().items() if key not in settings.WITHIN_CORPUS}
    st.session_state["parameters"] = {}
    put(**(kept | values | {"corpus": identifier}))


def go(page: str, **values: str) -> NoReturn:
    """Switch to a page now, as after a click on a chart. Not for callbacks."""
    st.switch_page(f"pages/{page}.py", query_params=shared() | values)


def link(page: str, label: str, **values: str) -> None:
    """A link to another page. The label is Markdown."""
    st.page_link(
        f"pages/{page}.py",
        label=label,
        query_params=shared() | values,
        icon=":material/arrow_forward:",
        icon_position="right",
    )


def one_of(
    widget: Callable[..., Any],
    label: str,
    name: str,
    options: Sequence[str],
    default: str | None = None,
    *,
    implied: bool = False,
    **more: Any,
) -> str:
    """A select box, radio or segmented control that is kept under `name`. The default is the first option.

    An `implied` default follows from other values and may change, so a choice of it is kept like any other.
    """
    fallback = options[0] if default is None else default
    value = get(name) if get(name) in options else fallback
    bound(
        widget,
        label,
        name,
        value,
        lambda chosen: "" if chosen == fallback and not implied else chosen or "",
        options=options,
        **more,
    )
    return value


def some_of(
    widget: Callable[..., Any], label: str, name: str, options: Iterable[str], **more: Any
) -> list[str]:
    """A multiselect or pills that are kept under `name`. At first none is chosen."""
    options = list(options)
    value = [item for item in split_list(get(name)) if item in options]
    bound(widget, label, name, value, join_list, options=options, **more)
    return value


def number(label: str, name: str, least: int, most: int, **more: Any) -> int | None:
    """A whole number that is kept under `name`, or None while the box is empty."""
    value = whole_number(name, least, most)
    bound(
        st.number_input,
        label,
        name,
        value,
        lambda chosen: "" if chosen is None else str(chosen),
        min_value=least,
        max_value=most,
        value=None,
        **more,
    )
    return value


def words(label: str, name: str, **more: Any) -> str:
    """A text box that is kept under `name`."""
    bound(st.text_input, label, name, get(name), str, **more)
    return get(name)


def switch(label: str, name: str, **more: Any) -> bool:
    """A toggle that is kept under `name`, and is off at first."""
    bound(st.toggle, label, name, bool(get(name)), lambda on: "1" if on else "", **more)
    return bool(get(name))


def bound(
    widget: Callable[..., Any],
    label: str,
    name: str,
    shown: object,
    write: Callable[[Any], str],
    /,
    **more: Any,
) -> None:
    """A widget that shows `shown`, and whose changes are kept under `name` as `write` words them."""
    # A widget in a closed panel misses a value that is set from here, and would later send its old one
    # back as the user's choice. So a value from elsewhere gets a new widget.
    editions: dict[str, int] = st.session_state.setdefault("widget-editions", {})
    if st.session_state.get(f"widget-{name}-{editions.setdefault(name, 0)}", shown) != shown:
        editions[name] += 1
    key = f"widget-{name}-{editions[name]}"
    st.session_state[key] = shown
    widget(label, key=key, on_change=lambda: put(**{name: write(st.session_state[key])}), **more)


def _parameters() -> dict[str, str]:
    parameters: dict[str, str] = st.session_state.get("parameters", {})
    return parameters


def _write_url() -> None:
    if st.query_params.to_dict() != _parameters():
        st.query_params.from_dict(_parameters())
