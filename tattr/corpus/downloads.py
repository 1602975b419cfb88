"""Catalog files, from the mirror or downloaded once from pinned addresses."""

import csv
import hashlib
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tattr.errors import InputError
from tattr.runtime import places, progress

DATA = Path(__file__).parent / "data"
HOST = "https://raw.githubusercontent.com/"
_CONNECTIONS = 8
_TIMEOUT_SECONDS = 15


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
    address = source_of(path)["address"]
    return HOST + quote(address + (Path(path).name if address.endswith("/") else ""))


def fetch(paths: Sequence[str], title: str) -> list[bytes]:
    """The files' bytes, each checked against its checksum."""
    found = {path: _local(path) for path in paths}
    missing = [path for path, data in found.items() if data is None]
    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        arriving = zip(missing, pool.map(_download, missing), strict=True)
        found.update(progress.track(arriving, f"Downloading {title}", len(missing)) if missing else ())
    except OSError as error:
        raise InputError(
            f"{title} could not be downloaded: this computer seems to be offline, or GitHub is out of reach. "
            "Connect and try again. The Gospels and your own texts need no connection."
        ) from error
    except ValueError as error:
        raise InputError(
            f"{title} arrived changed: a file does not match its checksum. A proxy or a network's "
            "sign-in page may be in the way. Try again on another connection."
        ) from error
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return [found[path] or b"" for path in paths]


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
            if hashlib.sha256(data).hexdigest() == checksums()[path]:
                return data
    return None


def _download(path: str) -> bytes:
    import pooch

    def download(address: str, target: str, registry: Any) -> None:
        pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16)(address, target, registry)
        if lines := source_of(path)["lines"]:  # one play out of a volume: the checksum is the excerpt's
            first, last = map(int, lines.split("-"))
            with Path(target).open("rb") as file:
                excerpt = b"".join(file.readlines()[first - 1 : last])
            Path(target).write_bytes(excerpt)

    pooch.get_logger().setLevel(logging.WARNING)
    target = _folder() / path
    target.parent.mkdir(parents=True, exist_ok=True)
    pooch.retrieve(address_of(path), checksums()[path], target.name, target.parent, downloader=download)
    return target.read_bytes()
