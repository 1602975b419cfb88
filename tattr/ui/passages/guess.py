"""The classroom exercise: guess the translator."""

import streamlit as st

from tattr.analysis.passages.guess import Clue, Question, clues, question
from tattr.features.sets import DEFAULT_FEATURES
from tattr.ui import clickable, state, text
from tattr.ui.passages import rows as row_list
from tattr.ui.passages.rows import Viewer
from tattr.views.passages import HTML
from tattr.views.typography import Highlight, passage_html, typeset


def guess(viewer: Viewer) -> None:
    corpus, protocol = viewer.corpus, viewer.view.protocol
    number = int(asked) if (asked := state.get("round")).isdecimal() and len(asked) < 7 else 1
    posed = question(corpus, protocol, number)
    answer = corpus.texts[posed.passage.text].translator
    games = st.session_state.setdefault("passages-guesses", {})
    guesses: dict[int, tuple[str, str]] = games.setdefault(hash((corpus.cache_key, protocol)), {})

    if number not in guesses:
        text.lead("Who translated this?")
        with st.container(horizontal=True):  # above the passage, so that the verdict comes in sight
            for place, name in enumerate(corpus.translators):
                st.button(
                    text.literal(name),
                    key=f"guess-{place}",
                    on_click=guesses.update,
                    args=({number: (name, answer)},),
                )
        _quote(viewer, posed, [])
        text.note(
            f"Passage {number}. Everyone who opens this link gets the same passages, in the same order."
        )
        return

    found = clues(corpus, protocol, posed)
    said = guesses[number][0]
    text.lead(f"Right: this is {answer}." if said == answer else f"No: this is {answer}, not {said}.")
    marks = [
        Highlight(start, end, attributes={"data-clue": str(place)})
        for place, clue in enumerate(found, start=1)
        for start, end in clue.hits[["start", "end"]].to_numpy().tolist()
    ]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Another passage", type="primary", on_click=state.put, kwargs={"round": str(number + 1)})
        right = sum(ours == truth for ours, truth in guesses.values())
        text.note(f"{right} right out of {len(guesses)}; chance would give 1 in {len(corpus.translators)}.")
    _quote(viewer, posed, marks)
    _clues(found, answer)
    if len(viewer.aligned.cells(posed.rows[0])) > 1:
        st.subheader("How each put it")
        row_list.show(
            viewer, posed.rows, None, {posed.passage.text: [mark._replace(attributes={}) for mark in marks]}
        )


def _quote(viewer: Viewer, posed: Question, marks: list[Highlight]) -> None:
    place, start, end = posed.passage
    stretch = typeset(viewer.corpus.texts[place], start, end, marks, notes=False)
    clickable.show(passage_html(stretch), "passages-question")


def _clues(found: list[Clue], answer: str) -> None:
    st.subheader("The clues")
    if not found:
        text.note(f"Nothing in these few lines is clearly commoner in {answer} than in the others.")
        return
    clickable.show(HTML.clues(found, answer, row_list.searching(DEFAULT_FEATURES)), "passages-clues")
