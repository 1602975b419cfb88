"""Is it really style?"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate
from tattr.arrays import Floats
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import CONTROLLED, DEFAULT_WORDS, PAPER_K, PUBLISHED, Protocol
from tattr.errors import InputError
from tattr.features.sets import DEFAULT_FEATURES, FEATURE_SETS, set_names
from tattr.models.classifiers import DEFAULT_CLASSIFIER
from tattr.models.confounders import Confounder, Status, are_contemporaneous, confounders, trust
from tattr.models.evaluation import accuracy_of, judge
from tattr.models.permutation import exchange
from tattr.runtime import cache, progress
from tattr.runtime.parallel import spread

LENGTHS = (100, 250, 500, 1000, 2000, 4000)


@dataclass(frozen=True)
class Diagram:
    confounders: tuple[Confounder, ...]
    trust: pd.DataFrame
    """See `tattr.models.confounders.trust`."""
    contemporaneous: bool | None
    """By the listed years: None where some are missing."""

    def named(self, status: Status) -> list[str]:
        return [each.name for each in self.confounders if each.status is status]

    @property
    def parallel(self) -> bool | None:
        """None where it was not checked."""
        return None if "topic" in self.named(Status.UNCHECKED) else "topic" in self.named(Status.CONTROLLED)


@dataclass(frozen=True)
class Step:
    """One in a series of protocols to compare."""

    title: str
    protocol: Protocol
    meaning: str = ""


@dataclass(frozen=True, kw_only=True)
class PermutationTest:
    accuracy: float
    shuffled: Floats
    """The accuracy under each wrong naming."""
    arrangements: int
    """How many namings there are, the true one included."""
    twins: str
    lone_works: int
    """See `tattr.models.permutation.Exchange`."""

    @property
    def as_good(self) -> int:
        return int((self.shuffled >= self.accuracy - 1e-9).sum())

    @property
    def p(self) -> float:
        return (self.as_good + 1) / (len(self.shuffled) + 1)

    @property
    def least_p(self) -> float:
        return 1 / (len(self.shuffled) + 1)


@cache.cached()
def diagram(corpus: Corpus, protocol: Protocol = CONTROLLED) -> Diagram:
    """Which confounders the corpus and the protocol control, and so which feature sets can be trusted."""
    counting.require_translators(corpus)
    neutral = replace(CONTROLLED, find_twins=protocol.find_twins)
    passages = counting.samples_of(corpus, neutral)
    if passages["translator"].nunique() < len(corpus.translators):
        counting.require_enough_text(corpus, passages, CONTROLLED)
    counts = counting.counts_of(corpus, neutral, "style")
    found = confounders(corpus, passages, counts, protocol, counting.name_sign_of(corpus))
    return Diagram(found, trust(found), are_contemporaneous(corpus))


def control_steps(protocol: Protocol, features: str) -> list[Step]:
    """From the published protocol to the controlled one, keeping the user's other settings."""
    now = replace(
        protocol.with_statistics_of(PUBLISHED),
        reading=PUBLISHED.reading,
        marker_rule=replace(protocol.marker_rule, in_use=False),
        content_apart=False,
    )
    steps = [Step("As published", now, "The method of Caballero, Calvo and Batyrshin (2021).")]

    def add(title: str, meaning: str, changed: Protocol) -> Protocol:
        steps.append(Step(title, changed, meaning))
        return changed

    # In this order two readings share one pass of the tagger.
    for control, title, meaning in (
        ("body_only", "Only the translation", "Prefaces, notes, headings and speaker labels are left out."),
        ("mask_names", "Names masked", "Words that capitals show to be names are hidden in all the texts."),
        ("neutral_style", "House style neutral", "Quote marks, dashes and spellings have one form."),
    ):
        switch: dict[str, Any] = {control: True}
        now = add(title, meaning, replace(now, reading=replace(now.reading, **switch)))
    now = replace(now, marker_rule=replace(now.marker_rule, in_use=True))
    sets = [FEATURE_SETS[name] for name in set_names(features)]
    if any(each.uses_markers for each in sets):
        add("Markers in use only", "“So” counts in “so he left”, and not in “so big”.", now)
    selects = protocol.k is None and not all(each.by_frequency_alone for each in sets)
    now = add(
        "Aligned passages",
        "Samples are cut at the same places in every translation, and rates replace counts.",
        replace(now.with_statistics_of(CONTROLLED), k=PAPER_K if selects else protocol.k),
    )
    now = add(
        "Content held out",
        "The model never learns from any version of the passage, or the work, that it is tested on.",
        replace(now, content_apart=True),
    )
    if selects:
        meaning = f"The model weighs the commonest features, and not only the paper’s best {PAPER_K}."
        add("All common features", meaning, replace(now, k=None))
    return steps


@cache.cached()
def ladder(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> pd.DataFrame:
    """The accuracy as each control is added: `step`, `meaning`, `accuracy`, `low`, `high`, `chance`,
    `samples` and the `change` from the step before."""
    steps = control_steps(protocol, features)
    if not corpus.language.has("tagger"):
        first, *later = [step for step in steps if step.protocol.reading.neutral_style]
        meaning = f"The paper’s statistics on Tattr’s own reading, since {corpus.language.lacks('tagger')}."
        steps = [Step("Content not held out", first.protocol, meaning), *later]
    table = pd.DataFrame(
        {"step": step.title, "meaning": step.meaning} | _figures(corpus, steps, step, features, classifier)
        for step in steps
    )
    return table.assign(change=table["accuracy"].diff())


@cache.cached()
def by_length(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> pd.DataFrame:
    """The same figures at each sample length, in `words`, that the corpus has enough text for."""
    steps = [Step(f"{words:,} words", _with_length(protocol, words)) for words in LENGTHS]
    rows: list[dict[str, float]] = []
    for words, step in zip(LENGTHS, steps, strict=True):
        try:
            figures = _figures(corpus, steps, step, features, classifier)
        except InputError:
            if not rows:
                raise
            break
        # Short texts or chapters can't be cut into samples so long.
        if counting.samples_of(corpus, step.protocol)["words"].median() < 0.75 * words and rows:
            break
        rows.append({"words": words} | figures)
    return pd.DataFrame(rows)


def is_finished(
    analysis: Callable[..., object], corpus: Corpus, protocol: Protocol, features: str, classifier: str
) -> bool:
    """Whether `ladder`, `by_length` or `permutation_test` would answer at once."""
    return cache.entry(analysis, corpus, protocol, features, classifier).load() is not cache.MISSING


def _figures(corpus: Corpus, steps: list[Step], step: Step, features: str, classifier: str) -> dict[str, Any]:
    with progress.within(f"{step.title} ({steps.index(step) + 1} of {len(steps)})"):
        result = evaluate(corpus, step.protocol, features, classifier)
    return {key: getattr(result, key) for key in ("accuracy", "low", "high", "chance", "samples")}


def _with_length(protocol: Protocol, words: int) -> Protocol:
    """The default length is left unsaid, so that it shares the other pages' work."""
    return replace(protocol, words=None if protocol.aligned_samples and words == DEFAULT_WORDS else words)


@cache.cached()
def permutation_test(
    corpus: Corpus,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> PermutationTest:
    """Repeat the whole cross-validation with the translators' names shuffled among groups of samples.

    This is the label permutation test of Ojala and Garriga (2010), with restricted shuffles.
    """
    accuracy = evaluate(corpus, protocol, features, classifier).accuracy
    dataset = counting.dataset_of(corpus, protocol, features)
    names = pd.factorize(dataset.samples["label"], sort=True)[1]
    swaps = exchange(dataset.samples, protocol)
    shuffles = swaps.shuffles(protocol.seed)

    @cache.cached()  # so that an interrupted test goes on where it stopped
    def shuffled_accuracy(_: tuple[object, ...], number: int) -> float:
        renamed = replace(dataset, samples=dataset.samples.assign(label=names[shuffles[number]]))
        with progress.listening(None):
            (verdicts,) = judge(renamed, [classifier])
        return accuracy_of(verdicts, protocol)[0]

    shuffled = list(
        spread(
            lambda number: shuffled_accuracy((corpus, protocol, features, classifier), number),
            range(len(shuffles)),
            label="Testing with the names shuffled",
            total=len(shuffles),
            threads=True,
        )
    )
    return PermutationTest(
        accuracy=accuracy,
        shuffled=np.array(shuffled),
        arrangements=swaps.arrangements,
        twins=swaps.twins,
        lone_works=swaps.lone_works,
    )
