import re
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tattr import languages
from tattr.alignment.words import stem_of
from tattr.analysis.available import available
from tattr.annotation import model
from tattr.annotation.annotate import annotate
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Depth, Labels, Reading
from tattr.corpus.text import Text
from tattr.features.choices import choices
from tattr.features.marker_use import Usage
from tattr.features.markers import FUNCTIONS, default_markers
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS, MarkerRule, habits
from tattr.features.shortcuts import without_shortcuts
from tattr.languages import Language, languages_with
from tattr.models import flags
from tattr.views.available import absent_feature_sets, absent_measures

WHOLE = pytest.mark.parametrize("language", [Language(code) for code in ("de", "es", "fr", "zh")], ids=str)


def text_in(code, content):
    return Text(name="", content=content, language=Language(code), private=True)


def tokens_in(code, content):
    return annotate([text_in(code, content)], Reading(), Depth.WORDS)


@WHOLE
def test_a_whole_folder_offers_all_that_english_does(language):
    offered = available(language)
    assert offered.feature_sets.names == list(FEATURE_SETS)
    assert offered.flags.names == list(flags.FLAGS)
    assert {"verbs", "ideas", "markers"} <= set(offered.measures.names)
    assert not any("Tattr has no" in reason for reason in offered.measures.reasons.values())
    assert set(default_markers(language).functions) == set(FUNCTIONS)


def test_what_is_absent_is_said_with_its_reason():
    italian, basque = available(Language("it")), available(Language("eu"))
    assert "pos2" in italian.feature_sets.names
    assert absent_feature_sets(italian, ["word1", "cohesive"]) == (
        "“Cohesive markers” is left out, since Tattr has no list of cohesive markers and no list of function words "
        "for Italian."
    )
    assert "cohesive" in available(Language("it"), own_markers=True).feature_sets.names
    assert basque.protocols.names == ["controlled"]
    assert basque.flags.names == ["topic", "edition"]
    assert absent_measures(available(Language("fr")), "wording") == (
        "Not measured: contractions, since French elision is obligatory."
    )
    assert absent_feature_sets(available(Language("en"))) == ""


def test_every_tagger_is_pinned_and_names_its_licence():
    packages = {language.code: model.package_of(language) for language in languages_with("tagger")}
    assert len(packages) == 22
    for code, package in packages.items():
        assert package.name.startswith(f"{code}_")
        assert re.fullmatch("[0-9a-f]{64}", package.sha256)
        assert package.licence and package.licence in package.description


@WHOLE
def test_every_rule_of_use_is_for_a_listed_marker_and_can_be_read(language):
    tokens = neutral_tokens(text_in(language.code, "a b"))
    tags = Labels.of(["X", "X"])
    usage = Usage(replace(tokens, pos=tags, tag=tags, head=np.zeros(2, np.int32)))
    assert set(usage.uses) <= set(default_markers(language).phrases)
    for marker in usage.uses:
        assert len(usage.works(marker, np.array([0]), np.array([0]))) == 1


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_alternatives_are_in_the_neutral_spelling(code):
    ways = [way for way in chain(*choices(Language(code))) if re.fullmatch(r"[\w ]+", way)]
    read = neutral_tokens(text_in(code, "; ".join(ways))).lower.strings()
    assert " ".join(read).split(" ; ") == ways


@WHOLE
def test_a_way_stands_in_one_choice_only(language):
    ways = pd.Series(chain(*choices(language)))
    assert ways[ways.duplicated()].tolist() == []


@pytest.mark.parametrize(
    ("code", "content", "expected"),
    [
        ("de", "Außerdem kam er, auf daß wir leben.", ["außerdem", "auf dass"]),
        ("fr", "Parce qu'il pleut, c'est-à-dire parce que…", ["parce que", "c'est-à-dire", "parce que"]),
        ("es", "Sin embargo, padre é hijo.", ["sin embargo", "y"]),
        ("zh", "因為下雨，所以他没来，于是", ["因為", "所以", "于是"]),
    ],
)
def test_markers_are_found_however_they_are_printed(code, content, expected):
    found = FEATURE_SETS["cohesive"].occurrences(tokens_in(code, content), MarkerRule(in_use=False))
    assert found.names[found.feature].tolist() == expected


@pytest.mark.parametrize(
    ("code", "content", "reports", "verb_first"),
    [
        ("de", "Da sprach er zu ihr: Geh! Sie aber sagte: Nein. Er sagte nichts mehr.", 2, 1),
        ("fr", "« Viens », lui dit-il. Elle lui répondit : « Non. » On dit du bien de lui.", 2, 1),
        ("es", "—Ven —dijo el cura—. Y les respondió, diciendo: No. Nadie dijo nada.", 2, 1),
        ("zh", "他說：「來。」母親問道：「誰？」大家都知道：他說的不對。", 2, 0),
    ],
)
def test_reporting_verbs_stand_beside_speech(code, content, reports, verb_first):
    found = habits.habit_occurrences(tokens_in(code, content))
    names = found.names[found.feature].tolist()
    assert (names.count(habits.REPORT), names.count(habits.VERB_FIRST)) == (reports, verb_first)


@pytest.mark.parametrize(
    ("code", "set_name", "feature", "expected"),
    [
        ("de", "word3", "der grosse herr", "“der große Herr”"),
        ("de", "word3", "jung , hoffnung", "“jung” + comma + “Hoffnung”"),
        ("de", "word3", "weissagen dass ausser", "“weissagen dass außer”"),
        ("de", "top-pos2", "KOUS PPER", "subordinator + personal pronoun"),
        ("fr", "word3", "qu' il connait", "“qu’il connaît”"),
        ("fr", "word2", "l' oeuvre", "“l’œuvre”"),
        ("fr", "top-pos2", "PRON-Relative VERB-Imperfect", "relative pronoun + imperfect verb"),
        ("zh", "style", "他們 就", "“他們就”"),
        ("zh", "top-pos2", "M NN", "measure word + noun"),
    ],
)
def test_features_read_as_they_are_printed(code, set_name, feature, expected):
    assert describe(set_name, feature, Language(code)) == expected


@pytest.mark.parametrize(
    ("code", "old", "current"),
    [
        ("de", "es ward", "er wartet"),
        ("fr", "derechef ,", "fusil"),
        ("es", "díjole", "quiere"),
        ("zh", "他 遂", "遂心"),
    ],
)
def test_old_forms_are_flagged_for_period(code, old, current):
    assert flags.is_archaic(pd.Series([old, current]), Language(code)).tolist() == [True, False]
    assert not flags.house_style(pd.Series([current]), Language(code))["old spellings"].any()


@pytest.mark.parametrize(
    ("code", "address"),
    [
        ("de", "Herr Präsident!"),
        ("fr", "Monsieur le Président,"),
        ("es", "Señor Presidente,"),
        ("zh", "主席先生，"),
    ],
)
def test_forms_of_address_are_set_aside(code, address):
    assert without_shortcuts(text_in(code, f"{address} x")).kept().strip() == "x"


def test_every_file_of_every_folder_can_be_read():
    for path in Path(languages.__file__).parent.glob("*/*.toml"):
        assert Language(path.parent.name).has(path.stem), path


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("de", "sprach sprechen"),
        ("de", "hörten gehört"),
        ("fr", "vint venir"),
        ("es", "oyó oír"),
        ("zh", "他們 他"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(code, forms):
    assert len({stem_of(form, Language(code)) for form in forms.split()}) == 1
