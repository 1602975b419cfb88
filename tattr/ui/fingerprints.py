"""The parts of the Fingerprints page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from tattr.analysis.fingerprints import Evidence, source_words
from tattr.ui import downloads, results, shell, state, struck, text
from tattr.views import fingerprints as views
from tattr.views.palette import Palette
from tattr.views.wording import counted

ACTIONS_WIDTH = 104


def bars(view: shell.View, evidence: Evidence) -> None:
    if (row := clicked_bar(evidence, view.palette)) is not None:
        state.go("passages", **_link(row))


def clicked_bar(evidence: Evidence, palette: Palette) -> pd.Series | None:
    """Show a chart for each class. A click gives its bar's row of the evidence, once."""
    shown = _labels(evidence) if evidence.signed else [None]
    across = 2 if len(shown) == 4 else min(len(shown), 3)
    for first in range(0, len(shown), across):
        for column, label in zip(st.columns(across, gap="medium"), shown[first:], strict=False):
            with column:
                chart = partial(views.weights_chart, evidence, label, palette)
                if click := results.chart(chart, f"fingerprint {label or ''}", clickable=True):
                    rows = views.rows_of(evidence, label)
                    return rows[rows["rank"] == int(click["rank"])].iloc[0]
    return None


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
    def actions(row: pd.Series) -> None:
        state.link("passages", counted(row["count"], "use") if row["count"] else "Others’ uses", **_link(row))
        st.button(
            "Strike out",
            key=f"strike-row-{row['rank']}",
            type="tertiary",
            on_click=struck.keep,
            args=([*view.protocol.struck, (row["set"], row["feature"])],),
        )

    evidence_lines(evidence, examples, view.palette, actions)


def source(view: shell.View, evidence: Evidence) -> None:
    """For the translator whose evidence is shown. It comes last, because linking a long book takes a while."""
    labels = _labels(evidence)
    whose = (state.get("whose") if state.get("whose") in labels else labels[0]) if evidence.signed else None
    st.header("Which source words do they answer?")
    with shell.working():
        words = source_words(view.corpus, *view.study.model, whose)
        with st.container(gap="xsmall"):
            text.lead(views.source_lead(words, evidence.language))
            text.note(f"{views.SOURCE_METHOD}{' Tick a row to read its passages.' if len(words) else ''}")
        if len(words):
            table = views.source_table(words, evidence.language)
            event = results.table(table, "source words", on_select="rerun", selection_mode="single-row")
            for row in event["selection"]["rows"]:
                state.go("passages", **_link(words.assign(count=words["uses"]).iloc[row]))


def evidence_lines(
    evidence: Evidence,
    examples: pd.DataFrame,
    palette: Palette,
    actions: Callable[[pd.Series], None] | None = None,
) -> None:
    """One class's rows of the evidence, each with its `actions` beside it."""
    text.style("evidence")
    label = None
    if evidence.signed:
        label = state.one_of(
            st.segmented_control,
            "Whose evidence",
            "whose",
            _labels(evidence),
            format_func=text.literal,
            required=True,
            label_visibility="collapsed",
        )
    with st.container(gap=None):
        with _line("heading"):
            st.html(views.evidence_heading(evidence))
            if actions:
                st.space(ACTIONS_WIDTH)
        lines = views.evidence_rows(evidence, examples, label, palette)
        for (_, row), line in zip(views.rows_of(evidence, label).iterrows(), lines, strict=True):
            with _line(row["rank"]):
                st.html(line)
                if actions:
                    with st.container(width=ACTIONS_WIDTH, gap=None):
                        actions(row)
        downloads.table(lambda: views.evidence_table(evidence, examples), "fingerprints")


def _labels(evidence: Evidence) -> list[str]:
    """The classes that have a feature."""
    return [label for label in evidence.classes if (evidence.table["label"] == label).any()]


def _line(name: object) -> Any:
    return st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"evidence-{name}")


def _link(row: pd.Series) -> dict[str, str]:
    """A translator who never uses the feature has nothing to show, so that opens everyone's uses."""
    return {"set": row["set"], "feature": row["feature"]} | ({"by": row["label"]} if row["count"] else {})
