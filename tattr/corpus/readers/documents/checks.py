"""Refuse what is no English text."""

import re

from tattr.corpus.limits import MAX_LINES, MAX_SENTENCE_CHARACTERS, MAX_WORD_CHARACTERS
from tattr.errors import InputError

# Frequent in English of any period, and rare in its neighbours. Model-compiled.
_ENGLISH = frozenset(
    """the and to that it with his you she not this they have had but from which what would there
    their were are be him your my will been who when shall thou thy unto our yes how about""".split()
)
_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_LATIN = re.compile(r"[^\0-\u024f]")
_SAMPLES, _SAMPLE_SIZE = 20, 1500


def check_shape(name: str, content: str) -> None:
    if not _LETTERS.search(content):
        raise InputError(f"{name} is empty: it holds no words. Choose a file with text in it.")
    if (lines := content.count("\n")) > MAX_LINES:
        raise InputError(
            f"{name} has {lines:,} lines, and the limit is {MAX_LINES:,}. Split it into smaller files."
        )
    if _has_stretch_without(content, " \n\t", MAX_WORD_CHARACTERS):
        raise InputError(
            f"{name} runs for more than {MAX_WORD_CHARACTERS:,} characters without a space, so it is not "
            "running English text. Check that it is the right file."
        )
    if _has_stretch_without(content, ".!?", MAX_SENTENCE_CHARACTERS):
        raise InputError(
            f"{name} runs for more than {MAX_SENTENCE_CHARACTERS:,} characters without a full stop. "
            "Use a copy that has its punctuation."
        )


def check_english(name: str, body: str) -> None:
    """A few words in Latin letters get the benefit of the doubt."""
    step = max(len(body) // _SAMPLES, _SAMPLE_SIZE)
    sample = " ".join(body[start : start + _SAMPLE_SIZE] for start in range(0, len(body), step))
    words = _LETTERS.findall(sample.lower())
    letters = "".join(words)
    is_latin = len(_NOT_LATIN.findall(letters)) <= len(letters) / 2
    if not is_latin or sum(map(_ENGLISH.__contains__, words)) < 0.08 * len(words) - 2:
        raise InputError(
            f"{name} does not seem to be in English. Tattr studies translations into English: "
            "add the translation, not its original."
        )


def check_text(name: str, content: str) -> None:
    """For text that comes from no document, such as a table's."""
    check_shape(name, content)
    check_english(name, content)


def _has_stretch_without(content: str, characters: str, length: int) -> bool:
    start = 0
    while start + length < len(content):
        last = max(content.rfind(character, start, start + length + 1) for character in characters)
        if last < 0:
            return True
        start = last + 1
    return False
