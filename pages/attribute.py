import streamlit as st

from tattr.analysis.counting import require_translators
from tattr.corpus import catalog
from tattr.ui import attribution, results, shell, struck, text, unknown_texts
from tattr.views import attribution as views

with shell.page("Attribute", "Who translated this?", model=True) as view:
    texts = unknown_texts.choose(catalog.examples(view.identifier), catalog.example)
    require_translators(view.corpus)
    if not texts:
        text.lead(views.invitation(view.corpus.translators))
        attribution.other_candidates(view, "A few thousand words give the best chance.")
    else:
        if view.protocol.struck:
            struck.reminder(view.protocol, view.corpus.language)
        with shell.working():
            unknown, answer = attribution.judge(view, texts)
            attribution.verdict(view, answer)
            # Where the hand changes, figures for the whole text are the lesser story.
            if answer.is_mixed:
                attribution.along(view, unknown, answer)
                st.header("The text as a whole")
            attribution.figures(view, answer)
            attribution.clues(view, unknown, answer)
            if not answer.is_mixed:
                attribution.along(view, unknown, answer)
            attribution.borrowing(view, unknown, answer)
            files = [each.name for each in texts]
            results.command(view.study.command("attribute", *files))
