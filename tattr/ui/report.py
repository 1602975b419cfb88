"""The button that gives a report on what the user is looking at."""

import streamlit as st

from tattr.analysis.study import Study


def button(study: Study) -> None:
    def write() -> bytes:
        from tattr.views.report import report

        return report(study)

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
