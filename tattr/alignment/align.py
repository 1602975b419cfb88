"""Which texts render the same work: their paths, and their rows."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from tattr.alignment.candidates import Candidate
from tattr.alignment.edits import apply_edits
from tattr.alignment.pairs import Aligner, Input
from tattr.alignment.paths import Path
from tattr.alignment.pivots import paths_from_pivots
from tattr.alignment.quorum import agreed_bounds, cut_at, without_strays
from tattr.alignment.rows import Alignment, Parallel, merge_paths
from tattr.corpus.readers.naming import file_of
from tattr.corpus.text import Corpus, Text, checksum_of
from tattr.reuse.wording import COPY_SHARE, REVISED_SHARE
from tattr.runtime.cache import cached


@cached(disk=False)
def align(corpus: Corpus, shown: tuple[int, ...] | None = None) -> Alignment:
    """Parallels come in the order of their first text, and their columns in the order of the corpus.

    With the places of some texts as `shown`, the same paths give rows for those alone. They can be
    finer, down to the steps of the pivot, whether or not it is shown.
    """
    order = sorted(range(len(corpus.texts)), key=lambda place: _sort_key(corpus.texts[place]))
    texts = [corpus.texts[place] for place in order]
    given = Input(
        texts=tuple(replace(text.bare, keys=text.keys) if text.keys else text.bare for text in texts),
        translators=_numbered(text.translator or None for text in texts),
        titles=_numbered(_title(text) for text in texts),
        files=_numbered(file_of(text) if text.keys else None for text in texts),
    )
    found = _search(given)
    rows: Iterable[Parallel] = found.parallels
    if shown is not None:
        rows = _rows(Aligner(given), found.paths, {order.index(place) for place in shown})

    def places(numbers: Iterable[int]) -> tuple[int, ...]:
        return tuple(order[number] for number in numbers)

    parallels = [
        replace(each, texts=places(each.texts)).narrowed(sorted(places(each.texts))) for each in rows
    ]
    alignment = Alignment(
        paths=tuple(
            tuple(replace(path, texts=places(path.texts)) for path in group) for group in found.paths
        ),
        parallels=tuple(sorted(parallels, key=lambda each: (each.texts[0], each.bounds[0, 0]))),
        copies=tuple(sorted(tuple(sorted(places(group))) for group in found.copies)),
    )
    return apply_edits(alignment, corpus)


def _sort_key(text: Text) -> tuple[str, str]:
    """Ties between pivots follow the order of the texts, so another key would give other rows."""
    spans = ", ".join(f"({start}, {end}, '{region}')" for start, end, region in text.spans)
    return checksum_of(f"{text.checksum}[{spans}]"), text.name


def _title(text: Text) -> tuple[str, str] | None:
    """Columns of one table need no title to be of one work."""
    return (text.work.casefold(), text.part) if text.work or text.keys else None


def _numbered(values: Iterable[Hashable | None]) -> tuple[int, ...]:
    """A number for each value that says only which are equal. None equals nothing."""
    numbers: dict[Hashable, int] = {}
    return tuple(at if value is None else numbers.setdefault(value, at) for at, value in enumerate(values))


@cached()
def _search(given: Input) -> Alignment:
    from scipy.cluster.hierarchy import DisjointSet

    everything, translators = range(len(given.texts)), given.translators
    if len(everything) < 2:
        return Alignment(parallels=(), copies=())
    aligner = Aligner(given)
    copies, versions = DisjointSet(everything), DisjointSet(everything)

    def is_copy(candidate: Candidate) -> bool:
        a, b = candidate.texts
        least = REVISED_SHARE if translators[a] == translators[b] else COPY_SHARE
        return aligner.shared_wording(candidate) >= least

    candidates = []
    for candidate in aligner.candidates:
        a, b = candidate.texts
        one_translator, is_copied = translators[a] == translators[b], is_copy(candidate)
        if is_copied:
            copies.merge(a, b)
        # One translator's books can overlap, as the Gospels do; but a wrong name must not part twins.
        if is_copied or (one_translator and aligner.renders_whole(candidate)):
            versions.merge(a, b)
        elif one_translator:
            continue
        candidates.append(candidate)

    for candidate in aligner.likely_copies():
        if is_copy(candidate):
            copies.merge(*candidate.texts)
            versions.merge(*candidate.texts)

    def are_different_works(a: int, b: int) -> bool:
        return translators[a] == translators[b] and not versions.connected(a, b)

    paths = tuple(paths_from_pivots(aligner, candidates, are_different_works))
    return Alignment(
        paths=paths,
        parallels=tuple(_rows(aligner, paths, everything)),
        copies=tuple(tuple(group) for group in copies.subsets() if len(group) > 1),
    )


def _rows(aligner: Aligner, paths: Iterable[Sequence[Path]], shown: Collection[int]) -> Iterator[Parallel]:
    for group in paths:
        wanted = [path for path in group if path.texts[1] in shown]
        texts = [text for text in (group[0].texts[0], *(path.texts[1] for path in wanted)) if text in shown]
        if len(texts) > 1:
            yield _merged(aligner, wanted).narrowed(texts)


def _merged(aligner: Aligner, paths: Sequence[Path]) -> Parallel:
    """Paths that are outvoted get more bounds than their units have, so here bounds count `offsets`."""
    pivot, agreed = paths[0].texts[0], agreed_bounds(paths)
    offsets, finer = {pivot: aligner.units(pivot).offsets}, []
    for path in without_strays(paths, aligner.units):
        other = path.texts[1]
        cut, offsets[other] = cut_at(path, agreed, aligner.units, aligner.texts[other])
        finer.append(cut)

    def fill(first: int, second: int, *parts: range) -> Path:
        texts = first, second
        ends = np.array([[part.start, part.stop] for part in parts])
        own = [np.searchsorted(offsets[text], aligner.units(text).offsets) for text in texts]
        rows, columns = (range(*np.searchsorted(units, at)) for units, at in zip(own, ends, strict=True))
        path = aligner.fill(first, second, rows, columns)
        bounds = np.stack([units[at] for units, at in zip(own, path.bounds.T, strict=True)], axis=1)
        return replace(path, bounds=bounds)

    rows = merge_paths(finer, fill)
    bounds = np.stack([offsets[text][at] for text, at in zip(rows.texts, rows.bounds.T, strict=True)], axis=1)
    return Parallel(texts=rows.texts, bounds=bounds, confidence=rows.confidence)
