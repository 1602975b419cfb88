"""The corpus and the settings, beside every page."""

import streamlit as st

from tattr.analysis.settings import default_classifier, default_features
from tattr.corpus.text import Corpus
from tattr.errors import InputError
from tattr.features.markers import Markers, read_markers
from tattr.features.sets import FEATURE_SETS
from tattr.models.classifiers import CLASSIFIERS
from tattr.models.protocol import DEFAULT_WORDS, LIMITS, PAPER_K, PROTOCOLS
from tattr.ui import library, state, text

_PROTOCOL_NOTES = {
    "controlled": "Measures style, with content, names and edition controlled.",
    "published": "Repeats Caballero, Calvo and Batyrshin (2021), without those controls.",
}


def choose_corpus() -> str:
    """The identifier of the corpus. A link can name one that this visitor doesn't have."""
    st.html('<div class="tattr-name">Tattr<small>Explore a translator’s style</small></div>')
    titles = library.choices()
    if not state.get("corpus"):
        state.put(corpus=next(iter(titles)))
    choice = state.get("corpus")
    st.session_state["widget-corpus"] = choice if choice in titles else None
    st.selectbox(
        "Corpus",
        list(titles),
        format_func=titles.__getitem__,
        key="widget-corpus",
        on_change=lambda: state.open_corpus(st.session_state["widget-corpus"] or ""),
    )
    return choice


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


def choose_model(protocol: str) -> None:
    default = default_features(PROTOCOLS[protocol])
    chosen = [name for name in state.get("features", default).split("+") if name in FEATURE_SETS]
    st.session_state["widget-features"] = chosen
    st.multiselect(
        "Features",
        list(FEATURE_SETS),
        format_func=lambda name: FEATURE_SETS[name].title,
        key="widget-features",
        on_change=lambda: state.put(features="+".join(st.session_state["widget-features"])),
        help="What is counted in each sample. Choose several to combine them in one model.",
    )
    if len(chosen) == 1:
        text.note(FEATURE_SETS[chosen[0]].description)
    state.one_of(
        st.selectbox,
        "Classifier",
        "classifier",
        list(CLASSIFIERS),
        default_classifier(PROTOCOLS[protocol]),
        format_func=lambda name: CLASSIFIERS[name].title,
        help="How the counts become a verdict.\n\n"
        + "\n".join(f"- **{each.title}.** {each.description}" for each in CLASSIFIERS.values()),
    )


def choose_translators(corpus: Corpus) -> None:
    if len(corpus.translators) > 2 or state.get("translators"):
        state.some_of(st.multiselect, "Translators", "translators", corpus.translators, placeholder="All")


def choose_details(protocol: str, *, model: bool) -> None:
    controlled = PROTOCOLS[protocol].passages
    # A setting that follows the user from page to page must not work out of sight.
    in_force = any(map(state.get, ("words", "commonest", "k", "folds") if model else ("words",)))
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
                placeholder="The set’s own number",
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
        _choose_markers()


def own_markers() -> Markers | None:
    own: tuple[str, Markers] | None = st.session_state.get("markers")
    return own[1] if own else None


def _choose_markers() -> None:
    def take() -> None:
        if upload := st.session_state["widget-markers"]:
            try:
                st.session_state["markers"] = (upload.name, read_markers(upload.name, upload.getvalue()))
            except InputError as error:
                st.session_state["markers-problem"] = error

    if own := st.session_state.get("markers"):
        text.note(f"Cohesive markers come from {own[0]}, until you reload.")
        st.button("Use Tattr’s markers", on_click=lambda: st.session_state.pop("markers"))
        return
    st.file_uploader(
        "Your own cohesive markers",
        key="widget-markers",
        on_change=take,
        max_upload_size=1,
        help="A text file with one marker a line, a CSV file of markers and their functions, or a JSON list.",
    )
    if error := st.session_state.pop("markers-problem", None):
        text.problem(error)
