"""A study's screen, link, command, report, export and notebook all give its own figure."""

import io
import json
import shlex
from contextlib import redirect_stdout
from dataclasses import replace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from tattr import api
from tattr.analysis.settings import SettingError, read_settings
from tattr.analysis.study import open_study, with_markers
from tattr.cli import main
from tattr.corpus import catalog
from tattr.corpus.storage import store
from tattr.corpus.storage import study_zip as zips
from tattr.corpus.storage.snapshot import Snapshot
from tattr.errors import InputError
from tattr.features.markers import Markers
from tattr.languages import ENGLISH
from tattr.views import accuracy
from tattr.views.report import report
from tests import made_up
from tests.ui.screens import leads, screen

PARAMETERS = some.fixed_dictionaries(
    {},
    optional={
        "features": some.sampled_from(["word1", "frequent-words+punct2", "style", "cohesive"]),
        "classifier": some.sampled_from(["contrast", "burrows", "nb"]),
        "words": some.sampled_from(["50", "120"]),
        "commonest": some.just("12"),
        "folds": some.just("2"),
        "seed": some.sampled_from(["42", "7"]),
        "translators": some.just("Ash,Cole"),
        "struck": some.sampled_from(["style:verily", "word1:the,all:period"]),
        "markers": some.just("own"),
        "works": some.just("Tale 1"),
        "test": some.just("own-other"),
    },
)


@pytest.fixture(scope="module")
def saved():
    """An imported study, whose own settings the user may since have changed."""
    corpus = made_up.corpus({"Ash": "and", "Birch": None, "Cole": None}, works=4, words=2000)
    learned, other = (
        replace(corpus, texts=tuple(text for text in corpus.texts if (text.work == "Tale 3") == side))
        for side in (False, True)
    )
    snapshot = Snapshot(corpus=learned, settings={"words": "80", "k": "3", "works": "Tale 0"})
    store.save(
        "own-study",
        with_markers(snapshot, Markers.of([("and", "additive"), ("but", "adversative")], ENGLISH)),
    )
    store.save("own-other", Snapshot(corpus=other))
    yield str(store.folder_of("own-study"))
    store.delete("own-study")
    store.delete("own-other")


def run(line):
    with redirect_stdout(io.StringIO()) as printed:
        assert main([*shlex.split(line)[1:], "--json"]) == 0
    (row,) = json.loads(printed.getvalue())
    return row["accuracy"], row["low"], row["samples"]


def figures(result):
    return result.accuracy, result.low, result.samples


def study_of(saved, parameters, tmp):
    """As the app makes it: from a link, which names another corpus by its identifier."""
    path = tmp / "link.zip"
    path.write_bytes(zips.export(replace(store.load("own-study"), settings={"markers": ""} | parameters)))
    return replace(open_study(str(path), {}), address=saved)


def shown(parameters):
    """The Accuracy page, without its heat map: the lead, the link and the command."""
    with patch("tattr.ui.accuracy.comparison"):
        app = screen("accuracy", **parameters)
    return leads(app)[0], dict(app.query_params), app.code[0].value


@settings(max_examples=15)
@given(parameters=PARAMETERS)
def test_every_way_to_a_study_gives_the_same_figure(saved, tmp_path_factory, parameters):
    folder = tmp_path_factory.mktemp("study")
    study = study_of(saved, parameters, folder)
    expected = figures(study.evaluation())

    assert study_of(saved, study.settings.parameters, folder).settings == study.settings
    lead, link, command = shown({"corpus": "own-study"} | parameters)
    assert accuracy.lead(study.evaluation()) == lead
    assert shown(link) == (lead, link, command)
    assert run(command) == expected
    (folder / "study.zip").write_bytes(zips.export(study.exported()))
    assert run(f"tattr evaluate {folder / 'study.zip'}") == expected
    notebook = api.Study(folder / "study.zip")
    assert figures(notebook.accuracy().iloc[0]) == expected
    verdicts = notebook.verdicts()
    assert notebook.texts()["translator"][verdicts["text"]].tolist() == verdicts["translator"].tolist()


def test_the_report_has_the_split_of_the_screen(saved):
    study = open_study(saved, {"k": "20"})
    page = report(study).decode()
    assert accuracy.lead(study.evaluation()) != accuracy.lead(study.without("works").evaluation())
    assert f"{study.evaluation().accuracy:.0%}" in page and "tested on Tale 0" in page
    assert page.count("--test-works") == 2  # to evaluate, and to report


def test_options_override_saved_settings_one_at_a_time(saved):
    study = open_study(saved, {"words": "90", "test": str(store.folder_of("own-other"))})
    assert (study.protocol.words, study.protocol.k, study.settings.works) == (90, 3, ())
    assert study.protocol.marker_rule.markers.phrases == ("and", "but")
    assert open_study(saved, {}, ignore_saved=True).settings == read_settings({})


def test_a_study_cannot_name_a_path(saved, tmp_path):
    (tmp_path / "markers.txt").write_text("however")
    with pytest.raises(InputError, match="not here"):
        study_of(saved, {"test": saved}, tmp_path)
    study = study_of(saved, {"markers": str(tmp_path / "markers.txt")}, tmp_path)
    assert study.protocol.marker_rule.markers.phrases == ("and", "but")


@pytest.mark.parametrize(
    ("name", "value"),
    [("words", "3"), ("translators", "Elm"), ("works", "Lost"), ("struck", "upon"), ("classifier", "x")],
)
def test_a_fault_names_its_setting(saved, name, value):
    with pytest.raises(SettingError) as raised:
        open_study(saved, {name: value})
    assert raised.value.setting == name


def test_a_link_without_its_list_gives_no_figure():
    with pytest.raises(SettingError, match="list of cohesive markers"):
        open_study("gospels", {"markers": "own"})


def test_a_catalog_name_has_the_corrections_made_in_the_app():
    corpus = catalog.open_entry("gospels")
    store.save(
        "gospels",
        Snapshot(corpus=replace(corpus, texts=corpus.texts[1:]), word_lists={"markers": (("lo", "other"),)}),
    )
    try:
        study = open_study("gospels", {})
        assert (study.corpus.texts, study.settings) == (corpus.texts[1:], read_settings({}))
    finally:
        store.delete("gospels")
