from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tattr.alignment import edits
from tattr.alignment.align import align
from tattr.corpus.text import RowEdit
from tests.ferry import ASH, BIRCH, CEDAR, ferry


def corrected(corpus, make, *arguments):
    edit = make(corpus, align(corpus).parallels[0], *arguments)
    return replace(corpus, row_edits=(*corpus.row_edits, edit))


def test_merge_then_split_then_move(cells):
    def rows(corpus):
        return cells(corpus, align(corpus).parallels[0])

    corpus = ferry(Ash=ASH, Birch=BIRCH)
    ash, birch = (text.content for text in corpus.texts)
    corpus = corrected(corpus, edits.merged, 0)
    assert rows(corpus)[:2] == [[" ".join(ASH[:2]), " ".join(BIRCH[:2])], [ASH[2], BIRCH[2]]]
    corpus = corrected(corpus, edits.split, 0, {1: birch.index("The rope")})
    assert rows(corpus)[1] == ["", "The rope across it was frayed."]
    corpus = corrected(corpus, edits.moved, 0, {0: ash.index("and the rope")})
    assert rows(corpus)[1] == ["and the rope across it had frayed.", "The rope across it was frayed."]
    assert len(rows(corpus)) == len(ASH) and align(corpus).parallels[0].confidence[1] == 1


def test_a_correction_outlasts_adding_removing_and_reordering_texts(cells):
    merged = corrected(ferry(Ash=ASH, Birch=BIRCH), edits.merged, 3).row_edits
    more = replace(ferry(Cedar=CEDAR, Birch=BIRCH, Ash=ASH), row_edits=merged)
    assert cells(more, align(more).parallels[0])[3] == [" ".join(each[3:5]) for each in (CEDAR, BIRCH, ASH)]
    fewer = replace(ferry(Ash=ASH, Cedar=CEDAR), row_edits=corrected(ferry(), edits.merged, 3).row_edits)
    assert cells(fewer, align(fewer).parallels[0])[3] == [" ".join(each[3:5]) for each in (ASH, CEDAR)]


@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 500), st.integers(0, 500)), min_size=2, max_size=4), max_size=3
    )
)
def test_no_stored_edit_can_lose_or_repeat_a_word(bounds):
    corpus = ferry()
    checksums = tuple(text.checksum for text in corpus.texts[1:])
    stored = tuple(RowEdit(checksums, tuple(each)) for each in bounds)
    before, after = align(corpus).parallels[0], align(replace(corpus, row_edits=stored)).parallels[0]
    assert np.array_equal(before.bounds[[0, -1]], after.bounds[[0, -1]])
    assert (np.diff(after.bounds, axis=0) >= 0).all() and len(after.bounds) == len(after) + 1
