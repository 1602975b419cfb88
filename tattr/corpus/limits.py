"""How much Tattr takes in, and the one bounded way of reading a zip."""

import io
import zipfile
import zlib

from tattr.errors import InputError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_FILES = 5_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_PAGES = 10_000
MAX_LINES = 1_500_000
MAX_TAGS = 3_000_000
MAX_WORD_CHARACTERS = 10_000
MAX_SENTENCE_CHARACTERS = 200_000

# Python bounds what it inflates at a time for these methods only, not for bzip2 or LZMA.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def check_size(name: str, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(
            f"{name} holds {size / MEGABYTE:,.1f} MB or more, and the limit is {limit // MEGABYTE:,} MB. "
            "Split it into smaller files."
        )


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged or cut short. Download or save it again.")


def locked(name: str) -> InputError:
    return InputError(f"{name} is encrypted. Save a copy without a password or copy protection.")


def open_zip(name: str, data: bytes) -> zipfile.ZipFile:
    if data.count(b"PK\x01\x02") > 20 * MAX_FILES:  # merely listing so many entries would take seconds
        raise InputError(f"{name} has more than {MAX_FILES:,} files, which is the limit. Leave some out.")
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE as error:
        raise damaged(name) from error


def read_member(
    name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int = MAX_FILE_BYTES
) -> bytes:
    """At most the size that the member declares, which must be within the limit for a file."""
    check_size(name, member.file_size, limit)
    if member.flag_bits & 1:
        raise locked(name)
    if member.compress_type not in _BOUNDED_METHODS:
        raise InputError(f"{name} is packed by an unusual method. Zip it again with the standard settings.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)
    except _DAMAGE as error:
        raise damaged(name) from error
