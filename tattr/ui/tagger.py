"""Asking before a tagger is downloaded, since the models are large and their licences differ."""

import streamlit as st

from tattr.annotation import model
from tattr.errors import InputError
from tattr.languages import Language
from tattr.ui import text

_OFFERS = "tagger-offers"


def start_page() -> None:
    model.ask_before_downloading()
    st.session_state[_OFFERS] = 0


def offer(language: Language, what: str = "This needs") -> None:
    """Name the model and its licence, beside a button that fetches it."""
    package = model.package_of(language)
    st.session_state[_OFFERS] += 1  # several parts of a page can need the tagger
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        text.note(f"{what} {package.description}.")
        wanted = st.button(
            "Download it", icon=":material/download:", key=f"download-{st.session_state[_OFFERS]}"
        )
    if wanted:
        try:
            with st.spinner(f"Downloading {package.megabytes} MB, once only…"):
                model.fetch(package)
        except InputError as error:
            text.problem(error)
        else:
            st.rerun()
