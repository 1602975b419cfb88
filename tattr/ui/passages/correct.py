"""Splitting, merging and moving rows."""

import json
import re
from itertools import pairwise
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from tattr.alignment import edits
from tattr.analysis.passages import Cell
from tattr.analysis.passages.differences import tokens_in
from tattr.corpus import corrections
from tattr.corpus.text import Corpus, RowEdit, checksum_of
from tattr.ui import correcting, state
from tattr.ui.passages.rows import Viewer
from tattr.views.passages import HTML, Values
from tattr.views.typography import Stretch, typeset

_CLOSED = {"edit": "", "cuts": ""}
_SPACE = re.compile(r"(?<=[，。、；：！？])[”’」』）]*\s*|\S*\s+")
"""What follows a mark up to the next word. A full-width mark has no space after it."""


class _Cut(NamedTuple):
    """A place where a cell can be cut."""

    values: Values
    is_chosen: bool
    following: Stretch


def tools(viewer: Viewer) -> dict[int, Markup]:
    """For the row that is being corrected: its cells with the places to cut them, and what can be done."""
    row = viewer.row_at(state.get("edit"))
    if row is None or len(cells := viewer.aligned.all_cells(row)) < 2:
        return {}
    cuts = _cuts(viewer.corpus, cells)
    possible = _possible(viewer, row, cuts)
    titles = {
        "split": "Split the row",
        "up": "Move the part before up",
        "down": "Move the part after down",
        "merge-up": "Merge with the row above",
        "merge-down": "Merge with the row below",
    }
    actions = {
        title: {"do": _identity(possible[name])} if name in possible else None
        for name, title in titles.items()
    }
    columns = [_cuttable(viewer.corpus, cell, column, cuts) for column, cell in enumerate(cells)]
    return {row: HTML.correction(columns, actions, _CLOSED)}


def carry_out(viewer: Viewer) -> None:
    """Save the correction that was just clicked, if the rows still allow that very one. A link can't ask."""
    if wanted := st.session_state.pop("passages-do", ""):
        row = viewer.row_at(state.get("edit"))
        possible = (
            {} if row is None else _possible(viewer, row, _cuts(viewer.corpus, viewer.aligned.all_cells(row)))
        )
        if edit := {_identity(each): each for each in possible.values()}.get(wanted):
            correcting.apply(
                viewer.view.identifier,
                [text for text in viewer.corpus.all_texts if text.checksum in edit.checksums],
                lambda latest: corrections.set_row_edits(latest, [*latest.corpus.row_edits, edit]),
            )
        else:
            correcting.refuse(correcting.out_of_date("this row or its texts have been changed"))
        state.put(**_CLOSED)
        st.rerun()
    correcting.show_refusal()


def undo(viewer: Viewer) -> None:
    correcting.offer_undo(viewer.view.identifier, viewer.view.whole_corpus.row_edits, "row_edits")


def _identity(edit: RowEdit) -> str:
    return checksum_of(json.dumps(edit))[:12]


def _possible(viewer: Viewer, row: int, cuts: dict[int, int]) -> dict[str, RowEdit]:
    """The corrections that would change something."""
    corpus, (block, place) = viewer.corpus, viewer.aligned.block_of(row, sourced=True)
    start, end = block.bounds[place : place + 2]
    has_before = any(offset > start[column] for column, offset in cuts.items())
    has_after = any(offset < end[column] for column, offset in cuts.items())
    found = {}
    if has_after and (halves := edits.split(corpus, block, place, cuts)).bounds[1] != halves.bounds[0]:
        found["split"] = halves
    for name, upper, moves in (("up", place - 1, has_before), ("down", place, has_after)):
        if 0 <= upper < len(block) - 1:
            found[f"merge-{name}"] = edits.merged(corpus, block, upper)
            if moves:
                found[name] = edits.moved(corpus, block, upper, cuts)
    return found


def _cuts(corpus: Corpus, cells: list[Cell]) -> dict[int, int]:
    asked = {int(column): int(at) for column, at in re.findall(r"(\d{1,3})\.(\d{1,9})", state.get("cuts"))}
    return {
        column: asked[column]
        for column, cell in enumerate(cells)
        if asked.get(column) in _places(corpus, cell)
    }


def _places(corpus: Corpus, cell: Cell) -> list[int]:
    """The cell's two ends, and the start of each word after a mark."""
    tokens, content = tokens_in(corpus, cell), corpus.all_texts[cell.text].content
    ends = tokens.end[~tokens.is_word & ~tokens.form.among("(")].tolist()
    spaces = (_SPACE.match(content, end, cell.end) for end in ends)
    return sorted({cell.start, cell.end, *(space.end() for space in spaces if space)})


def _cuttable(corpus: Corpus, cell: Cell, column: int, cuts: dict[int, int]) -> list[_Cut]:
    others = {other: at for other, at in cuts.items() if other != column}
    found = []
    for start, end in pairwise([*_places(corpus, cell), cell.end]):
        is_chosen = cuts.get(column) == start
        after = others if is_chosen else others | {column: start}
        values = {"cuts": "_".join(f"{other}.{at}" for other, at in after.items())}
        found.append(_Cut(values, is_chosen, typeset(corpus.all_texts[cell.text], start, end)))
    return found
