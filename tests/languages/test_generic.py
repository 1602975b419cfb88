import subprocess
import sys
from pathlib import Path

import pytest

from tattr import languages
from tattr.annotation.annotate import annotate
from tattr.annotation.neutral import neutral_tokens
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Text
from tattr.errors import InputError
from tattr.features.markers import read_markers
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages import ENGLISH, Language

FOLDERS = Path(languages.__file__).parent
BASQUE = Language("eu")

COUNT_IN_BASQUE = """
from pathlib import Path

opened, read_text = [], Path.read_text
Path.read_text = lambda path, *args, **more: opened.append(path) or read_text(path, *args, **more)

import pandas as pd
from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.text import Text
from tattr.features.counts import count
from tattr.features.sets import FEATURE_SETS, MarkerRule
from tattr.languages import Language

text = Text(name="", content="Etxea handia da, eta Miren etxean da.", language=Language("eu"), private=True)
tokens = annotate([text], Reading(), Depth.WORDS)
whole = pd.DataFrame({"text": [0], "start": 0, "end": len(text.content)})
counted = {
    name: count(each.occurrences(tokens, MarkerRule()), tokens, whole, name)
    for name, each in FEATURE_SETS.items()
    if not each.needs(MarkerRule())
}
words = dict(zip(counted["word1"].features["feature"], counted["word1"].matrix.toarray()[0]))
assert words == {"etxea": 1, "handia": 1, "da": 2, "eta": 1, "PROPN": 1, "etxean": 1}, words
assert {"style", "char3", "habits", "motifs", "frequent-words"} <= set(counted)
print(*{path.parent.name for path in opened if path.parent.parent.name == "languages"})
"""


def text_in(language, content):
    return Text(name="", content=content, language=language, private=True)


def test_a_language_with_no_folder_is_counted_without_reading_an_english_list():
    run = subprocess.run(
        [sys.executable, "-c", COUNT_IN_BASQUE], cwd=FOLDERS.parents[1], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.split() == ["generic"]


def test_english_spelling_is_applied_to_english_alone():
    content = "So i don't honor any one, Mr. Él"
    assert neutral_tokens(text_in(ENGLISH, content)).form.strings() == (
        ["So", "I", "do", "n't", "honour", "anyone", ",", "mr", "el"]
    )
    assert neutral_tokens(text_in(BASQUE, content)).form.strings() == (
        ["So", "i", "don't", "honor", "any", "one", ",", "mr", ".", "Él"]
    )
    assert describe("style", "i ,", ENGLISH) == "“I” + comma"
    assert describe("style", "i ,", BASQUE) == "“i” + comma"


def test_accents_typed_either_way_are_one_word():
    assert neutral_tokens(text_in(BASQUE, "él e\u0301l el")).lower.strings() == ["él", "él", "el"]


def test_the_language_is_in_a_texts_keys():
    english, basque = text_in(ENGLISH, "Bai."), text_in(BASQUE, "Bai.")
    assert english.reading_key != basque.reading_key
    assert english.bare.cache_key != basque.bare.cache_key


def test_verse_is_recognised_without_a_list_of_common_words():
    verse = "Mendian gora\nHaritza dago\nIbaian behera\nIkusi du Miren\n"
    tokens = annotate([text_in(BASQUE, verse)], Reading(), Depth.WORDS)
    assert tokens.lower.take(tokens.is_name).strings() == ["miren"]


def test_what_a_language_lacks_is_refused_by_name():
    text = text_in(BASQUE, "Bai, baina ez.")
    tokens = annotate([text], Reading(), Depth.WORDS)
    for name, lacking in (("function-words", "function words"), ("cohesive", "cohesive markers")):
        with pytest.raises(InputError, match=lacking):
            FEATURE_SETS[name].occurrences(tokens, MarkerRule(in_use=False))
    with pytest.raises(InputError, match="parts of speech"):
        annotate([text], Reading(), Depth.TAGS)


def test_a_users_markers_need_no_folder_and_keep_their_accents():
    tokens = annotate([text_in(BASQUE, "Aún no, aun así.")], Reading(), Depth.WORDS)
    rule = MarkerRule(markers=read_markers("mine.txt", "aún".encode(), BASQUE), in_use=False)
    assert FEATURE_SETS["cohesive"].occurrences(tokens, rule).of("aún").tolist() == [[0]]


def test_texts_in_two_languages_are_not_pooled():
    with pytest.raises(InputError, match="en, eu"):
        annotate([text_in(ENGLISH, "Yes."), text_in(BASQUE, "Bai.")], Reading(), Depth.WORDS)
