from dataclasses import replace
from functools import partial

import streamlit as st

from tattr.alignment.sources import source_links
from tattr.errors import InputError
from tattr.ui import shell, state, text
from tattr.ui.passages import correct, guess, read, search
from tattr.ui.passages.rows import Viewer, can_read_before_source, finish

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
    corpus = view.whole_corpus if linked else view.corpus
    source_is_due = shown != "choices" and can_read_before_source(corpus)
    viewer = Viewer(view, replace(corpus, sources=(), relations=()) if source_is_due else corpus)
    if source_is_due:
        text.note("The source is being aligned, once only. It will appear as the first column.")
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
    finish(partial(source_links, corpus) if source_is_due else None)
