"""Files coming in, and a study going out."""

import re
from pathlib import PurePosixPath

import streamlit as st

from tattr.analysis.settings import NAMES
from tattr.analysis.study import Study, saved_parameters
from tattr.corpus import catalog, corrections, limits, loading
from tattr.corpus.readers.archives import File
from tattr.corpus.storage import study_zip
from tattr.corpus.storage.snapshot import Snapshot
from tattr.errors import InputError
from tattr.ui import library, state, text
from tattr.ui.hosting.holdings import HOURS_KEPT
from tattr.ui.hosting.visitors import is_visitor

_HELP = f"""\
**Documents:** plain text, DOCX, EPUB, PDF, HTML, TEI, RTF, ODT or subtitles. Or a zip of them, with a folder
for each translator or work.

**Tables:** CSV, TSV, XLSX or JSON Lines, with the columns *translator* and *text*, or a column for
each translator. **Columns** then shows how each was read, and lets you change it. TMX and XLIFF are read too.

**Metadata:** a table with the column *file*, and any of *translator*, *work*, *author*, *year*, *genre*
and *language*. Other columns are kept as your own.

**Sources:** a file named like *Source_Childhood.txt*, or a file or column in another language than the rest.

**A study** that Tattr exported opens with its corrections and settings.

The limits are {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB a file and {limits.MAX_FILES:,} files.
"""


def uploader(identifier: str, current: Snapshot | None) -> None:
    is_own = identifier not in catalog.entries()
    destinations = {"new": "a new corpus", "add": "this corpus" if is_own else "a copy of this one"}
    batch = st.session_state.setdefault("upload-batch", 0)  # a new key empties the box
    destination = current and st.radio(
        "**Upload your own translations** to",
        list(destinations),
        index=int(is_own),
        format_func=destinations.__getitem__,
        horizontal=True,
        key=f"upload-destination-{identifier}",
        help=_HELP,
    )
    whole_folder = st.session_state.get("upload-folder", False)
    with st.container(key="tattr-dropzone"):
        uploads = st.file_uploader(
            "**Upload your own translations**",
            accept_multiple_files="directory" if whole_folder else True,
            key=f"upload-{batch}-{whole_folder}",
            label_visibility="collapsed" if current else "visible",
        )
    st.toggle("Choose a whole folder", key="upload-folder")
    st.caption(
        "Name files like *Hogarth_Childhood.txt*, or fill in the table afterwards. "
        + (
            f"They are yours alone, and go when you close the browser or are away for {HOURS_KEPT} hours: "
            "export the study to keep them."
            if is_visitor()
            else "They are saved on this computer, and never leave it."
        )
    )
    if uploads:
        files = [(upload.name, upload.getvalue()) for upload in uploads]
        try:
            _take(files, identifier, current if destination == "add" else None)
        except InputError as error:
            st.session_state["upload-problem"] = str(error)
        st.session_state["upload-batch"] += 1
        st.rerun()
    for problem in st.session_state.pop("upload-problem", "").splitlines():
        text.problem(problem)


def export_button(current: Study) -> None:
    stem = re.sub(r"\W+", "-", current.corpus.name).strip("-")[:60]
    st.download_button(
        "Export the study",
        lambda: study_zip.export(current.exported()),
        f"{stem}-study.zip".lstrip("-"),
        "application/zip",
        on_click="ignore",
        icon=":material/download:",
        help="One zip of the texts, your corrections and the present settings. "
        "Upload it on any computer for the same results.",
    )


def settings_button(identifier: str, snapshot: Snapshot) -> None:
    """For a corpus that came as a study, when the settings have since been changed."""
    saved = saved_parameters(snapshot) if snapshot.settings else {}
    if saved and any(saved.get(name, "") != state.get(name) for name in NAMES):
        st.button("Use the study’s settings", on_click=_open_study, args=(identifier, snapshot))


def _take(files: list[tuple[str, bytes]], identifier: str, current: Snapshot | None) -> None:
    private = is_visitor()
    if len(files) == 1 and (found := study_zip.read(File(*files[0], private))):
        _open_study(library.add(found), found)
    elif current is None:
        state.open_corpus(library.add(loading.read_upload(files, name=_name_for(files), private=private)))
    elif identifier in catalog.entries():
        copy = corrections.rename(current, f"{current.corpus.name}, with my texts")
        state.open_corpus(library.add(loading.add_files(copy, files, private=private)))
    else:
        library.change(identifier, lambda snapshot: loading.add_files(snapshot, files, private=private))


def _name_for(files: list[tuple[str, bytes]]) -> str:
    """The name of the one folder, zip or table that the texts came in."""
    tops = {PurePosixPath(name).parts[0] for name, _ in files if name}
    top = tops.pop() if len(tops) == 1 else ""
    is_collection = len(files) > 1 or re.search(r"\.(zip|gz|csv|xlsx|jsonl)$", top, re.I)
    return (is_collection and top.partition(".")[0][: corrections.MAX_NAME_CHARACTERS]) or "My corpus"


def _open_study(identifier: str, snapshot: Snapshot) -> None:
    saved = saved_parameters(snapshot)
    state.open_corpus(identifier, **{name: saved.get(name, "") for name in NAMES})
