import streamlit as st

from tattr.analysis.settings import command_line
from tattr.analysis.study import require_translators
from tattr.corpus import catalog
from tattr.ui import attribution, library, results, shell, text, unknown_texts
from tattr.views.wording import listed

with shell.page("Attribute", "Who translated this?", model=True) as view:
    texts = unknown_texts.choose(catalog.examples(view.choice), catalog.example)
    require_translators(view.corpus)
    if not texts:
        text.note(
            f"The answer will be {listed([*view.corpus.translators[:8], '“undecided”', '“none of these”'], 'or')}. "
            "For other candidates, choose another corpus in the sidebar. A few thousand words give the best chance."
        )
    else:
        with shell.working():
            unknown, answer = attribution.judge(view, texts)
            attribution.verdict(view, answer)
            st.header("The evidence")
            attribution.clues(view, unknown, answer)
            st.header("Along the text")
            attribution.along(view, unknown, answer)
            st.header("Is the wording borrowed?")
            attribution.borrowing(view, unknown, answer)
            files = [each.name for each in texts]
            results.command(command_line("attribute", library.address(view.choice), view.settings, *files))
