"""The first rows of each uploaded table, under the role that each column was given."""

from pathlib import PurePosixPath

import pandas as pd
import streamlit as st

from tattr.corpus import corrections
from tattr.corpus.readers import grids, xliff
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.columns import RENDERING
from tattr.corpus.readers.naming import file_of
from tattr.corpus.readers.tables import sheets_of_texts
from tattr.corpus.storage.snapshot import Original, Snapshot
from tattr.corpus.text import ColumnRole, digest_of
from tattr.runtime.cache import cached
from tattr.ui import correcting, text

_ROLES = {
    RENDERING: "Translation by the heading’s name",
    "text": "Text",
    "source": "Source text",
    "translator": "Translator",
    "work": "Work",
    "part": "Chapter or part",
    "key": "Verse or row number",
    "speaker": "Speaker",
    "author": "Author",
    "year": "Year",
    "date": "Date",
    "genre": "Genre",
    "language": "Language of the text",
    "source_language": "Source language",
    "edition": "Edition",
    "credit": "Credit",
    "file": "Name of the text",
    "ignored": "Not used",
}
_CELLS_SHOWN = 3
_CHARACTERS_SHOWN = 80


def tables_of(snapshot: Snapshot) -> list[Original]:
    """The uploaded files that gave texts from their columns."""
    in_use = {file_of(each) for each in snapshot.corpus.texts if each.keys or each.name != file_of(each)}
    return [each for each in snapshot.originals if each.name in in_use and _has_columns(each)]


def _has_columns(original: Original) -> bool:
    """A translation memory's are never guessed. Only a document has to be fetched to tell."""
    suffix = PurePosixPath(original.name).suffix.lower()
    if suffix in (".txt", ".docx"):
        return _is_table(original)
    return suffix in grids.SUFFIXES and suffix not in (".tmx", *xliff.SUFFIXES)


def _is_table(original: Original) -> bool:
    known = st.session_state.setdefault("tables-by-checksum", {})
    if original.checksum not in known:
        known[original.checksum] = grids.is_table(corrections.file_from(original, private=True))
    return bool(known[original.checksum])


def editor(identifier: str, snapshot: Snapshot) -> None:
    tables = tables_of(snapshot)
    place = 0
    if len(tables) > 1:
        place = st.selectbox("Table", range(len(tables)), format_func=lambda at: tables[at].name, width=420)
    original = tables[place]
    frame = _preview(corrections.file_from(original, private=snapshot.corpus.private))
    key = f"columns-{digest_of(original.name, original.checksum, original.column_roles)[:12]}"

    def read_again() -> None:
        by_label = {label: role for role, label in _ROLES.items()}
        edits = st.session_state[key]["edited_rows"]
        roles = [
            ColumnRole(sheet, int(column), by_label[edits.get(row, {}).get("Role") or label])
            for row, (sheet, column, label) in enumerate(frame[["Sheet", "place", "Role"]].to_numpy())
        ]
        correcting.apply(identifier, [], lambda latest: corrections.set_column_roles(latest, original, roles))

    text.note(f"How Tattr read the columns of {original.name}. Double-click a role to change it.")
    with st.form(f"{key}-form", border=False):
        st.data_editor(
            frame,
            key=key,
            column_order=[
                *(["Sheet"] if frame["Sheet"].nunique() > 1 else []),
                "Heading",
                "Role",
                "First cells",
            ],
            column_config={
                "Role": st.column_config.SelectboxColumn(
                    options=list(_ROLES.values()), required=True, width=260
                ),
                "First cells": st.column_config.TextColumn(width="large"),
            },
            disabled=["Sheet", "Heading", "First cells"],
            hide_index=True,
        )
        st.form_submit_button("Read the table again", type="primary", on_click=read_again)
        st.caption(
            "This replaces the table’s texts, and undoes your corrections to their names and boundaries."
        )


@cached(disk=False)
def _preview(file: File) -> pd.DataFrame:
    """A row for each column."""
    return pd.DataFrame(
        {
            "Sheet": grid.sheet,
            "place": place,
            "Heading": heading,
            "Role": _ROLES[role],
            "First cells": "  |  ".join(
                cell[:_CHARACTERS_SHOWN] for cell in [*filter(None, cells)][:_CELLS_SHOWN]
            ),
        }
        for grid, roles in sheets_of_texts(file)
        for place, (heading, role, cells) in enumerate(zip(grid.headings, roles, grid.columns, strict=True))
    )
