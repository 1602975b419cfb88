"""The parts of the Attribute page."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from tattr.analysis.attribution.answer import Attribution, attribute
from tattr.analysis.attribution.beside import beside
from tattr.corpus import catalog
from tattr.corpus.text import Text
from tattr.runtime import progress
from tattr.ui import clickable, downloads, library, results, shell, state, text, unknown_texts
from tattr.views import attribution as views
from tattr.views.attribution import charts, evidence
from tattr.views.passages import Pager, rows_html
from tattr.views.templates import Macros
from tattr.views.typography import Highlight, passage_html, typeset

PASSAGE_CHARACTERS = 2200
RELATIVES_SHOWN = 3


def judge(view: shell.View, texts: Sequence[Text]) -> tuple[Text, Attribution]:
    """Judge them all, and give the one to look at. Several have their verdicts in a table."""
    model, answers = (view.protocol, view.settings.features, view.settings.classifier), []
    for unknown in texts:
        with progress.within(unknown.name if len(texts) > 1 else "Learning the translators’ styles"):
            answers.append(attribute(view.corpus, unknown, *model))
    if len(texts) > 1:
        _verdicts(answers)
    chosen = unknown_texts.choose_one(texts)
    return texts[chosen], answers[chosen]


def _verdicts(answers: Sequence[Attribution]) -> None:
    table = views.summary(answers)
    shares = dict(zip(table.columns[5:], answers[0].probabilities, strict=True))
    text.lead(views.summary_lead(answers))
    results.table(
        table.assign(
            verdict=table["verdict"].map(views.VERDICT_TITLES),
            **{column: table[column].map(views.probability) for column in shares},
        ),
        "verdicts",
        column_config={
            "text": "Text",
            "words": st.column_config.NumberColumn("Words", format="localized"),
            "verdict": "Verdict",
            "translator": "Translator",
            "answer": None,
            **{
                column: st.column_config.TextColumn(f"Probability of {name}", help=views.PROBABILITY_MEANING)
                for column, name in shares.items()
            },
        },
    )


def verdict(view: shell.View, answer: Attribution) -> None:
    with st.container(gap="xsmall"):
        text.lead(views.lead(answer))
        if cautions := views.cautions(answer):
            text.note(" ".join(cautions))
    for relative in answer.borrowed[:1]:
        st.info(text.literal(views.borrowing(relative, answer)), icon=":material/content_copy:")
    if answer.translator is None and not answer.is_mixed and unknown_texts.are_own():
        other_candidates(view, views.considered(list(answer.probabilities)))


def other_candidates(view: shell.View, reason: str) -> None:
    """The candidates are the corpus's translators, which a newcomer can't be expected to know."""
    entries = catalog.entries()
    with st.container(horizontal=True, vertical_alignment="center"):
        with (
            st.popover(
                "Choose other candidates", icon=":material/group:", key=f"candidates-{view.identifier}"
            ),
            st.container(gap="xxsmall"),
        ):
            state.link("corpus", "Upload translations by your own candidates")
            for identifier, title in library.titles().items():
                if identifier != view.identifier:
                    about = entries[identifier].description if identifier in entries else ""
                    st.button(
                        f"**{text.literal(title)}.** {text.literal(about)}",
                        key=f"candidates-from-{identifier}",
                        type="tertiary",
                        on_click=state.open_corpus,
                        args=(identifier,),
                    )
        text.note(reason)


def figures(view: shell.View, answer: Attribution) -> None:
    left, right = st.columns(2, gap="large")
    with left, st.container(gap="xsmall"):
        st.subheader("Which of these is nearest?")
        text.note(views.PROBABILITY_MEANING)
        results.chart(partial(charts.probabilities_chart, answer, view.palette), "probabilities")
    with right, st.container(gap="xsmall"):
        st.subheader("Or is it somebody else?")
        text.note(views.FIT_MEANING)
        results.chart(partial(charts.fits_chart, answer, view.palette), "fits")


def clues(view: shell.View, unknown: Text, answer: Attribution) -> None:
    st.header("The evidence")
    if (found := answer.clues) is None:
        text.note("This classifier has no weights to add up. Choose the default one to see the evidence.")
        return
    text.note(
        "The features that pushed hardest each way, with their rates per 10,000 words. A scarce one tells by "
        "its absence. Click one to read its uses."
    )
    chosen = state.whole_number("clue", 0, len(found.table) - 1)
    with st.container(gap=None):
        html = evidence.clues_html(found, view.palette, chosen)
        clickable.show(html, "attribution-clues")
        downloads.table(lambda: evidence.clues_table(found), "evidence", {"Push": "percent"})
    if chosen is not None:
        clickable.show(evidence.uses_html(unknown, found, chosen), "attribution-uses")
        clue = found.table.loc[chosen]
        state.link("passages", "Its uses in the corpus", set=clue["set"], feature=clue["feature"])


def along(view: shell.View, unknown: Text, answer: Attribution) -> None:
    st.header("Along the text")
    cells = answer.strip.drop_duplicates("start")
    asked = state.whole_number("at", 0, len(unknown.content) - 1)
    at = answer.segments[min(1, len(answer.segments) - 1)].start if asked is None else asked
    cell = cells.iloc[max(int(cells["start"].searchsorted(at, side="right")) - 1, 0)]
    text.note(f"{views.changes(answer)} The deeper the colour, the likelier. Click the strip to read there.")
    chart = partial(charts.strip_chart, answer, view.palette, int(cell["start"]))
    if click := results.chart(chart, "along the text", clickable=True):
        state.put(at=str(click["start"]))
        st.rerun()
    start, end = _passage(unknown, int(cell["start"]), int(cell["end"]), at)
    last = int(cells["end"].iloc[-1])
    pager = Pager(
        f"About word {_words_before(answer, start) + 1:,} of {answer.judgement.words:,}",
        {"at": str(max(start - PASSAGE_CHARACTERS // 2, 0))} if start > cells["start"].iloc[0] else None,
        {"at": str(end)} if end < last else None,
    )
    marks = evidence.clue_highlights(answer.clues, start, end, view.palette) if answer.clues else []
    marks += [
        Highlight(run.start, run.end) for each in answer.relatives for run in each.runs if run.start == asked
    ]
    legend = evidence.legend(answer.clues, view.palette) if answer.clues else ""
    html = Macros("controls").bar(legend, pager) + _beside_versions(
        view, unknown, answer, (start, end), marks
    )
    clickable.show(html, "attribution-passage", start)


def borrowing(view: shell.View, unknown: Text, answer: Attribution) -> None:
    st.header("Is the wording borrowed?")
    if not answer.relatives:
        text.note("No text in the corpus renders the same work, so there is no wording to compare.")
        return
    text.note(f"Shared wording is reported apart from style. {views.usual_sharing(answer)}")
    for place, relative in enumerate(answer.relatives[:RELATIVES_SHOWN]):
        with st.container(gap="xsmall"):
            st.markdown(text.literal(views.borrowing(relative, answer)))
            clickable.show(evidence.runs_html(view.corpus, unknown, relative), f"attribution-runs-{place}")


def _passage(unknown: Text, start: int, end: int, at: int) -> tuple[int, int]:
    """A cell; or, of a long one, the part from the line or sentence in which `at` stands."""
    if end - start > PASSAGE_CHARACTERS:
        earliest = max(at - 200, start)
        start = max(earliest, *(unknown.content.rfind(mark, earliest, at) + 2 for mark in ("\n\n", ". ")))
        stop = unknown.content.find(". ", start + PASSAGE_CHARACTERS * 2 // 3, start + PASSAGE_CHARACTERS)
        end = min(end, stop + 2 if stop > 0 else start + PASSAGE_CHARACTERS)
    return start, end


def _words_before(answer: Attribution, offset: int) -> int:
    cell = answer.strip[answer.strip["start"] <= offset].iloc[-1]
    return int(
        cell["words_before"] + cell["words"] * (offset - cell["start"]) / (cell["end"] - cell["start"])
    )


def _beside_versions(
    view: shell.View, unknown: Text, answer: Attribution, extent: tuple[int, int], marks: list[Highlight]
) -> Markup:
    if (found := beside(view.corpus, unknown, answer.versions, *extent)) is None:
        return passage_html(typeset(unknown, *extent, marks))
    moved = [mark._replace(start=mark.start - found.shift, end=mark.end - found.shift) for mark in marks]
    return rows_html(found.corpus, found.rows, view.palette, {0: moved})
