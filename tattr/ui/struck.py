"""Striking features out of the model, and putting them back."""

from collections.abc import Iterable

import streamlit as st

from tattr.analysis.available import available
from tattr.analysis.settings import write_struck
from tattr.datasets.protocol import Protocol
from tattr.languages import Language
from tattr.models.flags import FLAGS, WHOLE_CLASS
from tattr.ui import state, text
from tattr.views.fingerprints import FLAG_MEANINGS, struck_name
from tattr.views.wording import listed

Struck = tuple[str, str]


def keep(struck: Iterable[Struck]) -> None:
    """For callbacks."""
    state.put(struck=write_struck(struck))
    st.session_state["just-struck"] = True


def choose(protocol: Protocol, language: Language) -> None:
    """A switch for each class of flagged features, and a button that restores each single one."""
    struck = set(protocol.struck)
    classes, reasons = [(WHOLE_CLASS, flag) for flag in FLAGS], available(language).flags.reasons
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for each in classes:
            st.session_state[f"strike-{each[1]}"] = each in struck
            st.toggle(
                f"Strike out {each[1]} features",
                key=f"strike-{each[1]}",
                help=f"{reasons[each[1]]}." if reasons[each[1]] else FLAG_MEANINGS[each[1]],
                disabled=bool(reasons[each[1]]) and each not in struck,
                on_change=keep,
                args=(struck ^ {each},),
            )
    if single := sorted(struck.difference(classes)):
        with st.container(horizontal=True, gap="xsmall"):
            for each in single:
                st.button(
                    text.literal(f"Restore {struck_name(*each, language)}"),
                    key=f"restore-{each}",
                    icon=":material/undo:",
                    on_click=keep,
                    args=(struck - {each},),
                )


def reminder(protocol: Protocol, language: Language) -> None:
    """For the other pages, where the striking is out of sight."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if protocol.struck:
            text.note(
                f"Struck out of this model: {listed([struck_name(*each, language) for each in protocol.struck])}."
            )
            st.button("Restore", icon=":material/undo:", on_click=lambda: state.put(struck=""))
