import json

import pytest

from tattr.errors import InputError
from tattr.features.markers import FUNCTIONS, OTHER, default_markers, read_markers
from tattr.languages import ENGLISH


def test_our_list_is_long_classed_and_without_repeats():
    markers = default_markers(ENGLISH)
    assert len(markers) >= 350
    assert len(markers) == sum(len(text.split(",")) for text in ENGLISH.data("markers").values())
    assert set(markers.functions) == set(FUNCTIONS)
    assert markers.function_of("howbeit") == "adversative"
    assert markers.function_of("; in short,") == "clarifying"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", b'["However", "mind  you", "however"]'),
        ("a.JSON", '{"markers": ["however", "mind you"]}'.encode("utf-16")),
        ("a.txt", b"\xef\xbb\xbf# mine\r\nHOWEVER\r\n\r\n mind you \r\n"),
        ("a.txt", b"however, mind you\n"),
        ("a.txt", "• ｈowever\n•\tmind you\n".encode()),
        ("a.txt", b"1. however\n2) mind you\n"),
        ("a.txt", b"Markers:\n- however\n- mind you\n"),
        ("a.json", b'[{"Marker": "however", "function": null}, {"Marker": "mind you"}]'),
        ("a.csv", b"1,however\n2,mind you\n"),
        ("a.csv", b"however\nmind you\n"),
        ("a.csv", ',ho\u0301wever\n,"mind\nyou"\n'.encode()),
        ("a.csv", b"My list;\n;\nNote;Marker\nold;however\n;mind you\n"),
    ],
)
def test_a_plain_list_takes_its_functions_from_ours(name, data):
    markers = read_markers(name, data, ENGLISH)
    assert (markers.phrases, markers.functions) == (("however", "mind you"), ("adversative", OTHER))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.json", b'{"contrast": ["however"], "Order": ["second,"]}'),
        ("a.json", b'{"however": "contrast", "second,": "order"}'),
        ("a.csv", b'however, contrast\n"second,",order\n'),
        ("a.json", b'[{"word": "however", "class": "contrast"}, {"word": "second,", "class": "order"}]'),
        ("a.csv", b"sep=;\nhowever;contrast\nsecond,;order\n"),
        ("a.csv", b"My list;\nhowever;contrast\nsecond,;order\n"),
        ("a.csv", b"contrast;however\norder;second,\n"),
        ("a.csv", b"Contrast;Order\nhowever;second,\n"),
        ("a.csv", b"Function;Marker\ncontrast;however\norder;second,\n"),
        ("a.tsv", b"marker\tfunction\nhowever\tcontrast\nsecond,\torder\n"),
    ],
)
def test_a_user_can_class_markers(name, data):
    markers = read_markers(name, data, ENGLISH)
    assert (markers.phrases, markers.functions) == (("however", "second,"), ("contrast", "order"))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b'["however", ', "not valid JSON"),
        ("a.json", b"[" * 100_000, "not valid JSON"),
        ("a.json", b"[1, 2]", "something other than markers"),
        ("a.json", b"[]", "no markers"),
        ("a.csv", b"marker,function\n", "no markers"),
        ("a.txt", b"...\n", "no markers"),
        ("a.txt", b"word " * 30, "more than 12 words"),
        ("a.json", json.dumps([f"m{n}" for n in range(5001)]).encode(), "limit is 5,000"),
        ("a.docx", b"PK", "JSON, CSV or plain text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_list_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_markers(name, data, ENGLISH)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", b"Contrast: however, but\nCause: hence\n"),
        ("a.txt", b"Contrast:\n  however\n  but\n\nCause:\n  hence\n"),
        ("a.txt", b"however: contrast\nbut: contrast\nhence: cause\n"),
        ("a.csv", b"Contrast,Cause\nhowever,hence\nbut,\n"),
    ],
)
def test_markers_can_be_grouped_by_function(name, data):
    markers = read_markers(name, data, ENGLISH)
    assert markers.phrases == ("but", "hence", "however")
    assert markers.functions == ("contrast", "cause", "contrast")


@pytest.mark.parametrize(
    ("data", "phrases"),
    [
        (b"however, but\nhence, so\n", ("but", "hence", "however", "so")),
        (b"namely:\nso\n", ("namely:", "so")),
    ],
)
def test_a_marker_is_not_taken_for_a_function(data, phrases):
    assert read_markers("a.txt", data, ENGLISH).phrases == phrases
