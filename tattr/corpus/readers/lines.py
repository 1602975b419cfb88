"""Files that match line for line, as machine translation's sources, references and outputs do."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from pathlib import PurePosixPath
from statistics import StatisticsError, correlation, fmean

from tattr.corpus import metadata
from tattr.corpus.cleaning import spans_within_rows
from tattr.corpus.readers import grids
from tattr.corpus.readers.archives import File
from tattr.corpus.readers.documents import SUFFIXES, decode
from tattr.corpus.readers.documents.plain import plain_lines
from tattr.corpus.readers.naming import UNTITLED
from tattr.corpus.text import Key, Text

_MIN_LINES = 5
_MAX_BLANK_SHARE = 0.2
_WRAPPED_WIDTH = 100
_MIN_CORRELATION = 0.6
"""Of the lines' lengths, which tells matching files from those that are as long by chance."""
_LINES_TO_OVERRULE_NAMES = 30
"""With more, `news_ref.txt` and `news_hyp.txt` are not two works by one translator."""
_NAME_PIECE = re.compile(r"([._ ]+)")


def aligned_by_line(texts: Sequence[Text], files: Sequence[File]) -> list[Text]:
    """The texts, each from its file. Those of one folder that match get their line numbers as keys."""
    by_count: dict[tuple[PurePosixPath, int], dict[int, list[int]]] = {}
    for place, (text, file) in enumerate(zip(texts, files, strict=True)):
        if len(files) > 1 and text.name == file.name and (lengths := _line_lengths(text, file)):
            by_count.setdefault((PurePosixPath(file.name).parent, len(lengths)), {})[place] = lengths
    aligned = list(texts)
    for unmatched in by_count.values():
        while len(unmatched) > 1:
            group = {(first := next(iter(unmatched))): unmatched.pop(first)}
            while fellows := [
                at for at in unmatched if any(_match(unmatched[at], its) for its in group.values())
            ]:
                group |= {place: unmatched.pop(place) for place in fellows}
            if len(group) > 1:
                named = _named([_keyed(texts[place], files[place]) for place in group])
                for place, text in zip(group, named, strict=True):
                    aligned[place] = text
    return aligned


def _line_lengths(text: Text, file: File) -> list[int]:
    """Nothing, unless the file is plain text with a segment a line: not wrapped, and not in paragraphs."""
    if text.keys or (file.suffix in (*SUFFIXES, *grids.SUFFIXES) and file.suffix != ".txt"):
        return []
    read = list(filter(None, map(str.strip, text.content.split("\n"))))
    if len(read) < _MIN_LINES:
        return []
    is_wrapped = max(map(len, read)) < _WRAPPED_WIDTH
    if is_wrapped and fmean(not line[-1].isalnum() and line[-1] != "," for line in read) < 3 / 4:
        return []
    if file.data.startswith((b"PK\x03\x04", b"%PDF-")):
        return []
    lengths = [len(line.strip()) for line in _lines(file)]
    return lengths if lengths.count(0) <= _MAX_BLANK_SHARE * len(lengths) else []


def _lines(file: File) -> list[str]:
    return decode(file.data, file.name).removesuffix("\n").split("\n")


def _match(lengths: list[int], others: list[int]) -> bool:
    try:
        # The fewer the lines, the likelier that they agree by chance.
        return correlation(lengths, others) >= max(_MIN_CORRELATION, 1 - len(lengths) / 100)
    except StatisticsError:
        return False


def _keyed(text: Text, file: File) -> Text:
    lines = _lines(file)
    if text.content.removesuffix("\n").count("\n") + 1 != len(
        lines
    ):  # as prose, it was joined at a hyphen or parted at a tag
        text = replace(text, content="\n".join(plain_lines(lines)) + "\n")
    read = text.content.split("\n")
    starts = accumulate((len(line) + 1 for line in read), initial=0)
    numbered = enumerate(zip(starts, read, strict=False), start=1)
    keys = tuple(Key(start, f"line {number}") for number, (start, line) in numbered if line.strip())
    return replace(text, keys=keys, spans=spans_within_rows(text.content, text.language))


def _named(texts: list[Text]) -> list[Text]:
    """By the part in which their files' names differ, unless these already gave translators and works."""
    translators = {text.translator for text in texts} - {""}
    is_one_work = len({(text.work, text.part) for text in texts}) == 1
    is_short = len(texts[0].keys) < _LINES_TO_OVERRULE_NAMES
    if all(text.translator and text.work for text in texts) and (
        is_short or (is_one_work and len(translators) == len(texts))
    ):
        return texts
    names = [_NAME_PIECE.split(PurePosixPath(text.name).name.removesuffix(".txt")) for text in texts]
    start = _shared_start(names)
    are_sources = [any(piece.casefold() in ("src", "source") for piece in name[start:]) for name in names]
    translations = [
        name[start:][::-1] for name, is_source in zip(names, are_sources, strict=True) if not is_source
    ]
    end = _shared_start(translations) if len(translations) > 1 else 0
    if not (start or end or any(are_sources)) and any(text.translator and text.work for text in texts):
        return texts  # names with nothing in common have no part that differs
    work = "".join(names[0][:start]).strip("._ ") or PurePosixPath(texts[0].name).parent.name or UNTITLED
    return [
        replace(
            text,
            translator=metadata.SOURCE if is_source else "".join(name[start : len(name) - end]).strip("._ "),
            work=work,
            part="",
        )
        for text, name, is_source in zip(texts, names, are_sources, strict=True)
    ]


def _shared_start(names: list[list[str]]) -> int:
    """How many pieces all the names begin with, leaving each at least one."""
    shared = takewhile(lambda pieces: len(set(pieces)) == 1, zip(*names, strict=False))
    return min(len(list(shared)), min(map(len, names)) - 1)
