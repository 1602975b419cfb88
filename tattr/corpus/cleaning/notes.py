"""Notes, their marks, captions, and numbers of lines and pages."""

import re
from collections.abc import Iterator
from itertools import chain

from tattr.corpus.cleaning.letters import LOWER
from tattr.corpus.cleaning.paragraphs import Paragraph
from tattr.corpus.cleaning.vocabulary import Vocabulary
from tattr.corpus.text import Region, Span
from tattr.languages.length import count_words

_CLOSERS = {"[": "]", "(": ")", "{": "}", "（": "）", "〔": "〕", "【": "】", "［": "］"}
SQUARE, ROUND = "[［〔【", "(（"
_BRACKET = re.compile(r"[\[\](){}（）〔〕【】［］]")
_LONGEST_NOTE = 6000
_LONGEST_COMMENT = 15
"""In paragraphs."""
_FEWEST_COMMENTS = 4

_ROUND_MARK = re.compile(r"\((?:\d{1,3}|\*{1,3})\)")
_RAISED_MARK = re.compile("[⁰¹²³⁴-⁹†‡¶˚①-⑳]+")
_NUMBER = re.compile(r"[0-9]+(?::[0-9]+)?")
_WORD_BEFORE = re.compile(rf"[{LOWER}]{{2}}[,.;:!?’”'\"]{{0,3}}$")
_LOOSE_STAR = re.compile(r"(?<=[^\s*])\*(?![*\w])")


def bracketed(text: str, openers: str, *, unclosed: bool = False) -> Iterator[tuple[int, int]]:
    """The outermost brackets of these kinds. One that is never closed runs to the end, or is ignored."""
    start, depth = 0, 0
    for bracket in _BRACKET.finditer(text):
        if not depth:
            if bracket[0] in openers:
                start, depth = bracket.start(), 1
        elif bracket[0] == text[start]:
            depth += 1
        elif bracket[0] == _CLOSERS[text[start]]:
            depth -= 1
            if not depth:
                yield start, bracket.end()
    if depth and unclosed:
        yield start, len(text)


def find_marks(content: str, start: int, end: int, vocabulary: Vocabulary) -> list[Span]:
    """Note marks, and the numbers of pages, lines and verses."""
    found = []
    for mark in vocabulary.bracketed_mark.finditer(content, start, end):
        dashed = content[mark.start() - 1 : mark.start()] == content[mark.end() : mark.end() + 1] == "-"
        found.append((mark.start() - 1, mark.end() + 1) if dashed else mark.span())
    found += [mark.span() for mark in _RAISED_MARK.finditer(content, start, end)]
    is_passage = content.count("\n", start, end) < 4
    for mark in _ROUND_MARK.finditer(content, start, end):
        if not (is_passage and content[mark.start() - 1 : mark.start()].isspace()):
            found.append(mark.span())
    in_margin, verses = [], []
    for number in _NUMBER.finditer(content, start, end):
        before = content[max(number.start() - 8, 0) : number.start()]
        after = content[number.end() : number.end() + 3]
        if ":" in number[0]:
            if after[:1].isspace() and not before.strip()[-1:].isalpha():
                verses.append(number.span())
        elif len(number[0]) < 3 and _WORD_BEFORE.search(before) and not after[:1].isalnum():
            found.append(number.span())
        elif number[0][-1] in "05" and _is_in_margin(before, after):
            in_margin.append(number.span())
    found += (in_margin if len(in_margin) > 1 else []) + (verses if len(verses) > 9 else [])
    return [Span(first, last, Region.MARK) for first, last in sorted(found)]


def _is_in_margin(before: str, after: str) -> bool:
    at_right = after.lstrip(" \t")[:1] in "\n" and before.endswith(("  ", "\t", "\u00a0"))
    return at_right or (after.startswith("  ") and before.rstrip(" ").endswith("\n"))


def find_inline_notes(content: str, paragraphs: list[Paragraph], has_speakers: bool) -> Iterator[Span]:
    """Notes in brackets or braces. Words that the translator supplied, like "[as]", are not among them."""
    remarks, done = [], 0
    for paragraph in paragraphs:
        raw, at = paragraph.raw, paragraph.start
        if paragraph.region or paragraph.end <= done:
            continue
        yield from _full_width_notes(paragraph)
        if "[" not in raw and "{" not in raw:
            continue
        for start, end in bracketed(raw, "[{", unclosed=True):
            inside = raw[start + 1 : end]
            is_labelled = paragraph.vocabulary.note_opener.match(inside) or (
                raw[start] == "{" and inside.startswith("*")
            )
            if is_labelled:
                whole = next(bracketed(content[at + start : at + start + _LONGEST_NOTE], "[{"), None)
                done = at + start + whole[1] if whole else at + end
                yield Span(at + start, done, Region.NOTE)
            elif (
                has_speakers
                or inside[:-1].isdigit()
                or not inside.endswith(("]", "}"))
                or len(inside) > _LONGEST_NOTE
            ):
                continue
            elif raw[start] == "{" or paragraph.vocabulary.note_sign.search(raw[start : end + 8]):
                yield Span(at + start, at + end, Region.NOTE)
            elif inside.lstrip("_\"“‘'")[:1].isupper() and 1 < count_words(inside) < (120 if start else 1000):
                remarks.append(Span(at + start, at + end, Region.NOTE))
    # A bracket or two may be the author's; a habit of them is an annotator's.
    yield from remarks if len(remarks) > 2 else []


def mark_commentary(paragraphs: list[Paragraph]) -> None:
    """Whole paragraphs in square brackets, however long, if they are the edition's habit."""
    comments, unclosed = [], []
    for place, paragraph in enumerate(paragraphs):
        if (
            paragraph.region
            or paragraph.raw[0] != "["
            or paragraph.vocabulary.note_opener.match(paragraph.raw[1:])
        ):
            continue
        depth = 0
        for last, each in enumerate(paragraphs[place : place + _LONGEST_COMMENT], start=place):
            if last > place and (each.raw[0] == "[" or (each.heading and each.heading.division)):
                unclosed.append([paragraph])
                break
            depth += each.raw.count("[") - each.raw.count("]")
            if each.raw.rstrip('."”_').endswith("]") and (last > place or _is_one_bracket(each.raw)):
                comments.append(paragraphs[place : last + 1])
                break
            if depth <= 0 and last == place:
                break
    if sum(comment[0].size > 2 for comment in comments) >= _FEWEST_COMMENTS:
        for paragraph in chain.from_iterable(comments + unclosed):
            paragraph.region = paragraph.region or Region.NOTE


def _is_one_bracket(raw: str) -> bool:
    return next(bracketed(raw, "[", unclosed=True))[1] > len(raw.rstrip('."”_] '))


def _full_width_notes(paragraph: Paragraph) -> Iterator[Span]:
    """Chinese and Japanese put notes in the same brackets as the author's asides, so only their words tell."""
    raw, vocabulary = paragraph.raw, paragraph.vocabulary
    for start, end in () if raw.isascii() else bracketed(raw, "（〔【［"):
        inside = raw[start + 1 : end - 1]
        if inside.isdecimal() or vocabulary.note_opener.match(inside) or vocabulary.note_sign.search(inside):
            yield Span(paragraph.start + start, paragraph.start + end, Region.NOTE)


def mark_footnotes(content: str, paragraphs: list[Paragraph], marks: list[Span]) -> None:
    """Paragraphs that start with a mark used earlier in the text, and the captions of pictures."""
    waiting, cited_at = marks[::-1], dict[str, int]()
    next_note, note_at, star_at = "", -9, -9
    for place, paragraph in enumerate(paragraphs):
        start = None if paragraph.region else paragraph.vocabulary.note_start.match(paragraph.raw)
        if start and place and paragraphs[place - 1].heading and _is_stray_mark(start, paragraphs[place - 1]):
            start = None
        number = next(filter(None, start.groups())) if start else ""
        # Between two notes of a block stands the rest of the first, unless that is where the second is cited.
        follows = (
            start and start[0] == next_note and place - note_at < 5 and cited_at.get(number, -1) < note_at
        )
        if start and (
            start["labelled"] or follows or (number in cited_at and _is_set_off(start, paragraphs, place))
        ):
            for between in paragraphs[note_at + 1 if follows else place : place + 1]:
                between.region = Region.NOTE
            cited_at.pop(number, None)
            next_note = start[0].replace(number, str(int(number) + 1)) if number.isdecimal() else ""
            note_at = place
        elif (place and _goes_with(paragraphs[place - 1], paragraph)) or (
            place - star_at < 4 and _is_starred(paragraph)
        ):
            paragraph.region = paragraph.region or Region.NOTE
        if paragraph.raw.count("*") == 1 and _LOOSE_STAR.search(paragraph.raw):
            star_at = place
        is_list = "(1)" in paragraph.raw and _enumerates(paragraph)
        while waiting and waiting[-1].start < paragraph.end:
            mark = waiting.pop()
            if (
                mark.start > paragraph.start
                and paragraph.region not in (Region.NOTE, Region.PREFACE)
                and not is_list
            ):
                cited_at[content[mark.start : mark.end].strip("[]{}()^")] = place


def _is_stray_mark(start: re.Match[str], above: Paragraph) -> bool:
    """A mark alone, which has wrapped from the chapter's heading."""
    return start[0] == start.string and above.region is None and not start["labelled"]


def _enumerates(paragraph: Paragraph) -> bool:
    """Its numbers lead into phrases, after a colon or a word like "and", whereas a note's mark follows one."""
    before = re.findall(r"(\w+|:)\s+\(\d\)\s+\w", paragraph.raw)
    return any(word in (":", *paragraph.vocabulary.small_words) for word in before)


def _is_set_off(start: re.Match[str], paragraphs: list[Paragraph], place: int) -> bool:
    """A plain number may as well head a chapter or start a sentence."""
    paragraph = paragraphs[place]
    return not start["plain"] or (paragraph.indent > 0 and paragraph.size > 1) or len(paragraphs) - place < 12


def _goes_with(before: Paragraph, paragraph: Paragraph) -> bool:
    """The text of a note whose number stands alone, or a caption that repeats a picture's."""
    if before.vocabulary.picture.match(before.raw):
        return bool(paragraph.key) and before.key.partition(" ")[2] == paragraph.key
    return (
        before.region is Region.NOTE
        and bool(before.vocabulary.note_start.fullmatch(before.raw))
        and not paragraph.heading
    )


def _is_starred(paragraph: Paragraph) -> bool:
    return paragraph.raw[0] == "*" and paragraph.raw.count("*") == 1
