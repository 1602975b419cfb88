import pytest

from tattr.corpus import corrections
from tattr.corpus.loading import read_upload
from tattr.corpus.storage import store
from tattr.ui import correcting, library

ALDER = ("Alder_Mill.txt", b"The wheel has stopped, and the man is asleep.")
BIRCH = ("Birch_Mill.txt", b"The wheel is still, and the miller is sleeping.")
NEW_BIRCH = ("Birch_Mill.txt", b"No wheel is turning, and the man has gone to his bed.")


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [([ALDER, BIRCH], True), ([BIRCH], True), ([ALDER], False), ([ALDER, NEW_BIRCH], False)],
)
def test_a_correction_reaches_the_text_that_was_seen_or_none(monkeypatch, now, is_kept):
    monkeypatch.setattr(library, "is_visitor", lambda: False)
    monkeypatch.setattr(correcting, "refuse", (refusals := []).append)
    (seen,) = read_upload([BIRCH], name="Mill").corpus.texts
    choice = library.add(read_upload(now, name="Mill"))
    values = {seen.name: {"translator": "Beech"}}
    correcting.apply(choice, [seen], lambda latest: corrections.describe(latest, values))
    assert ("Beech" in store.load(choice).corpus.translators) == is_kept
    assert len(refusals) == (not is_kept)
    library.delete(choice)
