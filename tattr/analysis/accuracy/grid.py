"""Every feature set with every classifier, a row at a time."""

from collections.abc import Sequence

import pandas as pd

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate, evaluate_all, is_evaluated, joined
from tattr.analysis.accuracy.paper import paper_table
from tattr.annotation.annotate import is_parsed
from tattr.annotation.tokens import Depth
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import PAPER_K, PUBLISHED, Protocol
from tattr.features.sets import FEATURE_SETS, set_names
from tattr.models.classifiers import CLASSIFIERS

QUICK_TO_PARSE = 500_000
QUICK_TO_COUNT = 10_000_000
"""In characters."""
QUICK_TO_FIT = 2_000_000
"""In samples times features. Within all three, a row takes a few seconds at most."""


def grid(corpus: Corpus, protocol: Protocol, rows: Sequence[str], test: Corpus | None = None) -> pd.DataFrame:
    """What is finished so far: `features`, `classifier`, `accuracy`, `low`, `high`, `chance`, and the
    `paper`'s figure under its protocol. A cell that is still to do has no accuracy."""
    table = paper_table(corpus, test) if protocol.name == PUBLISHED.name else None
    cells = []
    for features in rows:
        for classifier in CLASSIFIERS:
            done = is_evaluated(corpus, protocol, features, classifier, test)
            result = evaluate(corpus, protocol, features, classifier, test) if done else None
            cells.append(
                {"features": features, "classifier": classifier}
                | {key: getattr(result, key, float("nan")) for key in ("accuracy", "low", "high", "chance")}
                | {"paper": (table.accuracy if table else {}).get((features, classifier), float("nan"))}
            )
    return pd.DataFrame(cells)


def fill_row(corpus: Corpus, protocol: Protocol, features: str, test: Corpus | None = None) -> None:
    list(evaluate_all(corpus, protocol, [features], list(CLASSIFIERS), test))


def needs_tagger(protocol: Protocol, features: str) -> bool:
    reading, sets = protocol.reading, [FEATURE_SETS[name] for name in set_names(features)]
    reads_by_rules = reading.neutral_style and reading.mask_names
    return not reads_by_rules or any(each.depth_under(protocol.marker_rule) > Depth.WORDS for each in sets)


def quick_rows(
    corpus: Corpus, protocol: Protocol, rows: Sequence[str], test: Corpus | None = None
) -> list[str]:
    """The rows that are worth starting unasked."""
    whole = joined(corpus, test)
    size = sum(len(text.content) for text in whole.texts)
    if not rows or size > QUICK_TO_COUNT:
        return []
    may_parse = size <= QUICK_TO_PARSE or is_parsed(whole.texts, protocol.reading)
    samples = len(counting.samples_of(whole, protocol))

    def is_quick(features: str) -> bool:
        sets = [FEATURE_SETS[name] for name in set_names(features)]
        parses = any(each.depth_under(protocol.marker_rule) > Depth.WORDS for each in sets)
        commonest = sum(protocol.commonest or each.commonest for each in sets)
        width = protocol.k or (commonest if protocol.commonest_first else PAPER_K)
        return (may_parse or not parses) and samples * width <= QUICK_TO_FIT

    return list(filter(is_quick, rows))
