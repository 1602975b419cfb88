"""Headings of chapters and acts in a language whose words for them are not listed."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tattr.corpus.cleaning.headings import Heading, read_heading
from tattr.corpus.cleaning.letters import LETTERS
from tattr.corpus.cleaning.paragraphs import Paragraph
from tattr.corpus.cleaning.vocabulary import ROMAN
from tattr.languages.scripts import is_caseless

_NUMBER = rf"(?P<number>\d{{1,3}}|{ROMAN}{{1,9}})"
_IN_FIGURES = (
    re.compile(rf"(?P<word>{LETTERS})\.? {_NUMBER}(?P<title>\.?|(?:[.:] | ?[—–] ?| - ).+)"),
    re.compile(rf"{_NUMBER}\.? (?P<word>{LETTERS})(?P<title>\.?)"),
    re.compile(rf"[^\W\d]{_NUMBER}(?P<word>[^\W\d])(?P<title>(?: .+)?)"),
)
_IN_WORDS = re.compile(rf"({LETTERS}) ({LETTERS})\.?")
_LONGEST = 60
_FEWEST = 3


def infer_divisions(paragraphs: Sequence[Paragraph]) -> None:
    """Give headings to lines that share a word and count upwards: "Глава II", "Erster Aufzug"."""
    short = [each for each in paragraphs if each.size <= _LONGEST and not each.region and not each.heading]
    _infer_from_figures(short)
    _infer_from_words([each for each in short if each.size == 2 and not each.heading], len(paragraphs))


def _infer_from_figures(paragraphs: Sequence[Paragraph]) -> None:
    runs: dict[str, list[tuple[Paragraph, Heading]]] = {}
    for paragraph in paragraphs:
        found = next(filter(None, (pattern.fullmatch(paragraph.flat) for pattern in _IN_FIGURES)), None)
        if found and (number := read_heading(found["number"], paragraph.vocabulary)):
            word, is_titled = found["word"].casefold(), len(found["title"]) > 1
            runs.setdefault(word, []).append((paragraph, number._replace(division=word, titled=is_titled)))
    for run in runs.values():
        steps = sum(after.number == before.number + 1 for (_, before), (_, after) in pairwise(run))
        if len(run) >= _FEWEST and steps >= 0.6 * len(run):
            for paragraph, heading in run:
                paragraph.heading = heading


def _infer_from_words(paragraphs: Sequence[Paragraph], total: int) -> None:
    """One word stays and the other, an ordinal, changes. Speakers' labels recur, and replies have stops."""
    runs: dict[str, list[Paragraph]] = {}
    for paragraph in paragraphs:
        found, first = _IN_WORDS.fullmatch(paragraph.flat), paragraph.flat[:1]
        is_set_off = not paragraph.is_stopped or paragraph.gap > 1
        if found and is_set_off and (first.isupper() or is_caseless(first)):
            for word in set(found.groups()):
                runs.setdefault(word.casefold(), []).append(paragraph)
    for word, run in sorted(runs.items(), key=lambda each: -len(each[1])):
        lines = Counter(paragraph.key for paragraph in run if not paragraph.heading)
        is_repeated = any(before.key == after.key for before, after in pairwise(run))
        if len(lines) >= _FEWEST and not is_repeated and len(run) <= total / 3:
            numbers = {key: number for number, key in enumerate(lines, start=1)}
            for paragraph in run:
                paragraph.heading = paragraph.heading or Heading(
                    "numbered", True, word, numbers[paragraph.key]
                )
