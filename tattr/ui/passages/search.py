"""Searching the translations, and asking what the others wrote in the same place."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from tattr.analysis.accuracy.verdicts import work_of
from tattr.analysis.available import available
from tattr.analysis.passages import search
from tattr.analysis.passages.counterparts import counterparts_of, tally
from tattr.analysis.passages.differences import in_order
from tattr.analysis.passages.renderings import SOURCE, find_in_sources
from tattr.arrays import Ints
from tattr.corpus.metadata import distinct
from tattr.features.readable import describe
from tattr.features.sets import FEATURE_SETS
from tattr.ui import clickable, results, state, text
from tattr.ui.passages import renderings
from tattr.ui.passages import rows as row_list
from tattr.ui.passages.rows import Viewer
from tattr.views import passages as views
from tattr.views.available import absent_feature_sets

_ANYONE = "(everyone)"


def find(viewer: Viewer) -> None:
    from tattr.views.passages import hits as charts

    found, by, marks = _ask(viewer, everyone=True)
    if found is None:
        return
    if by == SOURCE:
        _show_counterparts(viewer, found, by, marks)
        return
    text.lead(charts.lead(found, by))
    _offer_variants(found)
    if found.hits.empty:
        if not found.variants:
            text.note(
                "Try another spelling, or end a word with * to find all its forms. "
                "What is set aside from the translation is not searched."
            )
        return
    hits = found.hits[found.hits["translator"] == by] if by else found.hits
    hits = _in_work(viewer, hits)
    everything = np.unique(hits["row"])
    rows, pager = row_list.listing(viewer, everything, (found.name, by, state.get("work")))

    rates, palette = charts.charted(found), viewer.view.palette
    left, right = st.columns([2, 3])
    with left:
        if click := results.chart(partial(charts.rates_chart, rates, palette), "rates", clickable=True):
            state.put(by="" if click["translator"] == by else click["translator"])
            st.rerun()
    with right:
        names, works = list(rates["translator"]), viewer.aligned.works
        strip = search.dispersion(viewer.corpus, found.hits[found.hits["translator"].isin(names)])
        shares = search.shares_before(viewer.corpus, np.array([work.rows.start for work in works]))
        starts = dict(zip((work.title for work in works), shares.tolist(), strict=True))
        if click := results.chart(
            partial(charts.dispersion_chart, strip, names, starts, palette), "dispersion", clickable=True
        ):
            _turn_to(viewer, int(click["row"]), everything)
    if rows:
        shown = views.hit_highlights(found.hits[found.hits["row"].isin(rows)])
        row_list.show(viewer, rows, pager, shown, marks=marks)
        row_list.offer(viewer, rows, everything, "hits")


def compare(viewer: Viewer) -> None:
    found, by, marks = _ask(viewer, everyone=False)
    if found is not None:
        _show_counterparts(viewer, found, by, marks)
    elif viewer.corpus.sources and len(viewer.corpus.translators) > 1:
        renderings.rank(viewer)


def _show_counterparts(viewer: Viewer, found: search.Found, by: str, marks: str) -> None:
    from tattr.views.passages import hits as charts

    counterparts = counterparts_of(viewer.corpus, found, by) if by else pd.DataFrame()
    if counterparts.empty:
        text.lead(charts.lead(found, by))
        _offer_variants(found)
        if by and len(found.hits):
            text.note("No other text in this corpus renders those passages, so there is nothing to compare.")
        return
    text.lead(charts.counterparts_lead(found, by, tally(counterparts)))
    _offer_variants(found)
    renderings.show(viewer, found, by, counterparts, marks)


def _ask(viewer: Viewer, *, everyone: bool) -> tuple[search.Found | None, str, str]:
    """What was found, whose uses are wanted, and how markers are shown."""
    corpus, protocol = viewer.corpus, viewer.view.protocol
    offered = available(corpus.language, own_markers=bool(protocol.marker_rule.markers))
    titles = {name: FEATURE_SETS[name].title for name in offered.feature_sets.names}
    kinds, examples = {"words": "A word or phrase"} | titles, corpus.language.data("readable")["examples"]
    line = st.container(horizontal=True, vertical_alignment="bottom")
    view, found = "search" if everyone else "choices", None
    kind = state.get("set") if state.get("set") in kinds else "words"
    st.session_state["passages-set"] = kind
    line.selectbox(
        "Look for",
        list(kinds),
        format_func=kinds.__getitem__,
        key="passages-set",
        on_change=lambda: state.put(set=st.session_state["passages-set"], feature="", view=view),
        help=absent_feature_sets(offered) or None,
        width=190,
    )
    if kind == "words":
        query = st.session_state["passages-query"] = state.get("q")
        line.text_input(
            "Word or phrase",
            key="passages-query",
            on_change=lambda: state.put(q=st.session_state["passages-query"], view=view),
            placeholder=next(iter(examples), ""),
            help=text.literal("“*” stands for any letters, and “|” means “or”."),
        )
        found = search.find_words(corpus, protocol, query) if query.strip() else None
    else:
        features = search.commonest_features(corpus, protocol, kind)
        if (asked := state.get("feature")) and asked not in features:
            features = [*features, asked]
        if features:
            labels = dict(
                zip(
                    features,
                    distinct(describe(kind, each, corpus.language) for each in features),
                    strict=True,
                )
            )
            with line:
                feature = state.one_of(st.selectbox, "Feature", "feature", features, format_func=labels.get)
            found = search.find_feature(corpus, protocol, kind, feature)
    by = ""
    with line:
        if found is not None:
            in_source = find_in_sources(corpus, query) if kind == "words" and corpus.sources else None
            by = _ask_whose(found, in_source, everyone=everyone)
            found = in_source if by == SOURCE else found
        marks = row_list.options(reading=False)
    if found is None:
        _invite(everyone, examples, has_source=bool(corpus.sources))
    return found, by, marks


def _ask_whose(found: search.Found, in_source: search.Found | None, *, everyone: bool) -> str:
    """The source comes first if it has the words more often than the translations do."""
    users = found.rates[found.rates["count"] > 0].sort_values("rate", ascending=False)
    names = ["", *found.rates["translator"]] if everyone else list(users["translator"])
    if in_source and len(in_source.hits):
        names.insert(0 if len(in_source.hits) > len(found.hits) else len(names), SOURCE)
    if not names:
        return ""
    titles = {_ANYONE: "Everyone", SOURCE: "The source"}
    options = [name or _ANYONE for name in names]
    by = state.one_of(
        st.selectbox, "Used by", "by", options, format_func=lambda name: titles.get(name, name), width=210
    )
    return "" if by == _ANYONE else by


def _offer_variants(found: search.Found) -> None:
    from tattr.views.passages import hits as charts

    if found.variants:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(text.literal(charts.variants_note(found)), width="content")
            query = charts.with_variants(found, state.get("q"))
            st.button("Count these too", icon=":material/add:", on_click=lambda: state.put(q=query))


def _invite(searching: bool, examples: list[str], *, has_source: bool) -> None:
    text.lead(
        "Search for a word, a phrase or a feature, to see who uses it and where."
        if searching
        else "Type a word of the source, or of a translation, to see what each translator has in its place."
        if has_source
        else "Where one translator writes a word or phrase, what do the others write in that place?"
    )
    if examples:
        clickable.show(views.HTML.suggestions(examples), "passages-examples")


def _in_work(viewer: Viewer, hits: pd.DataFrame) -> pd.DataFrame:
    """Another page can ask for the hits of one work."""
    own = [place for place, each in enumerate(viewer.corpus.texts) if work_of(each) == state.get("work")]
    if not own:
        return hits
    hits = hits[hits["text"].isin(own)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            text.literal(f"The rows below are the {len(hits):,} uses in {state.get('work')}."),
            width="content",
        )
        st.button("Show every work", on_click=state.put, kwargs={"work": ""}, type="tertiary")
    return hits


def _turn_to(viewer: Viewer, row: int, listed: Ints) -> None:
    """To the row among the hits, or if it is another translator's, in its context."""
    places = np.flatnonzero(in_order(viewer.corpus, listed, state.get("order")) == row)
    state.put(**({"from": str(places[0])} if len(places) else viewer.reading_at(row)))
    st.rerun()
