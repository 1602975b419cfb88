import re
import textwrap
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.cleaning import GOLD, count
from tattr.corpus.cleaning import find_spans, sections
from tattr.corpus.readers.documents import read_document
from tattr.corpus.text import Region, Text
from tattr.languages import ENGLISH, Language

STORY = (
    "The miller was late that morning, and his wife had gone down to the weir to look for him. She "
    "found the boat, but she did not find the oars (they turned up afterwards), and she said so to everyone. "
) * 3
EDITOR = (
    "Critics have long disputed the merit of this book, and the present version is meant to settle it. " * 4
)
VERSE = "Long lay the fleet beside the sullen shore,\nAnd idle hung the sail and dripped the oar;\n" * 25


def cleaned(*paragraphs):
    content = "\n\n".join(paragraphs)
    return Text(name="", content=content, spans=find_spans(content))


def words(text):
    return re.findall(r"[^\W_]+", text)


def found(text, region):
    return [text.content[start:end] for start, end, kind in text.spans if kind is region]


def keeps(text, *paragraphs):
    return words(text.kept()) == words(" ".join(paragraphs))


@pytest.mark.parametrize(
    "content",
    [
        "Yes.",
        "CHAPTER I",
        "THE END",
        "Introduction",
        STORY,
        STORY.upper(),
        f"{STORY}\n\n{STORY}".upper(),
        VERSE,
        f"By the time she came it was dark.\n\n{STORY}",
        f"Part one of the plan was simple.\n\n{STORY}",
        f"Chapter 3 was dull, and she skipped it.\n\n{STORY}",
        f"Dear Anna,\n\n{STORY}\n\nYours,\n\nPeter",
        f"{STORY}\n\nThe end of the road\n\n{STORY}",
        f"Translated into plain words, it meant that he was ruined by them.\n\n{STORY}",
        f"Printed calico was sold by the yard in that shop.\n\n{STORY}",
        "Yes. I think so.\n\nNo. I do not.\n\nYes. You do.\n\nNo. Never.",
        "Monday. Rain (again).\n\nTuesday. Snow.\n\nMonday. Rain.\n\nTuesday. Sun.",
        "He said: come in.\n\nAnna said: not yet.\n\nHe said: why?\n\nAnna said: because.",
        "He had [as] much right as any, and paid (1) rent and (2) tithe at 10:30 in 1850.",
        "1. Take the left road.\n\n2. Ask for the miller.\n\n3. Do not pay him.",
        f"1 In the morning he rose.\n\n2 And he went out.\n\n3 {STORY}",
    ],
)
def test_a_bare_passage_loses_nothing(content):
    assert cleaned(content).spans == ()


@pytest.mark.parametrize(
    "heading",
    [
        "CHAPTER IV.",
        "Chapter 12: The Weir",
        "Book the Second",
        "THE THIRD CANTO",
        "XIV",
        "7.",
        "IX -- THE WEIR",
        "Chapter Twenty-One",
        "CHAPTER II\nWhich treats of the miller.",
        "CHAPTER II\n\nThe weir",
        "## the weir",
        "THE WEIR",
        "Epilogue",
        "III\n\nIntroduction",
    ],
)
def test_headings(heading):
    text = cleaned(STORY, heading, STORY)
    assert found(text, Region.HEADING) == [heading]
    assert keeps(text, STORY, STORY)


@pytest.mark.parametrize(
    "first", ["I am in Kharkov.", "It was night.", "“Who is there?”", "How cold it was!"]
)
@pytest.mark.parametrize("heading", ["VI", "CHAPTER VI"])
def test_a_short_first_paragraph_is_no_title(heading, first):
    assert keeps(cleaned(heading, first, STORY), first, STORY)


CHAPTERS = ("CHAPTER I", STORY * 5, "CHAPTER II", STORY * 5)


@pytest.mark.parametrize(
    "front",
    [
        ("THE MILL", "by", "Anna Weir", "Translated by John Ford", "1901"),
        ("THE MILL", "To my mother, who would not have liked it."),
        (
            "CONTENTS",
            "CHAPTER I",
            "The miller is late.",
            "CHAPTER II",
            "The miller is found.",
            "PREFACE",
            EDITOR,
        ),
        ("Contents", "I. The miller is late    1\nII. The miller is found    9"),
        ("INTRODUCTION", "I", EDITOR, "II", EDITOR, "J. F."),
        ("TRANSLATOR’S PREFACE", EDITOR, "THE AUTHOR AND HER TIMES", EDITOR),
        ("Introduction", EDITOR, "Notes", "1. See the letters.", "A Note on the Translation", EDITOR),
        ("LIST OF CHARACTERS", "ANNA, a miller's wife.", "PETER, a miller."),
        ("Header text.", "*** START OF THE PROJECT GUTENBERG EBOOK THE\nMILL ***", "Produced by volunteers"),
    ],
)
def test_front_matter(front):
    assert keeps(cleaned(*front, *CHAPTERS), STORY * 10)


@pytest.mark.parametrize(
    "back",
    [
        ("THE END", "Printed at the Mill Press."),
        ("NOTES", "CHAPTER I", f"1. {EDITOR}", "CHAPTER II", f"1. {EDITOR}"),
        ("APPENDIX", EDITOR, "INDEX", "Miller, 1, 4"),
        ("Translator's Afterword", EDITOR),
        ("Transcriber's Note:", "Spelling has been kept."),
        ("End of Project Gutenberg's The Mill", EDITOR * 9),
    ],
)
def test_back_matter(back):
    assert keeps(cleaned(*CHAPTERS, *back), STORY * 10)


def test_the_story_resumes_after_notes_and_after_an_end():
    text = cleaned(
        "CHAPTER I", STORY, "FOOTNOTES:", f"[1] {EDITOR}", "CHAPTER II", STORY, "THE END", *CHAPTERS
    )
    assert keeps(text, STORY * 12)


@pytest.mark.parametrize("heading", ["PROLOGUE", "THE AUTHOR'S PREFACE"])
def test_the_authors_own_opening_is_kept(heading):
    assert keeps(cleaned("PREFACE", EDITOR, heading, STORY, *CHAPTERS), STORY * 11)


def test_an_introduction_that_nothing_ends_is_kept():
    assert keeps(cleaned("Introduction", STORY, STORY), STORY, STORY)


@pytest.mark.parametrize("contents", [(), ("CONTENTS", "THE WEIR\nTHE OARS\nTHE BOAT")])
def test_stories_of_a_collection(contents):
    stories = (
        "THE WEIR",
        STORY * 3,
        "THE OARS",
        "CHAPTER I",
        STORY * 5,
        "CHAPTER II",
        STORY * 5,
        "THE BOAT",
        STORY * 5,
    )
    text = cleaned("TALES", "By Anna Weir", *contents, "PREFACE", EDITOR, *stories)
    assert keeps(text, STORY * 18)
    assert [title for _, title in sections(text)] == [
        "THE WEIR",
        "THE OARS · CHAPTER I",
        "CHAPTER II",
        "THE BOAT",
    ]
    assert text.content.startswith("THE BOAT", sections(text)[-1][0])


def test_a_poem_called_introduction_is_kept():
    assert keeps(cleaned("INTRODUCTION", VERSE, "I", VERSE * 3), VERSE * 4)


def test_arguments_of_a_poem():
    summary = textwrap.fill(EDITOR)
    text = cleaned(
        "BOOK I", "ARGUMENT.", summary, summary, VERSE, "THE ARGUMENT", summary, "BOOK II", VERSE * 9
    )
    assert keeps(text, VERSE * 10)


@pytest.mark.parametrize(
    "annotated",
    [
        "He rose[12] and left.",
        "He rose {3} and left.",
        "He rose(41) and left.",
        "He rose² and left.",
        "He rose -[144]- and [Pg 9] left.",
        "He rose {or, stood} and left.",
        "He rose [Footnote: A custom.\n\nIt survives [rarely].] and left.",
        "He rose [Literally, “sprang”] and left.",
        "He rose[1] and left.\n\n[1] A custom.",
        "He rose,1 and left.\n\n    1 A custom.",
        "He rose* and left.\n\n* A custom.",
        "He rose[^1] and left.\n\n[^1]: A custom.",
        "He rose[7] and left.\n\nFootnote 7:\n\n  A custom.",
        "He rose and left.\n\n[Illustration: THE DOOR.]\n\nTHE DOOR.",
        "He rose      5\nand left.      10",
        "He rose\n\n17\n\nand left.",
    ],
)
def test_notes_and_marks(annotated):
    assert keeps(cleaned(STORY, annotated, STORY), STORY, "He rose and left.", STORY)


def test_text_between_footnotes_is_kept():
    text = cleaned(f"{STORY}[1]", "[1] A custom.", f"{STORY}[2]", "[2] Another.", STORY, "3", *[STORY] * 12)
    assert keeps(text, STORY * 15)
    assert found(text, Region.HEADING) == ["3"]


SPEECHES = [
    ("Anna", "", "Where is he?"),
    ("Mrs. Weir", "aside", "Yes."),
    ("Anna", "", "Tell me."),
    ("Mrs. Weir", "", "No."),
] * 2


@pytest.mark.parametrize(
    ("plain", "directed"),
    [
        ("{0}. {2}", "{0}. [{1}.] {2}"),
        ("{0}. {2}", "{0} ({1}). {2}"),
        ("{0}: {2}", "{0} ({1}): {2}"),
        ("{0}: {2}", "{0} [{1}] {2}"),
        ("_{0}._ {2}", "_{0}_ (_{1}_). {2}"),
        ("**{0}**: {2}", "**{0}**: ({1}) {2}"),
        ("{0}—{2}", "{0}—[{1}] {2}"),
        ("{0}\t{2}", "{0}\t[{1}] {2}"),
        ("{0}.\n  {2}", "{0}.\n  [{1}.] {2}"),
        ("{0}\n{2}", "{0} ({1})\n{2}"),
        ("          {0}.\n\n{2}", "          {0}.\n\n[_{1}._] {2}"),
        ("{0}\n\n{2}", "{0} ({1})\n\n{2}"),
    ],
)
@pytest.mark.parametrize(
    ("case", "separator"), [*product([str, str.upper], ["\n\n", "\n"]), (str.lower, "\n\n")]
)
def test_every_convention_for_speakers(plain, directed, case, separator):
    turns = [(directed if how else plain).format(case(name), how, speech) for name, how, speech in SPEECHES]
    if separator == "\n":
        turns = [turn.replace("\n\n", "\n") for turn in turns]
    text = cleaned(separator.join(["ACT I", *turns]))
    assert keeps(text, *(f"{how} {speech}" for _, how, speech in SPEECHES))
    assert [words(direction) for direction in found(text, Region.DIRECTION)] == [["aside"]] * 2


def test_the_labels_stop_belongs_to_it():
    text = cleaned("Anna (aside). Go.", "Peter. No.", "Anna. Go.", "Peter. Well.")
    assert text.kept().split() == ["(aside)", "Go.", "No.", "Go.", "Well."]


def test_directions_and_a_speakers_own_parenthesis():
    turns = [
        "ANNA. Go (if you dare). [Points.] Go! [Exit.",
        *["PETER. No. [Sits.]", "ANNA. Yes. [Nods.]"] * 2,
    ]
    text = cleaned("CHARACTERS", "ANNA.", "PETER.", "ACT I", "A mill. Night.", *turns, "Enter the MILLER.")
    assert found(text, Region.DIRECTION) == [
        "A mill. Night.", "[Points.]", "[Exit.", *["[Sits.]", "[Nods.]"] * 2, "Enter the MILLER.",
    ]  # fmt: skip
    assert found(text, Region.CAST) == ["CHARACTERS\n\nANNA.\n\nPETER."]


def test_a_play_without_acts():
    turns = ["ANNA. Where have you been all this while?", "PETER. At the weir."] * 5
    text = cleaned("THE MILL", "CHARACTERS", "ANNA, a wife\nPETER, a miller", "[A mill.]", *turns)
    assert keeps(text, "A mill.", *(turn.partition(" ")[2] for turn in turns))


PIECES = [
    "\n",
    "\n\n",
    " ",
    "[",
    "]",
    "(",
    ")",
    "{",
    "_",
    "1",
    "I",
    ".",
    ":",
    "ANNA",
    "Peter. ",
    "ACT I",
    "CONTENTS",
    "PREFACE",
    "NOTES",
    "ARGUMENT",
    "CHARACTERS",
    "THE END",
    "[1]",
    "#",
    "# ",
    "*",
    "he was there",
    "*** START OF THE PROJECT GUTENBERG",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=3).map("".join), max_size=30).map("\n\n".join))
def test_spans_are_ordered_and_apart(content):
    text = cleaned(content)
    assert all(0 <= start < end <= len(content) for start, end, _ in text.spans)
    assert all(first.end <= second.start for first, second in pairwise(text.spans))
    assert all(offset in [span.start for span in text.spans] for offset, _ in sections(text))


@pytest.mark.parametrize("name", [name for name in GOLD["files"] if "*" not in name])
def test_real_books(corpora, name):
    kept, wanted, both, *_ = count(corpora / name, GOLD["files"][name])
    assert both / kept >= 0.98
    assert both / wanted >= 0.99


@pytest.mark.parametrize("name", ["ibsen/Sharp_Ghosts.txt", "russian/Hogarth_FathersAndSons.txt"])
def test_wrapping_quotes_and_line_ends_make_no_difference(corpora, name):
    def body(data):
        document = read_document(name, data)
        return words(Text(name=name, content=document.content, spans=document.spans).kept())

    data = (corpora / name).read_bytes()
    paragraphs = re.split(r"\n\s*\n", read_document(name, data).content)
    unwrapped = "\r\r".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    assert body(unwrapped.replace("'", "’").replace('"', "”").encode("utf-16")) == body(data)


@pytest.mark.parametrize(
    ("language", "headings"), [(ENGLISH, ["II.", "Chapter the third"]), (Language("fi"), ["II."])]
)
def test_numerals_and_gutenberg_s_words_hold_in_any_language_and_english_ones_do_not(language, headings):
    licence = "*** END OF THE PROJECT GUTENBERG EBOOK ***"
    parts = [STORY, "II.", f"{STORY}[Footnote 1: A mill.]", "Chapter the third", STORY, licence]
    content = "\n\n".join(parts)
    found = [(content[start:end].strip(), region) for start, end, region in find_spans(content, (), language)]
    assert [words for words, region in found if region is Region.HEADING] == headings
    assert ("[Footnote 1: A mill.]", Region.NOTE) in found
    assert found[-1] == (licence, Region.LICENCE)
