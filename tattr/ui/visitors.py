"""Who is at the browser, this machine's owner or a visitor, and what is held in memory for them."""

import secrets
from typing import NamedTuple

import streamlit as st

from tattr.ui import access, holdings


class _Browser(NamedTuple):
    name: str
    is_local: bool
    has_secret: bool


def is_visitor() -> bool:
    browser = _browser()
    return not (browser.is_local and browser.has_secret)


def lacks_secret() -> bool:
    """Whether the secret is all that keeps this browser from being the owner's."""
    browser = _browser()
    return browser.is_local and not browser.has_secret


def held() -> holdings.Holding:
    """This browser's own dictionary, which its tabs share and which outlasts a reload. It is never saved."""
    return holdings.of(f"{'visitor' if is_visitor() else 'owner'}-{_browser().name}")


def _browser() -> _Browser:
    """It is remembered because a script that outlives its connection has no headers to go by."""
    known: _Browser = st.session_state.get("browser") or _Browser(secrets.token_hex(24), False, False)
    if headers := st.context.headers.to_dict():
        cookies = st.context.cookies
        known = _Browser(
            cookies.get(access.BROWSER_COOKIE) or known.name,
            access.is_local(st.get_option("server.address"), st.context.ip_address, headers),
            access.is_secret(cookies.get(access.owner_cookie(), "")),
        )
    st.session_state["browser"] = known
    return known
