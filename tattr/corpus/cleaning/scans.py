"""What a scanned book's pages leave in its text: running heads and the scanner's stamp."""

import re
from itertools import pairwise

from tattr.corpus.cleaning.paragraphs import Paragraph
from tattr.corpus.text import Region

_RUNNING_HEAD = re.compile(r"(\d{1,4}) +\D{3,60}|\D{3,60} (\d{1,4})")
_FEWEST = 3


def mark_page_furniture(paragraphs: list[Paragraph]) -> None:
    """Running heads count the pages and, unlike headings, often stand in the middle of a sentence."""
    heads, pages, interruptions = [], [], 0
    for paragraph, after in pairwise(paragraphs):
        if paragraph.size > 12:
            continue
        if paragraph.vocabulary.scanner_stamp.match(paragraph.raw):
            paragraph.region = paragraph.region or Region.MARK
        elif found := _RUNNING_HEAD.fullmatch(paragraph.raw):
            heading = paragraph.heading
            if paragraph.is_display and not (heading and heading.division and not heading.titled):
                heads.append(paragraph)
                pages.append(int(found[1] or found[2]))
                interruptions += after.raw[0].islower()
    steps = sum(0 < later - earlier <= 4 for earlier, later in pairwise(pages))
    if len(heads) >= _FEWEST and steps >= len(heads) / 2 and interruptions >= len(heads) / 4:
        for head in heads:
            head.region, head.heading = Region.MARK, None
