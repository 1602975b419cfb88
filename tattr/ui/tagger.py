"""Asking before a tagger is downloaded, since the models are large and their licences differ."""

import streamlit as st

from tattr.annotation import model
from tattr.errors import InputError
from tattr.languages import Language
from tattr.ui import text


def offer(language: Language, what: str = "This needs") -> None:
    """Name the model and its licence, beside a button that fetches it."""
    package = model.package_of(language)
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(text.literal(f"{what} {package.description}."))
        wanted = st.button("Download it", icon=":material/download:", key=f"download-{what}")
    if wanted:
        try:
            with st.spinner(f"Downloading {package.megabytes} MB, once only…"):
                model.fetch(package)
        except InputError as error:
            text.problem(error)
        else:
            st.rerun()
