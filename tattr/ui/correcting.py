"""Corrections from a page that another tab may have put out of date.

A widget's callback gets its arguments from the run that drew it, so they are the texts that the user saw.
The run that follows a click has the corpus as it now is, where another text may stand in the same place.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Literal

import streamlit as st

from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Text, digest_of
from tattr.errors import InputError
from tattr.ui import library, text
from tattr.views.wording import counted


def identity(*texts: Text) -> str:
    """For keys and addresses. It outlasts corrections, but not a new file of the same name."""
    return digest_of([(each.name, each.checksum) for each in texts])[:12]


def apply(identifier: str, seen: Iterable[Text], correct: Callable[[Snapshot], Snapshot]) -> None:
    """Keep a correction to the texts `seen`, or else its refusal for `show_refusal`."""

    def checked(latest: Snapshot) -> Snapshot:
        present = {identity(each) for each in latest.corpus.all_texts}
        for each in seen:
            if identity(each) not in present:
                raise out_of_date(f"{each.name} has been removed or replaced")
        return correct(latest)

    try:
        library.change(identifier, checked)
    except InputError as error:
        refuse(error)


def offer_undo(identifier: str, made: Sequence[object], field: Literal["row_edits", "word_links"]) -> None:
    """For the last of the corrections that were `made`, which the corpus keeps in this field."""

    def without_last(latest: Snapshot) -> Snapshot:
        kept = getattr(latest.corpus, field)
        if kept[-1:] != made[-1:]:
            raise out_of_date("a correction has been made or undone")
        return replace(latest, corpus=replace(latest.corpus, **{field: kept[:-1]}))

    if made:
        what = "rows" if field == "row_edits" else "counterparts"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"This corpus has {counted(len(made), 'correction')} to its {what}.", width="content")
            st.button(
                "Undo the last",
                icon=":material/undo:",
                type="tertiary",
                on_click=apply,
                args=(identifier, [], without_last),
            )


def out_of_date(cause: str) -> InputError:
    return InputError(f"Nothing was changed: {cause} in another tab. This page is now up to date.")


def refuse(problem: object) -> None:
    st.session_state["correction-refused"] = str(problem)


def show_refusal() -> None:
    place = st.empty()  # so that what follows keeps its place, and its scrolling
    if problem := st.session_state.pop("correction-refused", None):
        st.session_state[f"refusal-on-{st.session_state['page']}"] = problem
        with place:
            text.problem(problem)


def shown_refusal() -> str:
    """What this page has shown since it last asked. A page that reruns by itself must `refuse` it again."""
    return str(st.session_state.pop(f"refusal-on-{st.session_state['page']}", ""))
