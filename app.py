"""Lists the pages."""

import streamlit as st

from tattr.ui.hosting import server

TITLES = [
    "Corpus",
    "Accuracy",
    "Fingerprints",
    "Passages",
    "Attribute",
    "Profiles",
    "Confounds",
    "Translationese",
]


def start() -> None:
    """The default page has no address of its own, so Accuracy can't be it."""
    st.switch_page("pages/accuracy.py", query_params=st.query_params.to_dict())


def main() -> None:
    server.admit()
    pages = [st.Page(f"pages/{title.lower()}.py", title=title) for title in TITLES]
    st.navigation(
        [st.Page(start, title="Tattr", default=True, visibility="hidden"), *pages], position="top"
    ).run()


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
