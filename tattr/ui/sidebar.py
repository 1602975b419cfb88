"""The corpus and the settings, beside every page."""

import re
from contextlib import suppress

import streamlit as st

from tattr.analysis.available import available
from tattr.analysis.settings import NUMBERS, OWN_MARKERS, PAPER_MARKERS, default_classifier, default_features
from tattr.analysis.study import chosen_language, with_markers
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import DEFAULT_WORDS, LIMITS, PAPER_K, PROTOCOLS
from tattr.errors import InputError
from tattr.features.markers import read_markers
from tattr.features.sets import FEATURE_SETS
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import language_name
from tattr.models.classifiers import CLASSIFIERS
from tattr.ui import library, state, text
from tattr.views.available import absent_feature_sets
from tattr.views.templates import Macros

_PROTOCOL_NOTES = {
    "controlled": "Holds content out, makes house style neutral, and masks the names that capitals show.",
    "published": "Repeats Caballero, Calvo and Batyrshin (2021), without those controls.",
}


def choose_corpus() -> str:
    """The identifier of the corpus. A link can name one that this visitor doesn't have."""
    st.html(Macros("page").logo())
    titles = library.titles()
    if not state.get("corpus"):
        state.put(corpus=next(iter(titles)))
    identifier = state.get("corpus")
    st.session_state["widget-corpus"] = identifier if identifier in titles else None
    st.selectbox(
        "Corpus",
        list(titles),
        format_func=titles.__getitem__,
        key="widget-corpus",
        on_change=lambda: state.open_corpus(st.session_state["widget-corpus"] or ""),
    )
    return identifier


def choose_protocol(notes: dict[str, str] = _PROTOCOL_NOTES) -> str:
    name = state.one_of(
        st.segmented_control,
        "Protocol",
        "protocol",
        list(PROTOCOLS),
        format_func=str.title,
        required=True,
        width="stretch",
    )
    st.caption(notes[name])
    return name


def choose_model(protocol: str, language: Language) -> None:
    choose_features("features", default_features(PROTOCOLS[protocol]), language)
    choose_classifier("classifier", default_classifier(PROTOCOLS[protocol]))


def choose_features(key: str, default: str, language: Language = ENGLISH) -> str:
    """Feature sets joined by "+", and kept under `key`."""
    chosen = [name for name in re.split("[+,]", state.get(key, default)) if name in FEATURE_SETS]
    offered = available(language, own_markers=bool(state.get("markers")))

    def write(names: list[str]) -> str:
        st.session_state[f"{key}-emptied"] = not names
        return "+".join(names)

    # An emptied box stays empty, or the next choice would be added to the default.
    is_empty = st.session_state.get(f"{key}-emptied") and not state.get(key)
    state.bound(
        st.multiselect,
        "Features",
        key,
        [] if is_empty else chosen,
        write,
        options=list(dict.fromkeys([*offered.feature_sets.names, *chosen])),
        format_func=lambda name: FEATURE_SETS[name].title,
        placeholder=f"{FEATURE_SETS[default].title}, by default",
        help="What is counted in each sample. Choose several to combine them in one model.",
    )
    if len(chosen) == 1:
        text.note(FEATURE_SETS[chosen[0]].description)
    if absent := absent_feature_sets(offered):
        text.note(absent)
    return "+".join(chosen) or default


def choose_classifier(key: str, default: str) -> str:
    return state.one_of(
        st.selectbox,
        "Classifier",
        key,
        list(CLASSIFIERS),
        default,
        format_func=lambda name: CLASSIFIERS[name].title,
        help="How the counts become a verdict.\n\n"
        + "\n".join(f"- **{each.title}.** {each.description}" for each in CLASSIFIERS.values()),
    )


def choose_language(corpus: Corpus) -> None:
    """Translators, works and features belong to a language, so the choice of them goes with it."""
    if len(corpus.languages) < 2:
        return
    codes = [language.code for language in corpus.languages]

    def write(code: str) -> str:
        state.put(translators="", works="", struck="")
        return code

    chosen = chosen_language(corpus, state.get("language")).language.code
    state.bound(st.selectbox, "Language", "language", chosen, write, options=codes, format_func=language_name)


def choose_translators(corpus: Corpus) -> None:
    if len(corpus.translators) > 2 or state.get("translators"):
        state.some_of(st.multiselect, "Translators", "translators", corpus.translators, placeholder="All")


def choose_details(protocol: str, *, model: bool) -> None:
    controlled = PROTOCOLS[protocol].aligned_samples
    # A setting that follows the user from page to page must not work out of sight.
    in_force = any(map(state.get, (*NUMBERS, "markers") if model else ("words", "markers")))
    with st.expander("Expert settings", expanded=in_force):
        state.number(
            "Sample length in words",
            "words",
            *LIMITS["words"],
            step=50,
            placeholder=f"{DEFAULT_WORDS:,}" if controlled else "A chapter, or 5 kB",
            help="Texts are cut into samples of about this length. Longer ones are easier to attribute, but fewer.",
        )
        if model:
            state.number(
                "Commonest features to use",
                "commonest",
                *LIMITS["commonest"],
                step=100,
                placeholder="The set’s own",
            )
            state.number(
                "Features to select (k)",
                "k",
                *LIMITS["k"],
                placeholder="All" if controlled else str(PAPER_K),
                help="Keep only the k features that differ most between the translators, by the chi-squared "
                "test. They are chosen anew in each fold, without the text that is held out.",
            )
            state.number(
                "Folds",
                "folds",
                *LIMITS["folds"],
                placeholder=str(PROTOCOLS[protocol].folds),
                help="The corpus is split into this many parts. Each is judged by a model that learned from the rest.",
            )
            state.number(
                "Seed",
                "seed",
                0,
                999_999_999,
                placeholder=str(PROTOCOLS[protocol].seed),
                help="The same seed gives the same shuffles, and so the same figures.",
            )
        choose_markers()


def choose_markers() -> None:
    """An uploaded list is kept with the corpus, so it lasts as long as that does, and applies to no other."""
    identifier, batch = state.get("corpus"), st.session_state.setdefault("markers-batch", 0)

    def take() -> None:
        upload = st.session_state[f"markers-file-{batch}"]
        st.session_state["markers-batch"] += 1  # a new key empties the box
        try:
            language = chosen_language(library.open_corpus(identifier), state.get("language")).language
            markers = read_markers(upload.name, upload.getvalue(), language)
            library.change(identifier, lambda snapshot: with_markers(snapshot, markers))
            state.put(markers=OWN_MARKERS)
        except InputError as error:
            st.session_state["markers-problem"] = error

    lists = {"": "Tattr’s list", PAPER_MARKERS: "The paper’s list"}
    with suppress(InputError):  # the page says why the corpus can't be opened
        if library.is_kept(identifier) and (own := library.open_snapshot(identifier).markers):
            lists[OWN_MARKERS] = f"Your list of {len(own):,}"
    state.one_of(st.selectbox, "Cohesive markers", "markers", list(lists), format_func=lists.get)
    st.file_uploader(
        "Upload your own list",
        key=f"markers-file-{batch}",
        on_change=take,
        max_upload_size=1,
        help="A text file with one marker a line, a CSV file of markers and their functions, or a JSON list. "
        "It is kept with this corpus, in place of any earlier one.",
    )
    if error := st.session_state.pop("markers-problem", None):
        text.problem(error)
