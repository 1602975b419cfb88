"""The page of aligned rows that every part of the Passages page ends with."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import streamlit as st
from markupsafe import Markup

from tattr.alignment.sources import are_links_ready
from tattr.analysis.available import available
from tattr.analysis.passages import Cell, ParallelCorpus, parallel_corpus, quotations, search
from tattr.analysis.passages.differences import ORDERS, in_order, own_words
from tattr.analysis.passages.linked_words import linked_words, links_are_ready
from tattr.analysis.settings import join_list, split_list
from tattr.annotation.model import awaits_download
from tattr.arrays import Ints
from tattr.corpus.text import Corpus
from tattr.features.markers import FUNCTIONS, default_markers
from tattr.ui import clickable, correcting, downloads, shell, state, tagger
from tattr.ui.text import note
from tattr.views import passages as views
from tattr.views.typography import Highlight

PAGE_CHARACTERS = 5000
QUICK_SOURCE_CHARACTERS = 300_000
PAGE_ROWS = 60
PAGE_OF_HITS = 15
CLEARED = dict.fromkeys(["from", "edit", "cuts", "other", "choice"], "")
"""What to forget on going to other rows."""


@dataclass(frozen=True)
class Viewer:
    """A corpus open for reading. Addresses count texts in the whole corpus, whoever is shown."""

    view: shell.View
    corpus: Corpus

    @cached_property
    def aligned(self) -> ParallelCorpus:
        return parallel_corpus(self.corpus)

    @cached_property
    def _numbers(self) -> list[int]:
        numbers = {text.name: number for number, text in enumerate(self.view.whole_corpus.all_texts)}
        return [numbers[text.name] for text in self.corpus.all_texts]

    def address(self, row: int) -> str:
        """A place in a text, which unlike a row's number outlasts corrections."""
        cell = self.aligned.first_cell(row)
        return f"{self._numbers[cell.text]}.{cell.start}"

    def stretches(self, addresses: str) -> list[Cell]:
        """From "text.start" or "text.start.end", joined by "_". What points nowhere is left out."""
        places, cells = {number: place for place, number in enumerate(self._numbers)}, []
        for address in addresses.split("_"):
            parts = re.fullmatch(r"(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?", address)
            if parts and (text := places.get(int(parts[1]))) is not None:
                start = int(parts[2])
                end = min(int(parts[3] or start + 1), len(self.corpus.all_texts[text].content))
                if start < end:
                    cells.append(Cell(text, start, end))
        return cells

    def row_at(self, address: str) -> int | None:
        return next(iter(self.aligned.rows_over(self.stretches(address)[:1]).tolist()), None)

    def reading_at(self, row: int) -> dict[str, str]:
        """The values that open a row in its context."""
        return CLEARED | {"view": "read", "at": self.address(row), "order": "", "spans": "", "about": ""}


def options(*, reading: bool) -> str:
    """The settings that few need, in one button. Gives how markers are shown: among hits, at first not."""
    with st.popover("Show", icon=":material/tune:", key="passages-options"):
        marks = {"plain": "Coloured", "punctuation": "With their punctuation", "off": "Not marked"}
        name, default = ("marks", "plain") if reading else ("hit-marks", "off")
        chosen = state.one_of(st.radio, "Cohesive markers", name, list(marks), default, format_func=marks.get)
        state.switch(
            "Word-level differences", "differences", help="Shades the words that no other column has."
        )
        state.one_of(st.radio, "Rows", "order", list(ORDERS), format_func=ORDERS.get)
    return chosen


def listing(viewer: Viewer, rows: Ints, identity: object) -> tuple[list[int], views.Pager]:
    """One page of rows that need not be neighbours, and the controls to turn it."""
    rows = in_order(viewer.corpus, rows, state.get("order"))
    listed = identity, state.get("order")
    if (
        st.session_state.get("passages-list", listed) != listed
    ):  # a page number means nothing for another list
        state.put(**{"from": ""})
    st.session_state["passages-list"] = listed
    first = state.whole_number("from", 0, len(rows) - 1) or 0
    stop = min(first + PAGE_OF_HITS, len(rows))
    earlier = {"from": str(max(first - PAGE_OF_HITS, 0))} if first else None
    later = {"from": str(stop)} if stop < len(rows) else None
    return rows[first:stop].tolist(), views.Pager(
        f"Rows {first + 1:,}–{stop:,} of {len(rows):,}", earlier, later
    )


def show(
    viewer: Viewer,
    rows: Sequence[int],
    pager: views.Pager | None,
    highlights: views.Highlights | None = None,
    *,
    marks: str = "off",
    reading: bool = False,
    instead: Mapping[int, Markup] | None = None,
) -> None:
    """The rows with their legend. While `reading` they follow on, and each can be corrected."""
    corpus, protocol = viewer.corpus, viewer.view.protocol
    cells = [cell for row in rows for cell in viewer.aligned.cells(row) if cell.start < cell.end]
    layers = [highlights or {}]
    if state.get("differences"):
        own = [run for row in rows for run in own_words(corpus, viewer.aligned.cells(row))]
        layers.append(views.highlights_of(own, "own"))

    if marks != "off" and not _can_mark(viewer):
        marks = "off"
    punctuation = marks == "punctuation"
    texts = [corpus.texts[text] for text in dict.fromkeys(cell.text for cell in cells) if marks != "off"]
    waiting = [
        text
        for text in texts
        if not search.markers_are_ready(corpus, text, protocol, punctuation=punctuation)
    ]
    legend = views.HTML.finding_markers() if waiting else Markup()
    if texts and not waiting:
        legend, markers = _markers(viewer, cells, punctuation)
        layers.append(markers)

    has_links = links_are_ready(corpus, rows)
    body = views.rows_html(
        corpus,
        rows,
        viewer.view.palette,
        views.together(*layers),
        cited=not reading,
        margin=_margin(viewer, rows, reading=reading),
        instead=instead,
        words=views.words_by_text(linked_words(corpus, rows)) if has_links else None,
    )
    clickable.show(views.HTML.page(body, legend, pager), "passages-rows", rows[:1])
    jobs: list[Callable[[], object]] = [
        partial(search.markers_in, corpus, text, protocol, punctuation=punctuation) for text in waiting
    ]
    if not jobs and not has_links:
        jobs.append(partial(linked_words, corpus, rows))
    st.session_state["passages-waiting"] = jobs


def _can_mark(viewer: Viewer) -> bool:
    """Whether cohesive markers can be coloured. If not, say why."""
    language, rule = viewer.corpus.language, viewer.view.protocol.marker_rule
    if reason := available(language, own_markers=bool(rule.markers)).measures.reasons["markers"]:
        note(f"{reason}, so markers are not coloured.")
        return False
    if awaits_download(language):
        tagger.offer(language, "Colouring the cohesive markers needs")
        return False
    return True


def can_read_before_source(corpus: Corpus) -> bool:
    """Whether a long source is still to be aligned, and nothing in the address can point into it."""
    is_long = sum(len(source.content) for source in corpus.sources) > QUICK_SOURCE_CHARACTERS
    starts = re.findall(r"(?:^|_)(\d{1,9})\.", "_".join(map(state.get, ("at", "spans"))))
    may_need_it = any(map(state.get, ("q", "edit"))) or any(int(text) >= len(corpus.texts) for text in starts)
    return is_long and not may_need_it and not are_links_ready(corpus)


def finish(first: Callable[[], object] | None = None) -> None:
    """Do `first`, or find the page's markers and word links, once it is drawn, so that nobody waits to read."""
    jobs = st.session_state.pop("passages-waiting", [])
    jobs = [first] if first else jobs
    refusal = correcting.shown_refusal()
    for job in jobs:
        job()
    if jobs:
        correcting.refuse(refusal)
        st.rerun()


def offer(
    viewer: Viewer, shown: Sequence[int], everything: Ints, name: str, *, alignment: bool = False
) -> None:
    """The rows as files: those on the page as quotations, and all of them."""
    corpus = viewer.corpus
    with st.container(horizontal=True, horizontal_alignment="right"):
        with st.container(width="content"):
            downloads.table(
                lambda: quotations(corpus, shown, cited=True), name, label="Download these quotations"
            )
        with st.container(width="content"):
            if alignment:
                downloads.alignment(lambda: quotations(corpus, everything.tolist()), name)
            else:
                downloads.table(
                    lambda: quotations(corpus, everything.tolist(), cited=True),
                    name,
                    label="Download all the quotations",
                )


def searching(set_name: str) -> dict[str, str]:
    """With a `feature`, the values that open all its uses."""
    return CLEARED | {"view": "search", "set": set_name, "by": "", "work": ""}


def _margin(viewer: Viewer, rows: Sequence[int], *, reading: bool) -> dict[int, views.Button]:
    if not reading:
        return {row: views.Button("→", "Read on from here", viewer.reading_at(row)) for row in rows}
    return {
        row: views.Button("✎", "Correct this row", {"edit": viewer.address(row), "cuts": ""})
        for row in rows
        if len(viewer.aligned.all_cells(row)) > 1
    }


def _markers(viewer: Viewer, cells: Sequence[Cell], punctuation: bool) -> tuple[Markup, views.Highlights]:
    """The legend, and the markers of the functions that are chosen in it, or of all."""
    protocol = viewer.view.protocol
    known = set((protocol.marker_rule.markers or default_markers(viewer.view.corpus.language)).functions)
    functions = [*(name for name in FUNCTIONS if name in known), *sorted(known - set(FUNCTIONS))]
    chosen = [name for name in split_list(state.get("functions")) if name in functions]
    styles, values = (
        {name: views.marker_style(name) for name in functions},
        searching(search.marker_set(punctuation)),
    )
    found: dict[int, list[Highlight]] = {}
    for text in {cell.text for cell in cells}:
        table = search.markers_in(viewer.corpus, viewer.corpus.texts[text], protocol, punctuation=punctuation)
        extents = np.searchsorted(table["start"], [cell[1:] for cell in cells if cell.text == text])
        for row in table.iloc[np.concatenate([np.arange(*extent) for extent in extents])].itertuples():
            if not chosen or row.function in chosen:
                attributes = {
                    "title": row.function,
                    "data-put": json.dumps(values | {"feature": row.feature}),
                }
                highlight = Highlight(row.start, row.end, views.marker_style(row.function), attributes)
                found.setdefault(text, []).append(highlight)
    toggles = {
        name: {"functions": join_list([each for each in functions if (each in chosen) != (each == name)])}
        for name in functions
    }
    return views.HTML.marker_legend(styles, toggles, chosen), found
