"""Texts to be judged: pasted, uploaded or taken from examples. They stay in the session, and off the disk."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from tattr.analysis.attribution.answer import require_words
from tattr.corpus import limits
from tattr.corpus.loading import read_text
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.ui import state, text

MOST_FILES = 50
PASTED = "Your text"
_FORGOTTEN = dict.fromkeys(["at", "clue", "which"], "")
"""Places in the last text."""


def choose(examples: Mapping[str, str], open_example: Callable[[str], Text]) -> list[Text]:
    """`examples` gives a label for each name that `open_example` takes."""
    ways = {"example": "Try an example"} if examples else {}
    ways |= {"upload": "Upload files", "paste": "Paste a text"}
    line = st.container(horizontal=True, vertical_alignment="center")
    last = st.session_state.get("unknown-way", "")  # back from another page, the user's own text still shows
    way = st.session_state["unknown-way"] = state.one_of(
        line.segmented_control,
        "Text",
        "from",
        list(ways),
        "" if state.get("from") in ways else last if last in ways else next(iter(ways)),
        format_func=ways.get,
        required=True,
        label_visibility="collapsed",
    )
    if way == "example":
        name = state.one_of(
            line.selectbox,
            "Example",
            "example",
            list(examples),
            format_func=examples.get,
            label_visibility="collapsed",
            width=520,
        )
        return [open_example(name)]
    return _pasted() if way == "paste" else _uploaded()


def are_own() -> bool:
    """Whether the texts last chosen are the user's, and not examples."""
    return st.session_state.get("unknown-way") != "example"


def choose_one(texts: Sequence[Text]) -> int:
    """The place of the text to look at."""
    if len(texts) == 1:
        return 0
    names = {str(place): each.name for place, each in enumerate(texts)}
    return int(
        state.one_of(st.selectbox, "Look closer at", "which", list(names), format_func=names.get, width=460)
    )


def _pasted() -> list[Text]:
    def keep() -> None:
        st.session_state["pasted"] = st.session_state["widget-pasted"]
        state.put(**_FORGOTTEN)

    pasted = st.session_state["widget-pasted"] = st.session_state.get("pasted", "")
    st.text_area(
        "An English text",
        key="widget-pasted",
        on_change=keep,
        height=130,
        placeholder="Paste an English text here. It is not saved.",
        label_visibility="collapsed",
    )
    st.button("Judge it", type="secondary" if pasted else "primary")  # leaving the box sends the text
    return [read_text(PASTED, pasted.encode("utf-8", "replace"), private=True)] if pasted.strip() else []


def _uploaded() -> list[Text]:
    kept: dict[str, Text] = st.session_state.setdefault("unknown-texts", {})
    batch = st.session_state.setdefault("unknown-batch", 0)  # a new key empties the box
    uploads = st.file_uploader(
        "One or more English texts: plain text, DOCX, EPUB, PDF or the like. They are not saved.",
        accept_multiple_files=True,
        key=f"unknown-files-{batch}",
        max_upload_size=limits.MAX_FILE_BYTES // limits.MEGABYTE,
    )
    if uploads:
        problems = st.session_state["unknown-problems"] = []
        for upload in uploads:
            try:
                _make_room(kept, upload.name, upload.size)
                kept[upload.name] = require_words(read_text(upload.name, upload.getvalue(), private=True))
            except InputError as error:
                problems.append(error)
        st.session_state["unknown-batch"] += 1
        state.put(**_FORGOTTEN)
        st.rerun()
    for problem in st.session_state.pop("unknown-problems", ()):
        text.problem(problem)
    if kept:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Clear", icon=":material/close:", on_click=kept.clear, type="tertiary")
            text.note(", ".join(kept))
    return list(kept.values())


def _make_room(kept: Mapping[str, Text], name: str, size: int) -> None:
    held = size + sum(len(each.content) for each in kept.values())
    if len(kept) >= MOST_FILES or held > 2 * limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} was left out: the limit is {MOST_FILES} texts, or "
            f"{2 * limits.MAX_FILE_BYTES // limits.MEGABYTE} MB, at a time. Clear the others first."
        )
