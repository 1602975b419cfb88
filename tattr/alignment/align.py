"""Which texts render the same work, and their rows."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from tattr.alignment.candidates import Echo
from tattr.alignment.edits import apply_edits
from tattr.alignment.pairs import Matcher
from tattr.alignment.pivots import weave
from tattr.alignment.rows import Alignment
from tattr.corpus.readers.naming import file_of
from tattr.corpus.text import Corpus, Text, checksum_of
from tattr.runtime.cache import cached

COPY_SHARE = 0.6
"""Two editions of a translation share this much of their six-word phrases; two translations do not."""
REVISED_SHARE = 0.35
"""Enough when one translator made both."""


@cached(disk=False)
def align(corpus: Corpus) -> Alignment:
    """Parallels come in the order of their first text, and their columns in the order of the corpus."""
    # The search sees the texts in an order of their own, and of their metadata only what is the same.
    order = sorted(range(len(corpus.texts)), key=lambda place: _identity(corpus.texts[place]))
    texts = [corpus.texts[place] for place in order]
    found = _search(
        tuple(replace(text.bare, keys=text.keys) if text.keys else text.bare for text in texts),
        translators=_sameness(text.translator or None for text in texts),
        titles=_sameness(_title(text) for text in texts),
        files=_sameness(file_of(text) if text.keys else None for text in texts),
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
    """What texts are sorted by. Ties between pivots follow it, so another order would give other rows."""
    spans = ", ".join(f"({start}, {end}, '{region}')" for start, end, region in text.spans)
    return checksum_of(f"{text.checksum}[{spans}]"), text.name


def _title(text: Text) -> tuple[str, str] | None:
    """Columns of one table need no title to be of one work."""
    return (text.work.casefold(), text.part) if text.work or text.keys else None


def _sameness(values: Iterable[Hashable | None]) -> tuple[int, ...]:
    """A number for each value that says only which are equal. None equals nothing."""
    numbers: dict[Hashable, int] = {}
    return tuple(
        place if value is None else numbers.setdefault(value, place) for place, value in enumerate(values)
    )


@cached()
def _search(
    texts: tuple[Text, ...], translators: tuple[int, ...], titles: tuple[int, ...], files: tuple[int, ...]
) -> Alignment:
    from scipy.cluster.hierarchy import DisjointSet

    if len(texts) < 2:
        return Alignment(parallels=(), copies=())
    by_title = defaultdict(list)
    for text, title in enumerate(titles):
        by_title[title].append(text)
    namesakes = [group for group in by_title.values() if len(group) > 1]
    matcher = Matcher(texts, namesakes, files)
    copies, versions = DisjointSet(range(len(texts))), DisjointSet(range(len(texts)))
    echoes = []
    for echo in _with_keyed_pairs(matcher, [[at for at in group if texts[at].keys] for group in namesakes]):
        one_hand = translators[echo.texts[0]] == translators[echo.texts[1]]
        is_copy = matcher.sameness(echo) >= (REVISED_SHARE if one_hand else COPY_SHARE)
        if is_copy:
            copies.merge(*echo.texts)
        # One translator's books can overlap, as the Gospels do; but a wrong name must not part twins.
        if one_hand and not (is_copy or matcher.renders_whole(echo)):
            continue
        echoes.append(echo)
        if one_hand or is_copy:
            versions.merge(*echo.texts)

    def are_different_works(a: int, b: int) -> bool:
        return translators[a] == translators[b] and not versions.connected(a, b)

    parallels = tuple(weave(matcher, echoes, are_different_works))
    return Alignment(
        parallels=parallels, copies=tuple(tuple(group) for group in copies.subsets() if len(group) > 1)
    )


def _with_keyed_pairs(matcher: Matcher, groups: Sequence[Sequence[int]]) -> list[Echo]:
    """Texts with the same title and shared keys are parallel, and need no anchors."""
    keyed = {pair for group in groups for pair in combinations(group, 2) if matcher.share_keys(*pair)}
    no_anchors = np.empty((0, 2), dtype=np.int64)
    return [echo for echo in matcher.echoes if echo.texts not in keyed] + [
        Echo(pair, no_anchors, min(len(matcher.words[text]) for text in pair)) for pair in sorted(keyed)
    ]
