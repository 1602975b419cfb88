from dataclasses import replace

import pytest

from tattr.corpus import corrections, store
from tattr.corpus.loading import read_upload
from tattr.corpus.text import RowEdit
from tattr.errors import InputError
from tattr.ui import holdings, library

FILES = [("Alder_Mill.txt", b"The wheel has stopped, and the man is asleep.")]


@pytest.fixture(params=["owner", "visitor"])
def visitor(request, monkeypatch):
    holding = holdings.Holding()
    monkeypatch.setattr(library, "held", lambda: holding)
    monkeypatch.setattr(library, "is_visitor", lambda: request.param == "visitor")
    return request.param == "visitor"


def test_corrections_to_a_catalog_corpus_are_kept_and_undone(visitor):
    pristine = library.open_choice("gospels")
    edit = RowEdit((pristine.texts[0].checksum, pristine.texts[5].checksum), ((0, 0), (40, 50)))
    library.save_row_edits("gospels", [edit])
    corrected = library.open_choice("gospels")
    assert corrected.row_edits == (edit,)
    assert library.choices()["gospels"].endswith("(corrected)")
    assert (corrected.private, store.folder_of("gospels").exists()) == (visitor, not visitor)
    library.save_row_edits("gospels", [])
    assert library.open_choice("gospels") == pristine
    assert library.address("gospels") == "gospels"


def test_a_marker_list_stays_with_a_catalog_corpus_and_is_no_correction(visitor):
    title, markers = library.choices()["gospels"], (("however", "adversative"),)
    library.change("gospels", lambda snapshot: replace(snapshot, markers=markers))
    assert library.open_snapshot("gospels").markers == markers
    assert library.choices()["gospels"] == title
    library.change("gospels", lambda snapshot: replace(snapshot, markers=()))
    assert not library.is_kept("gospels")


def test_uploads_of_one_name_stay_apart(visitor):
    first, second = (library.add(read_upload(FILES, name="Mill")) for _ in range(2))
    assert {library.choices()[first], library.choices()[second]} == {"Mill", "Mill (2)"}
    assert library.open_choice(first).private == visitor
    with pytest.raises(InputError, match="at least one text"):
        library.change(first, lambda snapshot: corrections.remove(snapshot, ["Alder_Mill.txt"]))
    library.delete(second)
    assert library.open_choice(first).translators == ("Alder",)
    library.delete(first)
    with pytest.raises(InputError, match="not here"):
        library.open_choice(first)
