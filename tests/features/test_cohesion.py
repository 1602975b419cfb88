import pytest

from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Text
from tattr.features.markers import Markers, default_markers
from tattr.features.sets.cohesion import marker_occurrences
from tattr.languages import ENGLISH

AS_PUBLISHED = Reading(body_only=False, neutral_style=False, mask_names=False)


def found(contents, phrases=None, *, reading=None, in_use=True, punctuation=False):
    texts = [
        Text(name="", content=content) for content in ([contents] if isinstance(contents, str) else contents)
    ]
    markers = (
        Markers.of(((phrase, "") for phrase in phrases), ENGLISH) if phrases else default_markers(ENGLISH)
    )
    tokens = annotate(texts, reading or Reading(), Depth.TAGS)
    occurrences = marker_occurrences(tokens, markers, in_use=in_use, punctuation=punctuation)
    return list(occurrences.names[occurrences.feature])


@pytest.mark.parametrize(
    ("marker", "works", "does_not"),
    [
        ("so", "It rained, so we stayed.", "The house was so big."),
        ("so", "So the miller went home.", "I told you so. So he spoke."),
        ("too", "My brother came too.", "It was too late."),
        ("there", "We reached the inn and slept there.", "There is a lamp."),
        ("and", "She rose and opened the door.", "She ate bread and butter."),
        ("but", "He knocked, but nobody came.", "He had nothing but a coat."),
        ("for", "We stayed, for it was late.", "We waited for the boat."),
        ("as", "As it was late, we stayed.", "He served as a cook."),
        ("yet", "It was late, yet she stayed.", "She has not come yet."),
        ("still", "Still, it was a pity.", "The water lay still."),
        ("while", "She read while he slept.", "She read for a while."),
        ("however", "The boat, however, had gone.", "However small it is, take it."),
        ("before", "He left before she woke.", "He stood before the door."),
        ("if", "Come if you can.", "She asked if he had come."),
        ("that is", "He went home, that is, to the mill.", "That is my coat."),
        ("in the end", "In the end he agreed.", "A nail was in the end of the plank."),
    ],
)
def test_a_marker_counts_only_where_it_works_as_one(marker, works, does_not):
    assert found(works, [marker]) == [marker]
    assert found(does_not, [marker]) == []
    assert marker in found(does_not, [marker], in_use=False)


def test_the_longest_marker_wins_unless_matching_is_plain():
    content, phrases = "He ate, and then he slept.", ["and", "and then", "then"]
    assert found(content, phrases) == ["and then"]
    assert found(content, phrases, in_use=False) == ["and", "and then", "then"]


def test_punctuation_is_one_mark_on_each_side_as_it_was_spaced():
    content = 'However, he ran; and, "but" (indeed) he fell, too'
    phrases = ["however", "and", "but", "indeed", "too"]
    assert found(content, phrases, reading=AS_PUBLISHED, in_use=False, punctuation=True) == [
        "however,", "; and,", '"but"', "(indeed)", ", too",
    ]  # fmt: skip


def test_nothing_reaches_from_one_text_into_the_next():
    contents = ["He came in", "short order.", "Thus it was"]
    assert found(contents, ["in short", "thus"], in_use=False, punctuation=True) == ["thus"]


@pytest.mark.parametrize("reading", [Reading(), AS_PUBLISHED])
def test_markers_match_however_the_reading_cuts_and_spells_them(reading):
    content = "To summarise: that’s why. Second, a second one, i.e. none, though."
    phrases = ["to summarise", "that's why", "second,", "i.e.", "tho", "though"]
    assert found(content, phrases, reading=reading, in_use=False) == [*phrases[:4], "though"]


def test_a_text_without_markers_has_no_occurrences():
    assert found(["Rain fell.", ""], punctuation=True) == []


def test_every_rule_can_be_evaluated():
    ruled = [
        each.strip() for rule in ENGLISH.data("marker_use")["rule"] for each in rule["markers"].split(",")
    ]
    marked = found(". ".join(f"He left; {marker}, she came" for marker in ruled), ruled)
    assert {"however", "still", "that is", "first"} <= set(marked)
