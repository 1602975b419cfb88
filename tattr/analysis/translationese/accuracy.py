"""How well translations can be told from originals, and from one another's source languages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from tattr.datasets.dataset import Dataset
from tattr.datasets.material import UNKNOWN, Material, require_both_kinds
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.datasets.shards import Cutting, counted
from tattr.errors import InputError
from tattr.features.sets import set_names
from tattr.languages.identity import language_name
from tattr.models.classifiers import classifier_named
from tattr.models.evaluation import Evaluation, cross_validate
from tattr.runtime.cache import cached

ORIGINAL, TRANSLATED = "Original", "Translated"
DEFAULT_FEATURES = "style"
DEFAULT_CLASSIFIER = "lr"
PAPER_FEATURES = ("function-words", "top-pos2", "top-pos3")
DEFAULT_WORDS = 1800
"""With their punctuation, about the paper's 2,000 tokens."""
LEAST_CHUNKS = 2


class TooLittleError(InputError):
    """A class has too few chunks."""


def adapted(protocol: Protocol) -> Protocol:
    """Either protocol, for this task. The paper's differs in its shuffled folds, and in keeping shortcuts."""
    return replace(
        protocol.with_statistics_of(CONTROLLED),
        reading=CONTROLLED.reading,
        find_twins=False,
        words=protocol.words or DEFAULT_WORDS,
        struck=(),
    )


def cutting_of(protocol: Protocol, *, mixed: bool = False) -> Cutting:
    return Cutting(
        words=protocol.words or DEFAULT_WORDS,
        controlled=protocol.content_apart,
        mixing_seed=protocol.seed if mixed else None,
        marker_rule=protocol.marker_rule,
    )


@cached()
def evaluate(
    material: Material,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
    *,
    mixed: bool = False,
) -> Evaluation:
    """Original against translated. `mixed` builds chunks from shuffled sentences of every source language."""
    classifier_named(classifier)  # fail before the counting
    return cross_validate(dataset_of(material, protocol, features, mixed=mixed), [classifier])[0]


@cached()
def source_languages(
    material: Material,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Evaluation:
    """Which language each chunk of a translation came from."""
    if len(known := known_sources(material)) < 2:
        raise InputError(
            f"To tell source languages apart, {material.name} needs translations from at least two. Add some."
        )
    translations = material.only(known, originals=False)
    return cross_validate(dataset_of(translations, protocol, features, by_language=True), [classifier])[0]


def known_sources(material: Material) -> list[str]:
    return [language for language in material.sources if language != UNKNOWN]


def dataset_of(
    material: Material, protocol: Protocol, features: str, *, mixed: bool = False, by_language: bool = False
) -> Dataset:
    """The chunks, labelled original or translated, or else `by_language`."""
    protocol, sets = adapted(protocol), set_names(features)
    if not by_language:
        require_both_kinds(material)
    chunks, counts = counted(material, cutting_of(protocol, mixed=mixed), sets)
    samples = labelled(chunks, material, by_language=by_language)
    classes = tuple(map(language_name, material.sources)) if by_language else (TRANSLATED, ORIGINAL)
    _require_enough(samples, classes, protocol)
    if (
        not protocol.content_apart
    ):  # the paper draws as many chunks of each class; otherwise weights balance them
        fewest = samples["label"].value_counts().min()
        rows = np.sort(samples.groupby("label").sample(fewest, random_state=protocol.seed % 2**32).index)
        samples, counts = (
            samples.loc[rows].reset_index(drop=True),
            replace(counts, matrix=counts.matrix[rows]),
        )
    return Dataset(
        samples=samples,
        counts=counts,
        classes=classes,
        features="+".join(sets),
        protocol=protocol,
        inputs=material.cache_key,
        terms=material.terms,
    )


def labelled(chunks: pd.DataFrame, material: Material, *, by_language: bool = False) -> pd.DataFrame:
    language = chunks["language"]
    is_original = language == material.written_in.code
    names = language.map(language_name) if by_language else np.where(is_original, ORIGINAL, TRANSLATED)
    return chunks.assign(label=pd.array(names, dtype="str"))


def _require_enough(samples: pd.DataFrame, classes: Sequence[str], protocol: Protocol) -> None:
    sizes = samples["label"].value_counts().reindex(classes, fill_value=0)
    if sizes.min() < LEAST_CHUNKS:
        raise TooLittleError(
            f"There is too little text of the class “{sizes.idxmin()}”: each class needs at least "
            f"{LEAST_CHUNKS} chunks of about {protocol.words:,} words"
            f"{', not counting repeated sentences' if protocol.content_apart else ''}. "
            "Add more text, or choose a shorter sample length."
        )
