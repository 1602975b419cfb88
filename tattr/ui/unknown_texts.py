"""Texts to be judged: pasted, uploaded or taken from examples. They are held in memory, and stay off the disk."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import PurePosixPath

import streamlit as st

from tattr.analysis.attribution.answer import require_words
from tattr.corpus import limits
from tattr.corpus.loading import read_text
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.runtime import cache
from tattr.ui import state, text
from tattr.ui.hosting.visitors import held

MOST_FILES = 50
PASTED = "Your text"
_FORGOTTEN = dict.fromkeys(["at", "clue", "which"], "")
"""Places in the last text."""


def choose(examples: Mapping[str, str], open_example: Callable[[str], Text]) -> list[Text]:
    """`examples` gives a label for each name that `open_example` takes."""
    ways = {"example": "Try an example"} if examples else {}
    ways |= {"upload": "Upload files", "paste": "Paste a text"}
    line = st.container(horizontal=True, vertical_alignment="center")
    if state.get("from") not in ways and (last := _last_way(ways)) != "example":
        state.put(**{"from": last})  # so that a reload or a link never puts an example in its place
    way = st.session_state["unknown-way"] = state.one_of(
        line.segmented_control,
        "Text",
        "from",
        list(ways),
        "" if state.get("from") in ways else "example",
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


def _last_way(ways: Mapping[str, str]) -> str:
    """For an address that doesn't say, as after a visit to another page or a change of corpus."""
    if state.get("example") and "example" in ways:
        return "example"
    if (last := st.session_state.get("unknown-way", "")) in ways:
        return str(last)
    return next((way for way in ("upload", "paste") if held().get(f"unknown-{way}")), next(iter(ways)))


def _pasted() -> list[Text]:
    def keep() -> None:
        try:
            held()["unknown-typed"] = st.session_state["widget-pasted"]
        except InputError as error:
            st.session_state["unknown-problems"] = [error]
        state.put(**_FORGOTTEN)

    pasted = st.session_state["widget-pasted"] = held().get("unknown-typed", "")
    st.text_area(
        "A text",
        key="widget-pasted",
        on_change=keep,
        height=130,
        placeholder="Paste a text here. It is not saved.",
        label_visibility="collapsed",
    )
    st.button("Judge it", type="secondary" if pasted else "primary")  # leaving the box sends the text
    _show_problems()
    texts = [read_text(PASTED, pasted.encode("utf-8", "replace"), private=True)] if pasted.strip() else []
    _hold("paste", texts)
    return texts


def _uploaded() -> list[Text]:
    batch = st.session_state.setdefault("unknown-batch", 0)  # a new key empties the box
    uploads = st.file_uploader(
        "One or more texts: plain text, DOCX, EPUB, PDF or the like. They are not saved.",
        accept_multiple_files=True,
        key=f"unknown-files-{batch}",
        max_upload_size=limits.MAX_FILE_BYTES // limits.MEGABYTE,
    )
    if uploads:
        problems = st.session_state["unknown-problems"] = []
        for upload in uploads:
            try:
                _require_room(_held("upload"), upload.name, upload.size)
                new = require_words(read_text(upload.name, upload.getvalue(), private=True))
                _hold("upload", with_another(_held("upload"), new))
            except InputError as error:
                problems.append(error)
        st.session_state["unknown-batch"] += 1
        state.put(**_FORGOTTEN)
        st.rerun()
    _show_problems()
    if kept := _held("upload"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Clear", icon=":material/close:", on_click=_hold, args=("upload", []), type="tertiary")
            text.note(", ".join(each.name for each in kept))
    return kept


def with_another(kept: Sequence[Text], new: Text) -> list[Text]:
    """A browser doesn't say which folder a file is from, so a second play.txt becomes “play (2).txt”."""
    contents, path = {each.name: each.content for each in kept}, PurePosixPath(new.name)
    names = (new.name if number == 1 else f"{path.stem} ({number}){path.suffix}" for number in count(1))
    name = next(name for name in names if contents.get(name, new.content) == new.content)
    return list(kept) if name in contents else [*kept, replace(new, name=name)]


def _held(way: str) -> list[Text]:
    return list(held().get(f"unknown-{way}", ()))


def _hold(way: str, texts: list[Text]) -> None:
    dropped = [each for each in _held(way) if each not in texts]
    held()[f"unknown-{way}"] = texts
    if dropped:
        cache.forget_private(dropped)


def _show_problems() -> None:
    for problem in st.session_state.pop("unknown-problems", ()):
        text.problem(problem)


def _require_room(kept: Sequence[Text], name: str, size: int) -> None:
    total = size + sum(len(each.content) for each in kept)
    if len(kept) >= MOST_FILES or total > 2 * limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} was left out: the limit is {MOST_FILES} texts, or "
            f"{2 * limits.MAX_FILE_BYTES // limits.MEGABYTE} MB, at a time. Clear the others first."
        )
