"""What a text's own first page says about it."""

import re

_FIELDS = {"title": "work", "author": "author", "translator": "translator", "year": "year"}
_FIELD = re.compile(r"^[ \t]*(title|author|translator|year)s?:[ \t]*(\S.{0,200})", re.I | re.M)
_CREDIT = re.compile(
    r"\b(?:translat(?:ed|ion)|rendered into|done into)\b(?:[\s_,.]+[\w'’]+){0,8}?[\s_,.]+by[\s_:]+"
    r"(?P<name>(?-i:[A-ZÀ-Þ]).{1,80}(?:\n[ \t]*\S{2,20}(?=[ \t]*\n\s*\n))?)",
    re.I,
)
_AFTER_NAME = re.compile(r"[,;(\[*]|(?<=\w{4})\.|\s(?:with|from|in|for)\s", re.I)
_PUBLISHER = re.compile(r"& co\b|\bltd\b|\bpress\b|\bpublished\b|\bcopyright,? \d", re.I)
_YEAR = re.compile(r"^[ \t]*(1[5-9]\d\d|20\d\d)\.?[ \t]*$", re.M)


def read_header(front: str, title_page: str) -> dict[str, str]:
    """`front` is all that comes before the text proper, and `title_page` the printed book's part of it."""
    header: dict[str, str] = {}
    for label, value in _FIELD.findall(front):
        header.setdefault(_FIELDS[label.lower()], value.strip().strip('"'))
    credit = (
        _CREDIT.search(title_page) or _CREDIT.search(header.get("author", "")) or _CREDIT.search(front[:300])
    )
    if "author" in header:
        header["author"] = re.split(r"(?i)[,;]? translated ", header["author"])[0]
    if credit and "translator" not in header:
        name = _AFTER_NAME.split(" ".join(credit["name"].split()))[0].strip("_ ")
        header["translator"] = name.title().replace(" And ", " and ") if name.isupper() else name
    # A year alone may be the original's; under a publisher's name it is this book's.
    if (publisher := _PUBLISHER.search(title_page)) and (year := _YEAR.search(title_page, publisher.end())):
        header.setdefault("year", year[1])
    return header
