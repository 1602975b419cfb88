"""A text's metadata: one spelling for each name, and corrections."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tattr.corpus.naming import letters_of
from tattr.corpus.text import Text


def tidy(value: str) -> str:
    return " ".join(unicodedata.normalize("NFC", value).split())


def unify(texts: Sequence[Text]) -> tuple[Text, ...]:
    """Give "Garnett" and "garnett " one spelling, and likewise works and authors."""
    translators = _spellings((text.translator for text in texts), _folded)
    authors = _spellings((text.author for text in texts), _folded)
    works = _spellings((text.work for text in texts), lambda work: letters_of(work) or work)
    unified = []
    for text in texts:
        names = translators[text.translator], authors[text.author], works[text.work]
        if names != (text.translator, text.author, text.work):
            text = replace(text, translator=names[0], author=names[1], work=names[2])
        unified.append(text)
    return tuple(unified)


def _folded(name: str) -> str:
    return tidy(name).casefold()


def _spellings(names: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """For each name, the best of its spellings: in mixed case if there is one, then the commonest."""
    counts = Counter(names)
    best: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower(), name.isupper(), -counts[name], name)):
        best.setdefault(key(name), tidy(name))
    return {name: best[key(name)] for name in counts}
