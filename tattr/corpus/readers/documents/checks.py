"""Refuse what is no English text."""

import re

from tattr.corpus.limits import MAX_LINES, MAX_SENTENCE_CHARACTERS, MAX_WORD_CHARACTERS
from tattr.errors import InputError
from tattr.languages import ENGLISH, Language
from tattr.languages.identity import identify, language_name

_LETTER = re.compile(r"[^\W\d_]")


def check_shape(name: str, content: str) -> None:
    if not _LETTER.search(content):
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


def check_english(name: str, body: str) -> Language:
    """The text's language. This is the one place that refuses any but English."""
    if (language := identify(body)) != ENGLISH:
        raise InputError(
            f"{name} does not seem to be in English: it looks like {language_name(language.code)}. "
            "Tattr studies translations into English: add the translation, not its original."
        )
    return language


def _has_stretch_without(content: str, characters: str, length: int) -> bool:
    start = 0
    while start + length < len(content):
        last = max(content.rfind(character, start, start + length + 1) for character in characters)
        if last < 0:
            return True
        start = last + 1
    return False
