import json
import shlex
from collections import Counter
from dataclasses import replace

import pytest

from tattr.analysis.study import with_markers
from tattr.analysis.translationese import accuracy, experiments, fingerprint, verdict
from tattr.annotation.neutral import neutral_tokens
from tattr.cli import main
from tattr.corpus.loading import read_text
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Region, Span, Text
from tattr.datasets import material, shards
from tattr.datasets.material import material_of, material_of_uploads, open_material
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.datasets.terms import Terms
from tattr.errors import InputError
from tattr.features.markers import Markers
from tattr.languages import ENGLISH, Language
from tattr.runtime import cache, places
from tattr.ui.hosting import holdings
from tattr.ui.text import literal
from tattr.views import translationese as views
from tattr.views.wording import percent
from tests.made_up import prose
from tests.ui.screens import leads, screen

HABITS = {"en": "indeed", "fr": "lastly", "de": "namely"}
SHORT = replace(CONTROLLED, words=400, folds=4)
MODEL = (SHORT, "function-words", "lr")


def speeches(habits, speakers=6, words=1200, change=lambda content, language: content):
    texts = [
        Text(
            name=f"{language}{number}",
            content=change(prose(words, habit=habit, topic=100 * place + number), language),
            author=f"{language} speaker {number}",
            source_language=language,
        )
        for place, (language, habit) in enumerate(habits.items())
        for number in range(speakers)
    ]
    return material_of(Corpus(name="speeches", texts=tuple(texts)))


@pytest.fixture(scope="module")
def known():
    return speeches(HABITS)


@pytest.fixture(scope="module")
def alike():
    """Translations that share a habit, whatever their language."""
    return speeches({"en": "indeed", "fr": "lastly", "de": "lastly"})


def test_a_planted_habit_is_found_and_shown(known):
    french = known.only(["French"])
    result = accuracy.evaluate(french, *MODEL)
    assert (result.accuracy, result.samples, result.held_out) == (1, 36, "whole speakers")
    assert (result.verdicts.groupby("work")["fold"].nunique() == 1).all()
    table = fingerprint.evidence(french, *MODEL).table
    assert list(table["feature"][table["rank"] == 1]) == ["indeed", "lastly"]
    lead = views.fingerprint_lead(fingerprint.evidence(french, *MODEL))
    assert lead.endswith("sign of a translation is “lastly”; of an original, “indeed”.")
    uses = fingerprint.uses(french, *MODEL)
    assert (uses["hit"].str.lower() == uses["row"].map(table["feature"])).all()
    assert set(uses["row"]) == set(table.index)


def test_the_source_language_is_named(known):
    result = accuracy.source_languages(known, *MODEL)
    assert result.accuracy == 1
    assert set(result.verdicts["label"]) == {"French", "German"}


def test_shortcuts_help_only_the_shuffled_procedure():
    def add_shortcuts(content, language):
        return (
            content.replace(".\n", ". (FR) Mr President, ladies and gentlemen, so\n")
            if language == "fr"
            else content.replace(".\n", ". So\n")
        )

    leaky = speeches({"en": None, "fr": None}, speakers=10, change=add_shortcuts)
    assert accuracy.evaluate(leaky, replace(PUBLISHED, words=400)).accuracy > 0.95
    assert accuracy.evaluate(leaky, SHORT).accuracy < 0.7


def test_no_sentence_is_counted_twice(known):
    copy = replace(known.documents[0], group="plagiarist", language="fr")
    padded = replace(known, documents=(*known.documents, copy), cache_key="padded")
    words = [
        accuracy.dataset_of(each, SHORT, "function-words").samples["words"].sum() for each in (known, padded)
    ]
    assert words[0] == words[1] == 18 * 1200


@pytest.mark.parametrize("mixing_seed", [None, 1])
def test_shards_count_every_word_once(known, monkeypatch, mixing_seed):
    monkeypatch.setattr(shards, "SHARD_WORDS", 5000)
    monkeypatch.setattr(shards, "WORTH_SPREADING", 99)
    cutting = shards.Cutting(words=300, controlled=False, mixing_seed=mixing_seed)
    chunks, (counts,) = shards.count_anew(known, cutting, {"word1": None})
    expected = Counter()
    for document in known.documents:
        tokens = neutral_tokens(document.text())
        expected.update(tokens.word.take(tokens.is_word).strings())
    assert chunks["shard"].nunique() > 2
    assert dict(zip(counts.features["feature"], counts.matrix.sum(axis=0), strict=True)) == expected
    assert list(counts.matrix.sum(axis=1)) == list(chunks["words"])
    assert chunks["words"].between(280, 320).all()


def test_short_speakers_are_pooled_and_never_split():
    french = speeches(HABITS, speakers=12, words=100).only(["fr"])
    samples = accuracy.dataset_of(french, SHORT, "word1").samples
    assert list(samples["words"]) == [400] * 6
    assert samples["work"].nunique() == 6


def test_the_experiments_have_a_row_for_each_case(known, monkeypatch):
    rows = experiments.by_language(known, SHORT, ["function-words"], "svc")
    assert set(rows["source"]) == {"fr", "de", "pooled", "mixed"}
    assert rows["accuracy"].min() > 0.9
    monkeypatch.setattr(experiments, "CHUNK_TOKENS", (50_000, 660, 330))
    rows = experiments.by_size(known, SHORT, ["function-words"], "lr")
    assert rows[~rows["mixed"]].set_index("tokens")["samples"].to_dict() == {660: 36, 330: 72}


def test_more_ngrams_join_all_the_function_words(known, monkeypatch):
    monkeypatch.setattr(accuracy, "PAPER_FEATURES", ("function-words", "punct2"))
    monkeypatch.setattr(experiments, "NGRAM_COUNTS", (1, 3))
    rows = experiments.by_ngrams(known, SHORT, "lr")
    assert list(rows["ngrams"]) == [1, 3]
    assert rows["accuracy"].min() > 0.9  # the planted words are not the commonest


def unknown(content, **more):
    return Text(name="unknown", content=content, private=True, **more)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (unknown(prose(1200, habit="lastly", topic=900)), ("Translated", "")),
        (unknown(prose(1200, habit="indeed", topic=901)), ("Original", "")),
        (unknown(prose(600, habit="lastly", topic=900)), ("Undecided", "short")),
        (
            unknown(prose(1200, habit="lastly", topic=900).replace(" a", " the the a")),
            ("Undecided", "unlike"),
        ),
        (
            unknown(
                "A.\n" * 20 + prose(1200, habit="lastly", topic=900),
                spans=tuple(Span(3 * at, 3 * at + 2, Region.SPEAKER) for at in range(20)),
            ),
            ("Undecided", "unlike"),
        ),
    ],
)
def test_a_verdict_is_given_only_where_it_can_be_trusted(alike, text, expected):
    answer = verdict.judge(alike, text, *MODEL)
    assert (answer.verdict, answer.reason) == expected


def test_one_source_language_cannot_show_that_a_text_is_original(known):
    german = unknown(prose(1200, habit="indeed", topic=901))
    answer = verdict.judge(known.only(["fr"]), german, *MODEL)
    assert (answer.verdict, answer.reason) == ("Undecided", "language")
    assert 0.4 < answer.limits.decided <= 0.5  # the translations, and none of the originals


def test_a_habit_of_one_language_is_no_sign_of_translation():
    known = speeches({"en": None, "fr": "lastly", "de": "namely"})
    assert accuracy.evaluate(known, *MODEL).accuracy > 0.9
    answer = verdict.judge(known, unknown(prose(1200, topic=901)), *MODEL)
    assert (answer.verdict, answer.reason) == ("Undecided", "untested")


@pytest.mark.parametrize("translator", ["Shelton", "Jarvis", "Ormsby"])
def test_no_chapter_of_don_quixote_is_called_original(corpora, capsys, translator):
    files = [str(corpora / "quixote" / f"{translator}_p1_ch{number}.txt") for number in range(4, 53, 4)]
    assert main(["translationese", "fiction", "--json", "--judge", *files]) == 0
    assert {row["verdict"] for row in json.loads(capsys.readouterr().out)} == {"translated", "undecided"}


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("originals/Wells_TimeMachine.txt", ("Original", "")),
        ("annotated/pg2527.txt", ("Translated", "")),
        ("ibsen/Sharp_Ghosts.txt", ("Undecided", "unlike")),
        ("machine/ru-en/newstest2021.ru-en.ref.A.en", ("Undecided", "unlike")),
    ],
)
def test_the_reference_judges_books_and_declines_other_kinds_of_text(corpora, file, expected):
    answer = verdict.judge_by_reference(read_text("text.txt", (corpora / file).read_bytes()))
    assert (answer.verdict, answer.reason) == expected
    assert "%" not in views.verdict_lead(answer, "", 0)


def test_the_command_that_the_page_shows_gives_its_verdict(corpora, capsys):
    page = screen("translationese", corpus="gospels", show="verdict", example="Wells_TimeMachine.txt")
    assert leads(page)[-1] == "This reads as an original."
    assert main([*shlex.split(page.code[-1].value)[1:], "--json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert row["verdict"] == "original"
    assert any(literal(f"{row['decided']:.0%} got a verdict") in each.value for each in page.caption)


def test_a_known_text_is_judged_without_its_writer(known):
    answer = verdict.judge(known.only(["fr"]), unknown(known.documents[6].text().content[200:]), *MODEL)
    assert answer.left_out
    assert answer.clues[0] == "“lastly”"


def test_another_kind_of_text_is_left_undecided(known):
    other = speeches({"fr": "lastly"}, change=lambda content, _: content.replace(" ", " the "))
    strangers = tuple(replace(each, group=f"other {each.group}") for each in other.documents)
    found = verdict.transfer(known.only(["fr"]), replace(other, documents=strangers), *MODEL)
    assert (found.undecided, found.wrong) == (1, 0)
    shares = views.transfer_chart(found).data.set_index(["rule", "answer"])["share"]
    assert shares["Forced to choose", "Right"] == found.forced.accuracy
    assert shares["May be undecided", "Undecided"] == 1


def test_a_private_text_or_layout_leaves_nothing_on_disk(known):
    verdict.judge(known, unknown(prose(800, topic=902)), *MODEL)
    before = set(places.home().rglob("*"))
    verdict.judge(known, unknown(prose(800, topic=903)), *MODEL)
    files = [("en.txt", prose(4000, topic=904).encode()), ("fr-en.txt", b"en\nfr\n" * 200)]
    assert accuracy.evaluate(material_of_uploads(files), replace(SHORT, words=100)).samples == 40
    assert set(places.home().rglob("*")) == before


def test_an_uploaded_layout_and_its_results_go_when_its_visitor_does(monkeypatch):
    monkeypatch.setattr(holdings, "_holdings", {})
    cache.clear_memory()
    files = [("en.txt", prose(4000, topic=905).encode()), ("fr-en.txt", b"en\nfr\n" * 200)]
    holding = holdings.of("gone")
    holding["layout"] = material_of_uploads(files)
    accuracy.evaluate(holding["layout"], replace(SHORT, words=100))
    fingerprint.uses(holding["layout"], replace(SHORT, words=100), "word1", "lr")
    assert cache._memory
    holding.last_used = 0
    holdings.expire()
    assert not cache._memory


def test_the_page_and_its_command_use_the_chosen_corpus_s_markers(known, capsys):
    corpus = Corpus(name="marked", texts=tuple(each.text() for each in known.documents))
    name = store.new_identifier()
    store.save(name, with_markers(Snapshot(corpus=corpus), Markers.of([("lastly", "temporal")], ENGLISH)))
    link = {"corpus": name, "sets": "cohesive,punct1", "chunk": "400", "markers": "own"}
    page = screen("translationese", **link)
    assert page.sidebar.selectbox[-1].options[-1] == "Your list of 1"
    rows = []
    for command in page.code[-1].value.splitlines():
        assert main([*shlex.split(command)[1:], "--json"]) == 0
        rows.append(json.loads(capsys.readouterr().out))
    (result,), features = rows
    assert f"an original {percent(result['accuracy'])} of the time" in leads(page)[0]
    assert {row["feature"] for row in features} & {"lastly", "namely", "indeed"} == {"lastly"}
    store.delete(name)


def write_layout(folder, language, documents):
    folder.mkdir()
    contents = [prose(600, habit=HABITS.get(original), topic=topic) for original, topic in documents]
    (folder / "en.txt").write_text("".join(contents))
    (folder / f"{language}-en.txt").write_text("".join(f"{original}\n" * 60 for original, _ in documents))
    (folder / "documents.tsv").write_text("".join(f"60\t{topic}.xml\n" for _, topic in documents))


@pytest.fixture
def layouts(tmp_path):
    for first, language in ((10, "fr"), (20, "de")):
        write_layout(
            tmp_path / language,
            language,
            [*(("en", n) for n in range(4)), *((language, first + n) for n in range(4))],
        )
    return tmp_path


def test_an_original_that_recurs_in_two_pairs_is_read_once(layouts):
    both = open_material(str(layouts))[0]
    assert [len(material.to_read(both, copies=copies)) for copies in (True, False)] == [16, 12]
    assert len(both.only(["de"]).documents) == 8


def test_a_large_class_is_thinned_before_it_is_read(monkeypatch):
    monkeypatch.setattr(material, "PLENTY", 100)
    documents = [material.Document("fr" if n < 100 else "en", str(n), 10, unknown("")) for n in range(2000)]
    lopsided = material.Material(name="", documents=tuple(documents), terms=Terms(), cache_key="")
    kept = Counter(each.language for each in material.to_read(lopsided, copies=False))
    assert kept["fr"] == 100
    assert 70 < kept["en"] < 130


def test_many_shards_leave_no_tokens_in_memory(known, monkeypatch):
    monkeypatch.setattr(shards, "SHARD_WORDS", 2000)
    first_two = shards.shards_of(known, controlled=False)[:2]
    cache.clear_memory()
    for shard in first_two:
        shard.read(True, shards.Depth.WORDS)
    assert not cache._memory


def test_the_command_reads_a_layout_and_a_table(layouts, known, capsys):
    table = layouts / "speeches.csv"
    rows = [f'{each.group},{each.language},"{each.text().content}"' for each in known.documents]
    table.write_text("\n".join(["speaker,source_language,text", *rows]))
    for corpus, samples, held_out in ((layouts, 16, "whole documents"), (table, 48, "whole speakers")):
        options = ["--source", "fr", "--words", "300", "--features", "function-words", "--json"]
        assert main(["translationese", str(corpus), *options]) == 0
        (row,) = json.loads(capsys.readouterr().out)
        assert (row["samples"], row["held_out"], row["classifier"]) == (samples, held_out, "lr")
        assert row["high"] >= row["accuracy"] > 0.9


def test_a_slip_in_a_language_does_not_make_an_original_a_translation():
    given = ["en.", "ｅｎ", "n/a", "?", "fr", "old norse"]
    texts = tuple(Text(name=each, content="So.", source_language=each) for each in given)
    found = material_of(Corpus(name="slips", texts=texts)).documents
    assert [each.language for each in found] == ["en", "en", "fr", "non"]


def test_what_cannot_be_compared_is_refused(known):
    with pytest.raises(InputError, match="no translations from “ru”"):
        known.only(["ru"])
    with pytest.raises(InputError, match="no text marked as original English"):
        accuracy.evaluate(known.only(["fr"], originals=False))
    with pytest.raises(InputError, match="too little text"):
        accuracy.evaluate(known, replace(CONTROLLED, words=50_000))
    with pytest.raises(InputError, match="nothing new to test on"):
        verdict.transfer(known, known.only(["fr"]), *MODEL)
    with pytest.raises(InputError, match="at least two"):
        accuracy.source_languages(known.only(["fr"]))


def test_real_speeches_are_told_apart_by_function_words(corpora):
    result = accuracy.evaluate(open_material(str(corpora / "un_layout"))[0], features="function-words")
    assert result.accuracy > 0.93
    assert result.held_out == "runs of lines"


def test_an_original_is_a_text_in_its_own_language_and_english_can_be_a_source():
    basque = Language("eu")
    texts = [
        Text(
            name=f"{source}{number}",
            content=prose(1200, habit=habit, topic=100 * place + number),
            language=basque,
            source_language=source,
            author=f"{source}{number}",
        )
        for place, (source, habit) in enumerate({"eu": "beraz", "en": "ordea", "fr": "ordea"}.items())
        for number in range(6)
    ]
    material = material_of(Corpus(name="", texts=tuple(texts)))
    assert set(material.sources) == {"en", "fr"}
    for mixed in (False, True):
        result = accuracy.evaluate(
            material, replace(SHORT, commonest=26), "frequent-words", "lr", mixed=mixed
        )
        assert result.verdicts["label"].value_counts().to_dict() == {"Translated": 36, "Original": 18}
        assert result.accuracy == 1
    with pytest.raises(InputError, match="no text marked as original Basque"):
        accuracy.evaluate(material_of(Corpus(name="", texts=tuple(texts[6:]))))
