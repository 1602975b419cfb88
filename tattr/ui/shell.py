"""What every page has: its heading, the sidebar, progress and plain errors."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tattr.analysis.doubts import Doubt, doubts_of, open_doubts
from tattr.analysis.settings import SettingError, Settings
from tattr.analysis.study import Opened, Study, chosen_language
from tattr.annotation.model import NotDownloadedError
from tattr.corpus.languages import language_note
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import Protocol
from tattr.errors import InputError
from tattr.languages import ENGLISH
from tattr.runtime import progress
from tattr.ui import doubts, library, report, sidebar, state, tagger, text
from tattr.views.palette import Palette

_bar: ContextVar[DeltaGenerator | None] = ContextVar("bar", default=None)


@dataclass(frozen=True)
class View:
    """What the user is looking at. Each part raises InputError if it can't be had."""

    identifier: str
    """The corpus's identifier in the library."""

    @cached_property
    def opened(self) -> Opened:
        return _open(self.identifier)

    @cached_property
    def study(self) -> Study:
        return Study.of(self.opened, state.shared(), _open_test)

    @cached_property
    def whole_corpus(self) -> Corpus:
        """Every translator's texts in the chosen language."""
        return chosen_language(self.opened.snapshot.corpus, state.get("language"))

    @property
    def corpus(self) -> Corpus:
        return self.study.corpus

    @property
    def settings(self) -> Settings:
        return self.study.settings

    @property
    def protocol(self) -> Protocol:
        return self.settings.protocol

    @property
    def palette(self) -> Palette:
        return Palette(self.whole_corpus.translators)


@contextmanager
def page(
    title: str,
    question: str,
    *,
    protocol: bool = True,
    model: bool = False,
    corpus: bool = True,
    compares: bool = True,
    one_language: bool = True,
) -> Iterator[View]:
    """Frame a page. The flags say which of the sidebar's settings bear on it, and if it needs two translators."""
    st.set_page_config(page_title=f"{title} · Tattr", page_icon="❦", layout="wide", initial_sidebar_state=280)
    text.style("page")
    tagger.start_page()
    state.arrive(title)
    st.title(question)
    with st.sidebar:
        view = View(sidebar.choose_corpus() if corpus else state.get("corpus"))
        for_translators = st.container()
        if protocol:
            name = sidebar.choose_protocol()
            for_model = st.container()
            sidebar.choose_details(name, model=model)
    with working():
        if corpus and one_language:
            with suppress(InputError):  # the page meets the same error, and shows it
                with for_translators:
                    sidebar.choose_language(view.opened.snapshot.corpus)
                if note := language_note(view.opened.snapshot.corpus, view.whole_corpus.language):
                    text.note(f"{note} Choose the language in the sidebar.")
        if protocol and model:
            language = ENGLISH
            with suppress(InputError):
                language = view.whole_corpus.language
            with for_model:
                sidebar.choose_model(name, language)
        if corpus and protocol:
            with suppress(InputError):
                with for_translators:
                    sidebar.choose_translators(view.whole_corpus)
                if compares:
                    _wait_for_a_second_translator(view)
                with st.sidebar:
                    report.button(view.study)
        if corpus and one_language:
            with suppress(InputError):
                doubts.ask(view.identifier, _doubts(view, under_protocol=protocol))
        yield view


def _doubts(view: View, *, under_protocol: bool) -> list[Doubt]:
    """Those of the corpus that is open. A test corpus's are asked when it is."""
    if not under_protocol:
        return open_doubts(view.whole_corpus, view.opened.snapshot.answers, aligned=False)
    return doubts_of(view.study.without("test"))


def note_split(study: Study) -> None:
    """For results that come from all the texts, beside an accuracy that doesn't."""
    if study.tested_on:
        text.note(
            f"This uses the whole corpus. The test on {study.tested_on} applies only to the Accuracy page."
        )


def _open(identifier: str) -> Opened:
    return Opened(library.open_snapshot(identifier), library.address(identifier))


def _open_test(identifier: str) -> Opened:
    if identifier not in library.titles():
        raise InputError(
            "These settings test on another corpus, which is not here. Upload it, and choose it again."
        )
    snapshot, address = _open(identifier)
    return Opened(snapshot, address.replace("study.zip", "test-study.zip"))


def _wait_for_a_second_translator(view: View) -> None:
    """Whoever picks two translators in the sidebar has one for a moment, which is no fault of the corpus."""
    if len(view.corpus.translators) == 1 < len(view.whole_corpus.translators):
        text.lead(
            f"Only {view.corpus.translators[0]} is chosen. Add a second under Translators, in the sidebar."
        )
        st.button("Compare them all", on_click=state.put, kwargs={"translators": ""})
        st.stop()


@contextmanager
def working() -> Iterator[None]:
    """Show the progress of the work inside, here, and its InputError in place of the rest of it."""
    if outer := _bar.get():
        outer.empty()  # or it would stand at its last share for as long as this work takes
    bar = st.empty()
    token = _bar.set(bar)
    next_update = time.monotonic() + 0.2  # quick work shows no bar

    def show(label: str, share: float) -> None:
        nonlocal next_update
        if time.monotonic() >= next_update:
            bar.progress(share, text.literal(f"{label}…"))
            next_update = time.monotonic() + 0.1

    try:
        with progress.listening(show):
            yield
    except NotDownloadedError as error:
        tagger.offer(error.language)
    except InputError as error:
        text.problem(error)
        if isinstance(error, SettingError):
            st.button("Go on without that setting", on_click=state.put, kwargs={error.setting: ""})
    finally:
        _bar.reset(token)
    bar.empty()
