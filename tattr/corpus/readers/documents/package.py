"""The zip inside a DOCX, ODT or EPUB file."""

from tattr.corpus.limits import check_size, damaged, open_zip, read_member
from tattr.corpus.readers.documents.markup import Element, parse_xml


class Package:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._archive = open_zip(name, data)
        self._members = {member.filename: member for member in self._archive.infolist()}
        self._unpacked = 0

    def __contains__(self, path: str) -> bool:
        return path in self._members

    def read(self, *paths: str) -> list[bytes]:
        """All that is ever read counts against the limit for one file."""
        if not all(path in self for path in paths):
            raise damaged(self.name)
        self._unpacked += sum(self._members[path].file_size for path in paths)
        check_size(f"{self.name}, once unpacked,", self._unpacked)
        return [read_member(self.name, self._archive, self._members[path]) for path in paths]

    def xml(self, path: str) -> Element:
        return parse_xml(self.name, self.read(path)[0])
