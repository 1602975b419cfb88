import streamlit as st

from tattr.analysis.translationese.accuracy import evaluate
from tattr.ui import shell, state, text
from tattr.ui.translationese import SECTIONS
from tattr.ui.translationese import setup as translationese_setup
from tattr.views import translationese as views

with shell.page("Translationese", "Translated or original?", protocol=False) as view:
    setup = translationese_setup.choose(view)
    result = evaluate(setup.material, *setup.model)
    with st.container(gap="xsmall"):
        text.lead(views.lead(result, setup.material.name))
        text.note(views.method(result))

    section = state.one_of(
        st.segmented_control,
        "Section",
        "show",
        list(SECTIONS),
        format_func=lambda name: SECTIONS[name][0],
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    with shell.working():
        SECTIONS[section][1](setup)
