import pytest

from tattr.corpus.cleaning.headings import read_heading
from tattr.corpus.cleaning.vocabulary import vocabulary_of
from tattr.languages import Language


@pytest.mark.parametrize(
    ("code", "line", "expected"),
    [
        ("en", "CHAPTER SIXTY-SIXTH", 66),
        ("de", "Fünfter Aufzug.", 5),
        ("de", "Zweyte Scene.", 2),
        ("de", "Einundzwanzigstes Kapitel", 21),
        ("de", "Vorwort des Übersetzers", "preface"),
        ("de", "Vorrede des Verfassers", "body"),
        ("de", "Personen.", "cast"),
        ("de", "Er kam zum ersten Mal.", None),
        ("fr", "SCÈNE PREMIÈRE", 1),
        ("fr", "Chapitre vingt et unième", 21),
        ("fr", "Chapitre quatre-vingt-dix-sept", 97),
        ("fr", "Deuxième partie", 2),
        ("fr", "Table des matières", "contents"),
        ("es", "Capítulo veintidós", 22),
        ("es", "Capítulo XIV. Donde se ponen los versos", 14),
        ("es", "Jornada tercera", 3),
        ("es", "Prólogo del traductor", "preface"),
        ("zh", "第二十三章", 23),
        ("zh", "第一百一十二回 活冤孽妙尼遭大劫", 112),
        ("zh", "譯後記", "back"),
        ("zh", "第三章里说过这件事。", None),
    ],
)
def test_headings_are_read_in_each_language(code, line, expected):
    heading = read_heading(line, vocabulary_of(Language(code)))
    assert (heading and (heading.number or heading.kind)) == expected
