"""Whether paragraphs speak about the book, as an editor does, far more than the rest of it does.

The signs are counted as Poisson events, and a stretch is weighed by the log-likelihood ratio of an editor's
rate to the book's own. So an essayist who cites and dates throughout is not taken for an editor.
"""

import math
import re
from collections.abc import Sequence
from functools import cached_property

from tattr.corpus.cleaning.letters import WORD
from tattr.corpus.cleaning.paragraphs import Paragraph
from tattr.corpus.cleaning.vocabulary import Vocabulary

_LEAST_BODY_RATE = 0.001
_LEAST_EDITOR_RATE = 0.012
_EDITOR_TO_BODY = 5
_PARTS = 12
_PARAGRAPHS_A_PART = 10
_TITLE_PAGE = 1500
"""In characters."""


def author_named(opening: str, vocabulary: Vocabulary) -> str:
    """The last word of the author's name in a header or on a title page, or nothing."""
    found = vocabulary.author_line.search(opening[:_TITLE_PAGE])
    names = WORD.findall(found["name"]) if found else []
    return names[-1] if names and len(names[-1]) > 3 else ""


class Voice:
    def __init__(self, paragraphs: Sequence[Paragraph], vocabulary: Vocabulary, author: str) -> None:
        self._paragraphs = paragraphs
        self._vocabulary = vocabulary
        self._author = re.compile(rf"\b{re.escape(author)}\b" if author else "(?!)", re.I)

    def signs(self, paragraph: Paragraph) -> int:
        """Each counts once, or one paragraph about a poet would outweigh a page."""
        found = {sign.lower() for sign in self._vocabulary.editor_sign.findall(paragraph.raw)}
        named = min(len(self._author.findall(paragraph.raw)), 2)
        is_only_dated = not named and all(map(str.isdecimal, found))  # as letters and diaries are
        return 0 if is_only_dated else len(found) + named

    def names_the_book(self, paragraphs: Sequence[Paragraph]) -> bool:
        """It mentions the author, the translation or an edition, as hardly any editor fails to."""
        patterns = (self._author, self._vocabulary.edition_sign)
        return any(pattern.search(each.raw) for each in paragraphs for pattern in patterns)

    def weight(self, *paragraphs: Paragraph) -> float:
        """Above 0 if an editor is the likelier to have written them."""
        signs, words = sum(map(self.signs, paragraphs)), sum(each.size for each in paragraphs)
        editor_rate = max(_EDITOR_TO_BODY * self._body_rate, _LEAST_EDITOR_RATE)
        return signs * math.log(editor_rate / self._body_rate) - words * (editor_rate - self._body_rate)

    @cached_property
    def _body_rate(self) -> float:
        """The lower tercile of the book's parts, since half of a book may be an editor's."""
        prose = [
            each for each in self._paragraphs if each.region is None and each.size and each.raw[0] != "["
        ]
        length = math.ceil(len(prose) / _PARTS) or 1
        step = math.ceil(length / _PARAGRAPHS_A_PART)
        parts = [prose[start : start + length : step] for start in range(0, len(prose), length)]
        rates = sorted(sum(map(self.signs, part)) / sum(each.size for each in part) for part in parts)
        return max(rates[len(rates) // 3] if rates else 0, _LEAST_BODY_RATE)
