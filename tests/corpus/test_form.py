import textwrap

import pytest

from tattr.corpus.form import describe_form
from tattr.corpus.loading import open_corpus
from tattr.corpus.text import Text

LAYOUTS = {
    "as found": lambda content: content,
    "in lower case": str.lower,
    "rewrapped": lambda content: textwrap.fill(" ".join(content.split()), 50),
    "on one line": lambda content: " ".join(content.split()),
}


@pytest.mark.parametrize(
    ("translator", "layout", "expected"),
    [
        *(("Butler", layout, "prose") for layout in LAYOUTS),
        ("Pope", "as found", "rhymed verse"),
        ("Pope", "in lower case", "rhymed verse"),
        ("Pope", "on one line", "verse without its line breaks"),
        ("Cowper", "as found", "unrhymed verse"),
        ("Cowper", "in lower case", "unrhymed verse"),
        ("Cowper", "rewrapped", "verse without its line breaks"),
    ],
)
def test_form_outlasts_a_change_of_layout(corpora, translator, layout, expected):
    text = next(each for each in open_corpus("homer").texts if each.name == f"{translator}_Odyssey.txt")
    content = LAYOUTS[layout](text.kept(200_000, 240_000))
    assert describe_form([(Text(name="", content=content), 0, len(content))]) == expected


@pytest.mark.parametrize("content", ["", "1\n2\n3", "Hm\n"])
def test_next_to_nothing_is_prose(content):
    assert describe_form([(Text(name="", content=content), 0, len(content))]) == "prose"
