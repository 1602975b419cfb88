"""Preparing a corpus, and scoring an unknown text so that no model judges content that it has learned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.attribution.versions import Version
from tattr.annotation.names import disputed_names, names_beside, names_in
from tattr.annotation.tokens import Names, Tokens
from tattr.arrays import Ints
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import CONTROLLED, PAPER_K, Protocol
from tattr.datasets.samples import even_cuts
from tattr.features.counts import Counts, count
from tattr.features.sets import DEFAULT_FEATURES, set_names
from tattr.models.attribution.panel import ALL, Panel, Windows, learn
from tattr.models.estimator import CountTable
from tattr.runtime.cache import cached


@dataclass(frozen=True, repr=False)
class Scored:
    panel: Panel
    bounds: Ints
    """Where each window starts in the content; last, where the final one ends."""
    table: CountTable
    windows: Windows


def held_out_protocol(protocol: Protocol, words: int) -> Protocol:
    """Calibration needs passages of one length and folds that keep content apart, under either protocol."""
    return replace(protocol.with_statistics_of(CONTROLLED), content_apart=True, words=words)


@cached()
def panel_of(corpus: Corpus, protocol: Protocol, features: str, classifier: str, words: int) -> Panel:
    counting.annotate_for(corpus, protocol, [features])
    own = held_out_protocol(protocol, words)
    samples = counting.samples_of(corpus, own)
    counting.require_enough_text(corpus, samples, own)
    counts = counting.counts_of(corpus, own, features)
    if not protocol.commonest_first and not protocol.k and len(counts.features) > PAPER_K:
        own = replace(own, k=PAPER_K)
    return learn(counts, counting.counts_of(corpus, own, DEFAULT_FEATURES), samples, classifier, own)


def alone(text: Text) -> Corpus:
    return Corpus(name="", texts=(replace(text.bare, private=True),))


def masking_alike(corpus: Corpus, text: Text, protocol: Protocol) -> tuple[Protocol, Protocol]:
    """The protocols for the corpus and for the text, under which no word is counted in one and masked in the other.

    The corpus keeps its own, and so its cached model, unless it counts a word that is a name in the text.
    """
    reading = protocol.reading
    if not reading.mask_names:
        return protocol, protocol
    known, new = (counting.cases_of(each, reading.body_only) for each in (corpus, alone(text)))
    disputed = disputed_names(known, new)

    def masking(names: Names) -> Protocol:
        return replace(protocol, reading=replace(reading, names=Names(names.words | disputed)))

    return masking(names_in(known)) if disputed else protocol, masking(names_beside(known, new))


def score(text: Text, versions: Sequence[Version], panel: Panel, protocol: Protocol, features: str) -> Scored:
    tokens = counting.tokens_of(alone(text), protocol.reading)
    bounds, words, fold = _windows(tokens, versions, panel)
    ranges = pd.DataFrame({"text": 0, "start": bounds[:-1], "end": bounds[1:]})
    counts = {}
    for name in {*set_names(features), DEFAULT_FEATURES}:
        annotated, occurrences = counting.occurrences_of(alone(text), protocol, name)
        counts[name] = count(occurrences, annotated, ranges, name, keep_rare=True)
    table = CountTable(panel.lay_out(Counts.join(list(counts.values()))), ranges.assign(words=words))
    return Scored(panel, bounds, table, panel.score(table, counts[DEFAULT_FEATURES], fold))


def _windows(tokens: Tokens, versions: Sequence[Version], panel: Panel) -> tuple[Ints, Ints, Ints]:
    """Bounds, words and folds. Windows are as long as the corpus's samples, and end where the fold changes."""
    size = round(panel.calibration.words)
    starts = tokens.start[tokens.is_word]
    before = _places_to_cut(tokens.sentence[tokens.is_word], size // 2)
    fold = _folds(starts[before[:-1]], versions, panel.samples)
    parts = [0]
    for change in np.flatnonzero(np.diff(fold)) + 1:
        if min(before[change] - before[parts[-1]], len(starts) - before[change]) >= 0.6 * size:
            parts.append(int(change))
    cuts = [0]
    for first, stop in pairwise([*parts, len(fold)]):
        cuts += [first + cut for cut in even_cuts(before[first : stop + 1] - before[first], size)[1:]]
    commonest = [np.bincount(fold[first:stop] - ALL).argmax() + ALL for first, stop in pairwise(cuts)]
    return np.append(starts, tokens.end[-1])[before[cuts]], np.diff(before[cuts]), np.array(commonest)


def _places_to_cut(sentence: Ints, longest: int) -> Ints:
    """From each word's sentence: the words that open one, every 25th word in an overlong one, and the end.

    >>> _places_to_cut(np.repeat([0, 1], [3, 40]), 30).tolist()
    [0, 3, 25, 43]
    """
    opens = np.diff(sentence, prepend=-1) > 0
    sentence = np.cumsum(opens) - 1
    opens |= (np.bincount(sentence)[sentence] > longest) & (np.arange(len(opens)) % 25 == 0)
    return np.append(np.flatnonzero(opens), len(opens))


def _folds(offsets: Ints, versions: Sequence[Version], samples: pd.DataFrame) -> Ints:
    """For each place in the unknown text, the fold that holds out the corpus's versions of it."""
    fold = np.full(len(offsets), ALL)
    for version in reversed(versions):  # the strongest has the last word
        own = samples[samples["text"] == version.text]
        for anchors in version.stretches if len(own) else ():
            inside = slice(*np.searchsorted(offsets, anchors[[0, -1], 0]))
            sample = np.searchsorted(own["start"], np.interp(offsets[inside], *anchors.T), side="right") - 1
            fold[inside] = own["fold"].to_numpy()[np.maximum(sample, 0)]
    matched = np.flatnonzero(fold != ALL)
    if 4 * len(matched) < len(fold) or not len(matched):
        return fold
    # So much of the text is that work that the rest probably is too.
    nearest = matched[np.searchsorted((matched[1:] + matched[:-1]) / 2, np.arange(len(fold)))]
    return np.asarray(fold[nearest])
