import pandas as pd
import pytest

from tattr.corpus.text import Corpus, Text
from tattr.features.sets import FEATURE_SETS
from tattr.models.confounders import confounders, trust
from tattr.models.protocol import CONTROLLED, PUBLISHED


def judged(*texts, protocol=CONTROLLED):
    """Each text is its translator, its one passage and its metadata."""
    corpus = Corpus(
        name="", texts=tuple(Text(name="", content="", translator=by, **more) for by, _, more in texts)
    )
    rows = [(place, by, passage, 1000) for place, (by, passage, _) in enumerate(texts)]
    return confounders(
        corpus, pd.DataFrame(rows, columns=["text", "translator", "passage", "words"]), protocol
    )


def status(name, *texts, protocol=CONTROLLED):
    return {each.name: each.status for each in judged(*texts, protocol=protocol)}[name]


@pytest.mark.parametrize(
    ("years", "expected"),
    [
        ((1890, 1930), "controlled"),
        ((1890, 1931), "open"),
        ((1890, None), "unknown"),
        ((None, None), "unknown"),
        ((1890, 1900, None), "unknown"),
        ((1620, 1900, None), "open"),
    ],
)
def test_period(years, expected):
    assert status("period", *[(f"T{n}", 0, {"year": year}) for n, year in enumerate(years)]) == expected


def test_one_source_settles_what_the_metadata_leave_out():
    for name in ("topic", "author", "genre", "source language"):
        assert status(name, ("A", 0, {}), ("B", 0, {})) == "controlled"
        assert status(name, ("A", 0, {}), ("B", 1, {})) == ("open" if name == "topic" else "unknown")


def test_verse_against_prose_is_open_though_parallel():
    assert status("genre", ("A", 0, {"genre": "verse"}), ("B", 0, {"genre": "prose"})) == "open"
    assert status("genre", ("A", 0, {"genre": "Verse"}), ("B", 1, {"genre": "verse "})) == "controlled"


def test_authors_are_controlled_by_a_like_mix():
    def authors(*names):
        return status("author", *[("AB"[n // 2], n, {"author": name}) for n, name in enumerate(names)])

    assert authors("X", "Y", "Y", "X") == "controlled"
    assert authors("X", "Y", "X", "Z") == "open"
    assert authors("X", "", "Y", "Y") == "unknown"


def test_edition_is_controlled_by_the_protocol_or_by_one_publisher():
    def edition(first, second, protocol):
        return status(
            "edition", ("A", 0, {"edition": first}), ("B", 0, {"edition": second}), protocol=protocol
        )

    assert edition("X", "Y", CONTROLLED) == "controlled"
    assert edition("X", "Y", PUBLISHED) == "open"
    assert edition("X", "X", PUBLISHED) == "controlled"
    assert edition("", "", PUBLISHED) == "unknown"


def test_trust_follows_what_is_open(monkeypatch):
    monkeypatch.setitem(FEATURE_SETS, "new", FEATURE_SETS["word1"])
    same = {"year": 1900, "author": "X", "genre": "drama", "source_language": "no"}
    table = trust(judged(("A", 0, same), ("B", 1, same))).set_index("set")
    assert table["trust"][["word2", "style", "pos3", "new"]].tolist() == [
        "doubtful",
        "use with care",
        "sound",
        "doubtful",
    ]
    assert table["open"]["word2"] == ("topic",)
    editions = judged(
        ("A", 0, same | {"edition": "X"}), ("B", 0, same | {"edition": "Y"}), protocol=PUBLISHED
    )
    assert trust(editions).set_index("set")["trust"]["punct3"] == "doubtful"
