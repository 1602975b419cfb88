import streamlit as st

from tattr.ui import corpus_cleaning, corpus_overview, corpus_table, corpus_upload, correcting, shell, state

PARTS = {"texts": "Texts", "cleaning": "Kept and set aside", "catalog": "Catalog"}

with shell.page("Corpus", "What am I studying?", protocol=False) as view:
    about, upload = st.columns([3, 2], gap="large")
    snapshot = None
    with about, shell.working():
        snapshot = corpus_overview.opened(view.choice)
        corpus_overview.summary(view, snapshot)
    with upload, st.container(border=True, gap="xsmall"), shell.working():
        corpus_upload.uploader(view.choice, snapshot)

    if snapshot is None:
        correcting.show_refusal()
        corpus_overview.catalog_cards(view.choice)
    else:
        notices = st.container()
        with notices:
            corpus_overview.notices(view.choice, snapshot.corpus)
        part = state.one_of(
            st.segmented_control,
            "Show",
            "show",
            list(PARTS),
            format_func=PARTS.get,
            required=True,
            label_visibility="collapsed",
        )
        correcting.show_refusal()
        with shell.working():
            if part == "texts":
                corpus_table.table(view.choice, snapshot.corpus)
            elif part == "cleaning":
                corpus_cleaning.editor(view.choice, snapshot)
            else:
                corpus_overview.catalog_cards(view.choice)
        with notices, shell.working():
            corpus_overview.copies(view.choice, snapshot.corpus)
