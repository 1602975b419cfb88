import streamlit as st

from tattr.ui import profiles, shell, state

TABS = {
    "wording": "Words and sentences",
    "speech": "Reported speech",
    "linking": "Links and ideas",
    "words": "Distinctive words",
    "groups": "Tree and map",
}

with shell.page("Profiles", "How do they differ overall?") as view:
    names = {title: name for name, title in TABS.items()}
    name = state.get("tab") if state.get("tab") in TABS else "wording"
    st.session_state["widget-tab"] = TABS[name]
    tabs = st.tabs(
        list(names), key="widget-tab", on_change=lambda: state.put(tab=names[st.session_state["widget-tab"]])
    )
    with tabs[list(TABS).index(name)], shell.working():
        if name == "words":
            profiles.words(view)
        elif name == "groups":
            profiles.groups(view)
        else:
            profiles.measures(view, name)
