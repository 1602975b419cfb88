from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import alignment as gold
from tattr.alignment import align as aligning
from tattr.alignment.align import align
from tattr.alignment.unmatched import rows_in_order
from tattr.corpus.loading import read_text
from tattr.corpus.text import Corpus, Key, Text
from tests.ferry import ASH, BIRCH, CEDAR, ferry
from tests.made_up import prose, read_files


def corpus_of(*contents):
    return Corpus(name="", texts=tuple(Text(name=str(n), content=each) for n, each in enumerate(contents)))


@cache
def tale(topic, seed, words=1000):
    return prose(words, topic=topic, seed=seed)


def test_a_split_sentence_shares_its_row(cells):
    corpus = ferry()
    (parallel,) = align(corpus).parallels
    assert cells(corpus, parallel) == [list(row) for row in zip(ASH, BIRCH, CEDAR, strict=True)]
    assert parallel.confidence.min() > 0.8


def test_what_one_leaves_out_the_others_still_share(cells):
    for short in ("Ash", "Birch", "Cedar"):
        versions = {"Ash": ASH, "Birch": BIRCH, "Cedar": CEDAR}
        versions[short] = [*versions[short][:2], "", *versions[short][3:]]
        corpus = ferry(**versions)
        (parallel,) = align(corpus).parallels
        assert cells(corpus, parallel) == [list(row) for row in zip(*versions.values(), strict=True)]


@pytest.mark.parametrize("shown", [(0, 1), (0, 2), (1, 2), (0, 1, 2)])
def test_rows_for_some_texts_come_from_the_same_paths(cells, monkeypatch, shown):
    versions = {"Ash": ASH, "Birch": BIRCH, "Cedar": [*CEDAR[:2], "", *CEDAR[3:]]}
    corpus = ferry(**versions)
    (paths,) = align(corpus).paths
    assert len(paths) == 2 and {text for path in paths for text in path.texts} == {0, 1, 2}
    monkeypatch.setattr(aligning, "paths_from_pivots", None)
    (parallel,) = align(corpus, shown).parallels
    rows = cells(corpus, parallel)
    assert parallel.texts == shown
    assert rows == [[row[text] for text in shown] for row in zip(*versions.values(), strict=True)]
    assert [sure > 0 for sure in parallel.confidence] == [sum(map(bool, row)) > 1 for row in rows]


def test_a_text_that_is_not_shown_joins_no_rows():
    lines = [tale(0, seed).splitlines() for seed in range(3)]
    joined = [
        f"{a.rsplit(maxsplit=1)[0]}, {b.lower()}" for a, b in zip(lines[2][::2], lines[2][1::2], strict=True)
    ]
    corpus = corpus_of(*map("\n".join, [lines[0], lines[1], joined]))  # it lacks some words, so is no pivot
    assert [len(align(corpus, shown).parallels[0]) for shown in (None, (0, 1))] == [50, 100]
    assert align(corpus, (0,)).parallels == ()


def test_the_order_of_the_texts_changes_nothing(cells):
    found = set()
    for texts in permutations(ferry(Ash=ASH[1:], Birch=BIRCH, Cedar=CEDAR[:3] + CEDAR[4:]).texts):
        corpus = Corpus(name="", texts=texts)
        (parallel,) = align(corpus).parallels
        found.add(tuple(frozenset(row) for row in cells(corpus, parallel)))
    assert len(found) == 1


def test_a_corrected_name_does_not_repeat_the_search(monkeypatch):
    corpus = ferry()
    before = align(corpus)
    monkeypatch.setattr(aligning, "Aligner", None)
    renamed = replace(
        corpus, texts=(replace(corpus.texts[0], translator="Ashe", year=1900), *corpus.texts[1:])
    )
    assert np.array_equal(align(renamed).parallels[0].bounds, before.parallels[0].bounds)


def test_chapter_files_find_their_places_in_a_whole_book():
    book = "".join(tale(topic, 0) for topic in range(4))
    corpus = corpus_of(book, *(tale(topic, seed) for seed in (1, 2) for topic in (2, 0, 3, 1)))
    parallels = align(corpus).parallels
    assert [each.texts for each in parallels] == [(0, 2, 6), (0, 4, 8), (0, 1, 5), (0, 3, 7)]
    assert [book[each.bounds[0, 0] : each.bounds[-1, 0]] for each in parallels] == [
        tale(n, 0) for n in range(4)
    ]


def test_stories_are_found_in_two_collections_in_any_order():
    ours, theirs = "".join(tale(n, 0) for n in (1, 2, 3, 4)), "".join(tale(n, 1) for n in (4, 5, 1, 6))
    found = [
        (ours[start[0] : end[0]], theirs[start[1] : end[1]])
        for start, end in (each.bounds[[0, -1]] for each in align(corpus_of(ours, theirs)).parallels)
    ]
    assert found == [(tale(1, 0), tale(1, 1)), (tale(4, 0), tale(4, 1))]


def test_any_number_of_columns():
    (parallel,) = align(corpus_of(*(tale(0, seed) for seed in range(15)))).parallels
    assert parallel.bounds.shape == (101, 15)


def test_unrelated_texts_stay_apart():
    assert align(corpus_of(*(tale(topic, 0, 300) for topic in range(12)))).parallels == ()


def test_one_translators_texts_are_twins_only_if_one_renders_the_whole_of_the_other():
    def by_one_hand(*contents):
        texts = tuple(replace(text, translator="Ash") for text in corpus_of(*contents).texts)
        return [each.texts for each in align(Corpus(name="", texts=texts)).parallels]

    assert by_one_hand(tale(0, 0), tale(0, 1)) == [(0, 1)]
    assert by_one_hand(tale(0, 0) + tale(1, 0), tale(0, 1) + tale(2, 0)) == []


def test_copies_are_noticed_and_aligned():
    book = tale(1, 0) + tale(2, 0)
    reset = book.replace("\n", " ").replace(" the ", " the\n")
    alignment = align(corpus_of(book, reset, tale(2, 0), tale(2, 1), "Oh.", "Oh."))
    assert alignment.copies == ((0, 1, 2), (4, 5))
    assert [each.texts for each in alignment.parallels][:2] == [(0, 1), (0, 1, 2, 3)]


def keyed(name, verses, work="Psalm"):
    starts = np.cumsum([0, *(len(verse) + 1 for verse in verses.values())]).tolist()
    keys = tuple(map(Key, starts, verses))
    return Text(name=name, translator=name, work=work, content="\n".join(verses.values()), keys=keys)


def test_keys_are_followed_whatever_the_words(cells):
    texts = (
        keyed("Ash", {"1": "Rain. More rain.", "2": "Wind.", "4": "Snow."}),
        keyed("Birch", {"1": "Showers.", "2": "A gale.", "3": "Hail.", "4": "Frost."}),
        keyed("Cedar", {"1": "Wet.", "3": "Sleet.", "4": "Ice."}),
    )
    corpus = Corpus(name="", texts=texts)
    (parallel,) = align(corpus).parallels
    assert cells(corpus, parallel) == [
        ["Rain. More rain.", "Showers.", "Wet."],
        ["Wind.", "A gale.", ""],
        ["", "Hail.", "Sleet."],
        ["Snow.", "Frost.", "Ice."],
    ]


def test_two_files_own_row_numbers_are_not_shared_keys(cells):
    ours, theirs = tale(0, 0).splitlines(), tale(0, 1).splitlines()[10:]
    numbered = [{str(n): line for n, line in enumerate(lines)} for lines in (ours, theirs)]
    corpus = Corpus(name="", texts=(keyed("Ash", numbered[0], "One"), keyed("Birch", numbered[1], "Other")))
    assert [ours[10], theirs[0]] in cells(corpus, align(corpus).parallels[0])


def merged(lines, at):
    return [*lines[:at], " ".join(lines[at : at + 2]), *lines[at + 2 :]]


def table(lines, heading="id,text", row="{number},{line}"):
    return "\n".join(
        [heading, *(row.format(number=n, line=line) for n, line in enumerate(lines, 1))]
    ).encode()


OURS, THEIRS = tale(0, 0).splitlines(), tale(0, 1).splitlines()


@pytest.mark.parametrize(
    ("ours", "theirs", "layout"),
    [
        (ours, theirs, layout)
        for ours, theirs in [
            (OURS, merged(THEIRS, 3)),
            (OURS, merged(THEIRS, 96)),
            (OURS, THEIRS[10:]),
            (OURS[:6], merged(THEIRS[:6], 1)),
        ]
        for layout in ("two tables", "with chapters", "one table")
    ]
    + [(merged(OURS, 40), merged(THEIRS, 45), "two tables")],
)
def test_tables_that_number_their_own_rows_are_aligned_by_text(cells, ours, theirs, layout):
    shape = ("chapter,id,text", "1,{number},{line}") if layout == "with chapters" else ()
    files = [("Ash_Tale.csv", table(ours, *shape)), ("Birch_Tale.csv", table(theirs, *shape))]
    if layout == "one table":
        above, below = (
            table(ours, "translator,id,text", "Ash,{number},{line}"),
            table(theirs, "", "Birch,{number},{line}"),
        )
        files = [("tale.csv", above + below)]
    corpus = read_files(files, name="Tale")
    (parallel,) = align(corpus).parallels
    links = [row for row in cells(corpus, parallel) if all(row)]
    assert len(links) >= min(len(ours), len(theirs)) - 1
    assert all(a.split()[1::2] == b.split()[1::2] for a, b in links)  # the nouns


def test_the_row_numbers_of_unrelated_tables_pair_nothing():
    files = [("Ash_Tale.csv", table(OURS)), ("Birch_Tale.csv", table(tale(1, 1).splitlines()))]
    assert align(read_files(files, name="Tale")).parallels == ()


@pytest.mark.parametrize("one_table", [False, True])
def test_row_numbers_stand_if_the_wording_bears_them_out_or_one_table_has_both(one_table):
    files = [("Ash_Tale.csv", table(OURS)), ("Birch_Tale.csv", table(THEIRS))]
    if one_table:
        files = [
            (
                "tale.csv",
                table(map(",".join, zip(OURS, tale(1, 1).splitlines(), strict=True)), "id,Ash,Birch"),
            )
        ]
    (parallel,) = align(read_files(files, name="Tale")).parallels
    assert parallel.confidence.tolist() == [1] * 100


@settings(max_examples=25)
@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 3), st.integers(0, 99), st.integers(0, 100)), max_size=3),
        min_size=2,
        max_size=4,
    )
)
def test_any_cuts_and_shuffles_give_every_word_once(plans):
    contents = [
        "".join(
            line
            for topic, first, count in plan
            for line in tale(topic, seed).splitlines(True)[first:][:count]
        )
        for seed, plan in enumerate(plans)
    ]
    corpus = corpus_of(*contents)
    alignment = align(corpus)
    for place in range(len(contents)):
        taken = sorted(
            each.bounds[[0, -1], each.texts.index(place)].tolist()
            for each in alignment.parallels
            if place in each.texts
        )
        assert all(before[1] <= after[0] for before, after in pairwise(taken))
    for each in (*alignment.parallels, whole := rows_in_order(corpus, alignment)):
        steps = np.diff(each.bounds, axis=0)
        assert (steps >= 0).all() and steps.any(axis=1).all() and len(steps) == len(each.confidence)
        assert ((each.confidence >= 0) & (each.confidence <= 1)).all()
    assert not whole.bounds[0].any() and whole.bounds[-1].tolist() == list(map(len, contents))


@pytest.mark.parametrize("content", ["", "...", "Word", "No. " * 3000, "word " * 3000])
def test_degenerate_texts_do_no_harm(content):
    corpus = corpus_of(content, content, " ".join(ASH), " ".join(BIRCH))
    assert (2, 3) in [each.texts for each in align(corpus).parallels]


def test_gospels_pair_only_with_themselves(corpora):
    def book(version, name):
        return " ".join(verse for _, verse in gold.verses(version, name))

    assert align(corpus_of(book("KJV", "Matthew"), book("KJV", "Mark"), book("WEB", "Luke"))).parallels == ()
    both = corpus_of(*(book(version, name) for version in ("KJV", "YLT") for name in ("Mark", "Matthew")))
    assert [each.texts for each in align(both).parallels] == [(0, 2), (1, 3)]


def test_verses_are_found_through_cuts_and_a_preface(corpora):
    kjv, web = gold.verses("KJV", "Mark"), gold.verses("WEB", "Mark")
    links, words, _ = gold.agreement(gold.Gold.of(kjv, " "), gold.Gold.of(web, " "), gold.overlap)
    assert links >= 0.99 and words >= 0.99
    for cuts in (1, 30):
        damaged = gold.Gold.of(gold.damaged(web, cuts), " ")
        assert gold.agreement(gold.Gold.of(kjv, " "), damaged, gold.overlap)[0] >= links - 0.01


def test_verse_aligns_with_prose_but_not_with_another_book(corpora):
    prose_books, verse_books = (gold.books(f"homer/{name}_Odyssey.txt") for name in ("Butler", "Pope"))
    assert gold.ends_found([gold.Gold.of(prose_books[4:8]), gold.Gold.of(verse_books[4:8])], 3) == 1
    assert align(corpus_of(prose_books[3][1], verse_books[14][1])).parallels == ()


def test_two_editions_are_copies_and_two_translations_are_not(corpora):
    paths = [
        "ibsen/Archer_Ghosts.txt",
        "ibsen/Sharp_Ghosts.txt",
        "other_editions/Archer_Ghosts_Heinemann.txt",
    ]
    alignment = align(
        Corpus(name="", texts=tuple(read_text(path, (corpora / path).read_bytes()) for path in paths))
    )
    assert alignment.copies == ((0, 2),)
    assert [each.texts for each in alignment.parallels] == [(0, 1, 2)]


def test_an_abridged_story_is_found_in_two_collections(cells):
    whole, other = (tale(1, seed, 2000).splitlines(True) for seed in (0, 1))
    abridged = [line for place, line in enumerate(other) if place % 10 not in (4, 5, 6)]
    corpus = corpus_of("".join([tale(2, 0, 3000), *whole]), "".join([*abridged, tale(3, 1, 3000)]))
    (parallel,) = align(corpus).parallels
    links = [row for row in cells(corpus, parallel) if all(row)]
    twins = [[a.strip(), b.strip()] for a, b in zip(whole, other, strict=True)]
    assert sum(link in twins for link in links) >= 0.95 * len(abridged)
