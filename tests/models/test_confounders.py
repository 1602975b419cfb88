import re
from dataclasses import replace

import pytest

from tattr.analysis.confounds import diagram
from tattr.analysis.counting import only
from tattr.corpus.loading import open_corpus
from tattr.corpus.readers.naming import INSIDE
from tattr.corpus.text import Corpus, Key, Text
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.features.sets import FEATURE_SETS
from tattr.models.confounders import Confounder, Status, trust
from tattr.models.families import family_of
from tests import made_up

CAUSES = ("period", "genre", "topic", "author", "source language", "edition")


def text(by, topic=0, words=2000, habit=None, **metadata):
    content = made_up.prose(words, topic=topic, seed=ord(by), habit=habit)
    return Text(name=f"{by}{topic}", content=content, translator=by, work=f"Tale {topic}", **metadata)


def cause(name, *texts, protocol=CONTROLLED):
    found = diagram(Corpus(name="", texts=texts), protocol).confounders
    return next(each for each in found if each.name == name)


@pytest.mark.parametrize(
    ("years", "expected", "contemporaneous"),
    [
        ((1890, 1930), "controlled", True),
        ((1890, 1931), "open", False),
        ((1890, None), "unchecked", None),
        ((None, None), "unchecked", None),
        ((1620, 1900, None), "open", False),
    ],
)
def test_years(years, expected, contemporaneous):
    texts = tuple(text(by, words=10_000, year=year) for by, year in zip("ABC", years, strict=False))
    assert cause("period", *texts).status == expected
    assert diagram(Corpus(name="", texts=texts)).contemporaneous is contemporaneous


def test_a_mean_year_hides_no_old_text():
    found = cause("period", text("A", 0, year=1800), text("A", 1, year=2000), text("B", 0, year=1901))
    assert found.reason == "A’s Tale 0 (1800) and B’s Tale 0 (1901) are 101 years apart."


def test_archaic_forms_open_period_whatever_the_years_say():
    old = text("A", habit="hath", year=1900)
    found = cause("period", old, text("B", year=1900))
    rate = old.content.lower().count("hath") * 5
    assert found.status == "open"
    assert found.reason == f"Archaic forms in 10,000 words: {rate} in A’s Tale 0, but none in B’s Tale 0."


@pytest.mark.parametrize("name", ["period", "edition"])
def test_too_little_text_earns_no_tick(name):
    assert cause(name, text("A", year=1900), text("B", year=1900)).status == "unchecked"


@pytest.mark.parametrize("name", ["author", "genre", "source language"])
def test_metadata_can_open_a_cause_but_not_control_it(name):
    def status(first, second, topic):
        field = name.replace(" ", "_")
        return cause(name, text("A", **{field: first}), text("B", topic, **{field: second})).status

    assert status("", "", 0) == "controlled"
    assert status("fr", "de", 0) == "open"
    assert status("fr", "fr", 1) == status("fr", "", 1) == "unchecked"


def test_rows_paired_by_number_are_no_evidence_of_one_topic():
    def keyed(by, topic, file="one.csv"):
        plain = replace(text(by, topic, words=4000), name=f"{file}{INSIDE}{by}")
        starts = [line.start() for line in re.finditer(r"(?m)^.", plain.content)]
        return replace(plain, work="Tale", keys=tuple(Key(at, str(n)) for n, at in enumerate(starts)))

    assert cause("topic", keyed("A", 0), keyed("B", 0)).status == "controlled"
    assert "share no more words" in cause("topic", keyed("A", 0), keyed("B", 1)).reason
    assert "No passage was found" in cause("topic", keyed("A", 0), keyed("B", 1, "other.csv")).reason


def test_topic_is_unchecked_where_twins_are_not_sought():
    protocol = replace(CONTROLLED, find_twins=False)
    assert cause("topic", text("A"), text("B"), protocol=protocol).status == "unchecked"


@pytest.fixture(scope="module")
def halves():
    """Two of Weymouth's books, as if by two translators: one edition, and one style."""
    books = {each.name: each for each in open_corpus("gospels").texts}
    return replace(books["Weymouth_Matthew"], translator="A"), replace(books["Weymouth_Luke"], translator="B")


def test_one_edition_is_controlled_only_if_house_style_is_neutral(halves):
    assert cause("edition", *halves).status == "controlled"
    assert cause("edition", *halves, protocol=PUBLISHED).status == "unchecked"
    assert cause("edition", replace(halves[0], edition="X"), halves[1], protocol=PUBLISHED).status == "open"


@pytest.mark.parametrize(
    ("mark", "put", "said"),
    [
        (":", " ", "no colons in B’s Luke"),
        (";", ",", "no semicolons in B’s Luke"),
        ("’", "\u200b", "no apostrophes in B’s Luke"),
        ("—", " ", "no dashes in B’s Luke"),
        ("—", "…", "Ellipses in 10,000 words"),
        (" have ", " haue ", "Old spellings in 10,000 words"),
        (". ", ".7", "Numerals in 10,000 words"),
    ],
)
def test_a_damaged_text_is_named(halves, mark, put, said):
    found = cause("edition", halves[0], replace(halves[1], content=halves[1].content.replace(mark, put)))
    assert found.status == "open"
    assert said in found.reason
    assert found.remedy


def test_one_damaged_book_is_found_among_a_translators_sound_ones():
    texts = [each for each in open_corpus("gospels").texts if each.translator != "Young"][:7]
    texts[0] = replace(texts[0], content=texts[0].content.replace(";", ","))
    assert "no semicolons in Darby’s Matthew." in cause("edition", *texts).reason


def test_verse_against_prose_is_found_without_metadata(corpora):
    iliads = [replace(each, genre="") for each in open_corpus("homer").texts if each.work == "Iliad"]
    found = cause("genre", *iliads)
    assert found.status == "open"
    for said in (" prose in Butler’s Iliad", " rhymed verse in Pope’s Iliad", " unrhymed verse in Cowper’s"):
        assert said in found.reason


def test_drama_against_narrative_is_found_despite_the_metadata(corpora, halves):
    found = cause("genre", open_corpus("ghosts").texts[0], replace(halves[1], genre="drama"))
    assert found.status == "open"
    assert "drama in prose in Archer’s Ghosts" in found.reason


def test_trust_follows_what_is_open(monkeypatch):
    def verdicts(**statuses):
        found = [Confounder(name, statuses.get(name, Status.CONTROLLED), "") for name in CAUSES]
        return trust(found).set_index("set")["trust"][["word2", "style", "punct2", "pos3", "new"]].tolist()

    monkeypatch.setitem(FEATURE_SETS, "new", FEATURE_SETS["word1"])
    care = "use with care"
    assert verdicts() == [care, care, care, "sound", care]
    assert verdicts(topic=Status.OPEN) == ["doubtful", care, care, "sound", "doubtful"]
    assert verdicts(edition=Status.OPEN) == [care, care, "doubtful", "sound", "doubtful"]
    assert verdicts(author=Status.UNCHECKED) == [care] * 5


def test_whatever_can_flag_a_feature_also_sways_its_family():
    for family in map(family_of, FEATURE_SETS):
        assert set(family.flags) <= {*family.strongly, *family.slightly}


def test_wieland_is_prose_in_old_spelling_from_another_edition(corpora):
    corpus = only(open_corpus("shakespeare-de"), works=["Macbeth", "Julius Caesar"])
    found = {each.name: each.reason for each in diagram(corpus, CONTROLLED).confounders}
    assert "drama in prose in Wieland’s" in found["genre"]
    assert "Schlegel and Tieck are from one edition (Aufbau-Verlag 1975), but not Wieland" in found["edition"]
    assert re.search(r"Old spellings in 10,000 words: [\d,]+ in Wieland’s", found["edition"])
