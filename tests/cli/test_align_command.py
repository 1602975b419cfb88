import json

from tattr.cli import main
from tattr.corpus.loading import read_text
from tests.ferry import ASH, BIRCH


def aligned(capsys, *paths):
    assert main(["align", "--json", *map(str, paths)]) == 0
    printed = capsys.readouterr()
    return json.loads(printed.out), printed.err


def written(folder, **contents):
    for name, content in contents.items():
        (folder / f"{name}.txt").write_text(content, encoding="utf-8")
    return [folder / f"{name}.txt" for name in contents]


def test_columns_follow_the_order_of_the_files(tmp_path, capsys):
    files = written(tmp_path, Ferry_b=" ".join(BIRCH), Ferry_a=" ".join(ASH[:2] + ASH[3:]))
    rows, _ = aligned(capsys, *files)
    assert [row["texts"] for row in rows] == [
        [b, "" if a == ASH[2] else a] for b, a in zip(BIRCH, ASH, strict=True)
    ]
    assert rows[2]["confidence"] == 0 and rows[0]["confidence"] > 0.8
    assert main(["align", *map(str, files)]) == 0
    assert "Ferry_b.txt" in capsys.readouterr().out.splitlines()[0]


def test_unrelated_files_are_never_linked(tmp_path, capsys):
    other = "The committee met on Tuesday to discuss the budget. Nothing was decided. It meets again in May."
    rows, message = aligned(capsys, *written(tmp_path, a=" ".join(ASH), b=other))
    assert not any(all(row["texts"]) for row in rows)
    assert "b.txt renders nothing that the other files do" in message


def test_one_file_is_refused(tmp_path, capsys):
    assert main(["align", *map(str, written(tmp_path, a=" ".join(ASH)))]) == 2
    assert "two or more files" in capsys.readouterr().err


def test_every_word_of_real_files_comes_once_and_notes_stand_alone(corpora, capsys):
    for names in (
        ["ibsen/Sharp_Ghosts.txt", "ibsen/Archer_Ghosts.txt"],
        [f"quixote/{name}_p2_ch33.txt" for name in ("Shelton", "Ormsby", "Jarvis")],
    ):
        rows, _ = aligned(capsys, *(corpora / name for name in names))
        for column, name in enumerate(names):
            content = read_text(name, (corpora / name).read_bytes()).content
            assert [word for row in rows for word in row["texts"][column].split()] == content.split()
        aside = [
            row["texts"]
            for row in rows
            if any(part in row["texts"][0] for part in ("Gutenberg", "Lemster breed"))
        ]
        assert aside and not any(any(texts[1:]) for texts in aside)


def test_unmatched_rows_too_come_alike_in_any_order_of_files(tmp_path, capsys):
    other = "The committee met on Tuesday to discuss the budget. Nothing was decided."
    files = written(tmp_path, a=" ".join(ASH), b=other, c=" ".join(BIRCH), d="Prices rose. Markets fell.")
    (forward, _), (backward, message) = aligned(capsys, *files), aligned(capsys, *files[::-1])
    assert [row["texts"] for row in forward] == [row["texts"][::-1] for row in backward]
    assert [f"{name}.txt renders nothing" in message for name in "abcd"] == [False, True, False, True]
