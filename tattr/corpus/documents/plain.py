"""Bytes to text."""

import chardet

from tattr.errors import InputError


def decode(data: bytes, name: str = "The file") -> str:
    """The text in whatever encoding it has, with its line ends as they are."""
    encoding = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(
            f"{name} is binary data, not text. Save it as plain text, DOCX or another text format."
        )
    return data.decode(encoding, "replace")
