"""Finding spaCy's English model, and fetching it the first time that it is needed."""

import asyncio
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from tattr.errors import InputError
from tattr.runtime import places, progress

if TYPE_CHECKING:
    from spacy.language import Language

NAME = "en_core_web_sm"
VERSION = "3.8.0"
CHANNEL = "conda-forge"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
PATIENCE = 300
"""Seconds after which a download is given up."""

_UNUSED = ("ner", "lemmatizer", "senter")
_lock = threading.RLock()
_downloads: dict[Path, Future[None]] = {}


@contextmanager
def pipeline() -> Iterator["Language"]:
    """The loaded model, for one thread at a time: its vocabulary grows as it reads."""
    with _lock:
        yield _load(places.chosen_model())


def locate() -> str | Path:
    """What to give `spacy.load`: the user's choice, else the installed package, else Tattr's own copy."""
    if chosen := places.chosen_model():
        inside = next(Path(chosen).glob("*/config.cfg"), None)  # a package's folder holds the model's
        return inside.parent if inside else chosen
    if find_spec(NAME):
        return NAME
    folder = download_folder()
    if not folder.is_dir():
        _fetch(folder)
    return folder


def download_folder() -> Path:
    """Outside TATTR_HOME, so that one download serves every project of a user."""
    return platformdirs.user_cache_path("tattr", appauthor=False) / f"{NAME}-{VERSION}"


@cache
def _load(chosen: str | None) -> "Language":
    source = locate()
    progress.report("Loading the English model")
    import spacy

    try:
        nlp = spacy.load(source, exclude=_UNUSED)
    except (OSError, ValueError) as error:
        remedy = (
            "Set TATTR_MODEL to the name or folder of an installed spaCy model, or unset it."
            if chosen
            else "Delete or uninstall it, and Tattr will download it again."
        )
        raise InputError(f"The English model {source} could not be loaded. {remedy}") from error
    if "tagger" not in nlp.pipe_names:
        raise InputError(f"The model {source} has no tagger. Set TATTR_MODEL to one that has, or unset it.")
    return nlp


def _fetch(folder: Path) -> None:
    """Wait for the download. It has a thread of its own, so it goes on if the user leaves the page."""
    with _lock:
        if folder not in _downloads or _downloads[folder].done():
            helper = ThreadPoolExecutor(1)
            _downloads[folder] = helper.submit(_install, folder)
            helper.shutdown(wait=False)
        download = _downloads[folder]
    for waited in count():
        progress.report("Downloading the English model (13 MB, once only)", waited / (waited + 5))
        if wait([download], timeout=1).done:
            break
    if (error := download.exception()) and not folder.is_dir():  # another process may have got there first
        cause = str(error).partition("\n")[0].rstrip(".") or "it took too long"
        raise InputError(
            f"The English model (13 MB) could not be downloaded to {folder.parent}: {cause}. Check the "
            f"connection and try again. Or install it with 'python -m spacy download {NAME}', or copy it "
            "from another computer and set TATTR_MODEL to its folder."
        ) from error


def _install(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        asyncio.run(asyncio.wait_for(_download(Path(scratch)), PATIENCE)).rename(folder)


async def _download(scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    client = Client(timeout=PATIENCE)
    found = await Gateway(cache_dir=scratch / "index", client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{NAME} =={VERSION}"], recursive=False
    )
    checksum = bytes.fromhex(SHA256)
    addresses = [record.url for records in found for record in records if record.sha256 == checksum]
    if not addresses:
        raise LookupError("no copy with the right checksum is on offer")
    received, _ = await download_and_extract(client, addresses[0], scratch / "package", checksum)
    if received != checksum:
        raise ValueError("the download was damaged")
    return scratch / "package" / "site-packages" / NAME / f"{NAME}-{VERSION}"
