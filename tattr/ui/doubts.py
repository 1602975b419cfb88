"""The question that stands above every result which depends on a stretch in doubt."""

from collections.abc import Sequence

import streamlit as st

from tattr.analysis.doubts import Doubt, answered
from tattr.ui import correcting, text
from tattr.views.doubts import described
from tattr.views.wording import counted


def ask(identifier: str, doubts: Sequence[Doubt]) -> None:
    """About the longest; each answer brings the next."""
    if not doubts:
        return
    doubt = doubts[0]
    key = f"doubt-{correcting.identity(doubt.text)}-{doubt.start}-{doubt.end}"
    with st.container(border=True):
        st.warning(text.literal(described(doubt)), icon=":material/help:")
        correcting.show_refusal()
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, is_translation in (("Set them aside", False), ("They are translation", True)):
                arguments = (identifier, doubt, is_translation)
                st.button(label, key=f"{key}-{is_translation}", on_click=_answer, args=arguments)
            with st.popover("Read them", type="tertiary"), st.container(height=360, width=560, border=False):
                st.text(doubt.text.kept(doubt.start, doubt.end))
            more = f" {counted(len(doubts) - 1, 'more question')} to come." if len(doubts) > 1 else ""
            text.note(f"Until you answer, they count in every result.{more}")


def _answer(identifier: str, doubt: Doubt, is_translation: bool) -> None:
    correcting.apply(identifier, [doubt.text], lambda latest: answered(latest, doubt, is_translation))
