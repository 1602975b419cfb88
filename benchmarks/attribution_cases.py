"""The corpora and unknown texts that attribution is measured on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np

from tattr.analysis.attribution.beside import cut
from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.gospels import gospel_texts
from tattr.corpus.loading import open_corpus, read_text
from tattr.corpus.text import Corpus, Text
from tattr.runtime import places


@dataclass(frozen=True)
class Case:
    family: str
    corpus: Corpus
    text: Text

    @property
    def is_own(self) -> bool:
        return self.text.translator in self.corpus.translators


def corpora() -> Path:
    return places.mirror() or Path("../shared/corpora")


@cache
def read(pattern: str) -> tuple[Text, ...]:
    """Files named Translator_Work. An original's author stands as its translator."""
    texts = []
    for path in sorted(corpora().glob(f"{pattern}.txt")):
        hand, work = path.stem.split("_", 1)
        hand += " (author)" * (path.parent.name == "originals")
        text = read_text(path.name, path.read_bytes())
        texts.append(replace(text, translator=hand, work=work.replace("_", "").lower(), author=""))
    return tuple(texts)


def against(family: str, known: Sequence[Text], unknown: Sequence[Text]) -> Iterator[Case]:
    """Each unknown text against the known ones without it."""
    for text in unknown:
        yield Case(family, Corpus(name=family, texts=tuple(each for each in known if each is not text)), text)


def ibsen() -> tuple[Text, ...]:
    return read("ibsen/*") + read("ibsen_more/*")


def strangers(kind: str) -> tuple[Text, ...]:
    patterns = {
        "Ibsen": ("outsiders/Marx*", "outsiders/Charles*", "originals/Wilde*"),
        "Homer": ("outsiders/Derby*", "outsiders/Butcher*"),
        "Russian": ("outsiders/Maude*", "outsiders/Kotel*", "originals/[BDES]*", "originals/Wells*"),
    }
    return tuple(text for pattern in patterns[kind] for text in read(pattern))


def sets() -> dict[str, tuple[Text, ...]]:
    return {"Ibsen": ibsen(), "Homer": read("homer/*"), "Russian": read("russian/*")}


def whole_works() -> Iterator[Case]:
    for kind, texts in sets().items():
        yield from against(kind, texts, texts + strangers(kind))


def one_text_each() -> Iterator[Case]:
    for kind, work in (("Ibsen", "ghosts"), ("Homer", "iliad"), ("Russian", "fathersandsons")):
        known = [text for text in sets()[kind] if text.work == work]
        others = [text for text in sets()[kind] if text.work != work]
        yield from against("One text each", known, [*others, *strangers(kind)])


def bibles() -> Iterator[Case]:
    """Two to five of six translators, learned from Matthew and Luke, and tried on John."""
    texts = open_corpus("gospels").texts + open_corpus(str(corpora() / "bible")).texts
    names, chance = sorted({text.translator for text in texts}), np.random.default_rng(1)
    for size in (2, 2, 2, 3, 3, 4, 5):
        chosen = chance.choice(names, size, replace=False)
        known = [text for text in texts if text.translator in chosen and text.work in ("Matthew", "Luke")]
        yield from against("Bibles", known, [text for text in texts if text.work == "John"])


def letters() -> Iterator[Case]:
    """The Gospels' translators, tried on books of another kind."""
    books = {45: "Romans", 46: "1 Corinthians", 58: "Hebrews", 66: "Revelation"}
    yield from against("Gospels → letters", open_corpus("gospels").texts, gospel_texts(books))


def quixote() -> Iterator[Case]:
    """Two of three translators, learned from twenty chapters, and tried on three others."""
    corpus = open_corpus("quixote")
    by = {name: [text for text in corpus.texts if text.translator == name] for name in corpus.translators}
    unknown = [text for chapters in by.values() for text in chapters[32:35]]
    for pair in combinations(by, 2):
        yield from against("Don Quixote", [text for name in pair for text in by[name][:20]], unknown)


def speakers() -> Iterator[Case]:
    """The twelve who spoke most in English, in four corpora of three: early speeches known, late ones not."""
    texts = [text for text in open_corpus(str(corpora() / "europarl")).texts if text.source_language == "en"]
    known, unknown = [], []
    for text in sorted(texts, key=lambda text: -len(text.content))[:12]:
        middle = text.keys[len(text.keys) * 3 // 5].start
        known.append(replace(cut(text, 0, middle), translator=text.author, work=text.author, private=False))
        unknown.append(replace(cut(text, middle, len(text.content)), translator=text.author))
    for group in range(4):
        yield from against(
            "Europarl speakers", known[group::4], unknown[group::4] + unknown[(group + 1) % 4 :: 4]
        )


def excerpts(text: Text, words: int, most: int) -> list[Text]:
    """Up to `most` that don't overlap, spread evenly, each from the start of a sentence."""
    tokens = neutral_tokens(text)
    starts, sentence = tokens.start[tokens.is_word], tokens.sentence[tokens.is_word]
    firsts = np.linspace(0, len(starts) - words - 1, min(most, len(starts) // words) + 1)[:-1] if most else []
    bounds = [starts[np.searchsorted(sentence, sentence[[int(at), int(at) + words]])] for at in firsts]
    return [cut(text, int(start), int(end)) for start, end in bounds]
