from tattr.corpus.text import Text
from tattr.ui.unknown_texts import with_another


def test_files_of_one_name_stay_apart_and_the_same_file_comes_once():
    kept = []
    for content in ("first", "second", "first", "third", "second"):
        kept = with_another(kept, Text(name="play.txt", content=content))
    assert [(each.name, each.content) for each in kept] == [
        ("play.txt", "first"),
        ("play (2).txt", "second"),
        ("play (3).txt", "third"),
    ]
