"""The parts of the Accuracy page."""

import time
from functools import partial
from typing import Literal

import pandas as pd
import streamlit as st

from tattr.analysis.accuracy import grid, joined, plan_of, verdicts
from tattr.analysis.accuracy.paper import paper_table
from tattr.analysis.available import available
from tattr.analysis.settings import PAPER_MARKERS, WITHIN_CORPUS
from tattr.analysis.study import Study
from tattr.annotation.model import NotDownloadedError, awaits_download
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import PUBLISHED
from tattr.errors import InputError
from tattr.features.sets import title_of
from tattr.models.classifiers import CLASSIFIERS
from tattr.models.evaluation import Evaluation
from tattr.ui import downloads, library, results, shell, state, tagger, text
from tattr.ui.on_request import asked
from tattr.views import accuracy as views
from tattr.views.available import absent_feature_sets
from tattr.views.wording import counted, listed

MOST_LINKS = 30
MOST_SPANS = 1000
"""More would make an address too long to reload."""
MOST_MISJUDGED = 5
REDRAW_SECONDS = 1.0
STATUS_HEIGHT = 52


def link_to(samples: pd.DataFrame, about: str, texts: Corpus, home: Corpus) -> dict[str, str]:
    """What opens samples of `texts` on the Passages page, where they are part of `home`."""
    place = {each.name: number for number, each in enumerate(home.texts)}
    ordered = samples.sort_values(["text", "start"])
    apart = (ordered["text"].diff() != 0) | (ordered["start"] != ordered["end"].shift())
    merged = ordered.groupby(apart.cumsum()).agg({"text": "first", "start": "first", "end": "last"})
    if len(merged) > MOST_SPANS:
        merged, about = merged.head(MOST_SPANS), f"{about} (the first {MOST_SPANS:,} stretches)"
    spans = "_".join(
        f"{place[texts.texts[row.text].name]}.{row.start}.{row.end}" for row in merged.itertuples()
    )
    return {"spans": spans, "about": about}


def _link_to_tested(study: Study, samples: pd.DataFrame, about: str) -> dict[str, str]:
    if study.other is None:
        return link_to(samples, about, joined(*study.split), study.whole_corpus)
    elsewhere = dict.fromkeys(WITHIN_CORPUS, "") | {"corpus": study.settings.test}
    return link_to(samples, about, joined(*study.split), study.other.snapshot.corpus) | elsewhere


def choose_split(view: shell.View) -> None:
    titles = {
        identifier: title for identifier, title in library.titles().items() if identifier != view.identifier
    }
    works = verdicts.work_titles(view.corpus)
    # The label never changes, or choosing would close the panel.
    with st.expander("Train on one part, test on another", expanded=bool(view.study.tested_on)):
        left, right = st.columns(2)
        with right:
            other = state.one_of(
                st.selectbox,
                "Or test on another corpus",
                "test",
                ["", *titles],
                format_func=lambda identifier: titles.get(identifier, "None"),
                help="The model learns from this corpus. Translators are matched by name.",
            )
        with left:
            state.some_of(
                st.multiselect,
                "Test on these works",
                "works",
                works if len(works) > 1 else [],
                placeholder="Each part in turn" if len(works) > 1 else "This corpus is one work",
                disabled=bool(other),
                help="The model learns from the other works.",
            )


def headline(study: Study) -> Evaluation | None:
    """The chosen model's result. If only this model fails, say why, and leave the others to be compared."""
    train, test = study.split
    try:
        result = study.evaluation()
    except NotDownloadedError:
        raise
    except InputError as error:
        plan_of(train, study.protocol, test)  # raises if the fault is the corpus's
        text.problem(error)
        return None
    text.lead(views.lead(result))
    text.note(views.method(result))
    if study.protocol.name == PUBLISHED.name and (table := paper_table(train, test)):
        text.lead(views.paper_sentence(result, table))
    return result


def confusion(view: shell.View, result: Evaluation) -> None:
    cells = result.verdicts.groupby(["label", "verdict"])

    def link(translator: str, verdict: str) -> dict[str, str]:
        return _link_to_tested(
            view.study, cells.get_group((translator, verdict)), views.cell_title(translator, verdict)
        )

    text.note(views.confusion_lead(result))
    click = results.chart(partial(views.confusion_chart, result, view.palette), "confusion", clickable=True)
    if click and (cell := (click["label"], click["verdict"])) in cells.groups:
        state.go("passages", **link(*cell))
    with st.popover("Click a cell to read its passages, or choose here", type="tertiary"):
        for cell, size in cells.size().nlargest(MOST_LINKS).sort_index().items():
            state.link("passages", text.literal(f"{views.cell_title(*cell)} ({size:,})"), **link(*cell))


def misjudged(study: Study, result: Evaluation) -> None:
    texts = joined(*study.split)
    wrong = result.verdicts[result.verdicts["verdict"] != result.verdicts["translator"]]
    if wrong.empty:
        text.note("There are none. Shorter samples, under Expert settings, make the test harder.")
        return
    shown = "" if len(wrong) <= MOST_MISJUDGED else f" These are the {MOST_MISJUDGED} it was surest of."
    text.note(f"The model misjudged {len(wrong):,} of {counted(result.samples, 'sample')}.{shown}")
    worst = verdicts.misjudged(result, texts, MOST_MISJUDGED)
    for place, row in enumerate(worst.itertuples()):
        about = f"{views.cell_title(row.translator, row.verdict)}: {row.title}"
        left, right = st.columns([2, 3], vertical_alignment="center")
        with left:
            state.link("passages", text.literal(about), **_link_to_tested(study, worst.iloc[[place]], about))
        with right:
            text.note(row.opening)
    with st.container(horizontal=True, vertical_alignment="center"):
        if shown:
            state.link(
                "passages", f"Read all {len(wrong):,}", **_link_to_tested(study, wrong, "Misjudged passages")
            )
        headings = {"translator": "Translator", "verdict": "Taken for", "title": "Work", "opening": "Opening"}
        downloads.table(
            lambda: verdicts.misjudged(result, texts)[list(headings)].rename(columns=headings),
            "misjudged",
        )


def comparison(study: Study) -> None:
    """The heat map. It draws what is finished, works a little, and reruns; so it comes last on the page."""
    settings, protocol, (train, test) = study.settings, study.protocol, study.split
    offered = available(train.language, own_markers=bool(protocol.marker_rule.markers))
    rows = list(dict.fromkeys([*offered.feature_sets.names, settings.features]))
    if awaits_tagger := awaits_download(train.language):
        rows = [row for row in rows if row == settings.features or not grid.needs_tagger(protocol, row)]
    cells = grid.grid(train, protocol, rows, test)
    inputs = repr((train.cache_key, test and test.cache_key, protocol))
    if st.session_state.get("failed-rows", ("",))[0] != inputs:
        st.session_state["failed-rows"] = (inputs, {})
    failed: dict[str, str] = st.session_state["failed-rows"][1]
    missing = [row for row in cells["features"][cells["accuracy"].isna()].unique() if row not in failed]
    pending = grid.quick_rows(train, protocol, missing, test)

    text.note(
        f"{views.grid_lead(cells)} Small print gives the 95% interval. Click a cell to choose its model."
    )
    # A fixed height keeps the map still under the pointer while progress comes and goes.
    height: Literal["content"] | int = STATUS_HEIGHT if missing else "content"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", height=height, border=False):
        if slow := [row for row in missing if row not in pending]:
            if asked(f"Add {counted(len(slow), 'slower row')}", inputs, key="rows"):
                pending += slow
            else:
                has_figure = cells[["accuracy", "paper"]].notna().any(axis=1)
                cells = cells[cells["features"].isin([*pending, *cells["features"][has_figure]])]
        if cells["paper"].notna().any() and settings.markers != PAPER_MARKERS:
            st.button(
                "Use the paper’s cohesive markers",
                icon=":material/list:",
                on_click=state.put,
                kwargs={"markers": PAPER_MARKERS},
            )
        bar = st.container(gap=None)
    chosen = (settings.features, settings.classifier)
    if click := results.chart(partial(views.grid_chart, cells, chosen), "models", clickable=True):
        state.put(features=click["features"], classifier=click["classifier"])
        st.rerun()
    if absent := absent_feature_sets(offered):
        text.note(absent)
    if awaits_tagger:
        tagger.offer(train.language, "Further rows need")
    for message, names in pd.Series(list(failed), dtype=str).groupby(list(failed.values())):
        st.warning(text.literal(f"{listed([title_of(name) for name in names])}: {message}"))
    with st.expander("These figures as a table"):
        _grid_table(cells)

    redraw = time.monotonic() + REDRAW_SECONDS
    with bar, shell.working():
        for row in pending:
            try:
                grid.fill_row(train, protocol, row, test)
            except InputError as error:
                failed[row] = str(error)
            if time.monotonic() > redraw:
                break
    if pending:
        st.rerun()


def _grid_table(cells: pd.DataFrame) -> None:
    done = cells.dropna(subset="accuracy").drop(columns=[] if cells["paper"].notna().any() else "paper")
    named = done.assign(
        features=done["features"].map(title_of),
        classifier=done["classifier"].map(lambda name: CLASSIFIERS[name].title),
    )
    shares = {"accuracy": "Accuracy", "low": "Low", "high": "High", "chance": "Chance", "paper": "The paper"}
    results.table(
        named,
        "models",
        column_config={"features": "Features", "classifier": "Classifier"}
        | {key: st.column_config.NumberColumn(label, format="percent") for key, label in shares.items()},
    )
