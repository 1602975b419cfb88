"""Tokens, sentences and names in other languages and scripts."""

import textwrap
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tattr import languages
from tattr.alignment.units import sentence_offsets
from tattr.annotation.annotate import annotate
from tattr.annotation.names import NameSign, name_sign
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Text
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages import Language


def text_in(code, content):
    return Text(name="", content=content, language=Language(code), private=True)


def tokens_in(code, content):
    return annotate([text_in(code, content)], Reading(), Depth.WORDS)


@pytest.mark.parametrize(
    ("code", "content", "expected"),
    [
        (
            "fr",
            "« L’homme qu'il a vu, aujourd’hui ? » dit-il.",
            "l' homme qu' il a vu , aujourd'hui ? dit il .",
        ),
        ("fr", "Il étoit fils d'Abraham, qu' il aimait", "il était fils d' PROPN , qu' il aimait"),
        ("it", "L'uomo dell'Ovest è un po' stanco", "l' uomo dell' PROPN è un po stanco"),
        ("uk", "м'ясо", "м'ясо"),
        ("de", "„Daß er's thun muß, mag wol seyn.“", "dass er 's tun muss , mag wohl sein ."),
        (
            "de",
            "Rath, Thron, enthalten, Theater, jezt, Kreuze",
            "rat , thron , enthalten , theater , jetzt , kreuze",
        ),
        ("es", "¿Fué él á ver el río?", "fue él a ver el río ?"),
        ("es", "—Ven —dijo él—. Ya es hora.", "ven , dijo él . ya es hora ."),
        ("ru", "«Мой и мои», — сказал он.", "мой и мои — сказал он ."),
        ("tr", "İyi iyi", "iyi iyi"),
        ("el", "Τι θέλεις; Έλα· φύγε.", "τι θέλεις ? έλα ; φύγε ."),
        ("hi", "वह किताब पढ़ती है। क्यों?", "वह किताब पढ़ती है . क्यों ?"),
        ("he", "בְּרֵאשִׁית בָּרָא כָּל־הָאָרֶץ׃", "בראשית ברא כל הארץ ."),
        ("ar", "قَالَ، هَلْ كَتَبَ؟ نعـــم", "قال , هل كتب ? نعم"),
        ("zh", "門徒問：「這是甚麼？」……（沉默）", "門徒 問 : 這 是 什麼 ? ( 沉默 )"),
        ("zh", "他的目的在這裏", "他 的 目的 在 這裡"),
        ("ja", "群衆は、イエスを見た。", "群衆 は , イエス を 見 た ."),
        ("th", "ฉันกินข้าว เขาไปโรงเรียน", "ฉัน กิน ข้าว เขา ไป โรงเรียน"),
        ("ko", "그가 말했다.", "그가 말했다 ."),
    ],
)
def test_words_and_marks_have_one_form(code, content, expected):
    expected = unicodedata.normalize("NFC", expected)
    for form in ("NFC", "NFD"):
        assert " ".join(tokens_in(code, unicodedata.normalize(form, content)).word.strings()) == expected


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("zh", ["他來了。", "「你好嗎？」", "我很好，謝謝。"]),
        ("hi", ["वह आया। ", "हम गए।"]),
        ("ar", ["هل جاء؟ ", "نعم، جاء."]),
        ("ka", ["ის მოვიდა. ", "ჩვენ წავედით."]),
        ("es", ["Vino. ", "¿Quién? ", "¡Él!"]),
        ("grc", ["καὶ ἦλθεν. "] * 30),
    ],
)
def test_sentences_end_without_capitals_or_spaces(code, sentences):
    offsets = sentence_offsets(text_in(code, "".join(sentences)))
    assert offsets.tolist() == np.cumsum([0, *map(len, sentences)]).tolist()


@given(
    st.sampled_from(["fr", "es", "de", "it", "zh", "el"]),
    st.text("lLaé'’ .,;·—\n門徒がイ，。「กินकिבְّـᾼ한\u0301\u200b", max_size=40),
)
def test_accents_typed_either_way_give_the_same_tokens_with_true_offsets(code, content):
    found = []
    for form in ("NFC", "NFD"):
        typed = unicodedata.normalize(form, content)
        tokens = neutral_tokens(text_in(code, typed))
        assert (tokens.start <= tokens.end).all()
        assert (tokens.end[:-1] <= tokens.start[1:]).all()
        printed = [
            unicodedata.normalize("NFC", typed[a:b]) for a, b in zip(tokens.start, tokens.end, strict=True)
        ]
        found.append((tokens.form.strings(), printed, tokens.sentence.tolist()))
    assert found[0] == found[1]


NOUNS = (
    "Er ging in das Haus, und Petrus lag vor dem Haus und schlief. Der Hund kam, und er gab dem Hund das Brot. "
) * 10


@pytest.mark.parametrize("code", ["de", "und"])
def test_where_nouns_have_capitals_only_names_are_masked(code):
    tokens = tokens_in(code, NOUNS)
    assert name_sign(tokens) is NameSign.NO_ARTICLE
    assert set(tokens.lower.take(tokens.is_name).strings()) == {"petrus"}


def test_the_texts_show_what_capitals_mean_in_a_language_with_no_folder():
    assert (
        name_sign(tokens_in("it", "Poi venne Pietro, e il cane dormiva davanti alla casa. " * 20))
        is NameSign.CAPITAL
    )
    assert name_sign(tokens_in("he", "ויבוא דוד אל הבית.")) is NameSign.NOTHING


# Each passage has a choice of spellings in braces. The rest of the house style is in HOUSES.
PASSAGES = {
    "de": "Er wollte es {thun|tun}, {daß|dass} es wahr {sey|sei}~aber Anna rief: <Wie geht's dir?> Und schwieg^",
    "en": "He would {honor|honour} it~but Anna cried: <What's that?> And was silent^",
    "es": "Él {fué|fue} {á|a} verla; pero Ana gritó: <¿Qué haces aquí?> Y calló^",
    "fr": "L'homme {étoit|était} là~mais sa {sœur|soeur} cria{ :|:} <Qu'as-tu fait{\u202f?|?}> Et se tut^",
    "zh": "他在房子{裏|裡}等候門徒{，|,}但是安娜問{：|:}<你們為{甚|什}麼害怕{？|﹖}>然後沉默了^",
    "it": "L'uomo era già là~ma Anna gridò: <Dov'è l'acqua?> E tacque^",
    "ru": "Он пришёл домой~но Анна крикнула: <Что с тобой?> И замолчала^",
    "ar": "{ذَهَبَ|ذهب} إلى البيت{،|,} لكنها قالت: <ماذا تفعل{؟|?}> ثم سكتت^",
    "he": "הוא {הָלַךְ|הלך} אל{־|-}הבית~אבל היא אמרה: <מה אתה עושה?> ושתקה^",
    "hi": "वह घर गया~लेकिन उसने कहा: <तुम क्या पढ़ते हो?> फिर वह चुप रही{।|.} और^",
    "ja": "彼は家で弟子たちを待っていたが{、|，}アンナは<どうしてですか{？|?}>と尋ねた^",
    "th": "เขากลับบ้านแล้ว~แต่เธอถามว่า <คุณกำลังทำอะไร> แล้วก็เงียบไป^",
}
HOUSES = {
    "spelling": [0, 1],
    "<>": ['""', "“”", "„“", "‘’", "»«", ("«\u00a0", "\u00a0»"), "「」", "‹›"],
    "'": ["'", "’"],
    "~": ["—", " – ", "--", "——"],
    "^": ["...", "…", "……"],
    "form": ["NFC", "NFD"],
    "width": [1000, 31, 17],
}


def features_as_printed(code, house):
    pieces = PASSAGES[code].replace("}", "{").split("{")
    pieces[1::2] = [choice.split("|")[house["spelling"]] for choice in pieces[1::2]]
    marks = {mark: house[mark] for mark in "'~^"} | dict(zip("<>", house["<>"], strict=True))
    passage = "".join(pieces).translate(str.maketrans(marks))
    if code in ("zh", "ja"):  # lines end anywhere, though not inside a mark
        lines = passage[:3] + "\n" + passage[3:] if house["width"] < 1000 else passage
    else:
        lines = textwrap.fill(passage, house["width"], break_on_hyphens=False, break_long_words=False)
    tokens = tokens_in(code, unicodedata.normalize(house["form"], "\n\n".join([lines] * 3)))
    rule = MarkerRule(in_use=False)
    found = {
        name: each.occurrences(tokens, rule)
        for name, each in FEATURE_SETS.items()
        if each.depth_under(rule) is Depth.WORDS and all(map(tokens.language.has, each.needs(rule)))
    }
    return {name: sorted(each.names[each.feature]) for name, each in found.items()}


@pytest.mark.parametrize("code", PASSAGES)
@settings(max_examples=6)
@given(house=st.fixed_dictionaries({key: st.sampled_from(values) for key, values in HOUSES.items()}))
def test_restyling_changes_no_feature_in_any_language(code, house):
    first = {key: values[0] for key, values in HOUSES.items()}
    last = {key: values[-1] for key, values in HOUSES.items()}
    assert features_as_printed(code, house) == features_as_printed(code, first if house != first else last)


def test_every_language_with_word_lists_is_restyled():
    listed = {path.parent.name for path in Path(languages.__file__).parent.glob("*/words.toml")}
    assert listed - {"generic"} <= set(PASSAGES)
