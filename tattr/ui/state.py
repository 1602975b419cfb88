"""Choices that live in the URL, so that a reload or a link gives the same view.

Values are strings. Shared ones follow the user from page to page; the rest belong to the page.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import streamlit as st

from tattr.analysis.settings import join_list, split_list

SHARED = (
    "corpus",
    "protocol",
    "features",
    "classifier",
    "translators",
    "words",
    "k",
    "commonest",
    "folds",
    "seed",
    "struck",
)


def arrive(page: str) -> None:
    """Take up the URL's values. The menu's links have none, so then the shared ones are carried over."""
    linked = st.query_params.to_dict()
    if "corpus" in linked:
        st.session_state["parameters"] = linked
    elif st.session_state.get("page") != page:
        st.session_state["parameters"] = shared() | linked
    st.session_state["page"] = page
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


def open_corpus(choice: str, **settings: str) -> None:
    """Move to another corpus, leaving behind what was chosen within the last one."""
    kept = {key: value for key, value in shared().items() if key not in ("translators", "struck")}
    st.session_state["parameters"] = {}
    put(**(kept | settings | {"corpus": choice}))


def go(page: str, **values: str) -> None:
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
    **more: Any,
) -> str:
    """A select box, radio or segmented control that is kept under `name`. The default is the first option."""
    fallback = options[0] if default is None else default
    value = get(name) if get(name) in options else fallback
    _bound(
        widget,
        label,
        name,
        value,
        lambda chosen: "" if chosen == fallback else chosen or "",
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
    _bound(widget, label, name, value, join_list, options=options, **more)
    return value


def number(label: str, name: str, least: int, most: int, **more: Any) -> int | None:
    """A whole number that is kept under `name`, or None while the box is empty."""
    value = whole_number(name, least, most)
    _bound(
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
    _bound(st.text_input, label, name, get(name), str, **more)
    return get(name)


def switch(label: str, name: str, **more: Any) -> bool:
    """A toggle that is kept under `name`, and is off at first."""
    _bound(st.toggle, label, name, bool(get(name)), lambda on: "1" if on else "", **more)
    return bool(get(name))


def _bound(
    widget: Callable[..., Any],
    label: str,
    name: str,
    shown: object,
    write: Callable[[Any], str],
    /,
    **more: Any,
) -> None:
    key = f"widget-{name}"
    st.session_state[key] = shown
    widget(label, key=key, on_change=lambda: put(**{name: write(st.session_state[key])}), **more)


def _parameters() -> dict[str, str]:
    parameters: dict[str, str] = st.session_state.get("parameters", {})
    return parameters


def _write_url() -> None:
    if st.query_params.to_dict() != _parameters():
        st.query_params.from_dict(_parameters())
