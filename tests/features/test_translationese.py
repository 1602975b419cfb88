import pytest

from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Region, Span, Text
from tattr.features.sets.translationese import function_words
from tattr.features.shortcuts import sentence_checksums, without_shortcuts


def tokens_of(content, **more):
    return neutral_tokens(without_shortcuts(Text(name="", content=content, private=True, **more)))


def read(content, **more):
    return " ".join(tokens_of(content, **more).lower.strings())


@pytest.mark.parametrize(
    ("with_shortcut", "without"),
    [
        ("Mr President, Commissioner, ladies and gentlemen, we agree.", "We agree."),
        ("No. Madam President-in-Office of the Council, dear colleagues, we agree.", "No. We agree."),
        ("We agree, Mr van der Berg, with you.", "We agree with you."),
        ("Thank you, Commissioner Okoro.", "Thank you."),
        ("No.\n\n. (DE) Mr President, we agree.", "No. We agree."),
        ("We agree. (Applause from the left) (The sitting was closed) So do they.", "We agree. So do they."),
        ("The report (A5-0001/2000) is long.", "The report is long."),
        ("Distr.: General\n\nOriginal: ENGLISH AND FRENCH\n\nWe agree.", "We agree."),
        ("He saw Mr. Brown and Madame Roux.", "He saw Brown and Roux."),
        ('The House\' s "view" stands.', "The House’s ‘view’ stands."),
    ],
)
def test_a_shortcut_leaves_no_trace(with_shortcut, without):
    assert read(with_shortcut) == read(without)


@pytest.mark.parametrize(
    "content",
    [
        "The President spoke to the Commissioner, who agreed.",
        "Colleagues have asked, and members agree.",
        "We agree. (They do not.) The fund (EIF) is small.",
        "The original text says so. Miss it and weep.",
    ],
)
def test_ordinary_wording_stays(content):
    assert without_shortcuts(Text(name="", content=content, private=True)).spans == ()


def test_what_cleaning_set_aside_stays_as_it_was():
    heading = Span(0, 13, Region.HEADING)
    assert read("Mr President,\n\nWe agree, sir.", spans=(heading,)) == "we agree ."


def test_a_sentence_is_a_copy_whatever_its_typography_unless_it_is_short():
    first, copy, reordered, short = sentence_checksums(
        tokens_of("The debate is closed. “The debate is CLOSED!” Is the debate closed? I agree.")
    )
    assert first == copy != reordered
    assert short == 0


def test_function_words_include_those_of_several_words():
    found = function_words(tokens_of("Lastly, cats purr in order to sleep."))
    assert sorted(found.names[found.feature]) == ["in", "in order to", "lastly", "to"]
