"""The button that gives a report on what the user is looking at."""

from typing import TYPE_CHECKING

import streamlit as st

from tattr.ui import library

if TYPE_CHECKING:
    from tattr.ui.shell import View


def button(view: "View") -> None:
    subject = (view.corpus, view.settings, library.address(view.choice), view.palette)

    def write() -> bytes:
        from tattr.views.report import report

        return report(*subject)

    st.download_button(
        "Download a report",
        write,
        "tattr-report.html",
        "text/html",
        on_click="ignore",
        icon=":material/description:",
        width="stretch",
        help="One file to read or print: accuracy, fingerprints, confounds, methods and references. "
        "The first takes a little while.",
    )
