"""Reading a text with what was set aside, and moving the boundaries."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence

import streamlit as st

from tattr.corpus import boundaries, corrections
from tattr.corpus.boundaries import BLOCKS, Piece
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Region, Span, Text
from tattr.ui import correcting, state, text
from tattr.views import corpus as views

_PAGE = 8
_RUNS_SHOWN = 12
_BEFORE = 2
"""Paragraphs shown above the one asked for, so that both sides of a boundary are in view."""
_FILTERS = {"all": "Everything", "kept": "Kept", "aside": "Set aside"}
_IN_CONTEXT = "Show it in its place"
_MOVES: dict[str, Callable[[Text, Piece], tuple[Span, ...]]] = {
    "The translation starts here": lambda chosen, piece: boundaries.start_at(chosen, piece.start),
    "The translation ends here": lambda chosen, piece: boundaries.end_at(chosen, piece.end),
    "Keep all of this paragraph": lambda chosen, piece: boundaries.mark(chosen, piece.start, piece.end, None),
    "Set this paragraph aside": lambda chosen, piece: boundaries.mark(
        chosen, piece.start, piece.end, Region.NOTE
    ),
}


def editor(identifier: str, snapshot: Snapshot) -> None:
    texts = snapshot.corpus.all_texts
    left, right = st.columns([1, 2.4], gap="large")
    with left:
        chosen = _choose(texts)
        paragraphs = boundaries.paragraphs(chosen)
        text.style("corpus")
        st.html(views.strip(chosen))
        text.note(views.cleaning_lead(*boundaries.word_counts(snapshot.corpus)[texts.index(chosen)]))
        cursor = f"paragraph-{chosen.checksum}"
        _outline(chosen, paragraphs, cursor)
        with st.expander("Change a longer stretch"):
            _stretch_form(identifier, chosen, paragraphs)
        if (proposed := snapshot.proposed_spans.get(chosen.name)) is not None:
            st.button(
                "Undo my changes to this text",
                icon=":material/undo:",
                key=f"undo-{correcting.identity(chosen)}",
                on_click=_set_spans,
                args=(identifier, chosen, lambda _: proposed),
            )
    with right:
        _reader(identifier, chosen, paragraphs, cursor)


def _choose(texts: Sequence[Text]) -> Text:
    known = {correcting.identity(each): each for each in texts}
    place = state.whole_number("text", 0, len(texts) - 1)  # as older links have it
    if place is not None:
        state.put(text=list(known)[place])
    return known[
        state.one_of(st.selectbox, "Text", "text", list(known), format_func=lambda key: known[key].name)
    ]


def _set_spans(identifier: str, seen: Text, spans_for: Callable[[Text], tuple[Span, ...]]) -> None:
    """The spans are worked out from the text as it now stands, so that another tab's changes to it stay."""

    def correct(latest: Snapshot) -> Snapshot:
        (current,) = (each for each in latest.corpus.all_texts if each.name == seen.name)
        return corrections.set_spans(latest, seen.name, spans_for(current))

    correcting.apply(identifier, [seen], correct)


def _outline(chosen: Text, paragraphs: Sequence[Piece], cursor: str) -> None:
    runs = boundaries.outline(chosen)
    shown = sorted(sorted(runs, key=lambda run: run.start - run.end)[:_RUNS_SHOWN])
    with st.container(gap=None):
        for run in shown:
            st.button(
                views.run_label(
                    run.region, _number_at(paragraphs, run.start) + 1, _number_at(paragraphs, run.end - 1) + 1
                ),
                key=f"run-{run.start}",
                on_click=_jump,
                args=(cursor, _number_at(paragraphs, run.start)),
                type="tertiary",
                icon=":material/block:" if run.region else ":material/check:",
            )
    if len(runs) > len(shown):
        text.note(f"And {len(runs) - len(shown):,} shorter stretches. Choose “Set aside” to read them.")


def _jump(cursor: str, number: int) -> None:
    st.session_state[cursor] = max(number - _BEFORE, 0)
    state.put(only="", find="")


def _number_at(paragraphs: Sequence[Piece], offset: int) -> int:
    return bisect_right(paragraphs, offset, key=lambda piece: piece.start) - 1


def _stretch_form(identifier: str, chosen: Text, paragraphs: Sequence[Piece]) -> None:
    key = f"stretch-{correcting.identity(chosen)}"
    regions = {views.region_name(region): region for region in (None, *BLOCKS)}

    def apply() -> None:
        first, last, name = (st.session_state[f"{key}-{field}"] for field in ("first", "last", "region"))
        if first is None or last is None:
            correcting.refuse("Give the numbers of the stretch’s first and last paragraphs.")
            return
        start, end = paragraphs[min(first, last) - 1].start, paragraphs[max(first, last) - 1].end
        if region := regions[name]:
            _set_spans(identifier, chosen, lambda current: boundaries.mark(current, start, end, region))
        else:
            _set_spans(identifier, chosen, lambda current: boundaries.restore(current, start, end))

    with st.form(key, border=False):
        with st.container(horizontal=True):
            st.number_input("From ¶", 1, max(len(paragraphs), 1), value=None, key=f"{key}-first")
            st.number_input("To ¶", 1, max(len(paragraphs), 1), value=None, key=f"{key}-last")
        st.selectbox("Is", list(regions), key=f"{key}-region")
        st.form_submit_button("Apply", type="primary", on_click=apply)


def _reader(identifier: str, chosen: Text, paragraphs: Sequence[Piece], cursor: str) -> None:
    def move(key: str, number: int) -> None:
        if (name := st.session_state[key]) == _IN_CONTEXT:
            _jump(cursor, number)
        elif name:
            _set_spans(identifier, chosen, lambda current: _MOVES[name](current, paragraphs[number]))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        only = state.one_of(
            st.segmented_control, "Read", "only", list(_FILTERS), format_func=_FILTERS.get, required=True
        )
        wanted = state.words("Find", "find", placeholder="Words in the text", icon=":material/search:")
    numbers = _matching(chosen, paragraphs, only, wanted)
    if st.session_state.get("reading", (only, wanted)) != (only, wanted) and (wanted or only != "all"):
        st.session_state[cursor] = 0
    st.session_state["reading"] = (only, wanted)
    first = min(bisect_right(numbers, st.session_state.get(cursor, 0) - 1), max(len(numbers) - 1, 0))
    page = numbers[first : first + _PAGE]
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, icon, target in (
            ("Earlier", "expand_less", first - _PAGE),
            ("Later", "expand_more", first + _PAGE),
        ):
            st.button(
                label,
                icon=f":material/{icon}:",
                disabled=not numbers or not -_PAGE < target < len(numbers),
                on_click=st.session_state.update,
                args=({cursor: numbers[max(target, 0)] if 0 < target < len(numbers) else 0},),
            )
        text.note(
            f"{first + 1:,} to {first + len(page):,} of {len(numbers):,} paragraphs"
            if page
            else "No paragraph fits."
        )
    for number in page:
        with st.container(horizontal=True, wrap=False):
            st.html(views.paragraph(chosen, paragraphs[number], number + 1))
            options = [*_MOVES, _IN_CONTEXT] if wanted or only != "all" else list(_MOVES)
            key = f"move-{number}-{correcting.identity(chosen)}"
            st.menu_button("Change", options, key=key, type="tertiary", on_click=move, args=(key, number))


def _matching(chosen: Text, paragraphs: Sequence[Piece], only: str, wanted: str) -> list[int]:
    numbers = set(range(len(paragraphs)))
    if only == "kept":
        numbers = {number for number in numbers if paragraphs[number].region is None}
    elif only == "aside":
        inline = (span.start for span in chosen.spans if span.region in BLOCKS or span.region is Region.MARK)
        holding = {_number_at(paragraphs, start) for start in inline}
        numbers = {number for number in numbers if paragraphs[number].region or number in holding}
    if wanted.strip():
        pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in wanted.split())
        numbers &= {
            _number_at(paragraphs, found.start()) for found in re.finditer(pattern, chosen.content, re.I)
        }
    return sorted(numbers)
