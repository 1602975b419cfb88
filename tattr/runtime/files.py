"""Writing a file so that a reader sees all of it or none."""

import os
import tempfile
from pathlib import Path

UNFINISHED = ".part"


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace `path` in one step. `durable` also waits for the disk, which a cache need not do."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, suffix=UNFINISHED)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
