"""Putting words on the screen so that users' text stays text."""

import re

import streamlit as st

from tattr.views.templates import FOLDER, Macros

# Streamlit makes emoji, links and arrows out of text even after escapes; a word joiner stops that.
_REWRITTEN = re.compile(
    r"(?<=:)(?=[\w+/-]+:|//)|(?<=www)(?=\.)|(?<=\w)(?=@\w)|(?<=[-<>~])(?=[->=])", re.IGNORECASE
)
_MARKDOWN = re.compile(r"[!-/:-@\[-`{-~]")


def literal(text: str) -> str:
    """Markdown that shows this text as typed: for labels, captions, alerts and `help`."""
    return _MARKDOWN.sub(r"\\\g<0>", _REWRITTEN.sub("\u2060", " ".join(text.split())))


def style(name: str) -> None:
    """Put one of the templates' style sheets in force."""
    st.html(FOLDER / f"{name}.css")


def lead(sentence: str) -> None:
    """The plain sentence that a result begins with."""
    st.html(Macros("page").lead(sentence))


def note(sentence: str) -> None:
    """Smaller print, in plain text."""
    st.caption(literal(sentence))


def problem(message: object) -> None:
    st.error(literal(str(message)), icon=":material/error:")
