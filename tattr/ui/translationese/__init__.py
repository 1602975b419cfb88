"""The parts of the Translationese page."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from tattr.analysis.settings import join_list
from tattr.analysis.translationese import accuracy, experiments, fingerprint, verdict
from tattr.analysis.translationese.setup import Setup
from tattr.corpus.text import Text
from tattr.datasets.material import material_of
from tattr.models import reference
from tattr.runtime import cache
from tattr.ui import fingerprints, library, results, shell, state, text, unknown_texts
from tattr.ui.on_request import when_asked
from tattr.views import translationese as views
from tattr.views.accuracy import confusion_chart, confusion_lead
from tattr.views.palette import Palette
from tattr.views.translationese import experiments as charts


def show_fingerprint(setup: Setup) -> None:
    evidence = fingerprint.evidence(setup.material, *setup.model)
    with st.container(gap="xsmall"):
        text.lead(views.fingerprint_lead(evidence))
        if evidence.table.empty:
            return
        text.note("A longer bar weighs more for its class. Click one to read it in the texts.")
    if (clicked := fingerprints.clicked_bar(evidence, views.PALETTE)) is not None:
        st.session_state["translationese-uses"] = clicked.name
        st.rerun()  # with the selection cleared, so that the same bar can be clicked again
    uses = fingerprint.uses(setup.material, *setup.model)
    if (row := st.session_state.pop("translationese-uses", None)) is not None:
        _show_uses(evidence.table["name"][row], uses[uses["row"] == row])
    st.subheader("The evidence")
    examples = uses.groupby("row").first().reindex(evidence.table.index, fill_value="")
    fingerprints.evidence_lines(evidence, examples, views.PALETTE)
    results.command("\n".join([setup.command(), setup.command("--experiment", "fingerprint")]))


@st.dialog("In the texts", width="medium")
def _show_uses(name: str, uses: pd.DataFrame) -> None:
    text.lead(f"Some uses of {name}.")
    st.html(views.uses_html(uses))


def show_verdict(setup: Setup) -> None:
    documents = sorted(setup.material.documents, key=lambda each: each.is_original)
    known = {each.source.name: each for each in documents if isinstance(each.source, Text)}
    labels = {name: views.document_label(each) for name, each in known.items()}
    corpus = verdict.FICTION if setup.address == library.address(verdict.FICTION) else setup.address
    usual = verdict.usual_judge(corpus, setup.sources, *setup.model)
    judges = {verdict.REFERENCE: views.REFERENCE_BOOKS, verdict.CORPUS: f"“{setup.material.name}”"}
    judge = state.one_of(
        st.radio,
        "Judge it against",
        "with",
        list(judges),
        usual,
        format_func=lambda name: text.literal(judges[name]),
        captions=[
            "Over 350 books, mostly prose. The sidebar’s settings don’t apply.",
            "For texts of its kind, if it has many writers.",
        ],
        horizontal=True,
    )
    by_reference = judge == verdict.REFERENCE
    fewest_words = reference.CHUNK_WORDS if by_reference else verdict.FEWEST_WORDS
    if not (texts := unknown_texts.choose(labels, lambda name: known[name].text())):
        text.note(f"It needs at least {fewest_words:,} words.")
        return
    unknown = texts[unknown_texts.choose_one(texts)]
    if by_reference:
        answer = verdict.judge_by_reference(unknown)
    else:
        answer = verdict.judge(setup.material, unknown, *setup.model)
    with st.container(gap="xsmall"):
        text.lead(views.verdict_lead(answer, judges[judge], fewest_words))
        text.note(views.verdict_note(answer))
    if answer.reason in ("", "close") and len(answer.chunks) > 1:
        results.chart(partial(views.verdict_chart, answer), "translationese along the text")
        text.note("Each dot is a chunk, and the line is their mean. A mean in the grey band is undecided.")
    name = "YOUR_TEXT.txt" if unknown.name == unknown_texts.PASTED else unknown.name
    results.command(setup.command("--judge", name, "--judge-with", judge))


def show_experiments(setup: Setup) -> None:
    protocol, features, classifier = setup.model
    sets = list(dict.fromkeys([*accuracy.PAPER_FEATURES, features]))

    def run(button: str, work: Callable[..., pd.DataFrame], *more: object) -> pd.DataFrame | None:
        inputs = (setup.material, protocol, *more, classifier)
        place = cache.entry(work, *inputs)
        return when_asked(
            button, place.key, partial(work, *inputs), at_once=place.load() is not cache.MISSING
        )

    def finish(rows: pd.DataFrame, name: str, features: str = "") -> None:
        with st.expander("The figures"):
            results.table(charts.table(rows), f"translationese {name}")
        results.command(setup.command("--experiment", name, features=features))

    st.subheader("By source language")
    text.note(
        "The paper’s Table 2 and Figure 1. Mixed chunks draw their sentences from many writers and "
        "languages, which evens out all but the fact of translation. The texts are tagged first, once."
    )
    if (rows := run("Compare the languages", experiments.by_language, sets)) is not None:
        text.lead(charts.languages_lead(rows))
        left, right = st.columns([3, 2], gap="medium")
        with left:
            results.chart(partial(charts.languages_chart, rows), "accuracy by source language")
        with right:
            results.chart(partial(charts.means_chart, rows), "mean accuracy by source language")
        finish(rows, "languages", join_list(sets))

    st.subheader("By the size of a chunk")
    text.note(
        "The paper’s Figure 2 and Table 3, with the features that you have chosen. The paper used tag pairs."
    )
    if (rows := run("Compare chunk sizes", experiments.by_size, [features])) is not None:
        text.lead(charts.sizes_lead(rows))
        results.chart(partial(charts.sizes_chart, rows), "accuracy by chunk size")
        finish(rows, "sizes")

    st.subheader("By the number of tag n-grams")
    text.note(
        "The paper’s Figure 3: function words with more and more of the commonest tag pairs or triples, "
        "on mixed chunks."
    )
    if (rows := run("Compare numbers of n-grams", experiments.by_ngrams)) is not None:
        text.lead(charts.ngrams_lead(rows))
        results.chart(partial(charts.ngrams_chart, rows), "accuracy by number of n-grams")
        finish(rows, "ngrams")


def show_source(setup: Setup) -> None:
    if len(accuracy.known_sources(setup.material)) < 2:
        text.lead("To tell source languages apart, it takes translations from at least two.")
        text.note(
            "Choose more source languages in the sidebar."
            if setup.sources
            else "On the Corpus page, add translations from another language, or upload a table with the "
            "columns “text”, “source language” and “speaker”."
        )
        return
    result = accuracy.source_languages(setup.material, *setup.model)
    with st.container(gap="xsmall"):
        text.lead(views.source_lead(result))
        text.note(confusion_lead(result))
    palette = Palette(tuple(sorted(result.verdicts["label"].unique())))
    with st.columns([3, 2])[0]:
        results.chart(partial(confusion_chart, result, palette), "source languages")
    results.command(setup.command("--experiment", "source"))


def show_transfer(setup: Setup) -> None:
    text.note("What marks a translation in one kind of text seldom does in another. Try another corpus.")
    titles = {
        name: title for name, title in library.titles().items() if library.address(name) != setup.address
    }
    with st.columns(2)[0]:
        name = state.one_of(st.selectbox, "Test on", "other", list(titles), format_func=titles.__getitem__)
    with shell.working():
        other = material_of(library.open_corpus(name))
        found = verdict.transfer(setup.material, other, *setup.model)
        with st.container(gap="xsmall"):
            text.lead(views.transfer_lead(found, other.name))
            text.note(views.transfer_note(found))
        results.chart(partial(views.transfer_chart, found), "translationese in another corpus")
        results.command(setup.command("--test", library.address(name)))


SECTIONS = {
    "fingerprint": ("What gives it away", show_fingerprint),
    "verdict": ("Judge a text", show_verdict),
    "experiments": ("The paper’s experiments", show_experiments),
    "source": ("Which language", show_source),
    "transfer": ("Other kinds of text", show_transfer),
}
