"""The top of the Corpus page: what the corpus is, what needs attention, and the catalog."""

import streamlit as st

from tattr.corpus import catalog, corrections
from tattr.corpus.boundaries import word_counts
from tattr.corpus.languages import in_language
from tattr.corpus.storage.snapshot import Snapshot
from tattr.corpus.text import Corpus
from tattr.errors import InputError
from tattr.ui import library, shell, state, text
from tattr.ui.corpus import upload
from tattr.views import corpus as views
from tattr.views.wording import counted, listed

_NOTICES_SHOWN = 30
_CARDS_ACROSS = 3


def opened(identifier: str) -> Snapshot:
    try:
        return library.open_snapshot(identifier)
    except InputError:
        if library.is_kept(identifier):
            _delete_button(identifier)
        raise


def summary(view: shell.View, snapshot: Snapshot) -> None:
    corpus, entry = snapshot.corpus, catalog.entries().get(view.identifier)
    counts = word_counts(corpus)
    text.lead(views.lead(corpus, counts[: len(corpus.texts)]))
    if entry:
        text.note(entry.description)
    text.style("corpus")
    st.html(views.translators_table(corpus, counts))
    with st.container(horizontal=True, vertical_alignment="center"):
        with shell.working():
            upload.export_button(view.study)
        if not entry:
            _rename_button(view.identifier, corpus.name)
        if library.is_kept(view.identifier):
            _delete_button(view.identifier)
        upload.settings_button(view.identifier, snapshot)
        if views.has_originals(corpus):
            state.link("translationese", "Translated or original?")
        elif len(corpus.translators) > 1:
            state.link("accuracy", "Can they be told apart?")


def notices(identifier: str, corpus: Corpus) -> None:
    if corpus.refused:
        lines = [f"- {text.literal(message)}" for message in corpus.refused[:_NOTICES_SHOWN]]
        if more := len(corpus.refused) - len(lines):
            lines.append(f"- And {more:,} more.")
        with st.container(horizontal=True, wrap=False):
            st.warning(
                "\n".join(["Some of the last upload was left out.\n", *lines]), icon=":material/warning:"
            )
            if st.button("Dismiss", type="tertiary"):
                library.change(identifier, corrections.dismiss_refusals)
                st.rerun()
    if advice := views.advice(corpus):
        st.info(text.literal(advice), icon=":material/edit:")


def copies(identifier: str, corpus: Corpus) -> None:
    """Finding them takes an alignment, which the other pages then have ready."""
    if not library.is_kept(identifier) or not corpus.translators:
        return
    from tattr.alignment.align import align

    parts = [in_language(corpus, language) for language in corpus.languages]
    groups = [[part.texts[place] for place in group] for part in parts for group in align(part).copies]
    lines = []
    for texts in groups[:_NOTICES_SHOWN]:
        names = [each.name for each in texts[:3]]
        if len(texts) > 3:
            names.append(counted(len(texts) - 3, "other text"))
        translators = sorted({each.translator for each in texts if each.translator})
        conflict = ""
        if len(translators) > 1:
            conflict = f", yet are credited to {listed(translators[:5])}: correct the names"
        lines.append(
            "- " + text.literal(f"{listed(names)} are the same translation, wholly or in part{conflict}.")
        )
    if more := len(groups) - len(lines):
        lines.append(f"- And {counted(more, 'more group')}.")
    if lines:
        opening = (
            "Some texts are copies, or two editions. Tattr never learns from one and tests on the other.\n"
        )
        st.warning("\n".join([opening, *lines]), icon=":material/content_copy:")


def catalog_cards(identifier: str) -> None:
    text.note("Each downloads once, from a fixed address. All the translations are in the US public domain.")
    entries = list(catalog.entries().values())
    for first in range(0, len(entries), _CARDS_ACROSS):
        for column, entry in zip(st.columns(_CARDS_ACROSS, border=True), entries[first:], strict=False):
            with column.container(height="stretch", vertical_alignment="distribute"):
                st.markdown(f"**{text.literal(entry.title)}**  \n{text.literal(entry.description)}")
                st.button(
                    "Already open" if entry.name == identifier else "Open",
                    key=f"open-{entry.name}",
                    disabled=entry.name == identifier,
                    on_click=state.open_corpus,
                    args=(entry.name,),
                )


def _rename_button(identifier: str, name: str) -> None:
    popover = st.popover("Rename", icon=":material/edit:", key=f"rename-{identifier}-{name}")
    with popover, st.form("rename", border=False), shell.working():
        typed = st.text_input("The corpus’s name", name, max_chars=corrections.MAX_NAME_CHARACTERS)
        if st.form_submit_button("Save the name", type="primary"):
            library.rename(identifier, typed)
            st.rerun()


def _delete_button(identifier: str) -> None:
    is_upload = identifier not in catalog.entries()
    with st.popover(
        "Delete" if is_upload else "Undo my corrections", icon=":material/delete:", key=f"delete-{identifier}"
    ):
        st.write(
            "This deletes Tattr’s copies of the files, your corrections and every result made from them."
            if is_upload
            else "This brings back the catalog’s own metadata, boundaries and alignment."
        )
        if st.button("Delete for good" if is_upload else "Undo them all", type="primary"):
            library.delete(identifier)
            state.open_corpus(catalog.DEFAULT if is_upload else identifier)
            st.rerun()
