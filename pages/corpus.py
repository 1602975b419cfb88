import streamlit as st

from tattr.ui import correcting, shell, state
from tattr.ui.corpus import cleaning, columns, overview, table
from tattr.ui.corpus import upload as corpus_upload

PARTS = {"texts": "Texts", "columns": "Columns", "cleaning": "Kept and set aside", "catalog": "Catalog"}

with shell.page("Corpus", "What am I studying?", protocol=False, one_language=False) as view:
    about, upload = st.columns([3, 2], gap="large")
    snapshot = None
    with about, shell.working():
        snapshot = overview.opened(view.identifier)
        overview.summary(view, snapshot)
    with upload, st.container(border=True, gap="xsmall"), shell.working():
        corpus_upload.uploader(view.identifier, snapshot)

    if snapshot is None:
        correcting.show_refusal()
        overview.catalog_cards(view.identifier)
    else:
        notices = st.container()
        with notices:
            overview.notices(view.identifier, snapshot.corpus)
        part = state.one_of(
            st.segmented_control,
            "Show",
            "show",
            [part for part in PARTS if part != "columns" or columns.tables_of(snapshot)],
            format_func=PARTS.get,
            required=True,
            label_visibility="collapsed",
        )
        correcting.show_refusal()
        with shell.working():
            if part == "texts":
                table.table(view.identifier, snapshot.corpus)
            elif part == "columns":
                columns.editor(view.identifier, snapshot)
            elif part == "cleaning":
                cleaning.editor(view.identifier, snapshot)
            else:
                overview.catalog_cards(view.identifier)
        with notices, shell.working():
            overview.copies(view.identifier, snapshot.corpus)
