"""Whether a text is prose, verse or drama, on its own evidence. The thresholds were set by eye."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tattr.corpus.cleaning.letters import LOWER, STOPS, WORD
from tattr.corpus.cleaning.vocabulary import ROMAN, any_of
from tattr.corpus.text import Region, Text
from tattr.languages import Language
from tattr.languages.identity import UNDETERMINED
from tattr.languages.length import count_words

LONGEST_LINE = 80
"""Lines of verse have fewer characters than this."""
RHYMED = 0.12
"""In rhymed verse this share of lines, or more, end in the same letters as one of the next three."""
CHARACTERS_A_SPEECH = 1000
"""A play has a speaker's label at least this often."""

_SENTENCE_END = re.compile(rf"(?:[{STOPS}…\])]|——|--)[\W_]*$")
_SECTION_NUMBER = re.compile(rf"{ROMAN}+\W*")
_PAUSE = re.compile(r"[,;:—–，、；：،؛]")


def describe_form(pieces: Sequence[tuple[Text, int, int]]) -> str:
    """The form of some stretches of text taken together: "prose", "rhymed verse", "drama in prose"…"""
    content = "\n\n".join(text.kept(start, end) for text, start, end in pieces)
    language = pieces[0][0].language if pieces else UNDETERMINED
    # A capital in mid-sentence, where a line of verse once began.
    line_start = rf"(?<=[{LOWER}]) +{any_of(language, 'line_openers')} [{LOWER}]"
    lines = [line.strip() for line in content.splitlines() if WORD.search(line)]
    if _are_verse(lines):
        form = "rhymed verse" if _rhyming_share(lines, language) >= RHYMED else "unrhymed verse"
    elif len(re.findall(line_start, content)) * 2000 > len(content):
        form = "verse without its line breaks"
    else:
        form = "prose"
    return f"drama in {form}" if _is_spoken(pieces, content) else form


def is_play(text: Text) -> bool:
    return _is_spoken([(text, 0, len(text.content))], text.kept())


def _is_spoken(pieces: Sequence[tuple[Text, int, int]], content: str) -> bool:
    speeches = sum(
        span.region is Region.SPEAKER and not _SECTION_NUMBER.fullmatch(text.content, span.start, span.end)
        for text, start, end in pieces
        for span in text.spans
        if start <= span.start < end
    )
    return speeches * CHARACTERS_A_SPEECH > len(content)


def _are_verse(lines: list[str]) -> bool:
    """Wrapped prose breaks a sentence anywhere. Verse breaks it before a capital, or often at a pause."""
    breaks = [(line, after) for line, after in pairwise(lines) if not _SENTENCE_END.search(line)]
    in_long_lines = sum(len(line) for line in lines if len(line) >= LONGEST_LINE)
    if len(breaks) <= len(lines) / 3 or in_long_lines > sum(map(len, lines)) / 2:
        return False
    capitals = sum(WORD.findall(after)[0].istitle() for _, after in breaks) / len(breaks)
    paused = sum(bool(_PAUSE.match(line[-1])) for line, _ in breaks) / len(breaks)
    pauses_a_word = sum(len(_PAUSE.findall(line)) for line in lines) / sum(map(count_words, lines))
    return capitals > 0.7 or paused > 1.5 * pauses_a_word + 0.05


def _rhyming_share(lines: list[str], language: Language) -> float:
    """By spelling, which finds about two in three of Pope's rhymes. A repeated word is no rhyme."""
    last_syllable = re.compile(f"{any_of(language, 'rimes')}$")
    words = [re.sub("['’]", "e", WORD.findall(line)[-1].lower()) for line in lines]
    ends = [(word, rime[0] if (rime := last_syllable.search(word)) else word) for word in words]
    rhyming = sum(
        any(rime == other_rime and word != other for other, other_rime in ends[place + 1 : place + 4])
        for place, (word, rime) in enumerate(ends)
    )
    return rhyming / len(lines)
