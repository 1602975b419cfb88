import streamlit as st

from tattr.ui import profiles, shell, state

TABS = {
    "wording": "Words and sentences",
    "speech": "Reported speech",
    "linking": "Links and ideas",
    "source": "Against the source",
    "words": "Distinctive words",
    "groups": "Tree and map",
}

with shell.page("Profiles", "How do they differ overall?") as view:
    names = {title: name for name, title in TABS.items() if name != "source" or view.corpus.sources}
    name = state.get("tab") if state.get("tab") in names.values() else "wording"
    st.session_state["widget-tab"] = TABS[name]
    tabs = st.tabs(
        list(names), key="widget-tab", on_change=lambda: state.put(tab=names[st.session_state["widget-tab"]])
    )
    with tabs[list(names.values()).index(name)], shell.working():
        if name == "words":
            profiles.words(view)
        elif name == "groups":
            profiles.groups(view)
        else:
            profiles.measures(view, name)
