from tattr.corpus.loading import read_upload
from tattr.corpus.storage import store
from tests.corpus.test_tables import WIDE, delimited
from tests.ui.screens import run, screen


def test_a_table_s_roles_are_shown_and_saved():
    store.save("own-columns", read_upload([("mill.csv", delimited(WIDE).encode())], name="mill"))
    try:
        app = screen("corpus", corpus="own-columns", show="columns")
        assert list(app.dataframe[0].value["Role"])[1::3] == ["Source text", "Not used"]
        next(each for each in app.button if each.label == "Read the table again").click()
        assert not run(app).error
        saved = store.load("own-columns")
        assert saved.corpus.translators == ("Alder", "Birch")
        assert saved.originals[0].column_roles[1] == ("", 1, "source")
    finally:
        store.delete("own-columns")
