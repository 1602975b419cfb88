"""Headings within the translation, with their titles and summaries."""

import re

from tattr.corpus.cleaning.letters import LOWER, UPPER
from tattr.corpus.cleaning.paragraphs import QUOTES, Paragraph
from tattr.corpus.text import Region

_SENTENCE_BREAK = re.compile(rf"[{LOWER}]{{3}}[.!?] [{UPPER}]|[。！？].")
_LONGEST_ARGUMENT = 8


def mark_chapters(paragraphs: list[Paragraph], listed: set[str], has_speakers: bool) -> None:
    body = [paragraph for paragraph in paragraphs if paragraph.region is None]
    _mark_numbers(body, has_speakers)
    _mark_titles(body, listed, has_speakers)
    if not has_speakers:
        in_verse = sum(each.size for each in body if each.is_verse) > 0.75 * sum(each.size for each in body)
        _mark_arguments(body, in_verse)
        _mark_summaries(body)


def _mark_numbers(body: list[Paragraph], has_speakers: bool) -> None:
    for place, paragraph in enumerate(body[:-1]):
        heading, after = paragraph.heading, body[place + 1]
        if heading is None or paragraph.region or heading.kind == "argument":
            continue
        if heading.kind == "numbered" and not heading.division:
            if has_speakers and (
                heading.titled or (place and body[place - 1].speaks and body[place - 1].size < 4)
            ):
                continue
            if (
                paragraph.raw.isdigit()
                and place
                and after.raw[0].islower()
                and not body[place - 1].is_stopped
            ):
                paragraph.region = Region.MARK
                continue
        paragraph.region = Region.HEADING
        if heading.kind == "numbered" and not heading.titled and place + 2 < len(body):
            is_chapter = bool(heading.division) and not has_speakers
            if after.is_title or (
                not after.heading and _is_chapter_title(after, body[place + 2], is_chapter)
            ):
                has_own_role = after.heading and after.heading.kind in ("numbered", "argument")
                after.region = None if has_own_role else Region.HEADING


def _is_chapter_title(title: Paragraph, text: Paragraph, is_chapter: bool) -> bool:
    if title.speaks or title.size > 70 or not title.key or title.flat[0] in "[(":
        return False
    if title.flat.isupper():
        return not (text.flat.isupper() and text.size > 20)
    if title.is_verse and title.size > 12 and not title.is_display:
        return False
    if title.flat.rstrip(QUOTES)[-1:].isalnum() and title.size < (50 if is_chapter else 12):
        return not text.raw[0].islower()
    if (
        not is_chapter
        or title.flat[0] in QUOTES
        or title.flat[-1] not in ".?"
        or _SENTENCE_BREAK.search(title.flat)
    ):
        return False
    return bool(title.vocabulary.title_opener.match(title.flat)) or title.is_display or text.gap > title.gap


def _mark_titles(body: list[Paragraph], listed: set[str], has_speakers: bool) -> None:
    """Titles without numbers: of stories, or of the book above its first chapter."""
    in_chapters = sum(bool(each.heading and each.heading.division) for each in body) > 2
    for place in range(len(body) - 2, -1, -1):
        paragraph, after = body[place], body[place + 1]
        if paragraph.heading and paragraph.heading.division:
            in_chapters = paragraph.heading.number > 1
        if paragraph.region or paragraph.heading or (paragraph.size > 20 and not paragraph.is_title):
            continue
        is_listed = (
            bool(paragraph.key) and paragraph.key in listed and paragraph.is_display and not paragraph.speaks
        )
        if not (paragraph.is_title or is_listed) or (has_speakers and paragraph.opens_like_direction):
            continue
        set_off = paragraph.gap > 1 or not place
        above_heading = after.region is Region.HEADING and (
            paragraph.gap >= after.gap or not paragraph.is_stopped
        )
        introduced = place > 0 and body[place - 1].raw.endswith((":", ",", "—", "-"))
        alone = not (in_chapters or has_speakers or introduced or after.flat.isupper()) and (
            set_off or not paragraph.is_stopped
        )
        if (
            (paragraph.styled and paragraph.is_title)
            or (not has_speakers and is_listed)
            or above_heading
            or (alone and not after.is_title)
        ):
            paragraph.region = Region.HEADING


def _mark_arguments(body: list[Paragraph], in_verse: bool) -> None:
    """A summary headed "Argument"; and in a poem, the prose on either side of a heading."""
    for place, paragraph in enumerate(body):
        is_argument = paragraph.heading is not None and paragraph.heading.kind == "argument"
        if not (is_argument or (in_verse and paragraph.region is Region.HEADING)):
            continue
        ahead = body[place + 1 : place + _LONGEST_ARGUMENT]
        prose = _until_verse(ahead)
        if len(prose) == len(ahead) or sum(each.size for each in prose) > 700:
            is_titled = bool(ahead) and ahead[0].is_title
            prose = ahead[: 2 if is_titled else 1] if is_argument else []
        elif not is_argument and sum(each.size for each in prose) < 20:
            prose = []
        behind = _until_verse(body[max(place - _LONGEST_ARGUMENT, 0) : place][::-1]) if in_verse else []
        ruled = [at for at, each in enumerate(behind) if not each.key]
        for each in [paragraph, *prose, *behind[: ruled[-1] if ruled else 0]]:
            each.region = each.region or Region.NOTE


def _until_verse(paragraphs: list[Paragraph]) -> list[Paragraph]:
    for place, each in enumerate(paragraphs):
        if (each.is_verse and not each.is_display) or (each.heading and each.heading.kind == "numbered"):
            return paragraphs[:place]
    return paragraphs


def _mark_summaries(body: list[Paragraph]) -> None:
    """Summaries with no heading show themselves by opening nearly every chapter in the same way."""
    openings = [
        (first, second)
        for heading, first, second in zip(body, body[1:], body[2:], strict=False)
        if heading.region is Region.HEADING and first.region is None and second.region is None
    ]
    short = [(first, second) for first, second in openings if first.size < 130 and not first.is_verse]
    set_off = [first for first, second in short if first.indent > second.indent or _is_italic(first)]
    untold = [first for first, second in short if not first.narrates and second.narrates]
    if len(set_off) >= max(3, 0.75 * len(openings)):
        summaries = set_off
    elif len(untold) >= max(5, 0.6 * len(openings)):
        summaries = [first for first, _ in short if first.flat[:1] not in QUOTES]
    else:
        return
    # A first line may be indented or in italics for show, with a whole story behind it.
    if sum(summary.narrates for summary in summaries) < len(summaries) / 2:
        for summary in summaries:
            summary.region = Region.NOTE


def _is_italic(paragraph: Paragraph) -> bool:
    return paragraph.raw.startswith("_") and paragraph.raw.rstrip(".").endswith("_")
