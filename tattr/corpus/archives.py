"""Folders, zips and gzipped files, as the plain files in them."""

import gzip
import hashlib
import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath

from tattr.corpus import limits
from tattr.corpus.naming import STYLO_FOLDERS, natural_order
from tattr.errors import InputError

_LITTER = re.compile(
    r"(?:^|/)(?:(?:\.(?!\.?/)|~\$)[^/]*|__macosx|\$recycle\.bin|system volume information)(?:/|$)"
    r"|(?:^|/)(?:(?:eh)?thumbs\.db|desktop\.ini|icon\r|[^/]*\.lnk|[^/]*~)$",
    re.I,
)
# A README, and what stylo writes beside its folders of texts.
_ABOUT_THE_CORPUS = re.compile(
    r"(?:^|/)(?:(?:read[ _-]?me|licen[cs]e|copying)(?:\.\w+)?|[^/]*(?:_MFWs_|_EDGES\.|_NODES\.)[^/]*|[^/]*\.R"
    r"|(?:wordlist|table_with_frequencies|(?:stylo|classify|oppose)_config|final_results|words_(?:preferred|avoided)"
    r"|(?:freq_table|distance_table|features_analyzed|frequencies_analyzed)[^/]*)\.txt)$",
    re.I,
)
_MAX_DEPTH = 3
_PACKING_RATIO = 20  # prose packs to about a third


@dataclass(frozen=True, repr=False)
class File:
    name: str
    """With the folders above it, separated by slashes."""
    data: bytes
    private: bool = False

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def cache_key(self) -> str:
        return f"{self.checksum} {self.private} {self.name}"

    @property
    def origins(self) -> frozenset[str]:
        return frozenset([self.checksum])


@dataclass
class Unpacked:
    files: list[File] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    size: int = 0


def check_totals(name: str, count: int, size: int) -> None:
    if count > limits.MAX_FILES:
        raise InputError(
            f"{name} has more than {limits.MAX_FILES:,} files, which is the limit. "
            "Join chapters into books, or leave some files out."
        )
    limits.check_size(name, size, limits.MAX_UNPACKED_BYTES)


def packing_limit(packed_size: int) -> int:
    """The most that an archive of texts can be believed to hold."""
    return max(limits.MAX_FILE_BYTES, _PACKING_RATIO * packed_size)


def read_path(path: Path, name: str) -> File:
    """A file from the disk, unless it is past the limit for its kind."""
    try:
        is_zip = path.suffix.lower() == ".zip"
        limits.check_size(
            name, path.stat().st_size, limits.MAX_UNPACKED_BYTES if is_zip else limits.MAX_FILE_BYTES
        )
        return File(name, path.read_bytes())
    except OSError as error:
        raise InputError(
            f"{name} could not be opened: {error.strerror}. Check its name and permissions."
        ) from error


def read_folder(folder: Path) -> Unpacked:
    """The files under a folder, after checking their number and size."""
    paths: dict[str, Path] = {}
    for above, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not _LITTER.search(name)]
        for path in (Path(above, name) for name in names if not _LITTER.search(name)):
            if path.is_file():
                paths[path.relative_to(folder).as_posix()] = path
        check_totals(folder.name, len(paths), 0)
    wanted = list(filter(_is_wanted, paths))
    sizes = (paths[name].stat().st_size for name in wanted)
    check_totals(folder.name, 0, sum(size for size in sizes if size <= limits.MAX_UNPACKED_BYTES))
    found = Unpacked()
    for name in wanted:
        try:
            found.files.append(read_path(paths[name], name))
        except InputError as error:
            found.refused.append(str(error))
    return found


def unpack(files: Sequence[File]) -> Unpacked:
    """Plain files in natural order, with names that leave out the folders common to all."""
    check_totals("This batch", len(files), sum(len(file.data) for file in files))
    found = Unpacked()
    files = [
        replace(file, name=_tidy(file.name)) if file.name != _tidy(file.name) else file for file in files
    ]
    for file in files:
        if _is_wanted(file.name):
            _add(file, found, depth=0)
    levels = zip(*(PurePosixPath(file.name).parent.parts for file in found.files), strict=False)
    root = list(takewhile(lambda folders: len(set(folders)) == 1, levels))
    unique: dict[tuple[str, bytes], File] = {}
    for file in sorted(found.files, key=lambda file: natural_order(file.name)):
        path = PurePosixPath(*PurePosixPath(file.name).parts[len(root) :])
        # stylo's users copy one file into both corpus/ and primary_set/.
        identity = (path.name if path.parent.name in STYLO_FOLDERS else str(path), file.data)
        if identity not in unique:
            unique[identity] = replace(file, name=str(path))
        elif path.parent.name not in STYLO_FOLDERS:
            found.refused.append(f"{path} came twice. One copy is kept.")
    found.files = list(unique.values())
    return found


def member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS and Linux write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return _tidy(name)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode().replace("\\", "/"))


def _is_wanted(name: str) -> bool:
    return not _LITTER.search(name) and not _ABOUT_THE_CORPUS.search(name)


def _add(file: File, found: Unpacked, depth: int) -> None:
    try:
        if file.suffix in (".zip", ".gz") and depth >= _MAX_DEPTH:
            raise InputError(f"{file.name} is an archive inside too many others. Unpack it first.")
        if file.suffix == ".zip":
            _add_zip(file, found, depth)
        elif file.suffix == ".gz":
            _add(_gunzip(file, found), found, depth + 1)
        else:
            if depth == 0:
                limits.check_size(file.name, len(file.data))
            found.files.append(file)
    except InputError as error:
        found.refused.append(str(error))


def _gunzip(file: File, found: Unpacked) -> File:
    limits.check_size(file.name, len(file.data))
    limit = max(min(packing_limit(len(file.data)), limits.MAX_UNPACKED_BYTES - found.size), 0)
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
            data = stream.read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise limits.damaged(file.name) from error
    found.size += len(data)
    if len(data) > limit:
        raise InputError(
            f"{file.name} unpacks to more than {limit // limits.MEGABYTE:,} MB, which is the limit. "
            "Split it into smaller files."
        )
    return File(file.name[: -len(".gz")], data, file.private)


def _add_zip(file: File, found: Unpacked, depth: int) -> None:
    with limits.open_zip(file.name, file.data) as archive:
        members = [(member_name(member), member) for member in archive.infolist() if not member.is_dir()]
        members = [(name, member) for name, member in members if _is_wanted(name)]
        if not members:
            raise InputError(f"{file.name} has no texts in it. Put text files in the zip.")
        size = sum(member.file_size for _, member in members)
        check_totals(
            f"{file.name}, unpacked,", len(found.files) + len(found.refused) + len(members), found.size + size
        )
        if size > packing_limit(len(file.data)):
            raise InputError(
                f"{file.name} would unpack to {size // limits.MEGABYTE:,} MB, far more than a zip of texts "
                "this small can hold. Check where it came from, and zip the texts again."
            )
        found.size += size
        for name, member in members:
            try:
                if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
                    raise InputError(f"{name} has a path that leads outside {file.name}. Zip the file again.")
                data = limits.read_member(name, archive, member)
                _add(File(f"{file.name[: -len('.zip')]}/{name}", data, file.private), found, depth + 1)
            except InputError as error:
                found.refused.append(str(error))
