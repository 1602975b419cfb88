from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from tattr.analysis import confounds
from tattr.analysis.settings import write_struck
from tattr.models.confounders import Status
from tattr.models.flags import FLAGS, WHOLE_CLASS
from tattr.ui import downloads, results, shell, state, struck, text
from tattr.ui.on_request import when_asked
from tattr.views import confounds as views
from tattr.views.accuracy import model_title
from tattr.views.confounds.diagram import diagram_chart
from tattr.views.wording import listed

Result = TypeVar("Result")


def slow(label: str, analysis: Callable[..., Result], view: shell.View) -> Result | None:
    study = (view.corpus, *view.study.model)
    request = (view.corpus.cache_key, view.settings)
    return when_asked(
        label, request, partial(analysis, *study), at_once=confounds.is_finished(analysis, *study)
    )


with shell.page("Confounds", "Is it really style?", model=True) as view:
    features, classifier = view.settings.features, view.settings.classifier
    diagram = confounds.diagram(view.corpus, view.protocol)
    with st.container(gap="xsmall"):
        text.lead(views.lead(diagram))
        text.note(views.DESIGN_MEANING)
    left, right = st.columns([6, 5], gap="large")
    with left:
        results.chart(partial(diagram_chart, diagram), "causal diagram")
    with right:
        st.html(views.reasons_html(diagram))
        if any("Corpus page" in each.remedy for each in diagram.confounders):
            state.link("corpus", "Open the Corpus page")

    st.header("Which features can be trusted here?")
    text.lead(views.trust_lead(diagram, features))
    if doubts := [name for name in diagram.named(Status.OPEN) if name in FLAGS]:
        strikes = write_struck([*view.protocol.struck, *((WHOLE_CLASS, name) for name in doubts)])
        state.link("fingerprints", f"See the accuracy without {listed(doubts)} features", struck=strikes)
    with st.container(gap="xxsmall"):
        st.html(views.trust_html(diagram))
        downloads.table(lambda: views.trust_table(diagram), "trust")

    st.header("What does each control change?")
    model = model_title(features, classifier)
    text.note(f"From the published method to the controlled one, a step at a time, for {model}.")
    shell.note_split(view.study)
    struck.reminder(view.protocol, view.corpus.language)
    if (ladder := slow("Add the controls one by one", confounds.ladder, view)) is not None:
        text.lead(views.ladder_lead(ladder))
        left, right = st.columns([6, 5], gap="large")
        with left:
            results.chart(partial(views.ladder_chart, ladder), "controls")
        with right:
            st.html(views.steps_html(ladder))

    left, right = st.columns(2, gap="large")
    with left:
        st.header("Could it be luck?")
        text.note("The translators’ names are shuffled, and the whole test is run again, up to 99 times.")
        if test := slow("Shuffle the names", confounds.permutation_test, view):
            text.lead(views.permutation_lead(test))
            if len(test.shuffled):
                results.chart(partial(views.permutation_chart, test), "permutation test")
            text.note(views.permutation_method(test))
    with right:
        st.header("How much text do I need?")
        text.note("The model learns from samples of each length in turn, and is tested on others as long.")
        if (lengths := slow("Try six sample lengths", confounds.by_length, view)) is not None:
            text.lead(views.length_lead(lengths))
            results.chart(partial(views.length_chart, lengths), "sample length")
