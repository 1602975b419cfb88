"""Each translator's counterparts with their rows, correcting one, and where the translators part ways."""

import numpy as np
import pandas as pd
import streamlit as st

from tattr.analysis.concordance import line
from tattr.analysis.passages import Cell
from tattr.analysis.passages.counterparts import tally
from tattr.analysis.passages.differences import tokens_in
from tattr.analysis.passages.renderings import divergences
from tattr.analysis.passages.search import Found
from tattr.corpus import corrections
from tattr.corpus.text import Extent, WordLink
from tattr.ui import clickable, correcting, downloads, state, text
from tattr.ui.passages import rows as row_list
from tattr.ui.passages.rows import Viewer
from tattr.views import passages as views
from tattr.views.wording import counted


def show(viewer: Viewer, found: Found, by: str, counterparts: pd.DataFrame, marks: str) -> None:
    from tattr.views.passages import hits as charts

    table, chosen = tally(counterparts), (state.get("other"), state.get("choice"))
    clickable.show(charts.counterparts_html(table, viewer.view.palette, *chosen), "passages-counterparts")
    wanted = counterparts[
        (counterparts["translator"] == chosen[0]) & (counterparts["counterpart"] == chosen[1])
    ]
    listed = counterparts[counterparts["hit"].isin(wanted["hit"])] if len(wanted) else counterparts
    everything = np.unique(listed["row"])
    rows, pager = row_list.listing(viewer, everything, (found.name, by, chosen))
    here = listed[listed["row"].isin(rows)]
    hits = found.hits.loc[here["hit"].unique()]
    with st.container(horizontal=True, vertical_alignment="center"):
        uses = counted(counterparts["hit"].nunique(), "use")
        text.note(f"From {uses}. Counterparts are matched automatically: click one to check its rows.")
        if st.button("Correct one", icon=":material/edit:"):
            _correct(viewer, hits, here, chosen[0])
        with st.container(width="content"):
            downloads.table(lambda: table, "choices", {"share": "percent"})
    correcting.offer_undo(viewer.view.identifier, viewer.view.whole_corpus.word_links, "word_links")
    highlights = views.together(
        views.hit_highlights(hits),
        views.highlights_of(here[["text", "start", "end"]].itertuples(index=False), "counterpart"),
    )
    row_list.show(viewer, rows, pager, highlights, marks=marks)
    row_list.offer(viewer, rows, everything, "choices")


def rank(viewer: Viewer) -> None:
    from tattr.views.passages import hits as charts

    if found := divergences(viewer.corpus):
        st.subheader("Where the translators part ways")
        st.write(text.literal(charts.divergences_lead(found)))
        clickable.show(charts.divergences_html(found, viewer.view.palette), "passages-divergences")
        text.note("Counterparts are matched automatically: click a word to check its rows.")


@st.dialog("Correct a counterpart", width="large")
def _correct(viewer: Viewer, hits: pd.DataFrame, counterparts: pd.DataFrame, translator: str) -> None:
    texts = viewer.corpus.all_texts

    def quoted(label: int) -> str:
        before, hit, after, _ = line(texts[hits["text"][label]], *hits.loc[label, ["start", "end"]])
        return f"{before}[{hit}]{after}"

    hit = hits.loc[st.selectbox("Which use on this page", list(hits.index), format_func=quoted)]
    own = counterparts[counterparts["hit"] == hit.name].set_index("translator")
    names = list(own.index)
    at = names.index(translator) if translator in names else 0
    now = own.loc[st.radio("In whose translation", names, at, format_func=text.literal, horizontal=True)]
    ours, theirs = texts[hit["text"]], texts[now["text"]]
    cells = [cell for cell in viewer.aligned.cells(hit["row"]) if cell.text == now["text"]]
    tokens = tokens_in(viewer.corpus, cells[0] if cells else Cell(now["text"], 0, 0))
    words = [
        Extent(theirs.checksum, *at) for at in zip(tokens.start.tolist(), tokens.end.tolist(), strict=True)
    ]
    words = [word for word in words if theirs.content[word.start : word.end].strip()]
    picked = st.pills(
        "Its counterpart: choose the first word and the last, or none if it has nothing",
        range(len(words)),
        selection_mode="multi",
        default=[at for at, word in enumerate(words) if now["start"] <= word.start < now["end"]],
        format_func=lambda at: text.literal(theirs.content[words[at].start : words[at].end]),
        key=f"passages-link-{hit.name}-{now.name}-{len(viewer.corpus.word_links)}",
    )
    ends = (words[min(picked)].start, words[max(picked)].end) if picked else (0, 0)
    phrase = f"“{' '.join(theirs.kept(*ends).split())}”" if picked else "nothing"
    if st.button(text.literal(f"Save: {now.name} has {phrase}"), type="primary"):
        link = WordLink(
            Extent(ours.checksum, int(hit["start"]), int(hit["end"])), Extent(theirs.checksum, *ends)
        )
        correcting.apply(
            viewer.view.identifier,
            [ours, theirs],
            lambda latest: corrections.set_word_links(latest, [*latest.corpus.word_links, link]),
        )
        st.rerun()
