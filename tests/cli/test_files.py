import json

import pytest

from tattr import cli
from tattr.cli import main
from tests.made_up import prose

LINE = "“It’s late,” said the miller at the café."


@pytest.fixture
def tales(tmp_path, monkeypatch):
    folder = tmp_path / "tales [1]"
    folder.mkdir()
    for seed, (name, habit) in enumerate({"Alder_Mill": "upon", "Birch_Road": "whilst"}.items()):
        (folder / f"{name}.txt").write_text(prose(3000, topic=seed, habit=habit, seed=seed))
    (tmp_path / "line.txt").write_text(LINE, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.mark.parametrize("command", [["text", "line.txt"], ["stylo", "tales [1]"]])
def test_output_holds_what_would_be_printed(tales, command, capsysbinary, tmp_path):
    assert main(command) == 0
    printed = capsysbinary.readouterr().out
    assert main([*command, "--output", "result"]) == 0
    assert not capsysbinary.readouterr().out
    assert (tmp_path / "result").read_bytes() == printed != b""


@pytest.mark.parametrize(
    ("file", "output"), [("missing.txt", "line.txt"), ("line.txt", "./line.txt"), ("line.txt", "no/folder")]
)
def test_output_destroys_nothing_by_mistake(tales, file, output, tmp_path):
    assert main(["text", file, "--output", output]) == 2
    assert (tmp_path / "line.txt").read_text(encoding="utf-8") == LINE


def test_wildcards_are_expanded_where_the_shell_does_not(tales, monkeypatch, capsys):
    monkeypatch.setattr(cli, "_SHELL_EXPANDS", False)
    for name in ("a", "b"):
        (tales / f"{name}.text").write_text(f"The miller came down, said {name}.")
    assert main(["align", str(tales / "*.text"), "--lines", "--json"]) == 0
    texts = [text for row in json.loads(capsys.readouterr().out) for text in row["texts"] if text]
    assert sorted(text[-2] for text in texts) == ["a", "b"]


def test_a_text_without_sentence_ends_is_told_so(tales, capsys):
    path = tales / "Alder_Mill.txt"
    path.write_text(" ".join("".join(filter(str.isalpha, word)) for word in path.read_text().lower().split()))
    assert main(["evaluate", str(tales)]) == 2
    assert "hardly any sentence ends" in capsys.readouterr().err
