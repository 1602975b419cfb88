"""A methods paragraph, written from the settings that gave a result."""

import platform
import re
import tomllib
from importlib import metadata
from importlib.resources import files

from tattr import __version__
from tattr.annotation import model
from tattr.annotation.names import NameSign
from tattr.annotation.tokens import Depth
from tattr.datasets.folds import SHUFFLED, TEST_CORPUS
from tattr.datasets.protocol import DEFAULT_WORDS, Protocol
from tattr.features.choices import choices
from tattr.features.markers import default_markers
from tattr.features.sets import FEATURE_SETS, set_names
from tattr.models.classifiers import CLASSIFIERS, DEFAULT_CLASSIFIER
from tattr.models.evaluation import Evaluation
from tattr.models.intervals import LEAST_LIKENESS
from tattr.models.selection import features_kept, pool_size
from tattr.views.accuracy import interval_scope
from tattr.views.caveats import caveats
from tattr.views.fingerprints import struck_name
from tattr.views.wording import counted, listed

_REFERENCES: dict[str, str] = tomllib.loads(
    (files("tattr.views") / "references.toml").read_text(encoding="utf-8")
)
_SOURCES = {
    "syntactic": "Sidorov 2019",
    "document": "after Lynch and Vogel 2018",
    "motifs": "after El-Fiqi et al. 2019",
    "habits": "after Baker 2000",
}
_MASKING = {
    NameSign.CAPITAL: "Words whose capitals showed them to be names were masked in all the texts alike.",
    NameSign.NO_ARTICLE: (
        "Since every noun has a capital, the capitalised words that recurred mostly without an article or an "
        "adjective were taken for names, and masked in all the texts alike. Rare names were not masked."
    ),
    NameSign.NOTHING: "Names were not masked, since the script has no capitals to show them.",
}


def methods(result: Evaluation, name_sign: NameSign, words_in_doubt: int = 0) -> str:
    return " ".join([*_reading(result, name_sign, words_in_doubt), *_model(result), *_testing(result)])


def references(prose: str) -> list[str]:
    """The works that this text cites, by author and year."""
    return [
        entry
        for author, entry in _REFERENCES.items()
        if re.search(rf"(?i)\b{author}\b[^\d]{{1,30}}\d{{4}}", prose)
    ]


def versions() -> dict[str, str]:
    libraries = {
        name: metadata.version(name) for name in ("NumPy", "SciPy", "pandas", "scikit-learn", "spaCy")
    }
    return {"Tattr": __version__, "Python": platform.python_version()} | libraries


def _reading(result: Evaluation, name_sign: NameSign, words_in_doubt: int) -> list[str]:
    protocol, reading = result.protocol, result.protocol.reading
    verdicts = result.verdicts
    sentences = [
        f"Translations by {listed(sorted(verdicts['translator'].unique()))} were compared in "
        f"Tattr {__version__}, "
        + (
            "under its controlled protocol, which extends the method of Caballero et al. (2021)."
            if protocol.name == "controlled"
            else "by the method of Caballero et al. (2021)."
        )
    ]
    if reading.body_only and words_in_doubt:
        sentences.append(
            f"What was recognised as not being translation was left out, but {counted(words_in_doubt, 'word')} "
            "that may be an editor’s preface or notes were counted."
        )
    elif reading.body_only:
        sentences.append("Prefaces, notes, cast lists, headings and speaker labels were left out.")
    if reading.neutral_style:
        neutral = ["dashes", "brackets"]
        if result.language.data("spelling")["variants"]:
            neutral.append("spelling conventions")
        sentences.append(f"Quotation marks were ignored, and {listed(neutral)} were given one form.")
    sentences.append(
        _MASKING[name_sign]
        if reading.mask_names
        else "Names were masked where the tagger showed them to be names."
    )
    if _is_tagged(result):
        name = (
            "another model, named by TATTR_MODEL"
            if model.chosen_for(result.language)
            else "{0.name} {0.version}".format(model.package_of(result.language))
        )
        sentences.append(f"Tagging and parsing were by spaCy (Honnibal et al. 2021) with {name}.")
    size = (
        f"about {protocol.words or DEFAULT_WORDS:,} words"
        if protocol.aligned_samples or protocol.words
        else "one chapter, or else about 5,000 characters"
    )
    texts = "test texts" if result.held_out == TEST_CORPUS else "texts"
    twins = verdicts.groupby("passage")["translator"].nunique().max() > 1
    sentences.append(
        f"The {texts} were cut into {counted(result.samples, 'sample')} of {size} (median "
        f"{verdicts['words'].median():,.0f} words)"
        + (", at the same aligned places in every translation." if twins else ".")
    )
    return sentences


def _is_tagged(result: Evaluation) -> bool:
    reading, rule = result.protocol.reading, result.protocol.marker_rule
    deepest = max(FEATURE_SETS[name].depth_under(rule) for name in set_names(result.features))
    return deepest > Depth.WORDS or not (reading.neutral_style and reading.mask_names)


def _model(result: Evaluation) -> list[str]:
    protocol, names = result.protocol, set_names(result.features)
    sentences = [
        f"The features were {listed([_features(name, protocol, result.classifier) for name in names])}."
    ]
    if any(FEATURE_SETS[name].uses_markers for name in names):
        own = protocol.marker_rule.markers
        sentences.append(
            f"Cohesive markers came from {'a supplied' if own else 'Tattr’s model-compiled'} list of "
            f"{len(own or default_markers(result.language)):,}, and counted "
            + ("only where they worked as markers." if protocol.marker_rule.in_use else "wherever found.")
        )
    if protocol.struck:
        sentences.append(
            f"These were struck out: {listed([struck_name(*each, result.language) for each in protocol.struck])}."
        )
    if k := features_kept(protocol, names):
        sentences.append(f"The best {k:,} by the chi-squared test were kept.")
    sentences.append(f"The classifier was {CLASSIFIERS[result.classifier].method(protocol)}.")
    if result.classifier == DEFAULT_CLASSIFIER and not choices(result.language):
        sentences.append("Tattr has no list of alternatives for this language, so only the rates counted.")
    return sentences


def _features(name: str, protocol: Protocol, classifier: str) -> str:
    feature_set = FEATURE_SETS[name]
    notes = [feature_set.description[0].lower() + feature_set.description[1:].rstrip(".")]
    if source := _SOURCES.get(name.rstrip("0123456789")):
        notes.append(source)
    if most := pool_size(protocol, name, wide=CLASSIFIERS[classifier].wide):
        notes.append(f"at most the {most:,} commonest")
    return f"“{feature_set.title}” ({'; '.join(notes)})"


def _testing(result: Evaluation) -> list[str]:
    protocol = result.protocol
    if result.held_out == TEST_CORPUS:
        design = "The model learned from other texts, from which alone its features were chosen and scaled."
        average = "the share of samples judged rightly"
    else:
        folds = counted(result.verdicts["fold"].nunique(), "fold")
        twins = ", together with every translation of them" if protocol.content_apart else ""
        design = (
            f"Accuracy was cross-validated in {folds} that held out {result.held_out}{twins}; "
            "features were chosen and scaled within each fold."
        )
        average = "the mean over the folds"
    if protocol.aligned_samples:
        average = "the mean of the translators’ own accuracies"
    if result.held_out == SHUFFLED:
        basis = "for independent samples"
    else:
        basis = (
            "for the number of independent samples that the tested works or runs of passages are worth, "
            f"taking samples within one to be correlated by at least {LEAST_LIKENESS}"
        )
    among = ", among the features that they clearly use more than each other translator"
    return [
        design,
        *caveats(result),
        f"The figure is {average}. Its 95% interval is the exact binomial one {basis}; "
        f"it is an estimate for {interval_scope(result)}.",
        "A fingerprint is a translator’s ten largest weights in a model fitted to all the samples"
        f"{among if protocol.name == 'controlled' else ''}.",
        "The overall measures follow Baker (2000) and Covington et al. (2014), with intervals from the "
        "variation between a translator’s works, or between the tenths of a single work.",
        f"All that is random followed seed {protocol.seed}.",
    ]
