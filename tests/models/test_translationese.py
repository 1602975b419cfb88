import numpy as np
import pandas as pd
import pytest

from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Text
from tattr.models import reference
from tattr.models.translationese import PERIODS, Trial, crossed_folds


def trial(writers, gap, seed=0):
    """Each writer's ten chunks stray together by 1, and each by 1 more."""
    random = np.random.default_rng(seed)
    writer = np.repeat(np.arange(2 * writers), 10)
    score = (
        gap * (writer % 2 - 0.5) + random.normal(size=2 * writers)[writer] + random.normal(size=len(writer))
    )
    chunks = {
        "writer": writer,
        "translated": writer % 2 == 1,
        "score": score,
        "distance": 0.0,
        "lacking": 0.0,
    }
    return Trial(pd.DataFrame(chunks), languages=2, periods=1)


def test_the_limits_about_hold_for_new_writers_of_either_class():
    fresh = trial(20_000, gap=3, seed=99).chunks
    limits = [trial(30, gap=3, seed=seed).limits() for seed in range(20)]
    for kind, scores in fresh.groupby("translated")["score"]:
        original = sum((scores < each.band.low).sum() for each in limits)
        translated = sum((scores > each.band.high).sum() for each in limits)
        assert (original if kind else translated) / (original + translated) < 0.025
        assert original + translated > 0.2 * len(scores) * len(limits)


def test_a_longer_text_is_decided_more_often_but_length_brings_no_certainty():
    one, ten, endless = (trial(100, gap=2.5).limits(chunks).decided for chunks in (1, 10, 1000))
    assert 0 < one < ten == endless < 0.8


def test_a_few_writers_who_happen_to_be_told_apart_earn_no_verdict():
    few = trial(2, gap=3)
    means = few.chunks.groupby(["translated", "writer"])["score"].mean()
    assert means[False].max() < means[True].min()
    assert few.limits(10).decided == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_fold_shares_no_writer_language_or_period(seed):
    random = np.random.default_rng(seed)
    chunks = pd.DataFrame(
        {
            "language": random.choice(["en", "en", "en", "fr", "de", "ru"], 200),
            "year": random.integers(1750, 1950, 200),
            "writer": random.integers(0, 120, 200),
        }
    )
    chunks = chunks.assign(translated=chunks["language"] != "en", period=np.digitize(chunks["year"], PERIODS))
    folds, languages, periods = crossed_folds(chunks)
    assert (languages, periods) == (3, 4)
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(200))
    for fold in folds:
        for column in ("writer", "language", "period"):
            assert set(chunks[column][fold.train]) & set(chunks[column][fold.test]) <= {"en"}


@pytest.mark.parametrize("chunks", [1, 2, 4, 10, 100])
def test_the_reference_keeps_its_claim_on_each_class(chunks):
    stored = reference.load().trial
    limits = stored.limits(chunks)
    assert limits.wrong <= 0.02
    assert limits.decided > min(0.05 * chunks, 0.4)
    assert (stored.languages, stored.periods) == (21, 4)


def test_chunks_are_of_one_length_and_cover_the_text(monkeypatch):
    monkeypatch.setattr(reference, "CHUNK_WORDS", 3)
    tokens = neutral_tokens(Text(name="five words", content="The cat, the Zorblax sat."))
    features = pd.Index(["the", ",", "OTHER", "sat", "the OTHER"])
    assert reference.chunk_counts(tokens, features).toarray().tolist() == [[2, 1, 1, 0, 2], [1, 0, 2, 1, 1]]
