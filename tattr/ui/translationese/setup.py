"""What the Translationese page learns from, and its settings."""

from dataclasses import dataclass, replace

import streamlit as st

from tattr.analysis.settings import Settings, command_line, join_list
from tattr.analysis.translationese import accuracy
from tattr.analysis.translationese.verdict import FICTION
from tattr.corpus.readers.columns import language_name
from tattr.datasets.material import Material, material_of, material_of_uploads, open_layouts
from tattr.datasets.protocol import LIMITS, PROTOCOLS, Protocol
from tattr.features.sets import FEATURE_SETS
from tattr.models.classifiers import CLASSIFIERS
from tattr.runtime import cache
from tattr.ui import library, shell, sidebar, state, text
from tattr.ui.hosting.visitors import held, is_visitor

_FOLDER, _FILES, _READ = "layout-folder", "layout-files", "layout-material"
_PROTOCOL_NOTES = {
    "controlled": "Holds out whole speakers, authors or documents, and removes shortcuts.",
    "published": "Shuffles the chunks, as Tolochinsky et al. (2017) do, and keeps shortcuts.",
}


@dataclass(frozen=True)
class Setup:
    material: Material
    address: str
    """What the command line calls it."""
    sources: tuple[str, ...]
    protocol: Protocol
    features: str
    classifier: str

    @property
    def model(self) -> tuple[Protocol, str, str]:
        return self.protocol, self.features, self.classifier

    @property
    def key(self) -> object:
        return self.material.cache_key, self.model

    def command(self, *more: str, features: str = "") -> str:
        settings = Settings(
            protocol=self.protocol, features=features or self.features, classifier=self.classifier
        )
        sources = ["--source", join_list(self.sources)] if self.sources else []
        return command_line("translationese", self.address, settings, *sources, *more)


def choose(view: shell.View) -> Setup:
    with st.sidebar:
        for_sources = st.container()
        protocol, features, classifier = _settings()
        folder, uploads = _layout()
    if uploads or folder:
        state.put(layout="1")
    elif state.get("layout"):
        text.note("This link was made with a three-file layout, which isn’t here. Add it in the sidebar.")
    if uploads:
        if _READ not in held():
            held()[_READ] = material_of_uploads(uploads)
        material, address = held()[_READ], "YOUR_LAYOUT_FOLDER"
    elif folder:
        material, address = open_layouts(folder), folder
    else:
        material, address = material_of(view.whole_corpus), library.address(view.choice)
    if uploads or folder:
        text.note(
            f"This is the three-file layout “{material.name}”. Remove it in the sidebar to use the corpus."
        )
    elif not material.has_both_kinds:
        lacking = "original English" if material.sources else "translations"
        name, material, address = material.name, material_of(library.open_choice(FICTION)), FICTION
        text.note(
            f"“{name}” has no {lacking}, so this page uses the catalog’s fiction. To use your own texts, "
            "give each a source language on the Corpus page: “en” for an original."
        )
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
    return Setup(material.only(sources), address, tuple(sources), protocol, features, classifier)


def _settings() -> tuple[Protocol, str, str]:
    """This page has defaults of its own, so only the protocol is shared with the others."""
    name = sidebar.choose_protocol(_PROTOCOL_NOTES)
    features = state.some_of(
        st.multiselect,
        "Features",
        "sets",
        FEATURE_SETS,
        format_func=lambda name: FEATURE_SETS[name].title,
        placeholder=FEATURE_SETS[accuracy.DEFAULT_FEATURES].title,
        help="What is counted in each chunk. Choose several to combine them in one model.",
    ) or [accuracy.DEFAULT_FEATURES]
    if len(features) == 1:
        text.note(FEATURE_SETS[features[0]].description)
    classifier = state.one_of(
        st.selectbox,
        "Classifier",
        "model",
        list(CLASSIFIERS),
        accuracy.DEFAULT_CLASSIFIER,
        format_func=lambda name: CLASSIFIERS[name].title,
    )
    with st.expander("Expert settings"):
        words = state.number(
            "Chunk length in words",
            "chunk",
            *LIMITS["words"],
            step=100,
            placeholder=f"{accuracy.DEFAULT_WORDS:,}",
            help="Chunks are whole sentences. With its punctuation, the default is about 2,000 tokens.",
        )
    return replace(PROTOCOLS[name], words=words), "+".join(features), classifier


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
