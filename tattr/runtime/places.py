"""Where Tattr keeps things, and the environment variables that move them."""

import os
import stat
from contextlib import suppress
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder for saved corpora, downloads and caches. Asking for it makes it, for its owner alone."""
    folder = Path(os.environ.get("TATTR_HOME") or platformdirs.user_data_dir("tattr", appauthor=False))
    with suppress(OSError):  # whatever then reads or writes there says what is wrong
        folder.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        # A sticky folder, such as /tmp, is everyone's and not ours to close.
        if mode & (stat.S_IRWXG | stat.S_IRWXO) and not mode & stat.S_ISVTX:
            folder.chmod(mode & stat.S_IRWXU)
    return folder


def mirror() -> Path | None:
    """The folder that serves catalog files in place of the network, if there is one."""
    folder = os.environ.get("TATTR_MIRROR")
    return Path(folder) if folder else None


def chosen_model() -> str | None:
    """The name or folder of the spaCy model that the user prefers to the default."""
    return os.environ.get("TATTR_MODEL") or None
