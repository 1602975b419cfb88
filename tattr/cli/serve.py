"""`tattr` alone starts the app."""

import argparse
import gc
import pkgutil
import signal
import socket
import sys
from importlib import import_module
from pathlib import Path

from tattr.errors import InputError
from tattr.runtime import progress


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the app's port (default: 8501, or the next that is free)")
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="let others on your network visit; each one's uploads are private",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    from tattr.ui.hosting import server

    top = Path(__file__).parents[2]
    installed = top / "tattr_app" / "app.py"
    arguments = ["run", str(installed if installed.exists() else top / "app.py")]
    if options.port is not None:
        if not 0 < options.port < 2**16:
            raise InputError(f"The port is {options.port}. Choose from 1 to 65535.")
        arguments += ["--server.port", str(options.port)]
    if options.no_browser:
        arguments += ["--server.headless", "true"]
    if options.classroom:
        arguments += ["--server.address", "0.0.0.0", "--browser.serverAddress", socket.gethostname()]
    for stop in (signal.SIGINT, signal.SIGTERM):  # the web server raises it again once it has shut down
        signal.signal(stop, lambda *_: sys.exit())
    server.for_owner_alone.set()
    _load_screens()
    with progress.listening(None):
        streamlit(arguments, prog_name="tattr")


def _load_screens() -> None:
    """Before the first visitor comes, who would otherwise wait for it. It never needs collecting again."""
    import altair

    from tattr import ui

    for module in pkgutil.walk_packages(ui.__path__, "tattr.ui."):
        import_module(module.name)
    altair.Chart().mark_bar().encode(x="a:Q")  # Altair reads its schema on first use
    gc.freeze()
