"""What a text's own first page says about it."""

import re

from tattr.corpus.cleaning.letters import UPPER
from tattr.corpus.cleaning.vocabulary import any_of
from tattr.corpus.text import Region, Text
from tattr.languages import Language

_LONGEST_FRONT = 20_000
_SHORT_FRONT = 600
_YEAR = re.compile(r"^[ \t]*(1[5-9]\d\d|20\d\d)\.?[ \t]*$", re.M)


def read_header(text: Text) -> dict[str, str]:
    """From the licence at the top of a file, and the printed book's title page."""
    content, spans, language = text.content, text.spans, text.language
    licence = "".join(
        content[:end] for start, end, region in spans[:1] if region is Region.LICENCE and not start
    )
    title_page = "".join(content[start:end] for start, end, region in spans[:2] if region is Region.FRONT)
    title_page = title_page[:_LONGEST_FRONT]
    # A short title page may have been taken for headings.
    headings = [
        end for _, end, region in spans[:4] if region is Region.HEADING and end < len(licence) + _SHORT_FRONT
    ]
    opening = content[len(licence) : max(headings, default=0)]
    front, header = f"{licence[:_LONGEST_FRONT]}\n{title_page}", {}
    for field in ("work", "author", "translator", "year"):
        label = any_of(language, f"{field}_fields")
        if line := re.search(rf"^[ \t]*{label}s?[:：][ \t]*(\S.{{0,200}})", front, re.I | re.M):
            header[field] = line[1].strip().strip('"')
    for place in (title_page, header.get("author", ""), front[:300], opening):
        if "translator" not in header and (name := _credited(place, language)) is not None:
            header["translator"] = name
    if "author" in header:
        header["author"] = re.split(f"(?i)[,;]? {any_of(language, 'credits')} ", header["author"])[0]
    # A year alone may be the original's; under a publisher's name it is this book's.
    publisher = re.search(any_of(language, "publishers"), title_page, re.I)
    if publisher and (year := _YEAR.search(title_page, publisher.end())):
        header.setdefault("year", year[1])
    return header


def _credited(text: str, language: Language) -> str | None:
    """The name in "Translated from the Russian by CONSTANCE GARNETT, with notes"."""
    credit = re.search(
        rf"(?i)\b{any_of(language, 'credits')}\b(?:[\s_,.]+[\w'’]+){{0,8}}?[\s_,.]+{any_of(language, 'by')}[\s_:]+"
        rf"((?-i:[{UPPER}]).{{1,80}}(?:\n[ \t]*\S{{2,20}}(?=[ \t]*\n\s*\n))?)",
        text,
    )
    if not credit:
        return None
    after_name = rf"(?i)[,;(\[*]|(?<=\w{{4}})\.|\s{any_of(language, 'after_credits')}\s"
    name = re.split(after_name, " ".join(credit[1].split()))[0].strip("_ ")
    if not name.isupper():
        return name
    return re.sub(f"(?i) {any_of(language, 'and')} ", lambda word: word[0].lower(), name.title())
