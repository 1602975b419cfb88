"""What must be quoted with an accuracy."""

from collections.abc import Sequence

from tattr.datasets.folds import TEST_CORPUS, LeftOut
from tattr.models.classifiers import CLASSIFIERS
from tattr.models.evaluation import Evaluation
from tattr.views.wording import some_of

_TWINS = (
    "is twins: shuffled folds let the model learn from rival versions of the very passage that it is "
    "tested on, so it names the rival; the controlled protocol holds them out too."
)


def caveats(result: Evaluation) -> list[str]:
    found = []
    if _twins_may_mislead(result):
        found.append(f"The likely cause of so low a score {_TWINS}")
    elif result.low > result.chance and (missed := mostly_missed(result)):
        found.append(f"The model is wrong more often than right about {some_of(missed)}.")
    return found + _left_out(result.left_out)


def notes(results: Sequence[Evaluation]) -> list[str]:
    """For a table of models that were all tested alike."""
    if len(results) == 1:
        return caveats(results[0])
    twins = (
        [f"The likely cause of the lowest scores {_TWINS}"] if any(map(_twins_may_mislead, results)) else []
    )
    return twins + _left_out(results[0].left_out)


def mostly_missed(result: Evaluation) -> list[str]:
    verdicts = result.verdicts
    own = (verdicts["verdict"] == verdicts["translator"]).groupby(verdicts["translator"]).mean()
    return list(own.index[own < 0.5])


def _twins_may_mislead(result: Evaluation) -> bool:
    """Delta seeks the nearest sample, which is the twin; other models suffer less."""
    if result.protocol.content_apart or result.held_out == TEST_CORPUS:
        return False
    has_twins = result.verdicts.groupby("work")["translator"].nunique().max() > 1
    seeks_nearest = CLASSIFIERS[result.classifier].by_text
    return bool(result.high < result.chance or (has_twins and seeks_nearest and result.low <= result.chance))


def _left_out(left_out: LeftOut) -> list[str]:
    sentences = {
        "The training and test texts share {}, so whatever was being tested was left out of training.": (
            left_out.of_training
        ),
        "The test leaves out what the model learned from: {}.": left_out.of_test,
        "Only one copy of {} was used.": left_out.as_repeats,
    }
    return [
        sentence.format(some_of([f"“{title}”" for title in titles]))
        for sentence, titles in sentences.items()
        if titles
    ]
