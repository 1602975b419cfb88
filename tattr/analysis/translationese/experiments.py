"""The experiments of Tolochinsky et al. (2017). Each gives a table with a row for each accuracy."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product

import pandas as pd

from tattr.analysis.translationese import accuracy
from tattr.datasets.material import Material, require_both_kinds
from tattr.datasets.protocol import Protocol
from tattr.features.counts import MOST_FEATURES, Counts
from tattr.features.sets import set_names
from tattr.models.evaluation import Evaluation, judge
from tattr.models.selection import Selector
from tattr.runtime import progress
from tattr.runtime.cache import cached

POOLED, MIXED = "pooled", "mixed"
CHUNK_TOKENS = (2000, 1500, 1000, 750, 700, 600)
"""Those of the paper's Table 3."""
WORDS_A_TOKEN = accuracy.DEFAULT_WORDS / 2000
NGRAM_COUNTS = (25, 50, 100, 200, 400, 800)


@cached()
def by_language(
    material: Material, protocol: Protocol, features: Sequence[str], classifier: str
) -> pd.DataFrame:
    """Table 2 and Figure 1. The `source` is a language, POOLED or MIXED."""
    require_both_kinds(material)
    sources = [*material.sources, POOLED, MIXED] if len(material.sources) > 1 else [*material.sources, MIXED]

    def run(source: str, choice: str) -> Evaluation:
        part = material if source in (POOLED, MIXED) else material.only([source])
        return accuracy.evaluate(part, protocol, choice, classifier, mixed=source == MIXED)

    return _table(run, ("source", "features"), list(product(sources, features)))


@cached()
def by_size(material: Material, protocol: Protocol, features: Sequence[str], classifier: str) -> pd.DataFrame:
    """Figure 2 and Table 3: chunks of so many `tokens`, of running text and, as in the paper, `mixed`."""

    def run(tokens: int, mixed: bool, choice: str) -> Evaluation:
        sized = replace(protocol, words=round(tokens * WORDS_A_TOKEN))
        return accuracy.evaluate(material, sized, choice, classifier, mixed=mixed)

    return _table(run, ("tokens", "mixed", "features"), list(product(CHUNK_TOKENS, (False, True), features)))


@cached()
def by_ngrams(material: Material, protocol: Protocol, classifier: str) -> pd.DataFrame:
    """Figure 3: all the function words with so many of the commonest tag `ngrams`, on mixed chunks."""
    protocol = replace(protocol, commonest=MOST_FEATURES, k=None)
    function_words, *tag_sets = accuracy.PAPER_FEATURES
    accuracy.dataset_of(material, protocol, "+".join(accuracy.PAPER_FEATURES), mixed=True)  # one pass for all
    words = accuracy.dataset_of(material, protocol, function_words, mixed=True)

    def run(features: str, most: int) -> Evaluation:
        tags = accuracy.dataset_of(material, protocol, set_names(features)[-1], mixed=True).counts
        selector, verdicts = Selector(tags, words.samples, replace(words.protocol, commonest=most)), []
        for fold in words.plan.folds:  # each fold has its own commonest n-grams
            chosen = selector.choose(fold.train)
            counts = Counts.join([words.counts, tags.of_features(chosen)])
            one_fold = replace(words, counts=counts, own_plan=replace(words.plan, folds=(fold,)))
            verdicts += judge(one_fold, [classifier])
        return Evaluation.of(words, classifier, pd.concat(verdicts))

    combined = [f"{function_words}+{name}" for name in tag_sets]
    return _table(run, ("features", "ngrams"), list(product(combined, NGRAM_COUNTS)))


def _table(
    run: Callable[..., Evaluation], keys: Sequence[str], cases: Sequence[tuple[object, ...]]
) -> pd.DataFrame:
    """A case with too little text is left out, as the paper leaves out Chinese."""
    rows, refusals = [], []
    for number, case in enumerate(cases, start=1):
        try:
            with progress.within(f"Test {number} of {len(cases)}"):
                result = run(*case)
        except accuracy.TooLittleError as error:
            refusals.append(error)
            continue
        figures = {key: getattr(result, key) for key in ("classifier", "accuracy", "low", "high", "samples")}
        rows.append(dict(zip(keys, case, strict=True)) | figures)
    if not rows:
        raise refusals[0]
    return pd.DataFrame(rows)
