"""Catalog files, from the mirror or downloaded once from pinned addresses."""

import csv
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from tattr.corpus import limits
from tattr.errors import InputError
from tattr.runtime import places, progress

DATA = Path(__file__).parent / "data"
HOST = "https://raw.githubusercontent.com/"
ARCHIVE_HOST = "https://codeload.github.com/"
_MANY_FILES = 50
"""For so many files of one repository, its zip is asked for first."""


class _Origin(NamedTuple):
    repository: str
    commit: str
    file: str


@cache
def checksums() -> dict[str, str]:
    """The SHA-256 of every catalog file, by its path in a mirror."""
    lines = (DATA / "checksums.txt").read_text(encoding="utf-8").splitlines()
    return dict(map(str.split, lines))


def matching(patterns: Sequence[str]) -> list[str]:
    return [path for pattern in patterns for path in checksums() if fnmatchcase(path, pattern)]


def source_of(path: str) -> dict[str, str]:
    """What sources.tsv says of a file."""
    return next(row for row in _sources() if fnmatchcase(path, row["files"]))


def address_of(path: str) -> str:
    return HOST + quote("/".join(_origin(path)))


def fetch(paths: Sequence[str], title: str) -> list[bytes]:
    """The files' bytes, each checked against its checksum. Those that arrived before a failure are kept."""
    found = {path: data for path in paths if (data := _local(path)) is not None}
    if missing := [path for path in paths if path not in found]:
        from tattr.runtime.network import DownloadError

        try:
            for path, data in progress.track(_arriving(missing), f"Downloading {title}", len(missing)):
                _keep(path, data, title)
                found[path] = data
        except DownloadError as error:
            raise InputError(
                f"{title} could not be downloaded from GitHub: {error} "
                "The Gospels and your own texts need no connection."
            ) from error
    return [found[path] for path in paths]


@cache
def _sources() -> list[dict[str, str]]:
    with (DATA / "sources.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _folder() -> Path:
    return places.home() / "downloads"


def _local(path: str) -> bytes | None:
    for folder in (places.mirror(), _folder()):
        if folder and (folder / path).is_file():
            data = (folder / path).read_bytes()
            if _is_sound(path, data):
                return data
    return None


def _is_sound(path: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == checksums()[path]


def _origin(path: str) -> _Origin:
    address = source_of(path)["address"]
    owner, name, commit, file = (address + (Path(path).name if address.endswith("/") else "")).split("/", 3)
    return _Origin(f"{owner}/{name}", commit, file)


def _arriving(paths: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Each path with its sound bytes: from a zip where that works, and else from its own address."""
    from multiprocessing.pool import ThreadPool

    from tattr.runtime import network

    def download(path: str) -> tuple[str, bytes]:
        data = _excerpt(path, network.get(connections, address_of(path)))
        if not _is_sound(path, data):
            raise network.DownloadError(
                "a file does not match its checksum. A proxy or a network's sign-in page may be in the way. "
                "Try again on another connection."
            )
        return path, data

    by_commit = defaultdict[str, list[str]](list)
    for path in paths:
        origin = _origin(path)
        by_commit[f"{ARCHIVE_HOST}{origin.repository}/zip/{origin.commit}"].append(path)
    unzipped: dict[str, bytes] = {}
    for address, together in by_commit.items():
        if len(together) >= _MANY_FILES:
            with suppress(network.DownloadError, InputError), network.connect(ARCHIVE_HOST) as connections:
                unzipped |= _unzipped(network.get(connections, address, retry=False), together)
    yield from unzipped.items()
    # Unlike an executor's, these threads don't hold up the exit after Ctrl-C.
    with network.connect(HOST) as connections, ThreadPool(network.CONNECTIONS) as pool:
        yield from pool.imap_unordered(download, [path for path in paths if path not in unzipped])


def _unzipped(data: bytes, paths: Sequence[str]) -> dict[str, bytes]:
    """A zip's own bytes may change from day to day, so it is the files in it that are checked."""
    with limits.open_zip("The zip", data) as archive:
        members = {member.filename.partition("/")[2]: member for member in archive.infolist()}
        files = {
            path: _excerpt(path, limits.read_member(path, archive, member))
            for path in paths
            if (member := members.get(_origin(path).file))
        }
    return {path: file for path, file in files.items() if _is_sound(path, file)}


def _excerpt(path: str, data: bytes) -> bytes:
    """One play may be taken out of a volume. The checksum is then the excerpt's."""
    if not (lines := source_of(path)["lines"]):
        return data
    first, last = map(int, lines.split("-"))
    return b"".join(io.BytesIO(data).readlines()[first - 1 : last])


def _keep(path: str, data: bytes, title: str) -> None:
    """A file left half written fails its checksum, and is fetched again."""
    target = _folder() / path
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
    except OSError as error:
        raise InputError(
            f"{title} could not be saved in {_folder()}: {(error.strerror or str(error)).lower()}. "
            "Check the folder's permissions and the free space."
        ) from error
