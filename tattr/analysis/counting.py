"""A corpus under a protocol: its tokens, samples, counts and hits. Every other analysis starts here."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from tattr.alignment.align import align
from tattr.alignment.rows import Alignment
from tattr.analysis.concordance import hits_at
from tattr.annotation.annotate import annotate
from tattr.annotation.names import NameSign, case_counts, name_sign, names_in
from tattr.annotation.published import published_samples
from tattr.annotation.tokens import Depth, Names, Reading, Tokens
from tattr.corpus.cleaning.letters import STOPS
from tattr.corpus.text import Corpus, Text
from tattr.datasets import samples as sampling
from tattr.datasets.dataset import Dataset
from tattr.datasets.protocol import DEFAULT_WORDS, Protocol
from tattr.errors import InputError
from tattr.features.counts import Counts, count, sample_of
from tattr.features.occurrences import Occurrences
from tattr.features.sets import FEATURE_SETS, MarkerRule, set_names
from tattr.runtime import progress
from tattr.runtime.cache import cached

CHARACTERS_A_WORD = 5.5
"""With its space: a rule of thumb for English."""
NO_ALIGNMENT = Alignment(parallels=(), copies=())


@cached(disk=False)
def tokens_of(corpus: Corpus, reading: Reading, depth: Depth = Depth.WORDS) -> Tokens:
    return annotate(corpus.texts, reading, depth)


@cached()
def cases_of(corpus: Corpus, body_only: bool = True) -> pd.DataFrame:
    """The evidence of which words are names."""
    return case_counts(tokens_of(corpus, Reading(body_only=body_only)))


@cached(disk=False)
def names_of(corpus: Corpus, body_only: bool = True) -> Names:
    """What `tokens_of` masks, for reading one of the corpus's texts on its own."""
    return replace(names_in(cases_of(corpus, body_only)), private=corpus.private)


@cached()
def name_sign_of(corpus: Corpus) -> NameSign:
    return name_sign(tokens_of(corpus, Reading()))


def annotate_for(corpus: Corpus, protocol: Protocol, features: Sequence[str]) -> None:
    """Annotate once, as deeply as any of these features needs, rather than a step at a time."""
    sets = [FEATURE_SETS[name] for choice in features for name in set_names(choice)]
    tokens_of(corpus, protocol.reading, max(each.depth_under(protocol.marker_rule) for each in sets))


def samples_of(corpus: Corpus, protocol: Protocol) -> pd.DataFrame:
    """The samples; `tattr.datasets.samples` describes the columns."""
    return _samples(corpus, protocol.for_sampling)


@cached()
def _samples(corpus: Corpus, protocol: Protocol) -> pd.DataFrame:
    tokens = tokens_of(corpus, protocol.reading)
    if protocol.aligned_samples:
        alignment = align(corpus) if protocol.find_twins else NO_ALIGNMENT
        return sampling.passages(corpus, tokens, alignment, protocol.words or DEFAULT_WORDS)
    size = None if protocol.words is None else round(protocol.words * CHARACTERS_A_WORD)
    cuts = [
        (place, *cut)
        for place, text in enumerate(corpus.texts)
        for cut in published_samples(text, size, protocol.reading.body_only)
    ]
    ranges = [sampling.Range(*cut, passage) for passage, cut in enumerate(cuts)]
    return sampling.describe(ranges, corpus, tokens, NO_ALIGNMENT)


def occurrences_of(corpus: Corpus, protocol: Protocol, set_name: str) -> tuple[Tokens, Occurrences]:
    """One feature set's occurrences in the whole corpus, and the table that their positions point into."""
    feature_set = FEATURE_SETS[set_name]
    rule = protocol.marker_rule if feature_set.uses_markers else MarkerRule()
    tokens = tokens_of(corpus, protocol.reading, feature_set.depth_under(rule))
    return tokens, _occurrences(corpus, protocol.reading, rule, set_name)


@cached(disk=False)
def _occurrences(corpus: Corpus, reading: Reading, rule: MarkerRule, set_name: str) -> Occurrences:
    feature_set = FEATURE_SETS[set_name]
    tokens = tokens_of(corpus, reading, feature_set.depth_under(rule))
    progress.report(f"Finding features: {feature_set.title.lower()}")
    return feature_set.occurrences(tokens, rule)


def counts_of(corpus: Corpus, protocol: Protocol, features: str) -> Counts:
    """A row for each of `samples_of`. `features` is a set's name, or several joined by "+"."""
    return Counts.join([_counts(corpus, protocol.for_counting, name) for name in set_names(features)])


@cached()
def _counts(corpus: Corpus, protocol: Protocol, set_name: str) -> Counts:
    tokens, occurrences = occurrences_of(corpus, protocol, set_name)
    return count(occurrences, tokens, samples_of(corpus, protocol), set_name)


def dataset_of(corpus: Corpus, protocol: Protocol, features: str) -> Dataset:
    """The corpus's samples, each labelled with its translator."""
    return Dataset(
        samples=samples_of(corpus, protocol),
        counts=counts_of(corpus, protocol, features),
        classes=corpus.translators,
        features=features,
        protocol=protocol,
        inputs=corpus.cache_key,
    )


def hits_of(corpus: Corpus, protocol: Protocol, set_name: str, feature: str) -> pd.DataFrame:
    """The very occurrences that `counts_of` counts, as hits with their `sample` and `translator`."""
    tokens, occurrences = occurrences_of(corpus, protocol, set_name)
    samples = samples_of(corpus, protocol)
    positions = occurrences.of(feature)
    positions = positions[np.argsort(positions[:, 0], kind="stable")]
    sample = sample_of(positions, tokens, samples)
    positions, sample = positions[sample >= 0], sample[sample >= 0]
    return hits_at(tokens, positions).assign(sample=sample, translator=samples["translator"].array[sample])


def only(corpus: Corpus, *, translators: Collection[str] = (), works: Collection[str] = ()) -> Corpus:
    """The part of a corpus by some translators, or of some works. None means all."""
    texts = tuple(
        text
        for text in corpus.texts
        if (not translators or text.translator in translators) and (not works or text.work in works)
    )
    return corpus if len(texts) == len(corpus.texts) else replace(corpus, texts=texts)


def require_translators(corpus: Corpus) -> None:
    if len(corpus.translators) < 2:
        found = (
            f"only one translator, {corpus.translators[0]}" if corpus.translators else "no named translator"
        )
        raise InputError(
            f"The corpus has {found}, and a comparison needs two. Add another translator's texts, or say who "
            "translated each one: on the Corpus page, with file names like Garnett_Childhood.txt, "
            "or in a table's “translator” column."
        )


def _require_sentences(text: Text, sample_words: int) -> None:
    """Samples are cut at sentence ends, so a long text that has none gives only one."""
    body = text.kept()
    words = len(body.split())
    if words >= 2 * sample_words and sum(map(body.count, STOPS)) <= words / sample_words:
        raise InputError(
            f"{text.name} has {words:,} words but hardly any sentence ends, so it can't be cut into samples. "
            "Use a copy that has its punctuation."
        )


def require_enough_text(corpus: Corpus, samples: pd.DataFrame, protocol: Protocol) -> None:
    """Every translator needs a sample to learn from and another to test."""
    passages = samples.groupby("translator")["passage"].nunique().reindex(corpus.translators, fill_value=0)
    if passages.min() < 2:
        for text in corpus.texts:
            if passages.get(text.translator, 2) < 2:
                _require_sentences(text, protocol.words or DEFAULT_WORDS)
        size = (
            f"{protocol.words or DEFAULT_WORDS:,} words"
            if protocol.aligned_samples or protocol.words
            else "5,000 characters"
        )
        raise InputError(
            f"There is too little text by {', '.join(passages.index[passages < 2])}: each translator needs at "
            f"least two samples of about {size}. Add more text, or choose a shorter sample length."
        )
