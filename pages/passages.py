import streamlit as st

from tattr.errors import InputError
from tattr.ui import shell, state
from tattr.ui.passages import correct, guess, read, search
from tattr.ui.passages.rows import Viewer, finish

VIEWS = {"read": "Read", "search": "Search", "choices": "Choices", "guess": "Guess the translator"}

with shell.page("Passages", "How did each put it?", compares=False) as view:
    # A link from another page says what to show, and not how. Adding to its address would trap Back.
    default = "search" if state.get("set") or state.get("q") else "read"
    shown = state.one_of(
        st.segmented_control,
        "View",
        "view",
        list(VIEWS),
        default,
        implied=True,
        format_func=VIEWS.get,
        required=True,
        label_visibility="collapsed",
    )
    linked = shown == "read" and bool(state.get("spans"))
    viewer = Viewer(view, view.whole_corpus if linked else view.corpus)
    if not viewer.aligned.works:
        raise InputError("This corpus has no translation to read. Add texts on the Corpus page.")
    correct.carry_out(viewer)
    if linked:
        read.read_stretches(viewer)
    elif shown == "read":
        read.read(viewer)
    elif shown == "search":
        search.find(viewer)
    elif shown == "choices":
        search.compare(viewer)
    else:
        guess.guess(viewer)
    finish()
