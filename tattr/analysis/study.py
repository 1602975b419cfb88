"""A study: the one value that a page, its link, its command, its report and its export are made from."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from tattr.analysis.accuracy import evaluate
from tattr.analysis.accuracy.verdicts import split_by_works, work_titles
from tattr.analysis.counting import only
from tattr.analysis.settings import OWN_MARKERS, PAPER_MARKERS, Settings, blaming, command_line, read_settings
from tattr.corpus import catalog, loading
from tattr.corpus.languages import in_language_of, in_named_language, language_note
from tattr.corpus.metadata import name_key
from tattr.corpus.storage import store
from tattr.corpus.storage.snapshot import MARKERS, Snapshot
from tattr.corpus.text import Corpus, ListEntry
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.features.markers import Markers, read_markers
from tattr.languages import Language
from tattr.models.evaluation import Evaluation

IGNORE_SAVED = "--ignore-saved-settings"
TESTING_COMMANDS = ("evaluate", "report")
"""Only these test a model on held-out text. The others describe all the texts."""


class Opened(NamedTuple):
    snapshot: Snapshot
    address: str
    """What the command line calls it."""


class Split(NamedTuple):
    train: Corpus
    test: Corpus | None
    """None means cross-validation."""


@dataclass(frozen=True, kw_only=True)
class Study:
    """`Study.of` makes one from strings, and checks them against the corpus."""

    snapshot: Snapshot
    address: str = ""
    settings: Settings = field(default_factory=Settings)
    other: Opened | None = None
    """The corpus that `settings.test` names."""

    @classmethod
    def of(
        cls,
        opened: Opened,
        parameters: Mapping[str, str],
        open_other: Callable[[str], Opened],
        markers: Markers | None = None,
    ) -> "Study":
        """`markers` are those of a file that the parameters name, in place of the corpus's own."""
        snapshot = opened.snapshot
        corpus = chosen_language(snapshot.corpus, parameters.get("language", ""))
        settings = read_settings(parameters, markers or own_markers(snapshot, corpus.language))
        with blaming("translators"):
            translators = _among(corpus.translators, settings.translators, "translator")
        with blaming("works"):
            works = _among(work_titles(only(corpus, translators=translators)), settings.works, "work")
        with blaming("test"):
            other = open_other(settings.test) if settings.test else None
            if other:
                in_language_of(corpus, other.snapshot.corpus)
        # Which language is commonest can change, so a link or a command always names it.
        language = corpus.language.code if len(snapshot.corpus.languages) > 1 else ""
        settings = replace(settings, language=language, translators=translators, works=works)
        return cls(snapshot=snapshot, address=opened.address, settings=settings, other=other)

    @cached_property
    def whole_corpus(self) -> Corpus:
        """Every translator's texts in the chosen language."""
        return chosen_language(self.snapshot.corpus, self.settings.language)

    @property
    def language_note(self) -> str:
        return language_note(self.snapshot.corpus, self.whole_corpus.language)

    @cached_property
    def corpus(self) -> Corpus:
        """Only the chosen translators' texts."""
        return only(self.whole_corpus, translators=self.settings.translators)

    @property
    def protocol(self) -> Protocol:
        return self.settings.protocol

    @property
    def model(self) -> tuple[Protocol, str, str]:
        """The arguments that follow the texts in an analysis of one model."""
        return self.protocol, self.settings.features, self.settings.classifier

    @cached_property
    def split(self) -> Split:
        if self.other:
            return Split(self.corpus, with_names_of(self.corpus, self.other.snapshot.corpus))
        if self.settings.works:
            return Split(*split_by_works(self.corpus, list(self.settings.works)))
        return Split(self.corpus, None)

    @property
    def tested_on(self) -> str:
        """The name of the other corpus or of the works, if the study is not cross-validated."""
        return self.other.snapshot.corpus.name if self.other else ", ".join(self.settings.works)

    def evaluation(self) -> Evaluation:
        return evaluate(self.split.train, *self.model, self.split.test)

    def without(self, *names: str) -> "Study":
        """The study with these settings at their defaults."""
        kept = {name: value for name, value in self.settings.parameters.items() if name not in names}
        settings = read_settings(kept, self.protocol.marker_rule.markers)
        return replace(self, settings=settings, other=self.other if settings.test else None)

    def command(self, name: str, *more: str, model: bool = True) -> str:
        """The command line that repeats a result, whatever settings were saved with the corpus."""
        study = self if name in TESTING_COMMANDS else self.without("works", "test")
        settings = replace(study.settings, test=study.other.address) if study.other else study.settings
        if self.address.endswith(".zip") or saved_parameters(self.snapshot, self.address):
            more = (*more, IGNORE_SAVED)
        return command_line(name, self.address, settings, *more, model=model)

    def exported(self) -> Snapshot:
        """The corpus with these settings, and with the markers if they are the user's."""
        parameters, markers = self.settings.parameters, self.protocol.marker_rule.markers
        if markers is None or self.settings.markers == PAPER_MARKERS:
            return with_markers(replace(self.snapshot, settings=parameters), None)
        return with_markers(replace(self.snapshot, settings=parameters | {"markers": OWN_MARKERS}), markers)


def open_study(address: str, given: Mapping[str, str], *, ignore_saved: bool = False) -> Study:
    """A study for a command or a notebook. What is `given` overrides the settings saved with the corpus."""
    opened = _open(address)
    saved = {} if ignore_saved else saved_parameters(opened.snapshot, address)
    if "works" in given or "test" in given:
        saved |= {"works": "", "test": ""}
    open_other = _open if "test" in given else _open_listed
    parameters = saved | dict(given)
    corpus = chosen_language(opened.snapshot.corpus, parameters.get("language", ""))
    markers = markers_in(given.get("markers", ""), corpus.language)
    return Study.of(opened, parameters, open_other, markers)


def chosen_language(corpus: Corpus, name: str) -> Corpus:
    """The part of a corpus in the language that a setting names, or else in its commonest."""
    with blaming("language"):
        return in_named_language(corpus, name)


def markers_in(name: str, language: Language) -> Markers | None:
    """The list in a file, unless the name is that of a list that needs none."""
    if name in ("", PAPER_MARKERS, OWN_MARKERS):
        return None
    return read_markers(Path(name).name, loading.file_bytes(name), language, private=False)


def saved_parameters(snapshot: Snapshot, address: str = "") -> dict[str, str]:
    """The settings that a study came with. A catalog corpus has none, though a list may be kept with it."""
    if address in catalog.entries():
        return {}
    return ({"markers": OWN_MARKERS} if snapshot.markers else {}) | dict(snapshot.settings)


def own_markers(snapshot: Snapshot, language: Language | None = None) -> Markers | None:
    return Markers.of(snapshot.markers, language or snapshot.corpus.language) if snapshot.markers else None


def with_markers(snapshot: Snapshot, markers: Markers | None) -> Snapshot:
    word_lists = {name: entries for name, entries in snapshot.word_lists.items() if name != MARKERS}
    if markers:
        word_lists[MARKERS] = tuple(map(ListEntry, markers.phrases, markers.functions))
    return replace(snapshot, word_lists=word_lists)


def with_names_of(model: Corpus, corpus: Corpus) -> Corpus:
    """The corpus, with its translators' names spelt as in `model`, and only its texts in that language."""
    corpus = in_language_of(model, corpus)
    spelt = dict(zip(corpus.translators, _spelt_as(model.translators, corpus.translators), strict=True))
    if all(name == spelling for name, spelling in spelt.items()):
        return corpus
    texts = (replace(text, translator=spelt.get(text.translator, "")) for text in corpus.texts)
    return replace(corpus, texts=tuple(texts))


def _open(address: str) -> Opened:
    return Opened(loading.open_snapshot(address), address)


def _open_listed(name: str) -> Opened:
    """A study can come from anyone, so it may name a corpus of Tattr's but no path."""
    if name in catalog.entries():
        return _open(name)
    if name in store.titles():
        return _open(str(store.folder_of(name)))
    raise InputError("This study tests on another corpus, which is not here. Name it with --test.")


def _among(known: Iterable[str], typed: Iterable[str], kind: str) -> tuple[str, ...]:
    known = list(known)
    names = _spelt_as(known, typed)
    if unknown := [name for name in names if name not in known]:
        raise InputError(
            f"The corpus has no {kind} “{unknown[0]}”. It has {', '.join(known[:20]) or 'none'}."
        )
    return tuple(dict.fromkeys(names))


def _spelt_as(known: Iterable[str], typed: Iterable[str]) -> list[str]:
    """Each name in its known spelling, if it differs from one only in case, spaces or stops."""
    known = list(known)
    spellings = {name_key(name): name for name in known}
    return [name if name in known else spellings.get(name_key(name), name) for name in typed]
