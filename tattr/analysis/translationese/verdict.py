"""Is this text a translation? And how far does a model carry to another kind of text?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from tattr.analysis.translationese import accuracy
from tattr.analysis.translationese.accuracy import DEFAULT_CLASSIFIER, DEFAULT_FEATURES, ORIGINAL, TRANSLATED
from tattr.annotation.neutral import neutral_tokens
from tattr.arrays import Floats, Ints
from tattr.corpus.form import is_play
from tattr.corpus.languages import require_language
from tattr.corpus.text import Corpus, Text
from tattr.datasets.folds import TEST_CORPUS, Fold
from tattr.datasets.material import UNKNOWN, Material, material_of
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.datasets.shards import count_anew
from tattr.errors import InputError
from tattr.features.counts import Counts
from tattr.features.readable import describe
from tattr.features.shortcuts import without_shortcuts
from tattr.languages import ENGLISH, Language
from tattr.languages.length import count_words
from tattr.models import reference
from tattr.models.estimator import CountTable
from tattr.models.evaluation import Evaluation, fold_models
from tattr.models.translationese import STOCK, STRANGENESS, Domain, Limits, Trial, crossed_folds
from tattr.models.verdicts import Doubt
from tattr.runtime.cache import cached

UNDECIDED = "Undecided"
REFERENCE, CORPUS = "reference", "corpus"
"""What a text can be judged with."""
FICTION = "fiction"
"""The catalog's corpus of originals and translations."""
SHORTER_CHUNK = 900
"""A short text is judged by a model that learned from chunks of about its length."""
FEWEST_WORDS = 700
"""At 400 words, one passage of a novel in a hundred passes for a parliamentary speech."""
DOMAIN_FEATURES = "style"
CLUES = 5
PROBE_WORDS = 10


@dataclass(frozen=True, kw_only=True)
class Verdict:
    verdict: str
    """ORIGINAL, TRANSLATED or UNDECIDED."""
    reason: Doubt = Doubt.NONE
    words: int
    chunks: pd.DataFrame
    """In order, each one's `words` and `score`, which is higher the more it reads as a translation."""
    limits: Limits | None = None
    """None if the text is too short."""
    held_out: tuple[str, ...] = ()
    """What the trial that set the limits held out."""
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
    """With their `words`, `score` and STRANGENESS."""
    trial: Trial
    pull: pd.Series
    """How far each feature that the text uses more than usual draws it towards “translated”."""
    language: Language


def usual_judge(
    corpus: str, sources: Sequence[str], protocol: Protocol, features: str, classifier: str
) -> str:
    """The reference, unless the user chose a corpus or a model. The catalog's fiction is too small for verdicts."""
    chosen = (corpus, tuple(sources), protocol.words, features, classifier)
    return REFERENCE if chosen == (FICTION, (), None, DEFAULT_FEATURES, DEFAULT_CLASSIFIER) else CORPUS


@cached()
def judge_by_reference(text: Text) -> Verdict:
    """By the model that comes with Tattr, which knows too few plays to judge one."""
    text = require_language(text, ENGLISH)
    tokens, model = neutral_tokens(without_shortcuts(text)), reference.load()
    if (words := int(tokens.is_word.sum())) < reference.CHUNK_WORDS:
        return Verdict(verdict=UNDECIDED, reason=Doubt.SHORT, words=words, chunks=pd.DataFrame())
    counts = reference.chunk_counts(tokens, model.features)
    chunks = model.chunks(counts).assign(words=words / counts.shape[0])
    pull = np.maximum(counts.sqrt().mean(axis=0) - model.centre, 0) * model.weights
    named = pd.Series(pull, pd.MultiIndex.from_product([[DOMAIN_FEATURES], model.features]))
    scored = _Scored(chunks, model.trial, named[~model.features.str.contains(reference.OTHER)], ENGLISH)
    return _decide(scored, words, words // reference.CHUNK_WORDS, is_unknown_genre=is_play(text))


@cached()
def judge(
    material: Material,
    text: Text,
    protocol: Protocol = CONTROLLED,
    features: str = DEFAULT_FEATURES,
    classifier: str = DEFAULT_CLASSIFIER,
) -> Verdict:
    """By a model of `material`. It is always controlled, since shortcuts would flatter its trial."""
    text = require_language(text, material.written_in)
    words = count_words(text.kept())
    protocol = accuracy.adapted(replace(protocol, content_apart=True))
    longest = protocol.words or accuracy.DEFAULT_WORDS
    size = longest if words >= 0.75 * longest else min(longest, SHORTER_CHUNK)
    too_short = Verdict(verdict=UNDECIDED, reason=Doubt.SHORT, words=words, chunks=pd.DataFrame())
    if words < FEWEST_WORDS:
        return too_short
    unknown = material_of(Corpus(name=text.name, texts=(replace(text, source_language=UNKNOWN),)))
    material, left_out = _without(material, text)
    scored = _score(material, unknown, replace(protocol, words=size), features, classifier)
    if scored is None:
        return too_short
    is_unknown_genre = is_play(text) and not _has_plays(material)
    return replace(
        _decide(scored, words, len(scored.chunks), is_unknown_genre=is_unknown_genre), left_out=left_out
    )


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
    if other.documents and other.written_in != material.written_in:
        raise InputError(
            f"“{other.name}” is in another language than “{material.name}”. Choose one in the same."
        )
    known = {document.group for document in material.documents}
    other = other.where(lambda document: document.group not in known)
    if not other.documents:
        raise InputError(
            f"“{other.name}” has nothing new to test on. Choose a corpus whose texts have a source language, "
            f"and whose {other.terms.work}s are not all in “{material.name}”."
        )
    if (scored := _score(material, other, protocol, features, classifier)) is None:
        raise InputError(
            f"“{other.name}” has too little new text for a chunk of about {protocol.words:,} words. "
            "Add more, or choose shorter chunks."
        )
    chunks = accuracy.labelled(scored.chunks, other)
    verdicts = chunks.assign(
        verdict=np.where(chunks["score"] > 0, TRANSLATED, ORIGINAL), margin=chunks["score"].abs(), fold=0
    ).assign(group=chunks["work"])
    known_chunks = accuracy.dataset_of(material, protocol, features)
    forced = replace(Evaluation.of(known_chunks, classifier, verdicts), held_out=TEST_CORPUS)
    careful = _verdicts(chunks, scored.trial, scored.trial.limits())["verdict"]
    is_undecided = careful == UNDECIDED
    is_wrong = ~is_undecided & (careful != chunks["label"])
    shares = (float(each.groupby(chunks["label"]).mean().mean()) for each in (is_undecided, is_wrong))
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
    rest = material.where(lambda document: document.group not in writers)
    return (rest, True) if writers and rest.has_both_kinds else (material, False)


def _has_plays(material: Material) -> bool:
    """Among both originals and translations. A novel's dialogue is no guide to a text of nothing else."""
    plays = (each for each in material.documents if isinstance(each.source, Text) and is_play(each.source))
    return len({play.is_original for play in plays}) == 2


def _decide(scored: _Scored, words: int, length: int, *, is_unknown_genre: bool) -> Verdict:
    """The verdict on the chunks as one text, which is worth `length` of the trial's."""
    limits = scored.trial.limits(length)
    whole = scored.chunks[["score", *STRANGENESS]].mean().to_frame().T
    verdict, reason = _verdicts(whole, scored.trial, limits).iloc[0]
    if is_unknown_genre:
        verdict, reason = UNDECIDED, Doubt.UNLIKE
    toward = scored.pull * {TRANSLATED: 1, ORIGINAL: -1, UNDECIDED: 0}[verdict]
    return Verdict(
        verdict=verdict,
        reason=Doubt(reason),
        words=words,
        chunks=scored.chunks[["words", "score"]],
        limits=limits,
        held_out=scored.trial.held_out,
        clues=tuple(
            describe(kind, name, scored.language) for kind, name in toward[toward > 0].nlargest(CLUES).index
        ),
    )


def _verdicts(texts: pd.DataFrame, trial: Trial, limits: Limits) -> pd.DataFrame:
    """Each text's `verdict` and `reason`, from its score and strangeness."""
    reason = trial.doubts(texts, limits)
    verdict = np.select(
        [reason != Doubt.NONE, texts["score"] < limits.band.low], [UNDECIDED, ORIGINAL], TRANSLATED
    )
    return pd.DataFrame({"verdict": verdict, "reason": reason}, index=texts.index)


def _score(
    material: Material, other: Material, protocol: Protocol, features: str, classifier: str
) -> _Scored | None:
    """None if the other material is too short for a chunk."""
    dataset = accuracy.dataset_of(material, protocol, features)
    samples, counts = dataset.samples, dataset.counts
    everything = Fold(np.arange(len(samples)), np.arange(0))
    _, (model,), _ = next(fold_models(counts, samples, [everything], [classifier], protocol))

    chunks, own = _count_like(material, other, counts.features.iloc[model.columns], protocol)
    if chunks.empty:
        return None
    words = chunks["words"].to_numpy()
    table, known = CountTable(own, chunks), CountTable(counts, samples).with_columns(model.columns)
    score = model.classifier.decision_function(table)
    usual = np.sqrt(known.dense(protocol) / known.words.astype(np.float32)[:, None])
    roots = np.sqrt(table.dense(protocol) / words[:, None])
    excess = (roots.mean(axis=0) - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-9)
    pull = np.maximum(excess, 0) * np.diff(model.classifier.weights_, axis=0)[0]
    domain, stock = _domain(material, protocol)
    strangeness = domain.strangeness(_count_like(material, other, stock, protocol)[1].matrix.toarray(), words)
    return _Scored(
        chunks.assign(score=score).join(pd.DataFrame(strangeness, columns=STRANGENESS)),
        trial_of(material, protocol, features, classifier),
        pd.Series(pull, pd.MultiIndex.from_frame(own.features)),
        material.written_in,
    )


@cached()
def trial_of(material: Material, protocol: Protocol, features: str, classifier: str) -> Trial:
    """Score each chunk without its writer, its source language or its period."""
    dataset = accuracy.dataset_of(material, protocol, features)
    samples, counts = dataset.samples, dataset.counts
    chunks = samples.assign(writer=samples["work"], translated=samples["label"] == TRANSLATED)
    folds, languages, periods = crossed_folds(chunks)
    stock, words, _ = _stock(material, protocol)
    measures = np.full((len(chunks), 1 + len(STRANGENESS)), np.nan)
    label = "Holding out languages and periods"
    for fold, _, (scores,) in fold_models(counts, samples, folds, [classifier], protocol, label):
        domain = Domain.of(stock[fold.train], words[fold.train])
        strangeness = domain.strangeness(stock[fold.test], words[fold.test])
        measures[fold.test] = np.column_stack([np.diff(scores, axis=1), strangeness])
    scored = chunks[["writer", "translated"]].join(pd.DataFrame(measures, columns=["score", *STRANGENESS]))
    return Trial(scored.dropna(), languages, periods)


@cached()
def _domain(material: Material, protocol: Protocol) -> tuple[Domain, pd.DataFrame]:
    """What the material is like, and the features that say so."""
    stock, words, features = _stock(material, protocol)
    return Domain.of(stock, words), features


def _stock(material: Material, protocol: Protocol) -> tuple[Floats, Ints, pd.DataFrame]:
    """The chunks' counts of the commonest features, their lengths, and those features."""
    dataset = accuracy.dataset_of(material, protocol, DOMAIN_FEATURES)
    samples, counts = dataset.samples, dataset.counts
    columns = np.argsort(-counts.matrix.sum(axis=0), kind="stable")[:STOCK]
    stock = CountTable(counts, samples).with_columns(columns)
    return stock.dense(protocol), stock.words, stock.counts.features


def _count_like(
    known: Material, material: Material, features: pd.DataFrame, protocol: Protocol
) -> tuple[pd.DataFrame, Counts]:
    """The material's chunks, and their counts of these features, in this order."""
    wanted = {str(name): pd.Index(part["feature"]) for name, part in features.groupby("set")}
    chunks, parts = count_anew(material, accuracy.cutting_of(protocol), wanted, known)
    counts = Counts.join(parts)
    order = pd.MultiIndex.from_frame(counts.features).get_indexer(pd.MultiIndex.from_frame(features))
    return chunks, Counts(counts.matrix[:, order], features, counts.language)
