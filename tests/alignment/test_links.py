from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from benchmarks.word_links import gold_scores
from tattr.alignment.links import hmm, links_between
from tattr.alignment.links.lexicon import Side
from tattr.alignment.links.phrases import Outcome, answering
from tattr.alignment.links.training import train
from tattr.corpus.text import Extent, Text, WordLink
from tests import made_up
from tests.ferry import ASH, CEDAR, ferry


def linked_words(corpus, first, second):
    links = links_between(corpus, first, second).offsets(first, 0, len(corpus.texts[first].content))
    return [
        (corpus.texts[first].content[start:end].lower(), corpus.texts[text].content[at:to].lower())
        for start, end, text, at, to, _ in links.itertuples(index=False)
    ]


def test_forward_backward_equals_the_sum_over_every_path():
    random = np.random.default_rng(0)
    emitted, null = random.random((3, 1, 3), np.float32), random.random((3, 1, 1), np.float32)
    direction = hmm._Direction(Side(np.zeros(1, int), np.ones(1, int), None, np.zeros(1, bool)), None)
    jumps = direction._jumps[hmm.LONGEST_JUMP + np.arange(3) - np.arange(-1, 3)[:, None]]
    jumps /= jumps.sum(axis=1, keepdims=True)
    expected, total = np.zeros((3, 3)), 0
    for states, is_linked in product(product(range(3), repeat=3), product([False, True], repeat=3)):
        weight = jumps[0, states[0]] * (emitted[0, 0, states[0]] if is_linked[0] else null[0, 0, 0])
        for step in (1, 2):
            before, state = states[step - 1 : step + 1]
            moved = jumps[before + 1, state] * emitted[step, 0, state]
            weight *= moved if is_linked[step] else null[step, 0, 0] * (state == before)
        expected[range(3), states] += weight * np.array(is_linked)
        total += weight
    found = direction._forward_backward(emitted, null, np.ones((1, 3), np.float32))
    assert found[:, 0] == pytest.approx(expected / total, abs=1e-5)


def test_a_cipher_is_learned_though_its_words_are_out_of_order():
    random = np.random.default_rng(1)
    rows = [random.choice(60, size, replace=False) for size in random.integers(2, 12, 300)]
    shuffled = [row[np.argsort(np.arange(len(row)) + 3 * random.random(len(row)))] for row in rows]
    first, second = np.concatenate(rows), np.concatenate(shuffled)
    texts = [
        Text(name="", content=" ".join(chr(letter + word // 8) + chr(letter + word % 8) for word in words))
        for words, letter in ((first, ord("α")), (second, ord("а")))
    ]
    ends = np.cumsum([0, *map(len, rows)])
    pairs = train(texts[:1], texts[1:], np.stack([ends[:-1], ends[1:]] * 2, axis=1).tolist())
    likely = pairs[pairs["confidence"] > 0.5]
    assert np.mean(first[likely["first"]] == second[likely["second"]]) > 0.99
    assert likely["first"].nunique() > 0.95 * len(first)


def test_links_are_the_same_in_both_directions_and_stay_in_their_work():
    corpus = made_up.corpus({"Ash": None, "Birch": None}, works=2, words=1000)
    ahead, back = linked_words(corpus, 1, 3), linked_words(corpus, 3, 1)
    assert sorted(ahead) == sorted((b, a) for a, b in back)
    nouns = [pair for pair in ahead if pair[0] not in made_up.COMMON.split()]
    assert len(nouns) >= 500 and np.mean([a == b for a, b in nouns]) > 0.99
    assert set(links_between(corpus, 1, 3).offsets(1, 0, 999)["other_text"]) == {3}


def test_texts_with_nothing_in_common_have_no_links():
    corpus = made_up.corpus({"Ash": None, "Birch": None}, works=2, words=300)
    links = links_between(replace(corpus, texts=corpus.texts[::3]), 0, 1)
    assert links.offsets(0, 0, 999).empty
    assert set(links.best["second"]) == set(links.row_of) == {-1}


@pytest.mark.parametrize(("first", "second"), [(0, 1), (1, 0)])
def test_the_latest_correction_replaces_a_words_links(first, second):
    corpus = made_up.corpus({"Ash": None, "Birch": None}, words=300)
    before = links_between(corpus, first, second).offsets(first, 0, 999)
    word, other = before.iloc[3].astype(int), before.iloc[6].astype(int)
    words, theirs = Extent(corpus.texts[first].checksum, word.start, word.end), corpus.texts[second].checksum
    moved = WordLink(words, Extent(theirs, other.other_start, other.other_end))
    emptied = WordLink(words, Extent(theirs, 0, 0))
    for made, expected in (((emptied, moved), [other.other_start]), ((moved, emptied), [])):
        links = links_between(replace(corpus, word_links=made), first, second)
        assert links.offsets(first, word.start, word.end)["other_start"].tolist() == expected


def test_every_token_has_an_outcome_and_a_phrase_lies_in_its_row():
    links = links_between(ferry(Ash=ASH, Cedar=CEDAR[1:3] + CEDAR[4:6]), 0, 1)
    everything = np.arange(len(links.first))
    found = answering(links, everything, everything + 1)
    assert ((found["outcome"] == Outcome.NO_PASSAGE) == (links.row_of < 0)).all()
    phrases = found[found["outcome"] == Outcome.PHRASE]
    rows = links.rows[links.row_of[phrases.index]]
    assert (
        len(phrases) > 25 and (rows[:, 2] <= phrases["first"]).all() and (phrases["stop"] <= rows[:, 3]).all()
    )


def test_greek_is_linked_to_the_king_james(corpora):
    verses = pd.read_csv(corpora / "gold" / "word_links.tsv", sep="\t", quoting=3, keep_default_na=False)
    words, _ = gold_scores(verses[:1700])
    assert 2 * words["is_right"].sum() / (len(words) + words["is_linked"].sum()) > 0.91
