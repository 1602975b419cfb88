"""What gives each translator away?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tattr.analysis import answers, concordance, counting
from tattr.analysis.accuracy import plan_of
from tattr.analysis.accuracy.verdicts import work_of
from tattr.arrays import Ints
from tattr.corpus.text import Corpus
from tattr.datasets.dataset import Dataset
from tattr.datasets.folds import Fold
from tattr.datasets.groups import stretches
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.datasets.terms import Terms
from tattr.errors import InputError
from tattr.features.counts import sample_of
from tattr.features.readable import describe
from tattr.features.sets import DEFAULT_FEATURES
from tattr.languages import Language
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.models.estimator import Model
from tattr.models.evaluation import fold_models
from tattr.models.fingerprints import TOP, direction_by_part, preferences, top_weights, usage
from tattr.models.flags import FLAGS, flagged
from tattr.models.leanings import Leanings
from tattr.runtime.cache import cached


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Fingerprints, with what a scholar needs to cite them."""

    features: str
    classifier: str
    protocol: Protocol
    inputs: str
    terms: Terms
    language: Language
    classes: tuple[str, ...]
    signed: bool
    """False where the rows are the same for every class, as a published tree's importances are."""
    part: str
    """What `parts` counts: the dataset's works, or "tenth" where it has only one."""
    table: pd.DataFrame
    """The columns of `fingerprints`, and:

    - `name`, in plain words; `period`, `topic` and `edition`, its flags;
    - the class's `count` and `rate`, with its `low` and `high`, and the mean rate of the `others`;
    - `clear`, whether it clearly uses it more than each of the others: always so in a controlled table;
    - `top_folds`, in how many of the `folds` it stays in the class's top ten;
    - `holds`, in how many of the class's `parts` its direction holds;
    - the columns of `tattr.models.fingerprints.preferences`, which are missing where there is no choice;
    - those of `answers.rivals`, which are missing where nobody else rendered the passages.
    """
    rates: pd.DataFrame
    """For each feature in `table` and every `label`: `count`, `rate`, `low` and `high`."""


@cached()
def fingerprints(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> pd.DataFrame:
    """The ten largest weights of each translator, in a model fitted on all the samples.

    Under the controlled protocol they are taken from the features that the translator clearly uses most,
    so there may be fewer, or none.
    """
    counting.require_translators(corpus)
    counting.annotate_for(corpus, protocol, [features])
    counting.require_enough_text(corpus, counting.samples_of(corpus, protocol), protocol)
    return top_features(counting.dataset_of(corpus, protocol, features), classifier)


@cached()
def evidence(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Evidence:
    top = fingerprints(corpus, protocol, features, classifier)
    dataset = counting.dataset_of(corpus, protocol, features)
    _, plan = plan_of(corpus, replace(protocol, folds=min(protocol.folds, len(dataset.samples))))
    found = evidence_for(top, replace(dataset, own_plan=plan), classifier)
    rivals = answers.rivals(corpus, protocol, top).reindex(top.index)
    return replace(found, table=found.table.assign(**rivals))


@cached()
def source_words(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
    translator: str | None = None,
) -> pd.DataFrame:
    """The `fingerprints` of one translator, or of all, that have `answers.source_words`, with those."""
    top = fingerprints(corpus, protocol, features, classifier)
    top = top[(top["weight"] > 0) & (top["label"] == translator if translator else True)]
    return top.join(answers.source_words(corpus, protocol, top), how="inner")


def evidence_for(top: pd.DataFrame, dataset: Dataset, classifier: str) -> Evidence:
    """How far each of a dataset's `top_features` can be relied on."""
    samples, counts, folds, protocol = dataset.samples, dataset.counts, dataset.plan.folds, dataset.protocol
    rates = usage(top, counts, samples, protocol)
    table = top.merge(rates.drop(columns=["set", "feature"]), on=["column", "label"], how="left")
    everyone = table["column"].map(rates.groupby("column")["rate"].sum())
    table["others"] = (everyone - table["rate"]).clip(lower=0) / (len(dataset.classes) - 1)
    table["name"] = [
        describe(*feature, counts.language) for feature in zip(top["set"], top["feature"], strict=True)
    ]

    for flag in FLAGS:
        table[flag] = flagged(flag, counts, samples, protocol, top["column"].to_numpy())

    table["clear"] = True
    if not _only_clear(protocol):
        leanings = Leanings(counts.matrix, samples, stretches(samples, protocol))
        for label, own in top.groupby("label"):
            table.loc[own.index, "clear"] = leanings.clear(label, own["column"].to_numpy())

    signed = classifier_named(classifier).signed or _only_clear(protocol)
    direction = np.sign(table["weight"] if signed else table["rate"] - table["others"]).to_numpy()
    table["holds"], table["parts"] = direction_by_part(top, direction, counts, samples, protocol)

    models = fold_models(counts, samples, folds, [classifier], protocol, "Checking that the features hold")
    kept = pd.concat(_top_of(model, fold.train, dataset) for fold, (model,), _ in models)
    times = kept.value_counts(["label", "column"])
    table["top_folds"] = times.reindex(pd.MultiIndex.from_frame(top[times.index.names]), fill_value=0).array
    return Evidence(
        features=dataset.features,
        classifier=classifier,
        protocol=protocol,
        inputs=dataset.inputs,
        language=counts.language,
        terms=dataset.terms,
        classes=dataset.classes,
        signed=signed,
        part=dataset.terms.work if samples["work"].nunique() > 1 else "tenth",
        table=table.assign(folds=len(folds), **dict.fromkeys(answers.RIVAL_COLUMNS, np.nan)).join(
            preferences(top, counts, samples)
        ),
        rates=rates,
    )


@cached()
def examples(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> pd.DataFrame:
    """One use of each of `fingerprints`, row for row: a `concordance.Line`, its `work`,
    and whom it is `by`: the translator, unless they never use it."""
    top = fingerprints(corpus, protocol, features, classifier)
    samples = counting.samples_of(corpus, protocol)
    found = {}
    for set_name, wanted in top.groupby("set"):
        tokens, occurrences = counting.occurrences_of(corpus, protocol, set_name)
        uses = occurrences.take(occurrences.names.isin(wanted["feature"])[occurrences.feature])
        sample = sample_of(uses.positions, tokens, samples)
        uses, author = uses.take(sample >= 0), samples["label"].array[sample[sample >= 0]]
        length = tokens.end[uses.positions[:, -1]] - tokens.start[uses.positions[:, 0]]
        for row in wanted.itertuples():
            hits = np.flatnonzero(uses.feature == occurrences.names.get_loc(row.feature))
            own = hits[np.asarray(author[hits] == row.label)]
            hits = own if len(own) else hits
            compact = hits[length[hits] <= np.median(length[hits])]
            # By rank, so that the examples come from all over the corpus.
            chosen = compact[len(compact) * row.rank // (TOP + 1)]
            (hit,) = concordance.hits_at(tokens, uses.positions[[chosen]]).itertuples()
            text = corpus.texts[hit.text]
            line = concordance.line(text, hit.start, hit.end, body_only=protocol.reading.body_only)
            found[row.Index] = (*line, work_of(text), text.translator)
    return pd.DataFrame([found[row] for row in top.index], columns=[*concordance.Line._fields, "work", "by"])


def top_features(dataset: Dataset, classifier: str) -> pd.DataFrame:
    """The `top_weights` of a model fitted on all the samples."""
    samples, counts, protocol = dataset.samples, dataset.counts, dataset.protocol
    everything = Fold(np.arange(len(samples)), np.arange(0))
    _, (model,), _ = next(fold_models(counts, samples, [everything], [classifier], protocol))
    if not model.classifier.weights_.any():
        raise InputError(
            f"None of these features differs from one {dataset.terms.label} to another. Choose other features, "
            "and check on the Corpus page that the texts are not copies of one another."
        )
    return _top_of(model, everything.train, dataset)


def _top_of(model: Model, rows: Ints, dataset: Dataset) -> pd.DataFrame:
    """The fingerprints of a model that learned from these rows."""
    samples, counts, protocol = dataset.samples, dataset.counts, dataset.protocol
    if not _only_clear(protocol):
        return top_weights(model, counts, None)
    return top_weights(model, counts, Leanings(counts.matrix, samples, stretches(samples, protocol), rows))


def _only_clear(protocol: Protocol) -> bool:
    """The paper takes the ten largest weights, whoever uses the features."""
    return protocol.name == CONTROLLED.name
