"""What Caballero, Calvo and Batyrshin (2021) report, to set beside Tattr's results on the same texts."""

import hashlib
import string
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from tattr.corpus.text import Corpus, checksum_of
from tattr.runtime.cache import cached

_DATA = tomllib.loads((files("tattr.analysis.accuracy") / "paper.toml").read_text(encoding="utf-8"))
_NOT_LETTERS = bytes(set(range(256)) - set(string.ascii_letters.encode()))


@dataclass(frozen=True)
class PaperTable:
    number: int
    train: str
    """"quixote", "ghosts" or "six-plays"."""
    test: str | None
    """None for ten-fold cross-validation."""
    accuracy: dict[tuple[str, str], float]
    """From 0 to 1, by feature set and classifier."""


TABLES = tuple(
    PaperTable(
        table["number"],
        table["train"],
        table.get("test"),
        {
            (features, classifier): round(figure / 100, 4)
            for features, row in table["accuracy"].items()
            for classifier, figure in zip(_DATA["classifiers"], row, strict=True)
        },
    )
    for table in _DATA["table"]
)

QUIXOTE_WORDS: dict[str, list[str]] = {name: words.split() for name, words in _DATA["words"].items()}
"""Table 9: each translator's ten weightiest words, in order."""


def paper_table(corpus: Corpus, test: Corpus | None = None) -> PaperTable | None:
    """The paper's table for this experiment, if it has one, whatever the files and translators are called."""
    wanted = (_recognise(corpus), test and (_recognise(test) or "another corpus"))
    return next((table for table in TABLES if (table.train, table.test) == wanted), None)


@cached(disk=False)
def _recognise(corpus: Corpus) -> str | None:
    """By each translator's texts' plain letters, which no encoding or line ending changes."""
    for name, known in _DATA["corpora"].items():
        if len(corpus.texts) == known["texts"]:
            shelves: dict[str, list[str]] = {}
            for text in corpus.texts:
                letters = text.content.encode("ascii", "ignore").translate(None, _NOT_LETTERS)
                shelves.setdefault(text.translator, []).append(hashlib.sha256(letters).hexdigest())
            if checksum_of(repr(sorted(map(sorted, shelves.values())))).startswith(known["digest"]):
                return str(name)
    return None
