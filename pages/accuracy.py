from functools import partial

import streamlit as st

from tattr.analysis import verdicts
from tattr.analysis.settings import command_line
from tattr.ui import accuracy, library, results, shell, struck, text
from tattr.views import accuracy as views

with shell.page("Accuracy", "Can the translators be told apart?", model=True) as view:
    top = st.container(gap="xsmall")
    struck.reminder(view.protocol)
    trial = accuracy.choose_trial(view)
    with top:
        result = accuracy.headline(view, trial)

    if result:
        left, right = st.columns(2, gap="large")
        with left:
            st.header("Who is taken for whom")
            accuracy.confusion(view, trial, result)
        with right:
            st.header("Accuracy by work")
            works = verdicts.by_work(result, trial.texts)
            text.note(views.works_lead(works))
            results.chart(partial(views.works_chart, works, view.palette), "accuracy by work")

        st.header("Misjudged passages")
        accuracy.misjudged(trial, result)

    st.header("Every model compared")
    models = st.container()
    results.command(command_line("evaluate", library.address(view.choice), view.settings, *trial.options))
    with models:
        accuracy.comparison(view, trial)
