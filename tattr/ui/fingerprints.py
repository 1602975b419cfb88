"""The parts of the Fingerprints page."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from tattr.analysis.fingerprints import Evidence
from tattr.ui import downloads, results, shell, state, struck, text
from tattr.views import fingerprints as views
from tattr.views.wording import counted

ACTIONS_WIDTH = 104


def bars(view: shell.View, evidence: Evidence) -> None:
    shown = list(evidence.table["label"].unique()) if evidence.signed else [None]
    across = 2 if len(shown) == 4 else min(len(shown), 3)
    for first in range(0, len(shown), across):
        for column, translator in zip(st.columns(across, gap="medium"), shown[first:], strict=False):
            with column:
                chart = partial(views.weights_chart, evidence, translator, view.palette)
                if click := results.chart(chart, f"fingerprint {translator or ''}", clickable=True):
                    rows = views.rows_of(evidence, translator).set_index("rank")
                    state.go("passages", **_link(rows.loc[int(click["rank"])]))


def accuracy_without(view: shell.View) -> None:
    """What the striking has cost. A button far down the page also gets the answer as a passing message."""
    just_struck = st.session_state.pop("just-struck", False)
    if view.protocol.struck:
        study = view.study.without("works", "test")
        sentence = views.struck_sentence(study.evaluation(), study.without("struck").evaluation())
        text.lead(sentence)
        if just_struck:
            st.toast(text.literal(sentence))


def details(view: shell.View, evidence: Evidence, examples: pd.DataFrame) -> None:
    st.html(f"<style>{views.STYLE}</style>")
    translator = None
    if evidence.signed:
        names = list(evidence.table["label"].unique())
        translator = state.one_of(
            st.segmented_control,
            "Whose evidence",
            "whose",
            names,
            format_func=text.literal,
            required=True,
            label_visibility="collapsed",
        )
    rows = views.rows_of(evidence, translator)
    with st.container(gap=None):
        with _line("heading"):
            st.html(views.evidence_heading(evidence))
            st.space(ACTIONS_WIDTH)
        lines = views.evidence_rows(evidence, examples, translator, view.palette)
        for (_, row), line in zip(rows.iterrows(), lines, strict=True):
            with _line(row["rank"]):
                st.html(line)
                with st.container(width=ACTIONS_WIDTH, gap=None):
                    uses = counted(row["count"], "use") if row["count"] else "Others’ uses"
                    state.link("passages", uses, **_link(row))
                    st.button(
                        "Strike out",
                        key=f"strike-row-{row['rank']}",
                        type="tertiary",
                        on_click=struck.keep,
                        args=([*view.protocol.struck, (row["set"], row["feature"])],),
                    )
        downloads.table(lambda: views.evidence_table(evidence, examples), "fingerprints")


def _line(name: object) -> Any:
    return st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"evidence-{name}")


def _link(row: pd.Series) -> dict[str, str]:
    """A translator who never uses the feature has nothing to show, so that opens everyone's uses."""
    return {"set": row["set"], "feature": row["feature"]} | ({"by": row["label"]} if row["count"] else {})
