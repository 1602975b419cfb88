from hypothesis import given
from hypothesis import strategies as st

from tattr.corpus.text import Text
from tattr.reuse.wording import Wording, containment, shared_wording


def wording(content):
    return Wording.of(Text(name="", content=content, private=True))


def test_words_count_but_not_capitals_or_stops():
    ours = wording("So he shook his fist at the grey sky.")
    theirs = wording("And then, at last, he shook his fist; at the grey sea!")
    assert containment(ours, theirs) == 2 / 4
    assert shared_wording(ours, theirs, 5)[1] == [(7, 1, 4)]
    assert containment(ours, wording("So he shook his fists at the grey sky.")) == 0
    assert containment(wording(""), ours) == containment(ours, wording("")) == 0


@given(*[st.lists(st.sampled_from(["cat", "dog"]), min_size=6, max_size=40)] * 2)
def test_it_agrees_with_comparing_the_phrases_one_by_one(ours, theirs):
    a, b = ([words[at : at + 6] for at in range(len(words) - 5)] for words in (ours, theirs))
    pair = wording(" ".join(ours)), wording(" ".join(theirs))
    is_shared, runs = shared_wording(*pair, 3)
    assert is_shared.tolist() == [phrase in b for phrase in a]
    assert containment(*pair) == is_shared.mean()
    assert bool(runs) == is_shared.any()
    assert all(ours[run.ours :][: run.words] == theirs[run.theirs :][: run.words] for run in runs)
