"""Reading the translations side by side."""

from typing import Any

import numpy as np
import streamlit as st

from tattr.analysis.passages import Book, column_titles, contents, distinct
from tattr.analysis.passages.differences import ORDERS
from tattr.errors import InputError
from tattr.ui import state, text
from tattr.ui.passages import correct
from tattr.ui.passages import sheet as sheets
from tattr.ui.passages.sheet import FRESH, PAGE_CHARACTERS, PAGE_ROWS, Desk
from tattr.views.passages import highlights_of
from tattr.views.wording import counted, listed


def read(desk: Desk) -> None:
    edition = desk.edition
    row = desk.row_at(state.get("at")) or 0
    if (book := edition.book_of(row)) is None:  # a place in a preface opens the text that it belongs to
        whole = edition.first_cell(row)._replace(start=0, end=2**31)
        row = int(edition.rows_over([whole]).min())
        book = edition.book_of(row) or edition.books[0]
        row = row if row in book.rows else book.rows.start
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(edition.books) > 1:
            works = {each.rows.start: each.title for each in edition.books}
            _jump(desk, "Work", works, book.rows.start, width=260)
        titles = contents(desk.corpus, book)
        _jump(desk, "Go to", titles, max(first for first in titles if first <= row), width="stretch")
        marks = sheets.options(reading=True)

    text.lead(_lead(desk, book, row))
    everything = np.array(book.rows)
    if state.get("order", "none") in ORDERS:
        rows, turning = sheets.listing(desk, everything, book)
        sheets.sheet(desk, rows, turning, marks=marks)
    else:
        rows, turning = _page(desk, book, row)
        sheets.sheet(desk, rows, turning, marks=marks, reading=True, instead=correct.tools(desk))
    sheets.offer(desk, rows, everything, book.title, alignment=True)
    text.note(
        "Click a marker to see all its uses, or a function in the legend to see only its markers. "
        "By keyboard, Tab reaches the first marker and ← → the rest. "
        "A row marked “?” may not match, and ✎ corrects one."
    )
    correct.undo(desk)


def read_stretches(desk: Desk) -> None:
    """The passages that another page linked to."""
    stretches = desk.stretches(state.get("spans"))
    if not stretches:
        state.put(spans="", about="")
        raise InputError(
            "That link points to passages that are not in this corpus. Follow it again from its page."
        )
    everything = desk.edition.rows_over(stretches)
    about = state.get("about", "The chosen passages").rstrip(".")
    with st.container(horizontal=True, vertical_alignment="center"):
        text.lead(f"{about}: shaded, in {counted(len(everything), 'row')}.")
        marks = sheets.options(reading=False)
        st.button(
            "Close", on_click=state.put, kwargs=desk.reading_at(int(everything[0])), icon=":material/close:"
        )
    rows, turning = sheets.listing(desk, everything, stretches)
    sheets.sheet(desk, rows, turning, highlights_of(stretches, "chosen"), marks=marks)
    sheets.offer(desk, rows, everything, "passages")


def _jump(desk: Desk, label: str, titles: dict[int, str], current: int, **more: Any) -> None:
    key = f"passages-{label}"
    rows = dict(zip(distinct(titles.values()), titles, strict=True))
    st.session_state[key] = next(title for title, row in rows.items() if row == current)
    st.selectbox(
        label,
        list(rows),
        key=key,
        on_change=lambda: state.put(**desk.reading_at(rows[st.session_state[key]])),
        **more,
    )


def _page(desk: Desk, book: Book, first: int) -> tuple[list[int], str]:
    edition = desk.edition
    onward, back = np.arange(first, book.rows.stop), np.arange(first - 1, book.rows.start - 1, -1)
    stop = first + edition.fitting(onward, PAGE_CHARACTERS, PAGE_ROWS)
    earlier = first - edition.fitting(back, PAGE_CHARACTERS, PAGE_ROWS)
    turning = sheets.pager(
        f"Rows {first - book.rows.start + 1:,}–{stop - book.rows.start:,} of {len(book.rows):,}",
        FRESH | {"at": desk.address(earlier)} if earlier < first else None,
        FRESH | {"at": desk.address(stop)} if stop < book.rows.stop else None,
    )
    return list(range(first, stop)), turning


def _lead(desk: Desk, book: Book, row: int) -> str:
    names = column_titles(desk.corpus, desk.edition.block_of(row)[0].texts)
    if len(names) == 1:
        return f"Only {names[0]} has this part of {book.title}, so it stands alone."
    how = ORDERS.get(state.get("order", "none"), "row by row").lower()
    return f"{book.title} as {listed(names)} put it, {how}."
