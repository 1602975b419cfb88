"""A text as paragraphs, and what the shape of each one says."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tattr.corpus.cleaning.headings import Heading, is_bare_heading, read_heading
from tattr.corpus.cleaning.letters import LETTERS, STOPS, UPPER, WORD
from tattr.corpus.cleaning.vocabulary import Vocabulary
from tattr.corpus.text import Region
from tattr.languages.length import count_words
from tattr.languages.scripts import is_caseless

QUOTES = "\"'“”‘’«»„`「」『』‹›‚"

_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")
_LINE = re.compile(r"\S.*")
_DECORATION = re.compile(r"\[\d+\]|\{\d+\}|\((?:\d{1,3}|\*)\)|[_*#=\u2060\u200b\ufeff]")
_STOPPED = re.compile(rf"[{STOPS}:：…\])）—-][{QUOTES}_*\s]*$")
_LABELLED_LINE = re.compile(rf"\s*+_?({LETTERS}(?<=\S\S)(?: [{UPPER}]\w++)?)(?:[.:]_?(?:\s|$)|：)")
_WIDEST_WRAP = 130
_LONGEST_HEADING = 60


@dataclass
class Paragraph:
    start: int
    raw: str
    indent: int
    gap: int
    """Blank lines above."""
    size: int
    """In words."""
    vocabulary: Vocabulary
    region: Region | None = None
    styled: bool = False
    """The file's markup calls it a heading."""
    speaks: bool = False
    """It starts with a speaker's label."""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @cached_property
    def flat(self) -> str:
        return flattened(self.raw)

    @cached_property
    def key(self) -> str:
        return key_of(self.flat)

    @cached_property
    def heading(self) -> Heading | None:
        if self.size > _LONGEST_HEADING:
            return None
        found = read_heading(self.flat, self.vocabulary)
        # Few languages give each word of a title a capital.
        if found and found.kind == "notes" and self.size <= 4 and not self.is_stopped:
            return found
        return found if found and (found.certain or self.styled or self.is_display) else None

    @cached_property
    def is_display(self) -> bool:
        return self.size <= _LONGEST_HEADING and is_display(self.flat, self.vocabulary)

    @cached_property
    def is_title(self) -> bool:
        """Could stand as a title with no number to vouch for it."""
        if self.styled:
            return not self.speaks and self.size <= _LONGEST_HEADING
        if self.speaks or self.size > 14 or not self.is_display or self.flat[0] in f"{QUOTES}—–-[":
            return False
        return self.flat[-1] not in ",;!?—-…" and (self.flat.isupper() or self.flat[-1] not in ".:")

    @cached_property
    def is_verse(self) -> bool:
        return _is_verse(self.raw[:2000].split("\n"))

    @property
    def narrates(self) -> bool:
        """It tells or says something, as a summary or an imprint does not."""
        return self.flat[:1] in QUOTES or not self.vocabulary.narrative_words.isdisjoint(self.key.split())

    @property
    def opens_like_imprint(self) -> bool:
        """As "Translated by" or "Copyright" do on a title page."""
        return self.vocabulary.imprint.match(self.flat) is not None

    @property
    def opens_like_direction(self) -> bool:
        """As "Enter" or "Curtain" do."""
        return self.vocabulary.movement.match(self.flat) is not None

    @property
    def opens_like_note(self) -> bool:
        return self.vocabulary.numbered_note.match(self.raw) is not None

    @property
    def is_stopped(self) -> bool:
        return ends_with_stop(self.raw)


def flattened(raw: str) -> str:
    """On one line, without emphasis or note marks. Of a long paragraph, only the start."""
    return " ".join(_DECORATION.sub("", raw[:1500]).split())


def key_of(line: str) -> str:
    """Its words alone, for comparing."""
    return " ".join(WORD.findall(line)).casefold().replace("’", "'")


def is_display(line: str, vocabulary: Vocabulary) -> bool:
    """In capitals, or With a Capital for Each Word That Matters."""
    main = [word for word in WORD.findall(line) if word not in vocabulary.small_words]
    return bool(main) and sum(not word[0].isupper() for word in main) <= len(main) // 5


def ends_with_stop(line: str) -> bool:
    return _STOPPED.search(line[-12:]) is not None


def starts_like_speech(line: str) -> bool:
    return _LABELLED_LINE.match(line) is not None


def split_paragraphs(content: str, start: int, end: int, vocabulary: Vocabulary) -> list[Paragraph]:
    blocks = [found.span() for found in _BLOCK.finditer(content, start, end)]
    lines = [line for line in content[start:end].split("\n") if line.strip()]
    labels = _recurring_labels(lines[:5000])
    if _lacks_blank_lines(len(blocks), lines, bool(labels)):
        width = sorted(map(len, lines))[len(lines) * 9 // 10]
        blocks = [piece for block in blocks for piece in _by_line_ends(content, *block, width, labels)]
    paragraphs, done = [], start
    for block in blocks:
        for first, last in _heading_apart(content, *block, vocabulary):
            raw, before = content[first:last].rstrip(), content[done:first]
            indent = len(before.rpartition("\n")[2].expandtabs(4))
            paragraph = Paragraph(first, raw, indent, before.count("\n") - 1, count_words(raw), vocabulary)
            paragraph.styled = raw.startswith(("# ", "## ", "### ", "#### ")) and "\n" not in raw
            paragraphs.append(paragraph)
            done = paragraph.end
    return paragraphs


def _is_verse(lines: list[str]) -> bool:
    starts = [line.lstrip(f" \t\u00a0{QUOTES}(_")[:1] for line in lines[1:]]
    capitals = sum(not (start.islower() or is_caseless(start)) for start in starts)
    return bool(starts) and capitals >= 0.85 * len(starts) and sum(map(len, lines)) < 75 * len(lines)


def _recurring_labels(lines: list[str]) -> set[str]:
    """The words that start lines as speakers' labels do, if that is the text's habit."""
    counts = Counter(found[1] for line in lines if (found := _LABELLED_LINE.match(line)))
    labels = {label for label, count in counts.items() if count > 2}
    return labels if sum(counts[label] for label in labels) > len(lines) / 10 else set()


def _lacks_blank_lines(blocks: int, lines: list[str], is_dialogue: bool) -> bool:
    """Whether a plain line end is what parts the paragraphs."""
    if len(lines) < 2 * blocks:
        return False
    if blocks == 1 or sum(len(line) for line in lines if len(line) > _WIDEST_WRAP) > sum(map(len, lines)) / 4:
        return True
    return len(lines) > 8 * blocks if is_dialogue else len(lines) > 30 * blocks and not _is_verse(lines)


def _by_line_ends(
    content: str, start: int, end: int, width: int, labels: set[str]
) -> Iterator[tuple[int, int]]:
    lines = list(_LINE.finditer(content, start, end))
    for line, after in pairwise(lines):
        label = _LABELLED_LINE.match(after[0])
        may_run_on = (
            width <= _WIDEST_WRAP and not ends_with_stop(line[0]) and not (label and label[1] in labels)
        )
        if not (may_run_on and (len(line[0]) >= 0.7 * width or after[0][0].islower())):
            yield start, line.end()
            start = after.start()
    yield start, end


def _heading_apart(content: str, start: int, end: int, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """A chapter's number, or the heading of its notes, may sit right on top of its text."""
    line_end = content.find("\n", start, min(end, start + 40))
    if line_end > 0 and is_bare_heading(content[start:line_end], vocabulary):
        rest = content[line_end:end]
        return [(start, line_end), (end - len(rest.lstrip()), end)]
    return [(start, end)]
