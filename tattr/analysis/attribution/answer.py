"""Who translated this: a name, "undecided" or "none of these"?"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

import numpy as np
import pandas as pd

from tattr.analysis import counting
from tattr.analysis.attribution.borrowing import Kinship, Relative, relatives
from tattr.analysis.attribution.evidence import Clues, clues_of
from tattr.analysis.attribution.scoring import Scored, alone, masking_alike, panel_of, score
from tattr.analysis.attribution.versions import Version, find_versions, index_of
from tattr.corpus.form import describe_form
from tattr.corpus.languages import require_language
from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import CONTROLLED, DEFAULT_WORDS, Protocol
from tattr.errors import InputError
from tattr.features.sets import DEFAULT_FEATURES, set_names
from tattr.models.attribution.change_points import find_changes
from tattr.models.attribution.panel import Judgement, Verdict
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.runtime import progress
from tattr.runtime.cache import cached

FINE_WORDS = 250
"""The window for the strip, and the sample length for a text or a corpus too short for the usual one."""
FEWEST_PASSAGES = 6
MOST_CELLS = 120
MIXED = 0.2
"""A text has no one translator if this share of it is named as somebody else's."""
COPIED = 0.8
"""A text is a copy if this share of it is one known translation."""
FORM_SAMPLE = 20_000


class Form(StrEnum):
    PROSE = "prose"
    VERSE = "verse"
    DRAMA = "drama"


@dataclass(frozen=True)
class Segment:
    """A stretch between changes, judged on its own."""

    start: int
    end: int
    words_before: int
    judgement: Judgement


@dataclass(frozen=True, kw_only=True, repr=False)
class Attribution:
    name: str
    judgement: Judgement
    """Of the whole text's style. Its verdict is the final one, unless the text `is_mixed` or is a `copy`."""
    segments: tuple[Segment, ...]
    strip: pd.DataFrame
    """For each cell and translator: `start`, `end`, `words_before`, `words`, `translator` and `probability`."""
    clues: Clues | None
    """None if the classifier has no weights to add up."""
    versions: tuple[Version, ...]
    relatives: tuple[Relative, ...]
    usual_sharing: tuple[float, float] | None
    left_out: bool
    """Whether the versions' work was left out whole. Otherwise only the matching passages could be."""
    form: Form
    corpus_forms: tuple[Form, ...]
    held_out: pd.DataFrame
    within_works: float
    enough_words: int | None
    """The length at which most held-out excerpts are named rightly, if there is one."""
    features: str
    classifier: str
    protocol: Protocol
    inputs: str

    @property
    def copy(self) -> Relative | None:
        """The one candidate's translation that this text is, nearly word for word. That settles the question."""
        copies = [
            each
            for each in self.relatives
            if each.kinship is Kinship.SAME
            and each.words * each.shared >= COPIED * self.judgement.words
            and each.translator in self.probabilities
        ]
        return copies[0] if len({each.translator for each in copies}) == 1 else None

    @property
    def verdict(self) -> Verdict:
        if self.copy:
            return Verdict.NAMED
        return Verdict.UNDECIDED if self.is_mixed else self.judgement.verdict

    @property
    def translator(self) -> str | None:
        named = self.copy.translator if self.copy else self.judgement.leader
        return named if self.verdict is Verdict.NAMED else None

    @property
    def probabilities(self) -> dict[str, float]:
        return self.judgement.probabilities

    @property
    def is_mixed(self) -> bool:
        return _is_mixed(self.segments, self.judgement)

    @property
    def borrowed(self) -> list[Relative]:
        return [each for each in self.relatives if each.kinship is not Kinship.INDEPENDENT]


def attribute(
    corpus: Corpus,
    text: Text,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Attribution:
    """What is learned from the corpus is cached. Nothing made from a private `text` is written to disk."""
    counting.require_translators(corpus)
    classifier_named(classifier)
    text = require_language(text, corpus.language)
    unknown = replace(require_words(text).bare, name=text.name)
    return _attribute(corpus, unknown, protocol, "+".join(set_names(features)), classifier)


def require_words(text: Text) -> Text:
    if not counting.tokens_of(alone(text), CONTROLLED.reading).is_word.any():
        raise InputError(f"{text.name} has no words to judge. Choose a file with a translation in it.")
    return text


@cached()
def _attribute(corpus: Corpus, text: Text, protocol: Protocol, features: str, classifier: str) -> Attribution:
    versions = find_versions(corpus, text)
    for_corpus, for_text = masking_alike(corpus, text, protocol)

    def scored(words: int, step: str) -> Scored:
        with progress.within(step):
            return score(
                text, versions, panel_of(corpus, for_corpus, features, classifier, words), for_text, features
            )

    usual = protocol.words or DEFAULT_WORDS
    main = fine = scored(min(usual, FINE_WORDS), "Short passages")
    enough_words = fine.panel.enough_words
    if fine.panel.samples.groupby("translator")["words"].sum().min() >= FEWEST_PASSAGES * usual:
        long = scored(usual, "Long passages")
        main = long if fine.windows.words.sum() >= 0.75 * usual else fine
        enough_words = long.panel.enough_words

    panel, form, forms = main.panel, form_of(text), _forms(corpus)
    known = panel.samples[panel.samples["text"].isin([version.text for version in versions[:1]])]
    left_out = not known["known_work"].any()
    renderers = set(panel.samples["translator"][panel.samples["work"].isin(known["work"])])
    judgement = panel.judge(main.windows)
    # The leader's own version of the work stayed in the model, with no rival's to balance it.
    one_sided = not left_out and judgement.leader in renderers and len(renderers) < len(panel.translators)
    wary = form not in forms or one_sided
    judgement = panel.judge(main.windows, wary=wary)
    segments = _segments(fine, judgement, wary)
    sharing = index_of(corpus).usual
    return Attribution(
        name=text.name,
        judgement=judgement,
        segments=segments,
        strip=_strip(fine),
        clues=clues_of(text, main, judgement, for_text),
        versions=tuple(versions),
        relatives=tuple(relatives(corpus, versions, sharing)),
        usual_sharing=sharing,
        left_out=left_out,
        form=form,
        corpus_forms=forms,
        held_out=panel.held_out,
        within_works=panel.calibration.within_works,
        enough_words=enough_words,
        features=features,
        classifier=classifier,
        protocol=protocol,
        inputs=corpus.cache_key,
    )


def form_of(text: Text) -> Form:
    """By the layout of the middle of the text."""
    start = max(len(text.content) - FORM_SAMPLE, 0) // 2
    end = min(start + FORM_SAMPLE, len(text.content))
    found = describe_form([(text, start, end)])
    return next(form for form in (Form.DRAMA, Form.VERSE, Form.PROSE) if form in found)


@cached()
def _forms(corpus: Corpus) -> tuple[Form, ...]:
    return tuple(sorted({form_of(text) for text in corpus.texts if text.translator}))


def _segments(fine: Scored, whole: Judgement, wary: bool) -> tuple[Segment, ...]:
    windows = fine.windows
    changes = find_changes(fine.panel.calibration.evidence(windows.scores, windows.words))
    return tuple(
        Segment(
            int(fine.bounds[first]),
            int(fine.bounds[stop]),
            int(windows.words[:first].sum()),
            fine.panel.judge(windows.take(slice(first, stop)), wary=wary) if changes else whole,
        )
        for first, stop in pairwise([0, *changes, len(windows.words)])
    )


def _is_mixed(segments: tuple[Segment, ...], whole: Judgement) -> bool:
    led, named = Counter[str](), Counter[str]()
    for judgement in (segment.judgement for segment in segments):
        led[judgement.leader] += judgement.words
        if judgement.verdict is Verdict.NAMED:
            named[judgement.leader] += judgement.words
    if whole.verdict is not Verdict.NONE:  # a blend of two can fit neither, and then any name contradicts it
        del named[led.most_common(1)[0][0]]
    return named.total() >= MIXED * led.total()


def _strip(fine: Scored) -> pd.DataFrame:
    windows, names = fine.windows, fine.panel.translators
    firsts = np.arange(0, len(windows.words), len(windows.words) // MOST_CELLS + 1)
    words = np.add.reduceat(windows.words, firsts)
    scores = np.add.reduceat(windows.scores * windows.words[:, None], firsts) / words[:, None]
    cells = pd.DataFrame(
        {
            "start": fine.bounds[firsts],
            "end": np.append(fine.bounds[firsts[1:]], fine.bounds[-1]),
            "words_before": np.cumsum(words) - words,
            "words": words,
        }
    )
    return cells.loc[cells.index.repeat(len(names))].assign(
        translator=np.tile(names, len(cells)),
        probability=fine.panel.calibration.probabilities(scores, words).ravel(),
    )
