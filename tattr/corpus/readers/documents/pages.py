"""Printed pages as running text: without heads and page numbers, and with footnotes set aside.

The proportions were set by eye.
"""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tattr.corpus.cleaning.paragraphs import ends_with_stop, is_display, starts_like_speech
from tattr.corpus.cleaning.vocabulary import Vocabulary, any_of, vocabulary_of
from tattr.corpus.readers.documents.draft import LINE, PARAGRAPH, Draft, tidy
from tattr.corpus.readers.documents.hyphens import Mender
from tattr.languages import Language
from tattr.languages.identity import identify

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTE_START = re.compile(r"\W?\d|[*†‡§⁰¹²³⁴-⁹]")
_INITIAL = re.compile(r"\W?[^\W\d_]")
_SMALL_TYPE = 0.93


class Line(NamedTuple):
    """In points, from the lower left corner."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


class _Setting(NamedTuple):
    """How the running text is set."""

    height: float
    pitch: float
    width: float


def write_pages(pages: list[list[Line]]) -> Draft:
    pages = [_joined(page) for page in _with_drop_caps([_once(page) for page in pages])]
    language = identify(" ".join(line.text for page in pages for line in page))
    pages = [page for page in _without_running_heads(pages, language) if page]
    draft = Draft()
    if not pages:
        return draft
    setting = _measure(pages)
    paragraphs: list[list[str]] = []
    notes = defaultdict[int, list[str]](list)
    before = None
    columns = [_columns(page, setting) for page in pages]
    for number, own in enumerate(columns):
        # Left and right pages differ, and a page of short speeches has no line at the margin.
        alike = [
            page for page in columns[max(number - 2, number % 2) : number + 3 : 2] if len(page) == len(own)
        ]
        for place, column in enumerate(own):
            foot = _start_of_footnotes(column, setting)
            margin = min(line.left for page in alike for line in page[place])
            for line in column[:foot]:
                if before is None or _starts_paragraph(
                    before, line, margin, setting, vocabulary_of(language)
                ):
                    paragraphs.append([])
                paragraphs[-1].append(line.text)
                before = line
            notes[len(paragraphs) - 1].append(LINE.join(line.text for line in column[foot:]))
    texts = [tidy(LINE.join(lines)) for lines in paragraphs]
    mender = Mender(PARAGRAPH.join(texts))
    for place, text in enumerate(texts):
        draft.write(mender.mend(text))
        for note in notes[place]:
            draft.note(note)
        draft.part(PARAGRAPH)
    return draft


def _once(page: list[Line]) -> list[Line]:
    """Bold type and shadows are sometimes made by printing a line twice, a little apart."""
    last: dict[str, Line] = {}
    lines = []
    for line in page:
        twin = last.get(line.text)
        if not twin or math.dist((twin.left, twin.bottom), (line.left, line.bottom)) > line.height / 6:
            lines.append(line)
            last[line.text] = line
    return lines


def _with_drop_caps(pages: list[list[Line]]) -> list[list[Line]]:
    """Each as the start of the first line beside it."""
    caps = {cap for page in pages for cap, line in pairwise(page) if _is_drop_cap(cap, line)}
    if not caps:
        return pages
    mender = Mender(LINE.join(line.text for page in pages for line in page))
    return [
        [
            line._replace(text=mender.with_initial(before.text, line.text))
            if before and before in caps
            else line
            for before, line in zip([None, *page], page, strict=False)
            if line not in caps or line is page[-1]
        ]
        for page in pages
    ]


def _is_drop_cap(cap: Line, line: Line) -> bool:
    return (
        cap.height > 1.5 * line.height
        and bool(_INITIAL.fullmatch(cap.text))
        and abs(line.left - cap.right) < 1.5 * line.height
        and cap.bottom <= line.bottom < cap.bottom + cap.height
    )


def _columns(page: list[Line], setting: _Setting) -> list[list[Line]]:
    """A column starts where the running text goes on higher up, and further right."""
    columns = [[page[0]]]
    for before, line in pairwise(page):
        is_running_text = line.height >= _SMALL_TYPE * setting.height
        if is_running_text and line.bottom > before.bottom + setting.pitch and line.left > before.right:
            columns.append([])
        columns[-1].append(line)
    return columns


def _joined(page: list[Line]) -> list[Line]:
    """A raised mark or a change of type can cut a line in pieces."""
    lines: list[Line] = []
    for line in page:
        last = lines[-1] if lines else None
        if (
            last
            and abs(line.bottom - last.bottom) < 0.6 * max(last.height, line.height)
            and line.left > last.left
        ):
            space = " " if line.left - last.right < 2 * last.height else "  "
            if line.left - last.right < last.height / 10 and (mark := re.match(r"\d{1,3}\b", line.text)):
                space, line = "", line._replace(text=mark[0].translate(RAISED) + line.text[mark.end() :])
            longer = max(last, line, key=lambda each: len(each.text))
            lines[-1] = longer._replace(text=last.text + space + line.text, left=last.left, right=line.right)
        else:
            lines.append(line)
    return lines


def _without_running_heads(pages: list[list[Line]], language: Language) -> list[list[Line]]:
    """A level near the edge holds heads or feet if most of its lines are numbers, or recur only there."""
    label, of = any_of(language, "page_labels"), any_of(language, "page_totals")
    page_number = re.compile(rf"\W*(?:{label} ?)?(?:\d{{1,4}}|[ivxlc]{{1,7}})(?: ?(?:{of}|/) ?\d+)?\W*")
    levels = defaultdict[int, list[Line]](list)
    everywhere = Counter(_wording(line) for page in pages for line in page)
    for page in pages:
        by_height = sorted(page, key=lambda line: line.bottom)
        for line in {*by_height[:2], *by_height[-2:]}:
            levels[round(line.bottom / 3)].append(line)
    at_edges = Counter(_wording(line) for lines in levels.values() for line in lines)

    def is_running(line: Line) -> bool:
        wording = _wording(line)
        recurs = at_edges[wording] >= max(2, 0.6 * everywhere[wording])
        return recurs or bool(page_number.fullmatch(line.text))

    dropped = {
        line
        for lines in levels.values()
        if len(lines) >= 0.3 * len(pages) and sum(map(is_running, lines)) > 0.6 * len(lines)
        for line in lines
    }
    # A chapter's first page often has its number at the foot instead.
    dropped.update(
        line for page in pages if page and (line := min(page, key=lambda each: each.bottom)).text.isdigit()
    )
    return [[line for line in page if line not in dropped] for page in pages]


def _wording(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _measure(pages: list[list[Line]]) -> _Setting:
    heights = Counter[float]()
    for page in pages:
        for line in page:
            heights[round(line.height, 1)] += len(line.text)
    height = heights.most_common(1)[0][0]
    steps = [
        (above.bottom - line.bottom, line.text[0].islower())
        for page in pages
        for above, line in pairwise(page)
        if above.bottom > line.bottom
    ]
    # A line that starts in lower case is surely within a paragraph.
    within = [step for step, runs_on in steps if runs_on] or [step for step, _ in steps] or [height]
    widths = sorted(line.right - line.left for page in pages for line in page)
    return _Setting(height, median(within), widths[len(widths) * 9 // 10])


def _start_of_footnotes(page: list[Line], setting: _Setting) -> int:
    """Footnotes are in smaller type, below the text, and one of them starts with a mark."""
    start = len(page)
    while start and page[start - 1].height < _SMALL_TYPE * setting.height:
        start -= 1
    is_marked = any(_NOTE_START.match(line.text) for line in page[start:])
    return start if start and is_marked else len(page)


def _starts_paragraph(
    before: Line, line: Line, margin: float, setting: _Setting, vocabulary: Vocabulary
) -> bool:
    step = before.bottom - line.bottom
    stopped = ends_with_stop(before.text)
    short = before.right - before.left < 0.8 * setting.width
    if step <= 0:
        return not line.text[0].islower() and (stopped or (short and before.text[-1] not in ",;-"))
    if step > 1.2 * setting.pitch:
        return True
    if (
        short
        and any(is_display(each.text, vocabulary) for each in (before, line))
        and before.text[-1] not in ",;"
    ):
        return True
    if line.text[0].islower():
        return False
    indented = line.left > margin + setting.height / 2
    resized = abs(line.height - before.height) > 0.2 * setting.height
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    had_room = before.right - before.left + first_word < setting.width
    steps_in = line.left > before.left + setting.height / 2
    return (
        resized
        or (stopped and (indented or had_room or starts_like_speech(line.text)))
        or (steps_in and before.text[-1] not in ",;")
    )
