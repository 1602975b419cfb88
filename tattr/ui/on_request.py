"""Slow work that starts when it is asked for."""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from tattr.ui import shell

Result = TypeVar("Result")


def asked(label: str, what: object, key: str = "") -> bool:
    """A button, and once it is pressed a way to stop. The request lapses when `what` changes."""
    key = f"request-{key or label}"
    if st.session_state.get(key) == what:
        st.button("Stop", key=f"stop-{key}", on_click=lambda: st.session_state.pop(key, None))
        return True
    st.button(label, icon=":material/play_arrow:", on_click=lambda: st.session_state.update({key: what}))
    return False


def when_asked(label: str, what: object, work: Callable[[], Result], *, at_once: bool) -> Result | None:
    """The result of `work`, with its progress or its error shown in place; None until it is asked for."""
    result, control = None, st.empty()
    with control:
        wanted = at_once or asked(label, what)
    if wanted:
        with shell.working():
            result = work()
        control.empty()
    return result
