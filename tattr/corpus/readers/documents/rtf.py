"""RTF, as it reads with tracked changes accepted."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text, specialchars

from tattr.corpus.limits import damaged
from tattr.corpus.readers.documents.draft import Draft, paragraph_break

_ESCAPE = re.compile(r"\\[\\{}]")
_LINE = re.compile(r"(?<!\\)\\line\b ?")
_HIDING = re.compile(r"\\(?:v|deleted)(?![a-z])")
_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", re.S)


def read_rtf(name: str, data: bytes) -> Draft:
    source = data.decode("cp1252", "replace")
    groups = _ESCAPE.sub("", source)
    if groups.count("{") > groups.count("}"):
        raise damaged(name)
    if _HIDING.search(source):
        source = "".join(_visible(source))
    # The library would end a paragraph at every line break, and print the address of every link.
    source = _LINE.sub(r"{\\uc1\\u8232?}", source).replace("HYPERLINK", "")
    try:
        text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (LookupError, TypeError, ValueError, OverflowError) as error:
        raise damaged(name) from error
    # Characters beyond the first 65,536 come as two halves.
    paragraphs = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")
    draft = Draft()
    draft.write(paragraph_break(paragraphs).join(paragraphs))
    return draft


def _visible(source: str) -> Iterator[str]:
    r"""Without what `\v` hides and `\deleted` deletes. Each lasts until its 0, `\plain` or the group's end."""
    groups = [frozenset[str]()]
    for token in _TOKEN.finditer(source):
        word = token[1]
        if token[0] == "{":
            groups.append(groups[-1])
        elif token[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word == "plain":
            groups[-1] = frozenset()
        elif word in ("v", "deleted"):
            groups[-1] = groups[-1] - {word} if token[2] == "0" else groups[-1] | {word}
        elif groups[-1] and token[0] != r"\*" and (word in (None, "u") or word in specialchars):
            continue
        yield token[0]
