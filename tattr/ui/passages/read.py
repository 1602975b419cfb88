"""Reading the translations side by side."""

from typing import Any

import numpy as np
import streamlit as st

from tattr.analysis.passages import Work, column_titles, contents
from tattr.analysis.passages.differences import ORDERS
from tattr.corpus.metadata import distinct
from tattr.errors import InputError
from tattr.ui import state, text
from tattr.ui.passages import correct
from tattr.ui.passages import rows as row_list
from tattr.ui.passages.rows import CLEARED, PAGE_CHARACTERS, PAGE_ROWS, Viewer
from tattr.views.passages import Pager, highlights_of
from tattr.views.wording import counted, listed


def read(viewer: Viewer) -> None:
    aligned = viewer.aligned
    row = viewer.row_at(state.get("at")) or 0
    if (work := aligned.work_at(row)) is None:  # a place in a preface opens the text that it belongs to
        whole = aligned.first_cell(row)._replace(start=0, end=2**31)
        row = int(aligned.rows_over([whole]).min())
        work = aligned.work_at(row) or aligned.works[0]
        row = row if row in work.rows else work.rows.start
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(aligned.works) > 1:
            starts = {each.rows.start: each.title for each in aligned.works}
            _jump(viewer, "Work", starts, work.rows.start, width=260)
        titles = contents(viewer.corpus, work)
        _jump(viewer, "Go to", titles, max(first for first in titles if first <= row), width="stretch")
        marks = row_list.options(reading=True)

    text.lead(_lead(viewer, work, row))
    everything = np.array(work.rows)
    if state.get("order", "none") in ORDERS:
        rows, pager = row_list.listing(viewer, everything, work)
        row_list.show(viewer, rows, pager, marks=marks)
    else:
        rows, pager = _page(viewer, work, row)
        row_list.show(viewer, rows, pager, marks=marks, reading=True, instead=correct.tools(viewer))
    row_list.offer(viewer, rows, everything, work.title, alignment=True)
    text.note(
        "Click a marker to see all its uses, or a function in the legend to see only its markers. "
        "Point at a word to see its likely counterparts. "
        "By keyboard, Tab reaches the first marker and the first word, and the arrow keys the rest. "
        "A row marked “?” may not match, and ✎ corrects one."
    )
    correct.undo(viewer)


def read_stretches(viewer: Viewer) -> None:
    """The passages that another page linked to."""
    stretches = viewer.stretches(state.get("spans"))
    if not stretches:
        state.put(spans="", about="")
        raise InputError(
            "That link points to passages that are not in this corpus. Follow it again from its page."
        )
    everything = viewer.aligned.rows_over(stretches)
    about = state.get("about", "The chosen passages").rstrip(".")
    with st.container(horizontal=True, vertical_alignment="center"):
        text.lead(f"{about}: shaded, in {counted(len(everything), 'row')}.")
        marks = row_list.options(reading=False)
        st.button(
            "Close", on_click=state.put, kwargs=viewer.reading_at(int(everything[0])), icon=":material/close:"
        )
    rows, pager = row_list.listing(viewer, everything, stretches)
    row_list.show(viewer, rows, pager, highlights_of(stretches, "chosen"), marks=marks)
    row_list.offer(viewer, rows, everything, "passages")


def _jump(viewer: Viewer, label: str, titles: dict[int, str], current: int, **more: Any) -> None:
    key = f"passages-{label}"
    rows = dict(zip(distinct(titles.values()), titles, strict=True))
    st.session_state[key] = next(title for title, row in rows.items() if row == current)
    st.selectbox(
        label,
        list(rows),
        key=key,
        on_change=lambda: state.put(**viewer.reading_at(rows[st.session_state[key]])),
        **more,
    )


def _page(viewer: Viewer, work: Work, first: int) -> tuple[list[int], Pager]:
    aligned = viewer.aligned
    onward, back = np.arange(first, work.rows.stop), np.arange(first - 1, work.rows.start - 1, -1)
    stop = first + aligned.fitting(onward, PAGE_CHARACTERS, PAGE_ROWS)
    earlier = first - aligned.fitting(back, PAGE_CHARACTERS, PAGE_ROWS)
    pager = Pager(
        f"Rows {first - work.rows.start + 1:,}–{stop - work.rows.start:,} of {len(work.rows):,}",
        CLEARED | {"at": viewer.address(earlier)} if earlier < first else None,
        CLEARED | {"at": viewer.address(stop)} if stop < work.rows.stop else None,
    )
    return list(range(first, stop)), pager


def _lead(viewer: Viewer, work: Work, row: int) -> str:
    names = column_titles(viewer.corpus, viewer.aligned.block_of(row)[0].texts)
    if len(names) == 1 and len(viewer.aligned.all_cells(row)) == 1:
        return f"Only {names[0]} has this part of {work.title}, so it stands alone."
    how = ORDERS.get(state.get("order", "none"), "row by row").lower()
    return f"{work.title} as {listed(names)} put it, {how}."
