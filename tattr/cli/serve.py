"""`tattr` alone starts the app."""

import argparse
import socket
from pathlib import Path

from tattr import progress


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

    top = Path(__file__).parents[2]
    installed = top / "tattr_app" / "app.py"
    arguments = ["run", str(installed if installed.exists() else top / "app.py")]
    if options.port:
        arguments += ["--server.port", str(options.port)]
    if options.no_browser:
        arguments += ["--server.headless", "true"]
    if options.classroom:
        # Given a name to print, Streamlit doesn't ask an outside service for this machine's address.
        arguments += ["--server.address", "0.0.0.0", "--browser.serverAddress", socket.gethostname()]
    with progress.listening(None):
        streamlit(arguments, prog_name="tattr")
