"""What the Translationese page learns from, and its settings."""

import streamlit as st

from tattr.analysis.settings import read_settings
from tattr.analysis.study import own_markers
from tattr.analysis.translationese import accuracy
from tattr.analysis.translationese.setup import Setup
from tattr.analysis.translationese.verdict import FICTION
from tattr.datasets.material import Material, material_of, material_of_uploads, open_layouts
from tattr.datasets.protocol import LIMITS
from tattr.languages.identity import language_name
from tattr.runtime import cache
from tattr.ui import library, shell, sidebar, state, text
from tattr.ui.hosting.visitors import held, is_visitor

_FOLDER, _FILES, _READ = "layout-folder", "layout-files", "layout-material"
_PROTOCOL_NOTES = {
    "controlled": "Holds out whole speakers, authors or documents, and removes shortcuts.",
    "published": "Shuffles the chunks, as Tolochinsky et al. (2017) do, and keeps shortcuts.",
}


def choose(view: shell.View) -> Setup:
    """This page has defaults of its own, so it shares only the protocol and the markers with the others."""
    with st.sidebar:
        for_sources = st.container()
        parameters = {
            "protocol": sidebar.choose_protocol(_PROTOCOL_NOTES),
            "features": sidebar.choose_features("sets", accuracy.DEFAULT_FEATURES),
            "classifier": sidebar.choose_classifier("model", accuracy.DEFAULT_CLASSIFIER),
        }
        with (expert := st.expander("Expert settings", expanded=bool(state.get("markers")))):
            words = state.number(
                "Chunk length in words",
                "chunk",
                *LIMITS["words"],
                step=100,
                placeholder=f"{accuracy.DEFAULT_WORDS:,}",
                help="Chunks are whole sentences. With its punctuation, the default is about 2,000 tokens.",
            )
            parameters["words"] = str(words or "")
        folder, uploads = _layout()

    markers = None
    if uploads or folder:
        material, address = _open_layout(folder, uploads), "YOUR_LAYOUT_FOLDER" if uploads else folder
    else:
        if state.get("layout"):
            text.note("This link was made with a three-file layout, which isn’t here. Add it in the sidebar.")
        material, address = material_of(view.whole_corpus), view.opened.address
        if material.has_both_kinds:
            parameters["language"] = state.get("language")
            with expert:
                sidebar.choose_markers()
            parameters["markers"], markers = state.get("markers"), own_markers(view.opened.snapshot)
        else:
            material, address = _fiction_in_place_of(material), library.address(FICTION)

    sources = []
    if len(material.sources) > 1:
        with for_sources:
            sources = state.some_of(
                st.multiselect,
                "Source languages",
                "source",
                material.sources,
                format_func=language_name,
                placeholder="All",
            )
    return Setup(material.only(sources), address, tuple(sources), read_settings(parameters, markers))


def _fiction_in_place_of(material: Material) -> Material:
    text.note(
        f"“{material.name}” has no {material.lacking}, so this page uses the catalog’s English fiction. To use "
        "your own texts, give each a source language on the Corpus page: "
        f"“{material.written_in.code}” for an original."
    )
    return material_of(library.open_corpus(FICTION))


def _open_layout(folder: str, uploads: list[tuple[str, bytes]]) -> Material:
    state.put(layout="1")
    if uploads and _READ not in held():
        held()[_READ] = material_of_uploads(uploads)
    material: Material = held()[_READ] if uploads else open_layouts(folder)
    text.note(f"This is the three-file layout “{material.name}”. Remove it in the sidebar to use the corpus.")
    return material


def _layout() -> tuple[str, list[tuple[str, bytes]]]:
    """It is held for this browser. A path is never taken from a link, or from a visitor."""
    holding = held()
    batch = st.session_state.setdefault("layout-batch", 0)  # a new key empties the box

    def keep_folder() -> None:
        holding[_FOLDER] = st.session_state[_FOLDER].strip()
        state.put(layout="")

    def keep_files(files: dict[str, bytes]) -> None:
        holding[_FILES] = files
        cache.forget_private(holding.pop(_READ, None))
        state.put(layout="")

    files: dict[str, bytes] = holding.get(_FILES, {})
    folder = st.session_state[_FOLDER] = "" if is_visitor() else holding.get(_FOLDER, "")
    with st.expander("Use the UN corpus’s layout", expanded=bool(files or folder)):
        if not is_visitor():
            st.text_input("The folder that derive-un wrote", key=_FOLDER, on_change=keep_folder)
        uploads = st.file_uploader(
            "Upload en.txt, and fr-en.txt or the like",
            accept_multiple_files=True,
            key=f"{_FILES}-{batch}",
            help="Add documents.tsv if you have it, so that whole documents are held out. Nothing is saved.",
        )
        if uploads:
            st.session_state["layout-batch"] += 1
            keep_files(files | {upload.name: upload.getvalue() for upload in uploads})
            st.rerun()
        if files:
            text.note(", ".join(files))
            st.button("Remove the layout", icon=":material/close:", on_click=keep_files, args=({},))
    return folder, list(files.items())
