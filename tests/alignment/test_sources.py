import random
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np
import pytest

from tattr.alignment import edits
from tattr.alignment.align import align
from tattr.alignment.lines import line_rows
from tattr.alignment.sources import source_links, source_stretches, with_source
from tattr.corpus.text import Corpus, Key, Relation, Text
from tattr.languages import Language

GREEK, LATIN = "αβγδεζηικλμνοπρστυφω", "abdefgiklmnoprstuvyz"
NAMES = 150


def vocabulary(letters):
    chance = random.Random(letters)
    return ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(1500)]


def story(seed, count):
    """Sentences as numbers of words, by Zipf's law. Negative numbers are names, which come in bursts."""
    chance, weights = random.Random(seed), list(accumulate(1 / rank for rank in range(3, 1503)))
    return [
        [
            *chance.choices(range(1500), cum_weights=weights, k=chance.randint(4, 24)),
            -1 - seed * NAMES - at // 4 % NAMES,
        ]
        for at in range(count)
    ]


def written(sentences, letters, seed=0, names=True):
    """Names are numerals, the same in both scripts. A translator (a seed) drops a word here and there."""
    chance, words = random.Random(seed), vocabulary(letters)
    return [
        " ".join(
            words[word] if word >= 0 else str(-word)
            for word in sentence
            if (word >= 0 or names) and (not seed or chance.random() > 0.1)
        ).capitalize()
        + " ."
        for sentence in sentences
    ]


def source(sentences, name="source", **options):
    return Text(name=name, content=" ".join(written(sentences, GREEK, **options)), language=Language("grc"))


def translation(sentences, seed=1, **options):
    content = " ".join(written(sentences, LATIN, seed, **options))
    return Text(name=f"text {seed}", translator=f"T{seed}", content=content, language=Language("xx"))


def linked_sentences(corpus, links):
    """The numbers of the sentences at which its links start."""
    return {
        tuple(
            corpus.all_texts[text].content.count(".", 0, at)
            for text, at in zip(links.texts, start, strict=True)
        )
        for start in links.bounds[:-1][links.is_link].tolist()
    }


def assert_finds(corpus, links, wanted):
    found, wanted = linked_sentences(corpus, links), set(wanted)
    assert len(found & wanted) >= 0.95 * max(len(found), len(wanted))


@pytest.fixture(scope="module")
def two_versions():
    sentences = story(0, 120)
    texts = translation(sentences, 1), translation(sentences, 2)
    return Corpus(name="", texts=texts, sources=(source(sentences),))


def test_a_lexicon_is_learned_where_no_word_is_shared_and_finds_an_omission():
    sentences = story(0, 500)
    kept = [*range(200), *range(215, 500)]
    text = translation([sentences[at] for at in kept], names=False)
    corpus = Corpus(name="", texts=(text,), sources=(source(sentences, names=False),))
    (links,) = source_links(corpus)
    assert_finds(corpus, links, zip(kept, range(485), strict=True))


def test_excerpts_find_their_sources_and_places_and_strangers_find_none():
    first, second, unused, strange = (story(seed, 400) for seed in range(4))
    texts = translation(second[250:330], 1), translation(first[40:140], 2), translation(strange[:100], 3)
    sources = source(first, "a"), source(second, "b"), source(unused, "c")
    corpus = Corpus(name="", texts=texts, sources=sources)
    late, early = source_links(corpus)
    assert (late.texts, early.texts) == ((4, 0), (3, 1))
    assert_finds(corpus, late, zip(range(250, 330), range(80), strict=True))
    assert_finds(corpus, early, zip(range(40, 140), range(100), strict=True))


def test_parts_may_come_in_another_order():
    sentences = story(0, 300)
    corpus = Corpus(
        name="", texts=(translation(sentences[150:] + sentences[:150]),), sources=(source(sentences),)
    )
    late, early = source_links(corpus)
    assert_finds(corpus, late, zip(range(150, 300), range(150), strict=True))
    assert_finds(corpus, early, zip(range(150), range(150, 300), strict=True))
    assert late.bounds[-1, 1] <= early.bounds[0, 1]


@pytest.mark.parametrize("count", [30, 400])
def test_a_lone_source_of_something_else_is_unmatched_though_the_translations_agree(count):
    texts = tuple(translation(story(1, count), seed) for seed in (1, 2, 3))
    corpus = Corpus(name="", texts=texts, sources=(source(story(0, count)),))
    assert source_links(corpus) == ()
    (rows,) = align(corpus).parallels
    assert source_stretches(corpus, rows) is None
    assert with_source(corpus, rows) is rows


def test_with_no_word_shared_a_part_is_placed_by_the_lengths_of_its_sentences():
    sentences = story(0, 1200)
    text = translation(sentences[700:1100], names=False)
    corpus = Corpus(name="", texts=(text,), sources=(source(sentences, names=False),))
    (links,) = source_links(corpus)
    assert_finds(corpus, links, zip(range(700, 1100), range(400), strict=True))


def test_chapter_files_are_tried_in_the_order_of_their_numbers():
    sentences = story(0, 480)
    texts = tuple(
        replace(translation(sentences[40 * at :][:40], names=False), name=str(at), part=f"ch{at + 1}")
        for at in reversed(range(12))
    )
    corpus = Corpus(name="", texts=texts, sources=(source(sentences, names=False),))
    for links, at in zip(source_links(corpus), reversed(range(12)), strict=True):
        assert_finds(corpus, links, zip(range(40 * at, 40 * at + 40), range(40), strict=True))


def test_a_retelling_that_shares_some_passages_is_unmatched():
    sentences, other = story(0, 300), story(1, 300)
    retold = [sentences[at] if at % 12 < 7 else other[at] for at in range(300)]
    corpus = Corpus(
        name="", texts=(translation(sentences), translation(retold, 2)), sources=(source(sentences),)
    )
    assert [links.texts for links in source_links(corpus)] == [(2, 0)]


def test_row_numbers_that_slip_are_not_believed():
    def numbered(text):
        starts = [0, *(at + 2 for at, mark in enumerate(text.content[:-1]) if mark == ".")]
        return replace(text, keys=tuple(Key(start, str(row)) for row, start in enumerate(starts)))

    sentences, kept = story(0, 200), [*range(140), *range(141, 200)]
    text = numbered(translation([sentences[at] for at in kept]))
    corpus = Corpus(name="", texts=(text,), sources=(numbered(source(sentences)),))
    (links,) = source_links(corpus)
    assert_finds(corpus, links, zip(kept, range(199), strict=True))


def test_a_tables_source_column_follows_its_keys():
    keys = (Key(0, "1"), Key(6, "2"))
    text = Text(name="a", content="Fine.\nAnd you?\n", keys=keys)
    original = Text(name="s", content="Bien.\n¿Y tú?\n", keys=keys, language=Language("es"))
    corpus = Corpus(
        name="", texts=(text,), sources=(original,), relations=(Relation("translation", "a", "s"),)
    )
    (links,) = source_links(corpus)
    assert links.bounds.tolist() == [[0, 0], [6, 6], [13, 15]]


def test_rows_keep_their_bounds_and_get_their_sentences(two_versions):
    (rows,) = align(two_versions).parallels
    assert np.array_equal(rows.bounds, align(replace(two_versions, sources=())).parallels[0].bounds)
    found, original, text = source_stretches(two_versions, rows), *two_versions.all_texts[::-2]
    assert found.source == 2
    assert [original.content.count(".", 0, end) for end in found.end] == [
        text.content.count(".", 0, end) for end in rows.bounds[1:, 0]
    ]


def test_rows_that_share_a_sentence_are_joined_and_an_omission_stands_alone():
    sentences = story(0, 120)
    sentences[30] = [*sentences[30], *sentences[31]][:40]
    del sentences[31]
    rendered = [*sentences[:30], sentences[30][:12], sentences[30][12:], *sentences[31:70], *sentences[75:]]
    texts = translation(rendered, 1), translation(rendered, 2)
    corpus = Corpus(name="", texts=texts, sources=(source(sentences),))
    rows = with_source(corpus, align(corpus).parallels[0])
    sizes = [
        [
            corpus.all_texts[text].content.count(".", *pair)
            for text, *pair in zip(rows.texts, *bounds, strict=True)
        ]
        for bounds in pairwise(rows.bounds.tolist())
    ]
    assert [size for size in sizes if size != [1, 1, 1]] == [[1, 2, 2], [5, 0, 0]]


@pytest.mark.parametrize("kind", ["merged", "split", "moved"])
def test_a_correction_holds_in_the_rows_and_in_each_pairs_links(two_versions, kind):
    rows = with_source(two_versions, align(two_versions).parallels[0])
    cuts = {0: int(rows.bounds[10, 0]) + 9}
    edit = getattr(edits, kind)(two_versions, rows, 10, *([] if kind == "merged" else [cuts]))
    corrected = replace(two_versions, row_edits=(edit,))
    after = with_source(corrected, align(corrected).parallels[0])
    wanted = [list(bound) for bound in edit.bounds]
    assert after.bounds[10 : 10 + len(wanted)].tolist() == wanted
    assert source_links(corrected)[0].bounds[10 : 10 + len(wanted)].tolist() == [row[:2] for row in wanted]


@pytest.mark.parametrize("content", ["", "\n\n", "...", "Ναί.", "Ναί.\n\n*\nΟὔ.\n"])
def test_every_line_is_in_one_row_whatever_the_files_hold(content):
    odd, plain = Text(name="", content=content), Text(name="", content="Yes.\nNo, sir.\n")
    for files in ([odd, plain], [plain, odd], [odd, odd], [odd, plain, odd]):
        for rows in (line_rows(files[0], files[1:]), line_rows(None, files)):
            for column, file in enumerate(files):
                listed = [number for row in rows for number in row.lines[column]]
                assert listed == list(range(len(file.content.splitlines())))
        source_links(Corpus(name="", texts=tuple(files[1:]), sources=(files[0],)))
