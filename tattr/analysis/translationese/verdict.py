"""Is this text a translation? And how far does a model carry to another kind of text?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tattr.analysis.translationese import accuracy
from tattr.analysis.translationese.accuracy import DEFAULT_CLASSIFIER, DEFAULT_FEATURES, ORIGINAL, TRANSLATED
from tattr.analysis.translationese.material import UNKNOWN, Material, material_of
from tattr.analysis.translationese.shards import count_anew
from tattr.arrays import Floats
from tattr.cache import cached
from tattr.corpus.text import Corpus, Region, Text
from tattr.errors import InputError
from tattr.features.counts import Counts
from tattr.features.readable import describe
from tattr.models.classifiers import CONTRAST
from tattr.models.evaluation import Evaluation, accuracy_of, fold_models
from tattr.models.folds import Fold
from tattr.models.protocol import CONTROLLED, Protocol
from tattr.models.training import dense
from tattr.models.translationese import STOCK, Boundary, Calibration

UNDECIDED = "Undecided"
SURE = 0.9
"""The probability that a verdict needs."""
SHORTER_CHUNKS = (900, 400)
"""A short text is judged by a model that learned from chunks of about its length."""
FEWEST_WORDS = 300
DOMAIN_FEATURES = "style"
CLUES = 5
PROBE_WORDS = 10
WORDS_A_SPEECH = 100
"""A text with a speaker label for every so many words is a play."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    verdict: str
    """ORIGINAL, TRANSLATED or UNDECIDED."""
    reason: str = ""
    """Why it is undecided: "short", "unlike" the known texts, or "close"."""
    probability: float | None = None
    """That it is a translation. None where the model can't be trusted to say."""
    words: int
    chunks: pd.DataFrame
    """In order, each one's `words`, `score`, `probability`, and whether it is `unlike` the known texts."""
    clues: tuple[str, ...] = ()
    """The features in the text that did most for the verdict."""
    left_out: bool = False
    """The text is among the known ones, so the model learned without its writer."""


@dataclass(frozen=True)
class Transfer:
    forced: Evaluation
    """With a verdict on every chunk, however unlike the known ones."""
    undecided: float
    wrong: float
    """The shares left undecided, and judged wrongly, when that is allowed. Each class counts equally."""


@dataclass(frozen=True)
class _Scored:
    chunks: pd.DataFrame
    probability: float
    is_unlike: bool
    """These two take the chunks as one text."""
    pull: pd.Series
    """How far each feature that the text uses more than usual draws it towards “translated”."""


@cached()
def judge(
    material: Material,
    text: Text,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Verdict:
    """Always controlled, since shuffled folds would overstate the model's certainty."""
    words = len(text.kept().split())
    protocol = accuracy.adapted(replace(protocol, content_apart=True))
    longest = protocol.words or accuracy.DEFAULT_WORDS
    sizes = [
        size for size in (longest, *SHORTER_CHUNKS) if size <= longest and words >= min(0.75 * size, longest)
    ]
    too_short = Verdict(verdict=UNDECIDED, reason="short", words=words, chunks=pd.DataFrame())
    if words < FEWEST_WORDS or not sizes:
        return too_short
    unknown = material_of(Corpus(name=text.name, texts=(replace(text, source_language=UNKNOWN),)))
    material, left_out = _without(material, text)
    scored = _score(material, unknown, replace(protocol, words=sizes[0]), features, classifier)
    if scored is None:
        return too_short
    chunks = scored.chunks[["words", "score", "probability", "unlike"]]
    answer = Verdict(verdict=UNDECIDED, words=words, chunks=chunks, left_out=left_out)
    if scored.is_unlike or (_is_play(text) and not _has_plays(material)):
        return replace(answer, reason="unlike")
    verdict = _verdicts(np.array([scored.probability]))[0]
    if verdict == UNDECIDED:
        return replace(answer, reason="close", probability=scored.probability)
    toward = scored.pull if verdict == TRANSLATED else -scored.pull
    clues = tuple(describe(*feature) for feature in toward[toward > 0].nlargest(CLUES).index)
    return replace(answer, verdict=verdict, probability=scored.probability, clues=clues)


@cached()
def transfer(
    material: Material,
    other: Material,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Transfer:
    """Learn from `material`, and judge each chunk of `other` whose speaker, author or document is new."""
    protocol = accuracy.adapted(protocol)
    known = {document.group for document in material.documents}
    unseen = tuple(document for document in other.documents if document.group not in known)
    other = replace(other, documents=unseen, cache_key=other.cache_key + material.cache_key)
    if not unseen:
        raise InputError(
            f"“{other.name}” has nothing new to test on. Choose a corpus whose texts have a source language, "
            f"and whose {other.unit} are not all in “{material.name}”."
        )
    if (scored := _score(material, other, protocol, features, classifier)) is None:
        raise InputError(
            f"“{other.name}” has too little new text for a chunk of about {protocol.words:,} words. "
            "Add more, or choose shorter chunks."
        )
    chunks = accuracy.labelled(scored.chunks)
    verdicts = chunks.assign(
        verdict=np.where(chunks["score"] > 0, TRANSLATED, ORIGINAL), margin=chunks["score"].abs(), fold=0
    ).assign(group=chunks["work"])
    share, low, high = accuracy_of(verdicts, protocol)
    forced = Evaluation(
        features=features,
        classifier=classifier,
        protocol=protocol,
        inputs=material.cache_key,
        accuracy=share,
        low=low,
        high=high,
        chance=0.5,
        held_out="the test corpus",
        verdicts=verdicts,
    )
    careful = pd.Series(_verdicts(chunks["probability"].to_numpy())).mask(chunks["unlike"], UNDECIDED)
    is_undecided = careful == UNDECIDED
    is_wrong = ~is_undecided & (careful != chunks["translator"])
    shares = (float(each.groupby(chunks["translator"]).mean().mean()) for each in (is_undecided, is_wrong))
    return Transfer(forced, *shares)


def _without(material: Material, text: Text) -> tuple[Material, bool]:
    """The material without whoever wrote this very text, unless a whole class would go."""
    words = text.kept().split()
    probes = [" ".join(words[len(words) * place // 6 :][:PROBE_WORDS]) for place in range(1, 6)]
    writers = set()
    for document in material.documents:
        if isinstance(document.source, Text):
            content = " ".join(document.source.kept().split())
            if 2 * sum(probe in content for probe in probes) > len(probes):
                writers.add(document.group)
    documents = tuple(each for each in material.documents if each.group not in writers)
    rest = replace(material, documents=documents, cache_key=f"{material.cache_key}{sorted(writers)}")
    return (rest, True) if writers and rest.has_both_kinds else (material, False)


def _is_play(text: Text) -> bool:
    """Its words can pass for a novel's dialogue, which is no guide to a whole text of nothing else."""
    speeches = sum(span.region is Region.SPEAKER for span in text.spans)
    return speeches * WORDS_A_SPEECH > len(text.kept().split())


def _has_plays(material: Material) -> bool:
    """Among both the originals and the translations."""
    plays = (each for each in material.documents if isinstance(each.source, Text) and _is_play(each.source))
    return len({play.is_original for play in plays}) == 2


def _verdicts(probability: Floats) -> list[str]:
    return list(
        map(str, np.select([probability >= SURE, probability <= 1 - SURE], [TRANSLATED, ORIGINAL], UNDECIDED))
    )


def _score(
    material: Material, other: Material, protocol: Protocol, features: str, classifier: str
) -> _Scored | None:
    """None if the other material is too short for a chunk."""
    held_out = accuracy.evaluate(material, protocol, features, classifier).verdicts
    calibration = Calibration.of(
        np.where(held_out["verdict"] == TRANSLATED, held_out["margin"], -held_out["margin"]),
        (held_out["translator"] == TRANSLATED).to_numpy(),
        held_out["group"].to_numpy(),
    )
    samples, counts = accuracy.prepared(material, protocol, features)
    everything = Fold(np.arange(len(samples)), np.arange(0))
    _, (model,), _ = next(fold_models(counts, samples, [everything], [classifier], protocol))

    chunks, own = _count_like(material, other, counts.features.iloc[model.columns], protocol)
    if chunks.empty:
        return None
    words = chunks["words"].to_numpy()
    table = dense(own, np.arange(len(model.columns)), protocol)
    score = np.diff(model.scores(own.matrix if classifier == CONTRAST else table, words), axis=1)[:, 0]
    usual = np.sqrt(dense(counts, model.columns, protocol) / samples["words"].to_numpy(np.float32)[:, None])
    excess = (np.sqrt(table / words[:, None]).mean(axis=0) - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-9)
    pull = np.maximum(excess, 0) * np.diff(model.fitted.weights, axis=0)[0]
    boundary, stock = _boundary(material, protocol)
    strangeness = boundary.domain.strangeness(
        _count_like(material, other, stock, protocol)[1].matrix.toarray(), words
    )
    unlike = (strangeness > boundary.limits()).any(axis=1)
    return _Scored(
        chunks.assign(score=score, probability=calibration.probability(score), unlike=unlike),
        float(calibration.probability(score.mean(), len(score))),
        bool((strangeness.mean(axis=0) > boundary.limits(len(score))).any()),
        pd.Series(pull, pd.MultiIndex.from_frame(own.features)),
    )


@cached()
def _boundary(material: Material, protocol: Protocol) -> tuple[Boundary, pd.DataFrame]:
    """The edge of the material's domain, and the features that it is drawn in."""
    samples, counts = accuracy.prepared(material, protocol, DOMAIN_FEATURES)
    columns = np.argsort(-counts.matrix.sum(axis=0), kind="stable")[:STOCK]
    plan = accuracy.plan_of(material, samples, protocol)
    boundary = Boundary.of(dense(counts, columns, protocol), samples["words"].to_numpy(), plan)
    return boundary, counts.features.iloc[columns]


def _count_like(
    known: Material, material: Material, features: pd.DataFrame, protocol: Protocol
) -> tuple[pd.DataFrame, Counts]:
    """The material's chunks, and their counts of these features, in this order."""
    wanted = {str(name): pd.Index(part["feature"]) for name, part in features.groupby("set")}
    chunks, parts = count_anew(material, accuracy.cutting_of(protocol), wanted, known)
    counts = Counts.join(parts)
    order = pd.MultiIndex.from_frame(counts.features).get_indexer(pd.MultiIndex.from_frame(features))
    return chunks, Counts(counts.matrix[:, order], features)
