"""A study, as one zip of plain files."""

import io
import zipfile
from dataclasses import replace
from functools import partial

from tattr.corpus import corrections, limits
from tattr.corpus.readers.archives import File, packing_limit
from tattr.corpus.storage import snapshot
from tattr.corpus.storage.snapshot import MANIFEST, Snapshot
from tattr.errors import InputError

# A text takes three files and twice its size: the original, the reading and the marks.
# The source column beside it takes two more.
_MAX_FILES = 5 * limits.MAX_FILES + 1
_MAX_BYTES = 3 * limits.MAX_UNPACKED_BYTES


def export(study: Snapshot) -> bytes:
    """The same study always gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, make in snapshot.pack(corrections.without_stray_originals(study)).items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, make(), zipfile.ZIP_DEFLATED, compresslevel=3)
    return buffer.getvalue()


def read(file: File) -> Snapshot | None:
    """The study in a zip, even one that was unpacked and zipped again, or None for any other file."""
    if file.suffix != ".zip" or MANIFEST.encode() not in file.data:
        return None
    archive = limits.open_zip(file.name, file.data)
    members = {
        member.filename.replace("\\", "/"): member for member in archive.infolist() if not member.is_dir()
    }
    manifests = [path for path in members if path.rpartition("/")[2] == MANIFEST]
    if not manifests:
        return None
    if len(manifests) > 1:
        raise InputError(f"{file.name} holds several studies. Unpack it, and open one at a time.")
    root = manifests[0].removesuffix(MANIFEST)
    members = {path.removeprefix(root): member for path, member in members.items() if path.startswith(root)}
    if len(members) > _MAX_FILES:
        raise InputError(f"{file.name} has more than {_MAX_FILES:,} files, which is the limit for a study.")
    size = sum(member.file_size for member in members.values())
    limits.check_size(f"{file.name}, unpacked,", size, min(_MAX_BYTES, packing_limit(len(file.data))))

    def member_bytes(path: str) -> bytes:
        return limits.read_member(file.name, archive, members[path], limit=_MAX_BYTES)

    study = snapshot.unpack(member_bytes, file.name, private=file.private)
    originals = [replace(original, read=partial(bytes, original.read())) for original in study.originals]
    return replace(study, originals=tuple(originals))
