"""Which texts render the same work, and their rows."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from tattr import progress
from tattr.alignment.echoes import Echo
from tattr.alignment.edits import apply_edits
from tattr.alignment.matching import Matcher
from tattr.alignment.rows import Alignment, Parallel
from tattr.alignment.weaving import weave
from tattr.cache import cached
from tattr.corpus.text import Corpus, Text


@cached(disk=False)
def align(corpus: Corpus) -> Alignment:
    """Parallels come in the order of their first text, and their columns in the order of the corpus."""
    # The search sees the texts in an order of their own, and of their metadata only what is the same.
    order = sorted(range(len(corpus.texts)), key=lambda place: _identity(corpus.texts[place]))
    texts = [corpus.texts[place] for place in order]
    found = _search(
        tuple(replace(text.bare, keys=text.keys) if text.keys else text.bare for text in texts),
        translators=_sameness(text.translator or None for text in texts),
        titles=_sameness((text.work.casefold(), text.part) if text.keys else None for text in texts),
    )
    parallels = []
    for parallel in found.parallels:
        places = np.array(order)[list(parallel.texts)]
        columns = np.argsort(places)
        parallels.append(
            replace(parallel, texts=tuple(places[columns].tolist()), bounds=parallel.bounds[:, columns])
        )
    parallels.sort(key=lambda parallel: (parallel.texts[0], int(parallel.bounds[0, 0])))
    copies = sorted(tuple(sorted(order[text] for text in group)) for group in found.copies)
    return apply_edits(Alignment(parallels=tuple(parallels), copies=tuple(copies)), corpus)


def _identity(text: Text) -> tuple[str, str]:
    return text.reading_key, text.name


def _sameness(values: Iterable[Hashable | None]) -> tuple[int, ...]:
    """A number for each value that says only which are equal. None equals nothing."""
    numbers: dict[Hashable, int] = {}
    return tuple(
        place if value is None else numbers.setdefault(value, place) for place, value in enumerate(values)
    )


@cached()
def _search(texts: tuple[Text, ...], translators: tuple[int, ...], titles: tuple[int, ...]) -> Alignment:
    if len(texts) < 2:
        return Alignment(parallels=(), copies=())
    progress.report("Finding the texts that render the same work")
    matcher = Matcher(texts)
    copies = DisjointSet(range(len(texts)))
    echoes = []
    for echo in _with_keyed_pairs(matcher, titles):
        is_copy = matcher.is_copy(echo)
        if is_copy:
            copies.merge(*echo.texts)
        if is_copy or translators[echo.texts[0]] != translators[echo.texts[1]]:
            echoes.append(echo)
    parallels: tuple[Parallel, ...] = tuple(weave(matcher, echoes))
    return Alignment(
        parallels=parallels, copies=tuple(tuple(group) for group in copies.subsets() if len(group) > 1)
    )


def _with_keyed_pairs(matcher: Matcher, titles: Sequence[int]) -> list[Echo]:
    """Texts with the same title and the same keys are parallel on the user's word, and need no anchors."""
    groups = defaultdict(list)
    for text, title in enumerate(titles):
        groups[title].append(text)
    keyed = {
        pair for group in groups.values() for pair in combinations(group, 2) if matcher.share_keys(*pair)
    }
    no_anchors = np.empty((0, 2), dtype=np.int64)
    return [echo for echo in matcher.echoes if echo.texts not in keyed] + [
        Echo(pair, no_anchors, min(len(matcher.words[text]) for text in pair)) for pair in sorted(keyed)
    ]
