"""Who is at the browser, this machine's owner or a visitor, and what is held in memory for them."""

import secrets
from typing import NamedTuple

import streamlit as st

from tattr.ui.hosting import access, holdings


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


def remember() -> None:
    """Note who is here, since a script that outlives its connection has no headers to go by."""
    st.session_state["browser"] = _browser()


def _browser() -> _Browser:
    """It avoids the session's state if it can: a click stops a script there, even halfway through a save."""
    headers, cookies = st.context.headers.to_dict(), st.context.cookies
    if not headers:
        return _remembered()
    return _Browser(
        cookies.get(access.BROWSER_COOKIE) or _remembered().name,
        access.is_local(st.get_option("server.address"), st.context.ip_address, headers),
        access.is_secret(cookies.get(access.owner_cookie(), "")),
    )


def _remembered() -> _Browser:
    known: _Browser = st.session_state.setdefault("browser", _Browser(secrets.token_hex(24), False, False))
    return known
