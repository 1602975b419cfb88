"""Where Tattr keeps things, and the environment variables that move them."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder for saved corpora, downloads and caches."""
    return Path(os.environ.get("TATTR_HOME") or platformdirs.user_data_dir("tattr", appauthor=False))


def mirror() -> Path | None:
    """The folder that serves catalog files in place of the network, if there is one."""
    folder = os.environ.get("TATTR_MIRROR")
    return Path(folder) if folder else None


def chosen_model() -> str | None:
    """The name or folder of the spaCy model that the user prefers to the default."""
    return os.environ.get("TATTR_MODEL") or None
