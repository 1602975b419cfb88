import pytest

from tattr.analysis.study import Opened, Study
from tattr.corpus import corrections
from tattr.corpus.languages import require_language
from tattr.corpus.loading import add_files, read_text, read_upload
from tattr.corpus.text import Region, Span
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language

EN = "The miller was late that morning, and his wife had gone down to the weir to look for him. "
DE = "Der Müller kam an diesem Morgen zu spät, und seine Frau war zum Wehr gegangen, um ihn zu suchen. "
FR = "Le meunier était en retard ce matin-là, et sa femme était descendue au barrage pour le chercher. "
RU = "В то утро мельник опоздал, и его жена пошла к плотине искать его. "
ZH = "那天早上磨坊主來晚了，他的妻子到水壩那裡去找他。"


def upload(base=None, **files):
    """Each file has a line of its own, so that no two are copies."""
    named = [
        (name.replace("__", "."), text.encode())
        if "__" in name
        else (f"{name}.txt", (text * (5 + at)).encode())
        for at, (name, text) in enumerate(files.items())
    ]
    return add_files(base, named) if base else read_upload(named, name="mill")


def roles(snapshot):
    corpus = snapshot.corpus
    return sorted((text.translator, text.language.code) for text in corpus.texts), sorted(
        source.language.code for source in corpus.sources
    )


def table(**columns):
    return (
        "\t".join(columns)
        + "\n"
        + "".join("\t".join(f"{cell}{row}" for cell in columns.values()) + "\n" for row in range(3))
    )


def memory(**segments):
    """From the first language."""
    unit = "".join(f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in segments.items())
    return f'<tmx><header srclang="{next(iter(segments))}"/><body><tu>{unit}</tu></body></tmx>'


@pytest.mark.parametrize(
    ("files", "texts", "sources"),
    [
        ({"Ash_Mill": DE, "Birch_Mill": DE, "Poe_Mill": EN}, [("Ash", "de"), ("Birch", "de")], ["en"]),
        ({"Ash_Mill": EN, "Source_Mill": EN}, [("Ash", "en")], ["en"]),
        ({"Ash_Mill": EN, "Gogol_Melnitsa": RU}, [("Ash", "en")], ["ru"]),
        (
            {"Ash_Mill": ZH, "Birch_Mill": ZH, "Gogol_Nos": RU, "Bunin_Noch": RU, "Fet_Les": RU},
            [("Ash", "zh"), ("Birch", "zh")],
            ["ru"] * 3,
        ),
        (
            {"Ash_Mill": DE, "Birch_Mill": DE, "Elm_Mill": FR, "Fir_Mill": FR},
            [("Ash", "de"), ("Birch", "de"), ("Elm", "fr"), ("Fir", "fr")],
            [],
        ),
        ({"a__tsv": table(English=EN, Ash=DE, Birch=DE)}, [("Ash", "de"), ("Birch", "de")], ["en"]),
        ({"a__tsv": table(Ash=DE, Poe=EN, Birch=DE)}, [("Ash", "de"), ("Birch", "de")], ["en"]),
        ({"a__tsv": table(source=EN, Ash=RU, Birch=FR)}, [("Ash", "ru"), ("Birch", "fr")], ["en"]),
        ({"a__tsv": table(Ash=ZH, Birch=ZH)}, [("Ash", "zh"), ("Birch", "zh")], []),
        ({"Ash__tsv": table(text=EN, translation=DE)}, [("Ash", "de")], ["en"]),
        (
            {"Ash_Mill__tmx": memory(en=EN, de=DE), "Birch_Mill__tmx": memory(en=EN, de=DE * 2)},
            [("Ash", "de"), ("Birch", "de")],
            ["en"],
        ),
        (
            {"Ash_Mill__tmx": memory(en=EN, de=DE), "Birch_Weir__tmx": memory(fr=FR, en=EN * 2)},
            [("Ash", "en"), ("Birch", "en")],
            ["de", "fr"],
        ),
        ({"a__tsv": table(English=EN, Ash=DE)}, [("Ash", "de")], ["en"]),
        (
            {"Ash_Mill": EN, "Poe_Mill": EN, "m__csv": "file,role\nPoe_Mill.txt,source\n"},
            [("Ash", "en")],
            ["en"],
        ),
        (
            {"Ash_Mill": EN, "Elm_Mill": FR, "m__csv": "file,role\nElm_Mill.txt,translation\n"},
            [("Ash", "en"), ("Elm", "fr")],
            [],
        ),
        ({"Ash_Mill": DE, "m__csv": "file,language\nAsh_Mill.txt,Swiss German\n"}, [("Ash", "gsw")], []),
        ({"Ash_Mill": EN, "m__csv": "file,language\nAsh_Mill.txt,Russian\n"}, [("Ash", "en")], []),
    ],
)
def test_sources_are_told_from_translations(files, texts, sources):
    assert roles(upload(**files)) == (texts, sources)


def test_a_source_may_come_before_or_after_its_translations():
    versions = {"Ash_Mill": DE, "Birch_Mill": DE}
    expected = [("Ash", "de"), ("Birch", "de")], ["en"]
    assert roles(upload(upload(Poe_Mill=EN), **versions)) == expected
    assert roles(later := upload(upload(**versions), Poe_Mill=EN)) == expected
    assert later.corpus.source_of(later.corpus.texts[0]).author == "Poe"


def test_a_source_made_a_translation_stays_one():
    snapshot = corrections.describe(
        upload(Ash_Mill=EN, Elm_Mill=FR), {"Elm_Mill.txt": {"role": "translation"}}
    )
    assert roles(upload(snapshot, Birch_Mill=EN)) == ([("Ash", "en"), ("Birch", "en"), ("Elm", "fr")], [])
    with pytest.raises(InputError, match="at least one translation"):
        corrections.describe(snapshot, {text.name: {"role": "source"} for text in snapshot.corpus.texts})


def test_a_text_made_a_source_by_mistake_gets_its_translator_back():
    snapshot = upload(Ash_Mill=EN, pg7=EN, m__csv="file,translator\npg7.txt,Birch\n")
    for role in ("source", "translation"):
        snapshot = corrections.describe(snapshot, {"pg7.txt": {"role": role}})
    text = snapshot.corpus.texts[1]
    assert (text.translator, text.author, text.own_columns) == ("Birch", "", {})


def test_a_short_or_odd_text_stays_with_its_fellows():
    latin = "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae. "
    snapshot = upload(Ash_Mill_1=DE, Ash_Mill_2=DE, Ash_Mill_3=latin, Birch_Weir__txt="Komm her. Geh fort.")
    assert roles(snapshot) == ([("Ash", "de")] * 3 + [("Birch", "de")], [])


def test_a_corrected_language_cleans_anew_unless_the_boundaries_were_moved():
    def headings(snapshot):
        (text,) = snapshot.corpus.texts
        return [text.content[start:end] for start, end, region in text.spans if region is Region.HEADING]

    read = upload(a__txt=f"{FR * 9}\n\nChapter two.\n\n{FR * 9}")
    english = {"a.txt": {"language": "English"}}
    assert (headings(read), headings(corrections.describe(read, english))) == ([], ["Chapter two."])
    assert headings(upload(read, m__csv="file,text language\na.txt,en\n")) == ["Chapter two."]
    moved = corrections.describe(corrections.set_spans(read, "a.txt", (Span(0, 2, Region.HEADING),)), english)
    assert (headings(moved), len(moved.proposed_spans["a.txt"])) == (["Le"], 1)
    with pytest.raises(InputError, match="no language “Elvish”"):
        corrections.describe(read, {"a.txt": {"language": "Elvish"}})


def test_a_study_has_one_language():
    both = Opened(upload(Ash_Mill=FR, Birch_Mill=FR, Elm_Mill=DE, Fir_Mill=DE, Oak_Mill=DE), "mill")
    english = Opened(upload(Elm_Mill=EN), "other")

    def study(**parameters):
        return Study.of(both, parameters, lambda _: english)

    assert study().corpus.translators == ("Elm", "Fir", "Oak")
    assert "Only the texts in German" in study().language_note
    assert "--language de" in study().command("evaluate")
    assert study(language="French").whole_corpus.translators == ("Ash", "Birch")
    for parameters, cause in [
        ({"language": "es"}, "no text in Spanish"),
        ({"translators": "Ash,Elm"}, "no translator “Ash”"),
        ({"test": "other"}, "mill is in English, and the model learns from German"),
    ]:
        with pytest.raises(InputError, match=cause):
            study(**parameters)


def test_an_unknown_text_in_another_language_is_refused_by_name():
    with pytest.raises(InputError, match=r"a\.txt is in German, and the corpus is in English"):
        require_language(read_text("a.txt", DE.encode()), ENGLISH)
    assert require_language(read_text("a.txt", b"Komm her."), Language("de")).language.code == "de"
