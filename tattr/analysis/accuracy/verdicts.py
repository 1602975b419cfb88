"""An evaluation's verdicts, by work and by passage."""

from dataclasses import replace

import pandas as pd

from tattr.analysis.concordance import opening
from tattr.corpus.text import Corpus, Text
from tattr.datasets.groups import tenths
from tattr.errors import InputError
from tattr.models.evaluation import Evaluation
from tattr.models.intervals import grouped_share_interval

FIFTHS = tuple(f"{which} fifth" for which in ("First", "Second", "Third", "Fourth", "Last"))


def split_by_works(corpus: Corpus, tested: list[str]) -> tuple[Corpus, Corpus]:
    """The texts to learn from, and the texts of the works to test on."""
    titles = work_titles(corpus)
    if unknown := [title for title in tested if title not in titles]:
        raise InputError(f"The corpus has no work “{unknown[0]}”. It has {', '.join(titles[:20])}.")
    train, test = (
        replace(corpus, texts=tuple(text for text in corpus.texts if (work_of(text) in tested) == side))
        for side in (False, True)
    )
    if len(train.translators) < 2:
        raise InputError(
            "Without those works, fewer than two translators are left to learn from. Test on fewer."
        )
    return train, test


def work_of(text: Text) -> str:
    return text.work or text.name


def work_titles(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys(work_of(text) for text in corpus.texts if text.translator))


def by_work(result: Evaluation, corpus: Corpus) -> pd.DataFrame:
    """For each `work` and `translator`: `samples`, `right`, and `accuracy` with its `low` and `high`.

    `corpus` is the one that the verdicts point into. A corpus of one work is shown in fifths.
    """
    verdicts = result.verdicts
    titles = verdicts["text"].map(lambda place: work_of(corpus.texts[place]))
    work = titles.groupby(verdicts["work"]).transform("first")
    tenth = tenths(verdicts, result.protocol)
    if work.nunique() == 1:
        work = pd.Series(tenth // 2, index=verdicts.index).map(dict(enumerate(FIFTHS)))
    right = verdicts["verdict"] == verdicts["translator"]
    keys = [work.rename("work"), verdicts["translator"]]
    table = right.groupby(keys, sort=False).agg(samples="size", right="sum", accuracy="mean")
    by_tenth = right.groupby([*keys, tenth], sort=False).agg(["sum", "size"])
    ends = {
        key: grouped_share_interval(own[["sum"]].to_numpy(), own[["size"]].to_numpy())
        for key, own in by_tenth.groupby(level=["work", "translator"])
    }
    table[["low", "high"]] = [ends[key] for key in table.index]
    return table.reset_index()


def misjudged(result: Evaluation, corpus: Corpus, most: int | None = None) -> pd.DataFrame:
    """The wrong verdicts, the widest margin first, each with its `title` and its `opening` words."""
    verdicts = result.verdicts
    wrong = verdicts[verdicts["verdict"] != verdicts["translator"]]
    wrong = wrong.sort_values("margin", ascending=False, kind="stable").iloc[:most]
    places = [(corpus.texts[row.text], row.start, row.end) for row in wrong.itertuples()]
    return wrong.assign(
        title=[", ".join(filter(None, [work_of(text), text.part])) for text, _, _ in places],
        opening=[opening(*place) for place in places],
    )
