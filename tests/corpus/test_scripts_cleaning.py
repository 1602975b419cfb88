"""Cleaning in other scripts, with no word list."""

import unicodedata

import pytest

from tattr.corpus.cleaning import find_spans, sections
from tattr.corpus.loading import open_corpus, open_text
from tattr.corpus.readers.documents import tidy
from tattr.corpus.text import Region
from tattr.languages import GENERIC


def found(content, region):
    spans = find_spans(content, language=GENERIC)
    return [content[start:end].strip() for start, end, kind in spans if kind is region]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("labels", "speech"),
    [
        (["磨坊主：", "妻子："], "今天早上水太急了，我不能過河。"),
        (["粉屋\u3000", "おかみ\u3000"], "今朝は水が速くて、川を渡れない。"),
        (["الطحان: ", "الزوجة: "], "الماء سريع هذا الصباح، ولا أستطيع العبور."),
        (["הטוחן: ", "האישה: "], "המים מהירים הבוקר, ואינני יכול לעבור."),
        (["किसान: ", "पत्नी: "], "आज सुबह पानी बहुत तेज़ है।"),
        (["МЕЛЬНИК. ", "ЖЕНА. "], "Вода нынче быстрая, и мне не перейти."),
        (["1. Hexe.\n", "Macbeth.\n"], "Das Wasser ist zu schnell."),
    ],
)
def test_speakers(labels, speech, gap):
    gap = "\n\n" if "\n" in labels[0] else gap
    play = gap.join(label + speech for label in labels * 6)
    assert found(play, Region.SPEAKER) == [label.strip() for label in labels * 6]


@pytest.mark.parametrize(
    "lines",
    [
        ["他說：「水太急了。」", "她說：「我們等一等。」", "他們等到天黑。"],
        [
            "قال: الماء سريع.",
            "قالت: سننتظر.",
            "وانتظرا حتى المساء قرب الطاحونة القديمة على ضفة النهر الكبير.",
            "ثم",
        ],
    ],
)
def test_reported_speech_is_no_play(lines):
    told = [
        line if place < 2 else f"{line} {'ب' * turn}" for turn in range(6) for place, line in enumerate(lines)
    ]
    assert found("\n\n".join(told), Region.SPEAKER) == []


@pytest.mark.parametrize(
    "headings",
    [
        ["Глава I", "Глава II", "Глава III"],
        ["1. fejezet", "2. fejezet", "3. fejezet"],
        ["第1章", "第2章", "第3章"],
        ["अध्याय १", "अध्याय २", "अध्याय ३"],
        ["الفصل الأول", "الفصل الثاني", "الفصل الثالث"],
        ["Pierwszy rozdział", "Drugi rozdział", "Trzeci rozdział"],
    ],
)
def test_headings(headings):
    chapter = "Вода нынче быстрая, и мне не перейти, сказал он.\n\nОн ждал.\n\nОн ушёл.\n\nОн спал.\n\n"
    assert found("".join(f"{heading}\n\n{chapter}" for heading in headings), Region.HEADING) == headings


def test_greek_from_beta_code_is_composed():
    assert tidy("θεὰ \u0313Αχιλῆος προί\u0308αψεν") == unicodedata.normalize("NFC", "θεὰ Ἀχιλῆος προΐαψεν")


@pytest.mark.parametrize(
    ("path", "parts", "absent"),
    [
        ("shakespeare_de/Wieland_Othello.txt", 62, ["{", "Wieland", "Gutenberg", "\nJago.\n"]),
        ("shakespeare_de/Wieland_Macbeth.txt", 34, ["{", "Wieland", "Gutenberg", "\n1. Hexe.\n"]),
        ("sources/Dostoevsky_ZapiskiIzPodpolya.txt", 22, ["[", "Достоевск"]),
        ("sources/Shakespeare_RomeoAndJuliet.txt", 26, ["Scene II.", "An Apothecary"]),
        ("sources/Homer_Ilias.txt", 24, ["ΡΑΨΩΔΙΑ", " \u0313"]),
    ],
)
def test_real_texts(corpora, path, parts, absent):
    text = open_text(str(corpora / path))
    assert len(sections(text)) == parts
    assert [each for each in absent if each in text.kept()] == []


def test_real_tables(corpora):
    chinese = open_corpus(str(corpora / "gospels_world/zh.tsv"))
    assert (chinese.translators, chinese.language.code) == (("Studium Biblicum", "Union"), "zh")
    assert not any("原文是" in text.kept() for text in chinese.texts)
    greek = open_corpus(str(corpora / "sources/GreekNewTestament.csv"))
    assert (len(greek.texts), [language.code for language in greek.languages]) == (27, ["grc"])
    assert not any(mark in text.kept() for text in greek.texts for mark in "¶˚")
