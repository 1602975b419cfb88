"""The user's choices, and how they are written in a link, a saved study and a command."""

import csv
import io
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tattr.errors import InputError
from tattr.features.markers import Markers
from tattr.features.sets import DEFAULT_FEATURES, set_names
from tattr.models.classifiers import DEFAULT_CLASSIFIER, classifier_named
from tattr.models.protocol import CONTROLLED, LIMITS, PROTOCOLS, Protocol


@dataclass(frozen=True, kw_only=True)
class Settings:
    protocol: Protocol = CONTROLLED
    features: str = DEFAULT_FEATURES
    classifier: str = DEFAULT_CLASSIFIER
    translators: tuple[str, ...] = ()
    """Those to compare; none means all."""


def read_settings(parameters: Mapping[str, str], markers: Markers | None = None) -> Settings:
    """Settings from strings. What is missing or empty takes the default."""
    name = parameters.get("protocol") or CONTROLLED.name
    if name not in PROTOCOLS:
        raise InputError(f"There is no protocol “{name}”. Choose {' or '.join(PROTOCOLS)}.")
    protocol = PROTOCOLS[name]
    numbers = {key: _whole_number(key, parameters[key]) for key in [*LIMITS, "seed"] if parameters.get(key)}
    struck = [item.partition(":") for item in split_list(parameters.get("struck", ""))]
    classifier = parameters.get("classifier") or default_classifier(protocol)
    classifier_named(classifier)
    return Settings(
        protocol=replace(
            protocol,
            marker_rule=replace(protocol.marker_rule, markers=markers),
            struck=tuple(sorted((set_name, feature) for set_name, _, feature in struck)),
            **numbers,  # type: ignore[arg-type]
        ),
        features="+".join(set_names(parameters.get("features") or default_features(protocol))),
        classifier=classifier,
        translators=tuple(split_list(parameters.get("translators", ""))),
    )


def default_features(protocol: Protocol) -> str:
    """The paper has no `style` set; its fingerprints begin with single words."""
    return DEFAULT_FEATURES if protocol.passages else "word1"


def default_classifier(protocol: Protocol) -> str:
    return DEFAULT_CLASSIFIER if protocol.passages else "lr"


def command_line(command: str, corpus: str, settings: Settings, *more: str, model: bool = True) -> str:
    """The command that repeats a result, which may not depend on the `model`."""
    protocol = settings.protocol
    words = ["tattr", command, corpus, *more]
    if protocol.name != CONTROLLED.name:
        words += ["--protocol", protocol.name]
    if model:
        words += ["--features", settings.features, "--classifiers", settings.classifier]
    for key in [*LIMITS, "seed"]:
        if getattr(protocol, key) != getattr(CONTROLLED, key):
            words += [f"--{key}", str(getattr(protocol, key))]
    if settings.translators:
        words += ["--translators", join_list(settings.translators)]
    if protocol.struck:
        words += ["--struck", write_struck(protocol.struck)]
    if protocol.marker_rule.markers is not None:
        words += ["--markers", "YOUR_MARKER_LIST"]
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


def _whole_number(key: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise InputError(f"“{key}” must be a whole number, not “{text}”.")
    return int(text)
