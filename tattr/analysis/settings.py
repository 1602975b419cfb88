"""The user's choices, and how they are written in a link, a saved study and a command."""

import csv
import io
import shlex
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache

from tattr.corpus import catalog
from tattr.datasets.protocol import CONTROLLED, LIMITS, PROTOCOLS, Protocol
from tattr.errors import InputError
from tattr.features.markers import Markers, read_markers
from tattr.features.sets import DEFAULT_FEATURES, FEATURE_SETS, set_names
from tattr.languages import ENGLISH
from tattr.languages.identity import language_named
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.models.flags import FLAGS, WHOLE_CLASS

NUMBERS = (*LIMITS, "seed")
WITHIN_CORPUS = ("language", "translators", "struck", "markers", "works", "test")
"""The settings that mean nothing in another corpus."""
NAMES = ("protocol", "features", "classifier", *NUMBERS, *WITHIN_CORPUS)
PAPER_MARKERS, OWN_MARKERS = "paper", "own"
_OPTIONS = {"classifier": "classifiers", "works": "test-works"}


class SettingError(InputError):
    """A fault that goes away if one setting does."""

    def __init__(self, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.setting = setting


@dataclass(frozen=True, kw_only=True)
class Settings:
    protocol: Protocol = CONTROLLED
    features: str = DEFAULT_FEATURES
    classifier: str = DEFAULT_CLASSIFIER
    language: str = ""
    """The code of the language to study, in a corpus that has several; none means the commonest."""
    translators: tuple[str, ...] = ()
    """Those to compare; none means all."""
    markers: str = ""
    """Where the protocol's markers came from: Tattr, the paper, the corpus's own list, or a file."""
    works: tuple[str, ...] = ()
    """The works to test on, in place of cross-validation."""
    test: str = ""
    """Or another corpus to test on."""

    @property
    def parameters(self) -> dict[str, str]:
        """The strings that `read_settings` reads these settings from, without the defaults."""
        defaults = _written(read_settings({"protocol": self.protocol.name})) | {"protocol": CONTROLLED.name}
        return {name: value for name, value in _written(self).items() if value != defaults[name]}


def read_settings(parameters: Mapping[str, str], own_markers: Markers | None = None) -> Settings:
    """Settings from strings. What is missing or empty takes the default."""
    given = {name: parameters.get(name, "") for name in NAMES}
    name = given["protocol"] or CONTROLLED.name
    if name not in PROTOCOLS:
        raise SettingError(f"There is no protocol “{name}”. Choose {' or '.join(PROTOCOLS)}.", "protocol")
    protocol = PROTOCOLS[name]
    for key in NUMBERS:
        if given[key]:
            with blaming(key):
                protocol = replace(protocol, **{key: _whole_number(key, given[key])})  # type: ignore[arg-type]
    with blaming("struck"):
        protocol = replace(protocol, struck=_read_struck(given["struck"]))
    with blaming("markers"):
        rule = replace(protocol.marker_rule, markers=_markers_named(given["markers"], own_markers))
    with blaming("features"):
        features = "+".join(set_names(given["features"] or default_features(protocol)))
    with blaming("classifier"):
        classifier_named(classifier := given["classifier"] or default_classifier(protocol))
    with blaming("language"):
        language = given["language"] and language_named(given["language"]).code
    return Settings(
        language=language,
        protocol=replace(protocol, marker_rule=rule),
        features=features,
        classifier=classifier,
        translators=tuple(split_list(given["translators"])),
        markers=given["markers"],
        works=() if given["test"] else tuple(split_list(given["works"])),
        test=given["test"],
    )


@contextmanager
def blaming(setting: str) -> Iterator[None]:
    """Put any bad input that is met inside down to this setting."""
    try:
        yield
    except InputError as error:
        raise SettingError(str(error), setting) from error


def default_features(protocol: Protocol) -> str:
    """The paper has no `style` set; its fingerprints begin with single words."""
    return DEFAULT_FEATURES if protocol.name == CONTROLLED.name else "word1"


def default_classifier(protocol: Protocol) -> str:
    return DEFAULT_CLASSIFIER if protocol.name == CONTROLLED.name else "lr"


def command_line(command: str, corpus: str, settings: Settings, *more: str, model: bool = True) -> str:
    """The command that repeats a result, which may not depend on the `model`.

    The model is named even if it is the default, because `evaluate` has defaults of its own.
    """
    chosen = {"features": settings.features, "classifier": settings.classifier}
    parameters = {name: value for name, value in settings.parameters.items() if name not in chosen}
    words = ["tattr", command, corpus, *more]
    for name, value in (parameters | chosen if model else parameters).items():
        option = f"--{_OPTIONS.get(name, name)}"
        words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return shlex.join(words)


def write_struck(struck: Iterable[tuple[str, str]]) -> str:
    return join_list(f"{set_name}:{feature}" for set_name, feature in sorted(set(struck)))


def split_list(text: str) -> list[str]:
    """Items between commas. One that holds a comma is in double quotes."""
    return [item for row in csv.reader(io.StringIO(text), skipinitialspace=True) for item in row if item]


def join_list(items: Iterable[str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(items)
    return text.getvalue()


def _written(settings: Settings) -> dict[str, str]:
    protocol = settings.protocol
    numbers = {key: getattr(protocol, key) for key in NUMBERS}
    return {
        "protocol": protocol.name,
        "features": settings.features,
        "classifier": settings.classifier,
        **{key: "" if number is None else str(number) for key, number in numbers.items()},
        "language": settings.language,
        "translators": join_list(settings.translators),
        "struck": write_struck(protocol.struck),
        "markers": settings.markers,
        "works": join_list(settings.works),
        "test": settings.test,
    }


def _read_struck(text: str) -> tuple[tuple[str, str], ...]:
    struck = sorted({item.partition(":")[::2] for item in split_list(text)})
    for set_name, feature in struck:
        if not (feature in FLAGS if set_name == WHOLE_CLASS else feature and set_name in FEATURE_SETS):
            raise InputError(
                f"“{set_name}:{feature}” can't be struck out. Give a feature set and a feature, as in "
                f"style:upon, or one of {', '.join(f'{WHOLE_CLASS}:{flag}' for flag in FLAGS)}."
            )
    return tuple(struck)


def _markers_named(name: str, own: Markers | None) -> Markers | None:
    if name == PAPER_MARKERS:
        return _paper_markers()
    if name and own is None:
        raise InputError(
            "These settings use a list of cohesive markers that this corpus doesn’t have here. "
            "Open the exported study, which holds the list."
        )
    return own if name else None


@cache
def _paper_markers() -> Markers:
    return read_markers("markers.json", catalog.paper_markers(), ENGLISH, private=False)


def _whole_number(key: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"“{key}” must be a whole number, not “{text}”.")
    return int(text)
