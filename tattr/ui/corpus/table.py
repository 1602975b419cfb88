"""The editable table of a corpus's texts."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from tattr.corpus import catalog, corrections
from tattr.corpus.boundaries import word_counts
from tattr.corpus.metadata import COUNT_HEADINGS, FIELDS, LANGUAGE, ROLE, SOURCE, TRANSLATION
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Text
from tattr.languages.identity import language_name
from tattr.ui import correcting, downloads, text

_CREDITS_SHOWN = 50
_LABELS = (
    {"file": "File", ROLE: "Source"}
    | COUNT_HEADINGS
    | {field: field.replace("_", " ").capitalize() for field in (*FIELDS, LANGUAGE)}
)
_OWN = "own:"
"""Before the heading of a user's own column, which could be anything, in the frame."""
_HELP = {
    "work": "Give the translations of one work the same title.",
    LANGUAGE: "What the text is written in. Type a name or a code to correct it, and the text is cleaned anew.",
    ROLE: "Ticked for an original that the other texts translate. It is shown beside them, and never compared.",
    "part": "The chapter, when a work comes as one file a chapter.",
    "year": "When the translation was first published.",
    "source_language": "The original’s language. The text’s own marks one that is no translation.",
    "kept": "The translation itself, which is what Tattr studies.",
    "aside": "Words in licences, prefaces, notes, headings and speakers’ labels.",
}


@dataclass
class _Grid:
    """The table as the browser has it."""

    key: str
    subject: object
    frame: pd.DataFrame
    """As first drawn. Given its edits back, the widget would rerun the page, and undo a click made meanwhile."""
    first_cells: dict[tuple[int, str], str]
    cells: dict[tuple[int, str], str]
    """With the edits."""


def table(identifier: str, corpus: Corpus) -> None:
    texts = corpus.all_texts
    kept, aside = zip(*word_counts(corpus), strict=True)
    own = {_OWN + heading: heading for heading in corpus.own_columns}
    labels = _LABELS | own
    columns = {field: [_shown(each, field) for each in texts] for field in (*own, *FIELDS, LANGUAGE)}
    columns[ROLE] = [place >= len(corpus.texts) for place in range(len(texts))]
    first = {"file": [each.name for each in texts]} | {
        field: columns[field] for field in ("translator", "work", LANGUAGE, ROLE)
    }
    frame = pd.DataFrame(first | {"kept": kept, "aside": aside} | columns).astype({"year": "Int64"})
    settings: dict[str, Any] = {
        column: st.column_config.TextColumn(label, help=_HELP.get(column), pinned=column == "file")
        for column, label in labels.items()
    }
    for column in ("kept", "aside"):
        settings[column] = st.column_config.NumberColumn(
            _LABELS[column], help=_HELP[column], format="localized"
        )
    settings[ROLE] = st.column_config.CheckboxColumn(_LABELS[ROLE], help=_HELP[ROLE])
    settings["year"] = st.column_config.NumberColumn(
        "Year", help=_HELP["year"], min_value=1000, max_value=2999, step=1
    )

    grid = _grid(identifier, texts, frame, columns)
    text.note("Double-click a cell to correct it. Changes are kept at once.")
    st.data_editor(
        grid.frame,
        key=grid.key,
        on_change=_save_edits,
        args=(identifier, texts, grid),
        column_config=settings,
        disabled=["file", "kept", "aside"],
        hide_index=True,
        placeholder="",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        _rename_everywhere(identifier, corpus)
        if identifier not in catalog.entries():
            _remove_texts(identifier, texts)
        downloads.table(lambda: frame[[*frame.columns.drop(list(own)), *own]].rename(columns=labels), "texts")
    if credits := list(dict.fromkeys(filter(None, columns["credit"]))):
        with st.expander("Credits"):
            st.caption("  \n".join(map(text.literal, credits[:_CREDITS_SHOWN])))


def _shown(each: Text, field: str) -> Any:
    if field.startswith(_OWN):
        return each.own_columns.get(field.removeprefix(_OWN), "")
    if field == LANGUAGE:
        return language_name(each.language.code)
    return language_name(each.source_language) if field == "source_language" else getattr(each, field)


def _typed(value: object) -> str:
    """A cell as a table of metadata would have it."""
    if isinstance(value, bool):
        return SOURCE if value else TRANSLATION
    return "" if value is None else str(value)


def _grid(
    identifier: str, texts: Sequence[Text], frame: pd.DataFrame, columns: Mapping[str, list[Any]]
) -> _Grid:
    """The last one for as long as it shows the truth, since a new one is scrolled back to its top."""
    subject = (identifier, [(each.name, each.reading_key) for each in texts])
    cells = {
        (row, field): _typed(value) for field, column in columns.items() for row, value in enumerate(column)
    }
    last: _Grid | None = st.session_state.get("grid")
    if last and last.key in st.session_state and (last.subject, last.cells) == (subject, cells):
        return last
    grid = st.session_state["grid"] = _Grid(f"texts-{secrets.token_hex(6)}", subject, frame, cells, cells)
    return grid


def _save_edits(identifier: str, seen: Sequence[Text], grid: _Grid) -> None:
    """The widget lists every edit since it appeared. Only the new ones are applied."""
    cells = grid.first_cells | {
        (row, field): _typed(value)
        for row, edits in st.session_state[grid.key]["edited_rows"].items()
        for field, value in edits.items()
        if (row, field) in grid.first_cells
    }
    values: dict[str, dict[str, str]] = {}
    for (row, field), value in cells.items() - grid.cells.items():
        values.setdefault(seen[row].name, {})[field.removeprefix(_OWN)] = value
    edited = [each for each in seen if each.name in values]
    correcting.apply(identifier, edited, lambda latest: corrections.describe(latest, values))
    grid.cells = cells


def _rename_everywhere(identifier: str, corpus: Corpus) -> None:
    present = {
        f"{_LABELS[field]}: {getattr(each, field) or '(none)'}": (field, getattr(each, field))
        for field in ("translator", "work")
        for each in corpus.texts
    }
    key = f"everywhere-{corpus.cache_key}"

    def rename() -> None:
        (field, old), new = present[st.session_state[f"{key}-old"]], st.session_state[f"{key}-new"]

        def correct(latest: Snapshot) -> Snapshot:
            values = {
                each.name: {field: new}
                for each in (latest.corpus.all_texts if field == "work" else latest.corpus.texts)
                if getattr(each, field) == old
            }
            if not values:
                raise correcting.out_of_date(f"“{old or '(none)'}” has been renamed or removed")
            return corrections.describe(latest, values)

        if new.strip():
            correcting.apply(identifier, [], correct)

    popover = st.popover("Rename a translator or work", type="tertiary", key=key)
    with popover, st.form("everywhere", border=False, width=420):
        st.selectbox("In every text with", list(present), key=f"{key}-old")
        st.text_input(
            "Change the name to",
            key=f"{key}-new",
            help="Give a name that is already in use to merge the two.",
        )
        st.form_submit_button("Change it", type="primary", on_click=rename)


def _remove_texts(identifier: str, seen: Sequence[Text]) -> None:
    key = f"remove-{correcting.identity(*seen)}"

    def remove() -> None:
        if names := set(st.session_state[f"{key}-names"]):
            doomed = [each for each in seen if each.name in names]
            correcting.apply(identifier, doomed, lambda latest: corrections.remove(latest, names))

    with st.popover("Remove texts", type="tertiary", key=key), st.form("remove", border=False, width=420):
        st.multiselect("Texts to remove from the corpus", [each.name for each in seen], key=f"{key}-names")
        st.form_submit_button("Remove them", type="primary", on_click=remove)
