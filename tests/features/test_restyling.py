"""Another house's edition of a translation has the same controlled features."""

import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from tattr.analysis.counting import occurrences_of
from tattr.corpus.loading import read_text
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import CONTROLLED
from tattr.features.sets import FEATURE_SETS

SPEECHES = [
    ("Marta", "at the window", "I can't {realise} it{dash}that you should go {tomorrow}, Anders!"),
    ("Anders", None, "And why not? {Anyone} would call it an {honour}; ask your brother, Marta."),
    ("Marta", None, "He called it {open}a fool's errand{close}, and I {it}do{it} think he was right{dots}"),
    ("Anders", "rising", "Well, say {goodbye} to Mr{dot} Holt for me, and to all the {grey} old town."),
    ("Mrs. Holt", "from the door", "Is {anyone} going to tell me what the two of you are quarrelling about?"),
]
BRITISH = {
    "realise": "realise",
    "tomorrow": "to-morrow",
    "anyone": "any one",
    "honour": "honour",
    "goodbye": "good-bye",
    "grey": "grey",
}
AMERICAN = {
    "realise": "realize",
    "tomorrow": "tomorrow",
    "anyone": "anyone",
    "honour": "honor",
    "goodbye": "goodbye",
    "grey": "gray",
}
OPTIONS = {
    "spelling": [BRITISH, AMERICAN],
    "quotes": ['""', "“”", "‘’", "''", "«»"],
    "apostrophe": ["'", "’"],
    "dash": ["--", "—", " – ", "\u2060—", " - ", "——"],
    "dots": ["...", "…", " . . . .", "...."],
    "italics": ["", "_", "*"],
    "dot": [".", ""],
    "label": [str.upper, str],
    "layout": [
        ("{name}. [{Direction}.] {speech}", "{name}. {speech}"),
        ("{name} ({direction}). {speech}", "{name}. {speech}"),
        ("{name} ({direction}): {speech}", "{name}: {speech}"),
        ("{name}.\n\n[_{Direction}._] {speech}", "{name}.\n\n{speech}"),
    ],
    "width": [1000, 72, 41],
    "newline": ["\n", "\r\n"],
}
houses = st.fixed_dictionaries({key: st.sampled_from(values) for key, values in OPTIONS.items()})


def printed(house):
    marks = house["spelling"] | {"Anyone": house["spelling"]["anyone"].capitalize(), "it": house["italics"]}
    marks |= {"open": house["quotes"][0], "close": house["quotes"][1]} | {
        key: house[key] for key in ("dash", "dots", "dot")
    }
    paragraphs = []
    for name, direction, speech in SPEECHES * 8:
        line = house["layout"][direction is None].format(
            name=house["label"](name),
            direction=direction,
            Direction=(direction or "").capitalize(),
            speech=speech.replace("'", house["apostrophe"]).format(**marks),
        )
        paragraphs += [
            textwrap.fill(part, house["width"], break_on_hyphens=False) for part in line.split("\n\n")
        ]
    return "\n\n".join(paragraphs).replace("\n", house["newline"]).encode()


def features(house):
    corpus = Corpus(name="play", texts=(read_text("Lee_Play.txt", printed(house), private=True),))
    found = {name: occurrences_of(corpus, CONTROLLED, name)[1] for name in FEATURE_SETS}
    return {name: sorted(each.names[each.feature]) for name, each in found.items()}


@settings(max_examples=25)
@given(houses)
def test_restyling_changes_no_feature(house):
    assert features(house) == features({key: values[0] for key, values in OPTIONS.items()})
