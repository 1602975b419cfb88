from functools import partial

import streamlit as st

from tattr.analysis.accuracy import joined, verdicts
from tattr.ui import accuracy, results, shell, struck, text
from tattr.views import accuracy as views

with shell.page("Accuracy", "Can the translators be told apart?", model=True) as view:
    top = st.container(gap="xsmall")
    struck.reminder(view.protocol, view.corpus.language)
    accuracy.choose_split(view)
    with top:
        result = accuracy.headline(view.study)

    if result:
        left, right = st.columns(2, gap="large")
        with left:
            st.header("Who is taken for whom")
            accuracy.confusion(view, result)
        with right:
            st.header("Accuracy by work")
            works = verdicts.by_work(result, joined(*view.study.split))
            text.note(views.works_lead(works))
            results.chart(partial(views.works_chart, works, view.palette), "accuracy by work")

        st.header("Misjudged passages")
        accuracy.misjudged(view.study, result)

    st.header("Every model compared")
    models = st.container()
    results.command(view.study.command("evaluate"))
    with models:
        accuracy.comparison(view.study)
