import re
from pathlib import Path

import altair as alt
import pandas as pd
import pytest

from tattr.api import InputError, Study, save
from tests import made_up

GUIDE = Path(__file__).parents[1] / "docs" / "api.md"


def test_the_guides_examples_run(corpora, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, results = {}, []
    for line in "".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)).splitlines():
        if re.match(r"(study\.(?!report)|translationese)", line):
            results.append(eval(line, names))
        else:
            exec(line, names)
    charts = [each.to_dict(validate=True) for each in results if isinstance(each, alt.TopLevelMixin)]
    frames = [each for each in results if isinstance(each, pd.DataFrame) and len(each)]
    assert len(charts) + len(frames) == len(results) > 12
    assert {path.suffix for path in tmp_path.iterdir()} == {".txt", ".xlsx", ".svg", ".tmx", ".html"}


@pytest.fixture
def folder(tmp_path):
    for text in made_up.corpus({"Ash": "verily", "Birch": "indeed", "Cole": None}).texts:
        (tmp_path / text.name).write_text(text.content)
    return tmp_path


def test_settings_apply_and_changing_a_frame_changes_no_later_result(folder):
    study = Study(folder, words=500, translators=["Ash", "Birch"])
    verdicts = study.verdicts()
    verdicts["verdict"] = "nobody"
    assert study.verdicts()["verdict"].value_counts().to_dict() == {"Ash": 6, "Birch": 6}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda folder: Study(folder, word=500), "no setting “word”"),
        (lambda folder: Study(folder, translators=["Elm"]), "no translator “Elm”"),
        (lambda folder: Study(folder).measures("mood"), "no topic"),
        (lambda folder: Study(folder).clusters_chart("pie"), "Choose from: tree"),
        (lambda folder: save(pd.DataFrame(), folder / "table.png"), "should end in"),
    ],
)
def test_bad_input_is_named(folder, call, message):
    with pytest.raises(InputError, match=message):
        call(folder)
