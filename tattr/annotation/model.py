"""Finding spaCy's model for a language, and fetching it the first time that it is needed."""

import asyncio
import json
import logging
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import platformdirs

from tattr.errors import InputError
from tattr.languages import Language
from tattr.languages.identity import language_name
from tattr.runtime import places, progress

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

CHANNEL = "conda-forge"
PATIENCE = 300
"""Seconds after which a download is given up."""
SMALL = 20
"""In megabytes. Only English has such a model, under the MIT licence, and the app fetches it unasked."""

# The strings are the half million words that have vectors. They are slow to load, and vectors are found by hash.
_UNUSED = ("ner", "lemmatizer", "senter", "strings")
_NO_TOKENIZER = {"nlp": {"lang": "xx", "tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
_asks_first = threading.Event()
_lock = threading.RLock()
_downloads: dict[Path, Future[None]] = {}


class Package(NamedTuple):
    """A model as a language's tagger.toml describes it."""

    name: str
    version: str
    megabytes: int
    licence: str
    sha256: str
    has_tokenizer: bool = True
    """False if its tokenizer needs a library that Tattr doesn't install."""
    slow_tokenizer: bool = False
    """Then it is built only for the published reading."""

    @property
    def description(self) -> str:
        language = language_name(self.name.partition("_")[0])
        return (
            f"spaCy’s model of {language} grammar, {self.name} ({self.megabytes} MB, from {CHANNEL}). "
            f"Its licence is {self.licence}"
        )

    @property
    def folder(self) -> Path:
        """Outside TATTR_HOME, so that one download serves every project of a user."""
        return platformdirs.user_cache_path("tattr", appauthor=False) / f"{self.name}-{self.version}"


class NotDownloadedError(InputError):
    """The work needs a model that the user has yet to ask for."""

    def __init__(self, language: Language) -> None:
        super().__init__(f"This needs {package_of(language).description}. Download it on the Accuracy page.")
        self.language = language


def ask_before_downloading() -> None:
    """For the app, where opening a page is no request. A command names the licence, and goes ahead."""
    _asks_first.set()


def awaits_download(language: Language) -> bool:
    """Whether tagging this language would first fetch a model that is not small."""
    if not language.has("tagger") or chosen_for(language):
        return False
    package = package_of(language)
    return package.megabytes > SMALL and not (package.folder.is_dir() or find_spec(package.name))


def chosen_for(language: Language) -> str | Path | None:
    """The model in TATTR_MODEL, unless it says that it is for another language."""
    if not (chosen := places.chosen_model()):
        return None
    inside = next(Path(chosen).glob("*/config.cfg"), None)  # a package's folder holds the model's
    source = inside.parent if inside else chosen
    installed = find_spec(chosen) if chosen.isidentifier() else None
    folder = Path(installed.origin).parent if installed and installed.origin else Path(source)
    try:
        code = json.loads((folder / "meta.json").read_text(encoding="utf-8"))["lang"]
    except (OSError, ValueError, KeyError):
        return source  # loading it will say what is wrong
    return source if code == language.code else None


def package_of(language: Language) -> Package:
    if not language.has("tagger"):
        raise InputError("Tattr has no tagger for this language. Choose features that count words.")
    return Package(**language.data("tagger"))


@contextmanager
def pipeline(language: Language) -> Iterator["Pipeline"]:
    """The loaded model, for one thread at a time: its vocabulary grows as it reads."""
    with _lock:
        yield _load(language, places.chosen_model())


def tokenize(text: str, language: Language) -> "Doc":
    with pipeline(language) as nlp:
        return (_blank(language) if package_of(language).slow_tokenizer else nlp).make_doc(text)


@cache
def _blank(language: Language) -> "Pipeline":
    import spacy

    return spacy.blank(language.code)


def locate(language: Language) -> str | Path:
    """What to give `spacy.load`: the user's choice, else the installed package, else Tattr's own copy."""
    if chosen := chosen_for(language):
        return chosen
    if _asks_first.is_set() and awaits_download(language):
        raise NotDownloadedError(language)
    package = package_of(language)
    if find_spec(package.name):
        return package.name
    if not package.folder.is_dir():
        logging.getLogger("tattr").warning("tattr: Downloading %s.", package.description)
        fetch(package)
    return package.folder


@cache
def _load(language: Language, setting: str | None) -> "Pipeline":
    """`setting` is TATTR_MODEL, so that a change of it loads anew."""
    source, chosen, package = locate(language), chosen_for(language), package_of(language)
    progress.report("Loading the tagger")
    import spacy

    try:
        if package.has_tokenizer and not package.slow_tokenizer:
            nlp = spacy.load(source, exclude=_UNUSED)
        else:
            nlp = spacy.load(source, exclude=[*_UNUSED, "tokenizer"], config=_NO_TOKENIZER)
    except (OSError, ValueError) as error:
        remedy = (
            "Set TATTR_MODEL to the name or folder of an installed spaCy model, or unset it."
            if chosen
            else "Delete or uninstall it, and Tattr will download it again."
        )
        raise InputError(f"The model {source} could not be loaded. {remedy}") from error
    if {"tagger", "morphologizer"}.isdisjoint(nlp.pipe_names):
        raise InputError(f"The model {source} has no tagger. Set TATTR_MODEL to one that has, or unset it.")
    for labels in nlp.pipe_labels.values():
        for label in labels:
            nlp.vocab.strings.add(label)
    return nlp


def fetch(package: Package) -> None:
    """Wait for the download. It has a thread of its own, so it goes on if the user leaves the page."""
    folder, title = package.folder, f"{package.name} ({package.megabytes} MB)"
    with _lock:
        if folder not in _downloads or _downloads[folder].done():
            _downloads[folder] = Future()
            # A daemon, or Ctrl-C would have to wait for it.
            threading.Thread(target=_install_for, args=(_downloads[folder], package), daemon=True).start()
        download = _downloads[folder]
    for waited in count():
        progress.report(f"Downloading the tagger, once only: {title}", waited / (waited + 5))
        if wait([download], timeout=1).done:
            break
    if (error := download.exception()) and not folder.is_dir():  # another process may have got there first
        cause = str(error).partition("\n")[0].rstrip(".") or "it took too long"
        raise InputError(
            f"The model {title} could not be downloaded to {folder.parent}: {cause}. Check the "
            f"connection and try again. Or install it with 'python -m spacy download {package.name}', or copy it "
            "from another computer and set TATTR_MODEL to its folder."
        ) from error


def _install_for(waiting: Future[None], package: Package) -> None:
    try:
        _install(package)
    except BaseException as error:  # a panic in the library is no Exception
        waiting.set_exception(error)
    else:
        waiting.set_result(None)


def _install(package: Package) -> None:
    folder = package.folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        asyncio.run(asyncio.wait_for(_download(package, Path(scratch)), PATIENCE)).rename(folder)


async def _download(package: Package, scratch: Path) -> Path:
    from rattler import Client, Gateway
    from rattler.networking import RetryMiddleware
    from rattler.package_streaming import download_and_extract

    client = Client([RetryMiddleware()], timeout=PATIENCE)
    found = await Gateway(cache_dir=scratch / "index", client=client).query(
        [CHANNEL], ["noarch"], [f"spacy-model-{package.name} =={package.version}"], recursive=False
    )
    checksum = bytes.fromhex(package.sha256)
    addresses = [record.url for records in found for record in records if record.sha256 == checksum]
    if not addresses:
        raise LookupError("no copy with the right checksum is on offer")
    received, _ = await download_and_extract(client, addresses[0], scratch / "package", checksum)
    if received != checksum:
        raise ValueError("the download was damaged")
    return scratch / "package" / "site-packages" / package.name / f"{package.name}-{package.version}"
