import streamlit as st

from tattr.analysis.fingerprints import evidence, examples
from tattr.ui import fingerprints, results, shell, struck, text
from tattr.views import fingerprints as views

with shell.page("Fingerprints", "What gives each translator away?", model=True) as view:
    overview = st.container()
    doubts = st.container(gap="xsmall")
    striking = st.container()
    if view.protocol.struck:
        with striking:
            # Before the work, so that striking too much can be undone.
            struck.choose(view.protocol, view.corpus.language)

    with overview:
        found = evidence(view.corpus, *view.study.model)
        with st.container(gap="xsmall"):
            text.lead(views.lead(found))
            advice = "Click a bar to read its passages." if len(found.table) else views.NOTHING_CLEAR
            text.note(f"{views.method(found)} {advice}")
        shell.note_split(view.study)
    if len(found.table):
        with overview:
            fingerprints.bars(view, found)
        with doubts:
            st.header("Does it survive without the doubtful features?")
            text.note(views.flags_lead(found))
        if not view.protocol.struck:
            with striking:
                struck.choose(view.protocol, view.corpus.language)
    with striking:
        fingerprints.accuracy_without(view)

    if len(found.table):
        st.header("The evidence")
        text.note(views.steadiness_meaning(found))
        fingerprints.details(view, found, examples(view.corpus, *view.study.model))
    source = st.container()
    results.command(view.study.command("fingerprint"))
    if len(found.table) and view.corpus.sources:
        with source:
            fingerprints.source(view, found)
