"""The tabs of the Profiles page."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from tattr.analysis.accuracy.verdicts import work_of
from tattr.analysis.available import MEASURES_BY_TOPIC, Available, available
from tattr.analysis.profiles import Profile, profile, source
from tattr.analysis.profiles import clusters as grouping
from tattr.analysis.profiles.distinctive import WORDS, distinctive_words
from tattr.analysis.profiles.frequencies import frequency_table
from tattr.features.sets import FEATURE_SETS
from tattr.models.delta import DELTAS
from tattr.ui import downloads, results, shell, state, struck, text
from tattr.ui.accuracy import link_to
from tattr.views import profiles as views
from tattr.views.available import absent_measures
from tattr.views.profiles import clusters as cluster_views
from tattr.views.profiles import stylo

HIGHEST_SHOWN = 5


def measures(view: shell.View, topic: str) -> None:
    offered = _available(view)
    absent = "" if topic == source.TOPIC else absent_measures(offered, topic)
    if absent and topic != "wording" and set(offered.measures.names).isdisjoint(MEASURES_BY_TOPIC[topic]):
        text.note(absent)
        return
    found = profile(view.corpus, view.protocol, topic)
    with st.container(gap="xsmall"):
        text.lead(views.lead(found))
        text.note(f"{views.INTERVALS} Click a dot to read its passages. {absent}")
        if topic == source.TOPIC:
            text.note(views.LINKS)
    with st.container(horizontal=True, gap="medium"):
        by_work = found.by_sample["work"].nunique() > 1 and state.switch("Show each work", "by-work")
        by_year = "year" in found.estimates and state.switch("By year of translation", "by-year")
    if by_year:
        text.note(views.YEARS)
    if by_work and found.by_sample["work"].nunique() > views.MOST_WORKS:
        text.note(f"These are the {views.MOST_WORKS} longest works. The download below has them all.")
    chart = partial(
        views.years_chart if by_year else views.measures_chart, found, view.palette, by_work=by_work
    )
    if click := results.chart(chart, topic, clickable=True):
        state.go(
            "passages", **_measure_link(view, found, click["measure"], click["translator"], click["work"])
        )
    if found.absences:
        text.note(" ".join(found.absences))
    with st.expander("What is measured"):
        for row in found.measures[found.measures["meaning"] != ""].itertuples():
            st.markdown(f"**{text.literal(row.measure)}.** {text.literal(row.meaning)}")

    st.header("How large are the gaps?")
    text.note(f"{views.pairing(found)} Low and High bound the 95% interval. Tick a row to read it.")
    numbers = {
        name: st.column_config.NumberColumn(format="%.2f")
        for name in ("Higher’s", "Lower’s", "Gap", "Low", "High")
    }
    if (row := _chosen_row(views.differences_table(found), f"{topic} gaps", numbers)) is not None:
        state.go("passages", **_measure_link(view, found, row["Measure"], row["Higher"]))
    downloads.table(
        lambda: views.estimates_table(found), topic, label="Download the measures by translator and work"
    )
    _command(view, topic, "--gaps")


def words(view: shell.View) -> None:
    headline = st.container(gap="xsmall")
    with st.container(horizontal=True, gap="medium"):
        method = _choice("Score", "score", views.METHODS)
        favoured = _choice("Words", "side", {"favoured": "Favoured", "avoided": "Avoided"}) == "favoured"
    struck.reminder(view.protocol, view.corpus.language)
    found = distinctive_words(view.corpus, view.protocol, method)
    with headline:
        text.lead(views.words_lead(found, favoured=favoured))
        text.note(f"{views.METHOD_MEANINGS[method]} Click a bar to read its passages.")
    found = found[found["favoured"] == favoured]
    if found.empty:
        return

    def read(translator: str, word: str) -> None:
        """An avoided word is read where the others use it."""
        state.go("passages", set=WORDS, feature=word, **({"by": translator} if favoured else {}))

    chart = partial(views.words_chart, found, method, view.palette, favoured=favoured)
    if click := results.chart(chart, "distinctive words", clickable=True):
        read(click["translator"], click["word"])
    st.header("The longer list")
    text.note(
        "“Holds in” counts the translator’s works, or the tenths of a single work, that agree."
        + " A word is listed only if most do, and the passages shared with other translators bear it out."
        * view.protocol.content_apart
    )
    formats = {views.METHODS[method]: "%.2f", "Per 10,000 words": "%.1f", "The others": "%.1f"}
    numbers = {name: st.column_config.NumberColumn(format=form) for name, form in formats.items()}
    if (row := _chosen_row(views.words_table(found, method), "distinctive words", numbers)) is not None:
        read(row["Translator"], row["Word"])
    _command(view, method)


def groups(view: shell.View) -> None:
    corpus, protocol = view.corpus, view.protocol
    works, twinned = grouping.outline(corpus, protocol)
    headline = st.container(gap="xsmall")
    with st.container(horizontal=True, gap="medium"):
        kind = _choice("Draw", "draw", {"tree": "Tree", "consensus": "Consensus", "map": "Map"})
        units = _choice(
            "Of", "of", {"works": "Works", "samples": "Samples"}, "works" if works > 2 else "samples"
        )
        colour = _choice("Colour by", "colour", {"translator": "Translator", "work": "Work"})
        shared = (
            not twinned
            or _choice(
                "Shared content",
                "content",
                {"out": "Taken out", "in": "Left in"},
                help="Translations of one passage resemble each other, because they say the same things. "
                "Taking out what they have in common leaves how each one says it.",
            )
            == "in"
        )
    picture = st.container()
    with st.expander("Features and distance"), st.container(horizontal=True):
        sets = {name: FEATURE_SETS[name].title for name in _available(view).feature_sets.names}
        features = state.one_of(st.selectbox, "Features", "on", list(sets), WORDS, format_func=sets.get)
        deltas = {name: each.title for name, each in DELTAS.items()}
        distance = state.one_of(
            st.selectbox,
            "Distance",
            "distance",
            list(deltas),
            "cosine",
            format_func=deltas.get,
            disabled=kind == "map",
        )
    struck.reminder(protocol, view.corpus.language)
    choice = grouping.Grouping(
        kind=kind, by_sample=units == "samples", shared_content=shared, features=features, distance=distance
    )
    found = grouping.clusters(corpus, protocol, choice)
    with headline:
        text.lead(cluster_views.lead(found))
        text.note(f"{cluster_views.method(found)} Click a text to read it.")
    with picture:
        chart = partial(cluster_views.clusters_chart, found, view.palette, by_work=colour == "work")
        click = results.chart(chart, kind, clickable=True)
    unit = int(click["unit"]) if click else None
    with st.expander("Each text’s nearest neighbour"):
        if (row := _chosen_row(cluster_views.units_table(found), "neighbours", {})) is not None:
            unit = int(row.name)
    if unit is not None:
        samples = found.samples[found.samples["unit"] == unit]
        state.go("passages", **_sample_link(view, samples, cluster_views.labels(found)[unit]))
    flags = [flag for flag, on in (("--by-sample", choice.by_sample), ("--shared-content", shared)) if on]
    _command(view, kind, *flags, "--features", features, "--classifiers", distance)
    st.download_button(
        "Word frequencies for stylo",
        lambda: stylo.to_stylo(frequency_table(corpus, protocol), corpus),
        stylo.FILE_NAME,
        "text/plain",
        on_click="ignore",
        icon=":material/download:",
        help="stylo reads this file in place of a corpus.",
    )


def _available(view: shell.View) -> Available:
    return available(view.corpus.language, own_markers=bool(view.protocol.marker_rule.markers))


def _command(view: shell.View, *shown: str) -> None:
    results.command(view.study.command("profile", "--show", *shown, model=False))


def _choice(label: str, name: str, options: dict[str, str], default: str | None = None, **more: Any) -> str:
    return state.one_of(
        st.segmented_control,
        label,
        name,
        list(options),
        default,
        format_func=options.get,
        required=True,
        **more,
    )


def _chosen_row(table: pd.DataFrame, name: str, columns: dict[str, Any]) -> pd.Series | None:
    """Show a table, and give the row that was just chosen."""
    event = results.table(table, name, column_config=columns, on_select="rerun", selection_mode="single-row")
    return table.iloc[rows[0]] if (rows := event["selection"]["rows"]) else None


def _measure_link(
    view: shell.View, found: Profile, measure: str, translator: str, work: str = ""
) -> dict[str, str]:
    """What the measure counts; or, where it counts nothing that can be pointed to, its highest samples."""
    set_name, feature = found.measures.set_index("measure").loc[measure, ["set", "feature"]]
    own = found.by_sample[found.by_sample["translator"] == translator]
    own = own[own["work"] == work] if work else own
    if found.topic == source.TOPIC:
        shown = source.instances(view.corpus, found.protocol, measure, own["text"])
        about = (
            f"examples from {translator}"
            if own[measure].sum()
            else f"none found in {translator}; other passages"
        )
        return _sample_link(view, shown, f"{measure}, {about}")
    if set_name:
        whose = {"by": translator} if own[measure].sum() else {}
        where = {"work": work_of(view.corpus.texts[own["text"].iloc[0]])} if work else {}
        return {"set": set_name, "feature": feature} | whose | where
    about = f"{measure}: where {translator}’s is highest{f' in {work}' if work else ''}"
    return _sample_link(view, own.nlargest(HIGHEST_SHOWN, measure), about)


def _sample_link(view: shell.View, samples: pd.DataFrame, about: str) -> dict[str, str]:
    return link_to(samples, about, view.corpus, view.whole_corpus)
