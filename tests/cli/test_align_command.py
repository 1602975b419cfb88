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


FRENCH = [
    "Le bac partait de Calais à 6 heures.",
    "Martin attendait sur le quai avec ses deux valises et un parapluie que sa tante Hortense lui avait prêté.",
    "Il pleuvait.",
    "Le capitaine arriva enfin.",
    "Où était donc Hortense ?",
]
ENGLISH = [
    "The ferry left Calais at 6.",
    "Martin waited on the quay with his two suitcases and an umbrella that his aunt Hortense had lent him.",
    "It was raining, and at last the captain arrived.",
    "But where was Hortense?",
]


def test_lines_are_listed_by_number_with_the_source_first(tmp_path, capsys):
    files = written(tmp_path, fr="\n".join(FRENCH) + "\n", en="\r\n".join([ENGLISH[0], "", *ENGLISH[1:]]))
    rows, _ = aligned(capsys, "--lines", "--source", *files)
    assert [row["lines"] for row in rows] == [[[0], [0]], [[], [1]], [[1], [2]], [[2, 3], [3]], [[4], [4]]]
    assert (rows[3]["source"], rows[3]["texts"]) == (" ".join(FRENCH[2:4]), [ENGLISH[2]])


def test_lines_of_one_language_are_matched_by_wording_and_not_by_number(tmp_path, capsys):
    rows, _ = aligned(
        capsys, "--lines", *written(tmp_path, a="\n".join(ASH[:2] + ASH[3:]), b="\n".join(BIRCH))
    )
    assert [row["lines"] for row in rows[-3:]] == [
        [[at - 1], [at]] for at in range(len(BIRCH) - 3, len(BIRCH))
    ]


def test_a_source_is_printed_whole_beside_its_translation(tmp_path, capsys):
    rows, _ = aligned(capsys, "--source", *written(tmp_path, fr=" ".join(FRENCH), en=" ".join(ENGLISH)))
    assert [row["source"] for row in rows] == [*FRENCH[:2], " ".join(FRENCH[2:4]), FRENCH[4]]
    assert [row["texts"] for row in rows] == [[sentence] for sentence in ENGLISH]


def test_a_story_is_found_in_a_collection_and_in_no_other_book(corpora, capsys):
    source = corpora / "sources/Chekhov_DamaSSobachkoy.txt"
    rows, _ = aligned(capsys, "--source", source, corpora / "russian/Garnett_LadyWithTheDog.txt")
    named = [row["texts"][0] for row in rows if "Сергеевн" in row["source"]]
    assert len(named) > 20 and sum("Sergeyevna" in cell for cell in named) > 0.9 * len(named)
    rows, message = aligned(capsys, "--source", source, corpora / "russian/Hogarth_Childhood.txt")
    assert not any(row["source"] and row["texts"][0] for row in rows)
    assert "is the source of none of the files" in message


def test_two_languages_without_a_source_are_pointed_to_the_option(tmp_path, capsys):
    _, message = aligned(capsys, *written(tmp_path, fr=" ".join(FRENCH * 5), en=" ".join(ENGLISH * 5)))
    assert "Name an original with --source" in message
