"""Invented texts with a known signal."""

import numpy as np

from tattr.corpus.loading import read_upload
from tattr.corpus.text import Corpus, Text

COMMON = "the of and to a in he was that it his with as for had on at by not she but from they all so"


def prose(words, *, topic=0, habit=None, seed=0):
    """Sentences whose nouns depend on `topic` alone, and whose small words on `seed`, with a `habit` word."""
    plot, hand = np.random.default_rng(topic), np.random.default_rng([topic, seed, 1])
    nouns = [
        "".join(plot.choice(list("bcdfgklmnprstv"), 3)) + "".join(plot.choice(list("aeiou"), 2))
        for _ in range(900)
    ]
    sentences = []
    for _ in range(words // 10):
        sentence = [word for noun in plot.choice(nouns, 5) for word in (hand.choice(COMMON.split()), noun)]
        if habit and hand.random() < 0.5:
            sentence[2 * hand.integers(5)] = habit
        sentences.append(" ".join(sentence).capitalize() + ".")
    return "\n".join(sentences) + "\n"


def corpus(habits, *, works=1, words=3000):
    """Each translator in `habits` renders every work."""
    texts = [
        Text(
            name=f"{translator}_Tale{work}.txt",
            content=prose(words, topic=work, habit=habit, seed=seed),
            translator=translator,
            work=f"Tale {work}",
        )
        for seed, (translator, habit) in enumerate(habits.items())
        for work in range(works)
    ]
    return Corpus(name="made up", texts=tuple(texts))


def read_files(files, **options):
    return read_upload(files, **options).corpus
