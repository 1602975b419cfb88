import json
import os
import re
from dataclasses import replace
from pathlib import Path

import pytest

from tattr.analysis.attribution.answer import attribute
from tattr.analysis.attribution.beside import beside, cut
from tattr.analysis.attribution.borrowing import Kinship
from tattr.annotation.neutral import neutral_tokens
from tattr.cli import main
from tattr.corpus import catalog
from tattr.corpus.loading import read_text
from tattr.corpus.text import Text, joined
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.errors import InputError
from tattr.views import attribution as views
from tattr.views.attribution import charts, evidence
from tattr.views.images import to_svg
from tattr.views.palette import Palette
from tattr.views.typography import passage_html, typeset
from tests import made_up


@pytest.fixture(scope="module")
def ibsen(corpora):
    return catalog.open_entry("ibsen")


@pytest.fixture(scope="module")
def read(corpora):
    return lambda path: read_text("unknown.txt", (corpora / path).read_bytes(), private=True)


def words_of(text, first, stop):
    tokens = neutral_tokens(text)
    starts = tokens.start[tokens.is_word]
    return cut(text, int(starts[first]), int(starts[stop]))


@pytest.mark.parametrize(
    ("path", "verdict", "translator"),
    [
        ("ibsen_more/Sharp_DollsHouse.txt", "named", "Sharp"),
        ("ibsen_more/Archer_DollsHouse.txt", "named", "Archer"),
        ("ibsen_more/Sharp_BjornsonGauntlet.txt", "named", "Sharp"),
        ("outsiders/MarxAveling_LadyFromTheSea.txt", "none", None),
    ],
)
def test_whole_plays(ibsen, read, path, verdict, translator):
    answer = attribute(ibsen, read(path))
    assert (answer.verdict, answer.translator) == (verdict, translator)
    assert sum(answer.probabilities.values()) == pytest.approx(1)
    assert not answer.relatives


def test_known_miss_a_brother_whom_archer_edited_is_taken_for_him(ibsen, read):
    answer = attribute(ibsen, read("outsiders/CharlesArcher_Rosmersholm.txt"))
    assert answer.translator == "Archer"  # the right verdict is "none"
    assert answer.judgement.fits["Archer"] == pytest.approx(0.52, abs=0.05)


def test_known_miss_a_candidates_short_letter_is_undecided():
    answer = attribute(catalog.open_entry("gospels"), catalog.example("Weymouth_Philemon"))
    assert (answer.verdict, answer.judgement.leader) == ("undecided", "Weymouth")
    assert "from outside the corpus" in views.lead(answer)


def test_a_rivals_version_of_the_work_is_left_out_and_shown_beside_it(corpora, read):
    whole = catalog.open_entry("ibsen-more")
    corpus = replace(whole, texts=tuple(text for text in whole.texts if "Archer_Pillars" not in text.name))
    text = read("ibsen_more/Archer_PillarsOfSociety.txt")
    answer = attribute(corpus, text)
    assert answer.translator == "Archer"
    assert answer.left_out
    assert [(each.translator, each.kinship) for each in answer.relatives] == [("Sharp", Kinship.INDEPENDENT)]
    middle = len(text.content) // 2
    shown = beside(corpus, text, answer.versions, middle, middle + 1000)
    assert [each.translator for each in shown.corpus.texts] == ["This text", "Sharp"]
    assert len(shown.rows) > 3


def test_another_edition_is_the_same_translation_and_a_rivals_is_not(ibsen, read):
    text = read("other_editions/Archer_Ghosts_Heinemann.txt")
    answer = attribute(ibsen, text)
    assert {each.translator: each.kinship for each in answer.relatives} == {
        "Archer": Kinship.SAME,
        "Sharp": Kinship.INDEPENDENT,
    }
    assert answer.translator == "Archer"
    sharp = " ".join(re.findall(r"[a-z]+", ibsen.texts[answer.relatives[1].runs[0].text].kept().lower()))
    longest = answer.relatives[1].runs[0]
    assert " ".join(re.findall(r"[a-z]+", text.kept(longest.start, longest.end).lower())) in sharp


def test_a_short_copy_is_named_by_its_wording(ibsen):
    sharp = next(text for text in ibsen.texts if text.name == "Sharp_Rosmersholm.txt")
    answer = attribute(ibsen, words_of(sharp, 5000, 5400))
    assert answer.translator == "Sharp"
    assert "wording" in views.lead(answer)


def test_a_revision_is_reported_as_one(ibsen):
    archer = next(text for text in ibsen.texts if text.name == "Archer_Little_Eyolf.txt")
    words = archer.kept().split()[2000:8000]
    revised = " ".join("indeed" if place % 11 == 0 else word for place, word in enumerate(words))
    answer = attribute(ibsen, Text(name="revised", content=revised))
    assert [each.kinship for each in answer.borrowed] == [Kinship.REVISION]
    assert answer.copy is None


def test_a_short_text_is_undecided_and_told_how_much_would_do(ibsen, read):
    answer = attribute(ibsen, words_of(read("ibsen_more/Sharp_DollsHouse.txt"), 3000, 3120))
    assert answer.verdict == "undecided"
    assert "120 words can’t show" in views.lead(answer)
    assert answer.enough_words == 10_000
    assert f"{answer.enough_words:,}" in " ".join(views.cautions(answer))


def test_another_genre_needs_a_closer_fit(ibsen, read):
    play, novel = (
        attribute(ibsen, words_of(read(path), 0, 8000))
        for path in ("ibsen_more/Sharp_DollsHouse.txt", "outsiders/Maude_MasterAndMan.txt")
    )
    assert novel.verdict == "undecided"  # a known miss: the right verdict is "none"
    assert "lies between" in views.lead(novel)
    assert novel.judgement.band.high > play.judgement.band.high + 0.1
    assert "This text is prose and the corpus is drama" in " ".join(views.cautions(novel))


def test_one_text_a_translator_works_and_claims_less(ibsen, read):
    text = read("ibsen_more/Sharp_DollsHouse.txt")
    few, many = attribute(catalog.open_entry("ghosts"), text), attribute(ibsen, text)
    assert few.judgement.leader == "Sharp"
    assert few.probabilities["Sharp"] < many.probabilities["Sharp"]


def test_a_change_of_translator_is_placed_and_leaves_no_one_name(ibsen, read):
    first = words_of(read("ibsen_more/Archer_DollsHouse.txt"), 0, 7000)
    answer = attribute(
        ibsen, joined([first, words_of(read("ibsen_more/Sharp_BjornsonGauntlet.txt"), 0, 7000)])
    )
    assert [segment.judgement.leader for segment in answer.segments] == ["Archer", "Sharp"]
    assert abs(answer.segments[1].words_before - 7000) <= 500
    assert answer.verdict == "undecided"


def test_each_clues_count_is_the_number_of_its_hits(ibsen, read):
    clues = attribute(ibsen, read("ibsen_more/Sharp_DollsHouse.txt")).clues
    hits = clues.hits["clue"].value_counts().reindex(clues.table.index, fill_value=0)
    assert hits.tolist() == clues.table["count"].tolist()
    assert set(clues.table["favours"]) == {"Archer", "Sharp"}


def test_nothing_made_from_the_unknown_text_reaches_the_disk(ibsen, read):
    attribute(ibsen, read("ibsen_more/Sharp_DollsHouse.txt"))
    before = set(Path(os.environ["TATTR_HOME"]).rglob("*"))
    attribute(ibsen, read("ibsen_more/Sharp_BjornsonLeonarda.txt"))
    assert set(Path(os.environ["TATTR_HOME"]).rglob("*")) == before


def test_what_its_characters_are_called_does_not_count_against_a_text():
    corpus = made_up.corpus({"Ann": "whilst", "Bob": "perhaps"}, works=2)
    rare = " It was his rank." * 2
    corpus = replace(
        corpus, texts=(replace(corpus.texts[0], content=corpus.texts[0].content + rare), *corpus.texts[1:])
    )
    story = made_up.prose(2000, topic=9, habit="perhaps", seed=5)

    def answer(name):
        return attribute(corpus, Text(name="x", content=story.replace(" she ", f" {name} "), private=True))

    new = answer("Zelda")
    before = set(Path(os.environ["TATTR_HOME"]).rglob("*"))
    common = answer("Rank")
    assert set(Path(os.environ["TATTR_HOME"]).rglob("*")) == before
    # The probabilities are at their ceiling for any name, so it is the evidence that must be the same.
    assert answer("Quimby").clues.table.equals(new.clues.table)
    assert common.clues.table["feature"][0] == new.clues.table["feature"][0]
    assert common.clues.table["push"][0] == pytest.approx(new.clues.table["push"][0], rel=0.05)
    assert not common.clues.table["feature"].str.contains("rank").any()


@pytest.mark.parametrize("classifier", ["contrast", "lr", "svc", "nb", "dt", "burrows"])
@pytest.mark.parametrize("protocol", [CONTROLLED, PUBLISHED], ids=["controlled", "published"])
def test_every_classifier_finds_a_planted_habit(classifier, protocol):
    corpus = made_up.corpus({"Ann": "whilst", "Bob": "perhaps"}, works=2)
    for translator, habit in (("Ann", "whilst"), ("Bob", "perhaps")):  # a tie would go to the first
        text = Text(name="x", content=made_up.prose(2000, topic=9, habit=habit, seed=5))
        answer = attribute(corpus, text, replace(protocol, k=3), "word1", classifier)
        assert answer.probabilities[translator] > 0.95
        if classifier in ("contrast", "lr", "svc"):
            assert answer.clues.table["feature"][0] in ("whilst", "perhaps")
            assert answer.clues.table["favours"][0] == translator
        else:
            assert answer.clues is None


def test_a_text_with_no_words_is_refused_by_name():
    with pytest.raises(InputError, match=r"dots\.txt has no words"):
        attribute(made_up.corpus({"Ann": "whilst", "Bob": "perhaps"}), Text(name="dots.txt", content="… ."))


def test_markup_stays_text():
    names = "<b>Ann</b>", 'Bob "><img src=x>'
    corpus = made_up.corpus(dict(zip(names, ["whilst", "perhaps"], strict=True)), works=2)
    text = Text(
        name="x", content=corpus.texts[0].content.replace(". ", ". <img src=x> ").replace(".\n", " <i>.\n", 3)
    )
    answer, palette = attribute(corpus, text), Palette(corpus.translators)
    pieces = [
        evidence.clues_html(answer.clues, palette),
        evidence.legend(answer.clues, palette),
        evidence.uses_html(text, answer.clues, 0),
        evidence.runs_html(corpus, text, answer.relatives[0]),
        passage_html(typeset(text, 0, 2000, evidence.clue_highlights(answer.clues, 0, 2000, palette))),
        *(
            to_svg(draw(answer, palette)).decode()
            for draw in (charts.probabilities_chart, charts.fits_chart, charts.strip_chart)
        ),
    ]
    assert not any(tag in piece for piece in pieces for tag in ("<img", "<b>Ann", "<i>"))


def test_the_command_judges_each_file_and_one_bad_file_sinks_nothing(corpora, tmp_path, capsys):
    (tmp_path / "empty.txt").touch()
    files = [
        str(corpora / "ibsen_more/Sharp_DollsHouse.txt"),
        str(corpora / "outsiders/MarxAveling_LadyFromTheSea.txt"),
    ]
    assert main(["attribute", "ibsen", files[0], str(tmp_path / "empty.txt"), files[1], "--json"]) == 0
    printed = capsys.readouterr()
    assert [(row["file"], row["verdict"], row["translator"]) for row in json.loads(printed.out)] == [
        (files[0], "named", "Sharp"),
        (files[1], "none", None),
    ]
    assert "empty.txt" in printed.err
    assert main(["attribute", "ibsen", files[0]]) == 0
    assert "Sharp over 99%, Archer under 1%" in capsys.readouterr().out
    assert main(["attribute", "ibsen", str(tmp_path / "empty.txt")]) == 2


@pytest.mark.parametrize(
    "name", [name for name in catalog.entries() if name not in ("fiction", "shakespeare-de")]
)
def test_every_example_opens_and_is_no_part_of_its_corpus(corpora, name):
    corpus, paths = catalog.open_entry(name), catalog.examples(name)
    assert len(paths) >= 2
    for path in paths:
        example = catalog.example(path)
        middle = example.content[len(example.content) // 2 :][:1000]
        assert len(middle.split()) > 100
        assert example.checksum not in corpus.origins
        if not path.startswith("other_editions/"):  # those are there to be found out as copies
            assert not any(middle in text.content for text in corpus.texts)


def test_a_text_that_is_half_a_candidates_is_not_none_of_these():
    answer = attribute(catalog.open_entry("gospels"), catalog.example("Two hands"))
    assert [segment.judgement.leader for segment in answer.segments] == ["Darby", "Weymouth"]
    assert (answer.verdict, answer.is_mixed) == ("undecided", True)
