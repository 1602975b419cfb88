import random

import pytest

from tattr.analysis.doubts import answered, doubts_of
from tattr.analysis.study import Study
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus, Text
from tattr.views.doubts import account
from tests.corpus.test_annotated import ESSAY
from tests.corpus.test_cleaning import STORY

NOUNS = [
    f"{first}{second}"
    for first in "bar cor dun fel gam hol".split()
    for second in "ba ker lin mot nup rad set vix".split()
]


def story(seed, paragraphs=60):
    """The same events for every seed, told with other small words."""
    events, wording = random.Random(0), random.Random(seed)

    def sentence():
        nouns = events.sample(NOUNS, events.randint(4, 9))
        return (
            "Then "
            + " ".join(f"{wording.choice(['the', 'a', 'his', 'that'])} {noun}" for noun in nouns)
            + "."
        )

    return [" ".join(sentence() for _ in range(4)) for _ in range(paragraphs)]


def study(*versions):
    texts = (
        Text(name=f"{name}.txt", translator=name, work="Weir", content="\n\n".join(paragraphs))
        for name, paragraphs in zip(("Moss", "Reed"), versions, strict=False)
    )
    return Study(snapshot=Snapshot(corpus=Corpus(name="Weir", texts=tuple(texts))))


@pytest.fixture
def prefaced():
    return study([ESSAY] * 15 + story(1), story(2))


def test_an_essay_that_no_other_version_has_is_in_doubt(prefaced):
    (doubt,) = doubts_of(prefaced)
    assert doubt.text.content[doubt.start : doubt.end] == "\n\n".join([ESSAY] * 15)
    assert doubt.sounds_editorial
    assert doubt.is_unmatched
    assert f"{doubt.words} of those kept in doubt" in account(prefaced)[0]


def test_a_text_alone_is_doubted_by_its_voice():
    (doubt,) = doubts_of(study([ESSAY] * 15 + story(1)))
    assert (doubt.start, doubt.is_unmatched) == (0, False)


def test_what_an_abridgement_lacks_is_not_in_doubt():
    assert not doubts_of(study(story(1), story(2)[20:]))
    assert not doubts_of(study(story(1), story(2)[:25] + story(2)[40:]))


def test_a_close_that_no_other_version_has_is_in_doubt_in_any_voice():
    (doubt,) = doubts_of(study(story(1, 90) + [STORY] * 5, story(2, 90)))
    assert (doubt.end, doubt.sounds_editorial) == (len(doubt.text.content.rstrip()), False)


@pytest.mark.parametrize("is_translation", [True, False])
def test_either_answer_settles_it(prefaced, is_translation):
    after = Study(snapshot=answered(prefaced.snapshot, doubts_of(prefaced)[0], is_translation))
    assert account(after)[0].endswith("none in doubt.")
    assert ("critics" in after.corpus.texts[0].kept()) == is_translation
