"""What the web server does besides running pages: letting the owner in, and clearing up after visitors."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware

from tattr.runtime import places
from tattr.runtime.files import write_atomically
from tattr.ui.hosting import access, holdings, visitors
from tattr.views.templates import Macros

MIDDLEWARE = [Middleware(access.Cookies)]
for_owner_alone = threading.Event()
"""Set by the `tattr` command. A server that was started in another way may be for a class."""

_SWEEP_SECONDS = 60

# Starlette would pass each upload of over a megabyte through a temporary file, and has no setting for it.
MultiPartParser.spool_max_size = 0


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    opener = places.home() / f"open-{st.get_option('server.port')}.html"
    if access.is_loopback(st.get_option("server.address")):
        link = _link(st.get_option("server.address"), urlencode({access.SECRET_PARAMETER: access.secret()}))
        print(
            f"\n  Open Tattr with this link. It lets in whoever has it, so keep it to yourself:\n\n  {link}\n"
        )
    else:
        link = _link(st.get_option("browser.serverAddress"))
        print(f"\n  Tattr is open to visitors on your network:\n\n  {link}\n")
    print("  Press Ctrl+C to stop.", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=_open_browser, args=(link, opener), daemon=True).start()
    sweeping = asyncio.create_task(_sweep())
    try:
        yield
    finally:
        sweeping.cancel()
        with suppress(OSError):
            opener.unlink()


def admit() -> None:
    """Tell a browser on this machine that came without the secret how to get in."""
    visitors.remember()
    if not visitors.lacks_secret():
        return
    if not for_owner_alone.is_set():
        st.sidebar.caption(
            "You are a visitor. The owner comes in by the link that Tattr printed when it started."
        )
        return
    st.set_page_config(page_title="Tattr", page_icon="❦")
    st.title("Open Tattr by its own link")
    st.markdown(
        "Tattr keeps your texts from other people who use this computer, and doesn’t know this browser yet.\n\n"
        "Look in the window where you started Tattr for a link with `?token=` in it, and open that link here. "
        "This browser will remember it, and your bookmarks and links will work as usual.\n\n"
        "If someone else started Tattr, ask them to share it with `tattr --classroom`."
    )
    st.stop()


def _link(host: str, query: str = "") -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}?{query}".rstrip("?")


def _open_browser(link: str, opener: Path) -> None:
    """By way of a file that only the owner can read, since any account can see a browser's command line."""
    with suppress(OSError):  # the printed link remains
        write_atomically(opener, Macros("page").redirect(link).encode(), durable=False)
        webbrowser.open(opener.resolve().as_uri())


async def _sweep() -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        await asyncio.to_thread(holdings.expire)
