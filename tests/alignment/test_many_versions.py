import re

import numpy as np
import pytest

from tattr.alignment import pairs
from tattr.alignment.align import align
from tattr.alignment.gaps import doubtful_gaps
from tattr.alignment.rows import Parallel
from tattr.corpus.text import Corpus, RowEdit, Text
from tests.made_up import prose


def corpus_of(*contents):
    return Corpus(name="", texts=tuple(Text(name=str(n), content=each) for n, each in enumerate(contents)))


def nouns(cell):
    return re.findall(r"\b[b-v]{3}[aeiou]{2}\b", cell)


def test_many_versions_stay_one_work_for_a_search_each(monkeypatch):
    searches, find_path = [], pairs.find_path
    monkeypatch.setattr(pairs, "find_path", lambda *given: searches.append(1) or find_path(*given))
    tales = [prose(700, topic=topic, seed=seed) for topic in range(2) for seed in range(40)]
    alignment = align(corpus_of(*tales, tales[5] + "Finis."))
    assert [parallel.texts for parallel in alignment.parallels] == [(*range(40), 80), tuple(range(40, 80))]
    assert alignment.copies == ((5, 80),)
    assert len(searches) == 79


def test_a_version_unlike_the_pivot_is_aligned_through_its_neighbour(cells):
    """The go-between glosses each of the others' words with the stranger's word for it."""
    plain = [prose(1500, topic=0, seed=seed) for seed in range(7)]
    stranger = prose(1500, topic=1, seed=9)
    lines = zip(plain[0].splitlines(), stranger.splitlines(), strict=True)
    go_between = "\n".join(
        f"{ours.rsplit(maxsplit=2)[0]} {' '.join(nouns(theirs)[:4])}." for ours, theirs in lines
    )
    assert not align(corpus_of(plain[1], stranger)).parallels
    corpus = corpus_of(stranger, go_between, *plain[1:])
    alignment = align(corpus)
    assert alignment.paths[0][0].texts[0] > 1
    (parallel,) = alignment.parallels
    expected = zip(*(text.content.splitlines() for text in corpus.texts), strict=True)
    assert cells(corpus, parallel) == [list(row) for row in expected]


def test_a_row_ends_where_most_versions_end_a_sentence(cells):
    versions = []
    for seed in range(8):  # each joins other sentences, so that they never all agree
        lines = prose(800, seed=seed).splitlines()
        versions.append(
            "".join(f"{line[:-1]}, " if n % 8 == seed else f"{line} " for n, line in enumerate(lines))
        )
    corpus = corpus_of(*versions)
    (parallel,) = align(corpus).parallels
    rows = cells(corpus, parallel)
    assert len(rows) == 70  # the pivot's sentences
    assert all(nouns(cell) == nouns(row[0]) for row in rows for cell in row)


def test_a_chapter_does_not_end_with_the_last_sentence_of_a_short_book(corpora):
    from benchmarks.versions import marks

    three, first = marks(3, chapters=3)[2], marks(4, chapters=1)[3]
    corpus = corpus_of(*(" ".join(verse for _, verse in version) for version in (three, first)))
    (parallel,) = align(corpus).parallels
    assert corpus.texts[0].content[: parallel.bounds[-1, 0]].strip().endswith(three[44][1])


@pytest.mark.parametrize(
    ("sizes", "confidence", "expected"),
    [
        ([[20, 20], [30, 0], [20, 20]], [0.9, 0, 0.9], []),
        ([[20, 20], [30, 0], [20, 20]], [0.9, 0, 0.4], [[1, 1]]),
        ([[20, 20], [30, 0], [20, 50]], [0.9, 0, 0.9], [[1, 1]]),  # its words are in the next row
        ([[20, 20], [30, 0], [0, 30], [20, 20]], [0.9, 0, 0, 0.9], [[1, 1], [2, 0]]),
    ],
)
def test_a_gap_is_doubtful_unless_the_text_is_shorter_between_sure_rows(sizes, confidence, expected):
    bounds = 5 * np.cumsum([[0, 0], [500, 500], *sizes], axis=0)
    corpus = corpus_of("word " * (bounds[-1, 0] // 5), "verb " * (bounds[-1, 1] // 5))
    parallel = Parallel(texts=(0, 1), bounds=bounds, confidence=np.array([0.9, *confidence]))
    assert np.argwhere(doubtful_gaps(corpus, parallel)[1:]).tolist() == expected
    edit = RowEdit(tuple(text.checksum for text in corpus.texts), tuple(map(tuple, bounds[1:].tolist())))
    assert not doubtful_gaps(Corpus(name="", texts=corpus.texts, row_edits=(edit,)), parallel).any()
