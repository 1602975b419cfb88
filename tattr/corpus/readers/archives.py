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
from tattr.corpus.readers.naming import STYLO_FOLDERS, natural_order
from tattr.corpus.text import ColumnRole
from tattr.errors import InputError

_SYSTEM_FILE = re.compile(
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
_TEI_CORPUS = re.compile(rb"<(?:\w{1,20}:)?teiCorpus\b")
_MAX_DEPTH = 3
_PACKING_RATIO = 20  # prose packs to about a third


@dataclass(frozen=True, repr=False)
class File:
    name: str
    """With the folders above it, separated by slashes."""
    data: bytes
    private: bool = False
    column_roles: tuple[ColumnRole, ...] = ()

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_tei_corpus(self) -> bool:
        return self.suffix in (".xml", ".tei") and bool(_TEI_CORPUS.search(self.data, 0, 10_000))

    @property
    def cache_key(self) -> str:
        return f"{self.checksum} {self.private} {self.column_roles} {self.name}"

    @property
    def origins(self) -> frozenset[str]:
        return frozenset([self.checksum])


@dataclass
class Unpacked:
    files: list[File] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    size: int = 0
    folder: str = ""
    """The innermost one that holds all the files, which their names leave out."""


def check_totals(name: str, count: int, size: int) -> None:
    if count > limits.MAX_FILES:
        raise InputError(_too_many(name))
    limits.check_size(name, size, limits.MAX_UNPACKED_BYTES)


def packing_limit(packed_size: int) -> int:
    """The most that an archive of texts can be believed to hold."""
    return max(limits.MAX_FILE_BYTES, _PACKING_RATIO * packed_size)


def read_path(path: Path, name: str) -> File:
    """A file from the disk, unless it is past the limit for its kind."""
    try:
        limits.check_size(name, path.stat().st_size, _size_limit(name))
        return File(name, path.read_bytes())
    except OSError as error:
        raise unopened(name, error) from error


def unopened(name: str, error: OSError) -> InputError:
    cause = (error.strerror or str(error)).lower()
    return InputError(f"{name} can't be opened: {cause}. Check its path and permissions.")


def read_folder(folder: Path) -> Unpacked:
    """The files under a folder, after checking their number and size."""
    paths: dict[str, Path] = {}
    closed: list[OSError] = []
    for above, subfolders, names in os.walk(folder, onerror=closed.append):
        subfolders[:] = [name for name in subfolders if not _SYSTEM_FILE.search(name)]
        for path in (Path(above, name) for name in names if not _SYSTEM_FILE.search(name)):
            if path.is_file() and _is_wanted(path.name):
                paths[path.relative_to(folder).as_posix()] = path
        check_totals(folder.name, len(paths), 0)
    sizes = {name: paths[name].stat().st_size for name in paths}
    check_totals(folder.name, 0, sum(size for name, size in sizes.items() if size <= _size_limit(name)))
    found = Unpacked(refused=[str(unopened(_tidy(str(error.filename)), error)) for error in closed])
    for name in paths:
        try:
            found.files.append(read_path(paths[name], name))
        except InputError as error:
            found.refused.append(str(error))
    return found


def unpack(files: Sequence[File]) -> Unpacked:
    """Plain files in natural order, with names that leave out the folders common to all."""
    check_totals("This batch", len(files), sum(len(file.data) for file in files))
    found = Unpacked()
    for file in files:
        if (name := _tidy(file.name)) != file.name:
            file = replace(file, name=name)
        if _is_wanted(file.name):
            unpacking = _Unpacking(file, found)
            try:
                unpacking.add(file)
            except InputError as error:
                found.refused.append(str(error))
            else:
                found.files += unpacking.found.files
                found.refused += unpacking.found.refused
                found.size += unpacking.found.size
    levels = zip(*(PurePosixPath(file.name).parent.parts for file in found.files), strict=False)
    root = list(takewhile(lambda folders: len(set(folders)) == 1, levels))
    found.folder = root[-1][0] if root else ""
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


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS and Linux write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return _tidy(name)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode().replace("\\", "/"))


def _size_limit(name: str) -> int:
    return limits.MAX_UNPACKED_BYTES if name.lower().endswith(".zip") else limits.MAX_FILE_BYTES


def _too_many(name: str) -> str:
    return (
        f"{name} has more than {limits.MAX_FILES:,} files, which is the limit. "
        "Join chapters into books, or leave some files out."
    )


def _is_wanted(name: str) -> bool:
    return not _SYSTEM_FILE.search(name) and not _ABOUT_THE_CORPUS.search(name)


class _TooLargeError(InputError):
    """Refuses the outermost archive whole, however deep the excess lies."""


@dataclass
class _Unpacking:
    """One uploaded file, and all that it holds. Archives within it share its allowance."""

    top: File
    batch: Unpacked
    found: Unpacked = field(default_factory=Unpacked)

    @property
    def allowance(self) -> int:
        return min(packing_limit(len(self.top.data)), limits.MAX_UNPACKED_BYTES - self.batch.size)

    def add(self, file: File, depth: int = 0) -> None:
        if file.suffix in (".zip", ".gz") and depth >= _MAX_DEPTH:
            raise InputError(f"{file.name} is an archive inside too many others. Unpack it first.")
        if file.suffix == ".zip":
            self._add_zip(file, depth)
            return
        if depth == 0:
            limits.check_size(file.name, len(file.data))
        if file.suffix == ".gz":
            self.add(self._gunzip(file), depth + 1)
        elif file.is_tei_corpus:
            self._add_tei_corpus(file)
        else:
            self.found.files.append(file)

    def _spend(self, size: int, files: int = 0) -> None:
        self.found.size += size
        count = files + sum(len(each.files) + len(each.refused) for each in (self.batch, self.found))
        if count > limits.MAX_FILES:
            raise _TooLargeError(_too_many(self.top.name))
        if self.found.size > self.allowance:
            raise _TooLargeError(
                f"{self.top.name} unpacks to more than {self.allowance // limits.MEGABYTE:,} MB, "
                "which is the limit for an archive of its size. Unpack it yourself, and check what is in it."
            )

    def _gunzip(self, file: File) -> File:
        try:
            with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
                data = stream.read(max(self.allowance - self.found.size, 0) + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise limits.damaged(file.name) from error
        self._spend(len(data))
        return File(file.name[: -len(".gz")], data, file.private)

    def _add_tei_corpus(self, file: File) -> None:
        """Each of its documents has a header, and may have a translator, of its own."""
        from tattr.corpus.readers.documents import markup, tei

        folder, before = file.name[: -len(file.suffix)], len(self.found.files)
        for name, data in tei.members(markup.parse_xml(file.name, file.data)):
            self._spend(len(data), 1)
            self.found.files.append(File(f"{folder}/{name}.xml", data, file.private))
        if len(self.found.files) == before:
            raise InputError(
                f"{file.name} has no texts in it. If it includes other files, add those instead."
            )

    def _add_zip(self, file: File, depth: int) -> None:
        with limits.open_zip(file.name, file.data) as archive:
            members = [(_member_name(member), member) for member in archive.infolist() if not member.is_dir()]
            members = [(name, member) for name, member in members if _is_wanted(name)]
            if not members:
                raise InputError(f"{file.name} has no texts in it. Put text files in the zip.")
            # A member past the limit for a file is refused unread, and costs the others nothing.
            sizes = (member.file_size for _, member in members)
            self._spend(sum(size for size in sizes if size <= limits.MAX_FILE_BYTES), len(members))
            for name, member in members:
                try:
                    if re.match(r"/|[A-Za-z]:", name) or ".." in name.split("/"):
                        raise InputError(
                            f"{name} has a path that leads outside {file.name}. Zip the file again."
                        )
                    data = limits.read_member(name, archive, member)
                    self.add(File(f"{file.name[: -len('.zip')]}/{name}", data, file.private), depth + 1)
                except _TooLargeError:
                    raise
                except InputError as error:
                    self.found.refused.append(str(error))
