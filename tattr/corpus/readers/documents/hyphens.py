"""Mend words that a line end has broken."""

import re
from collections import Counter

_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]++)[-‐][ \t]*\n[ \t]*([^\W\d_]+)")
_WORD = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")


class Mender:
    """Tells "exam-ple" from "well-known" by how the text spells its words elsewhere."""

    def __init__(self, text: str) -> None:
        self._words = Counter(_WORD.findall(_BROKEN.sub(" ", text).lower()))

    def mend(self, text: str) -> str:
        return _BROKEN.sub(self._whole, text)

    def with_initial(self, initial: str, rest: str) -> str:
        """A drop cap and its line, both in the text: "A" begins "fter", but stands before "man"."""
        letter, word = initial[-1].lower(), "".join(_WORD.findall(rest.lower())[:1])
        stands_alone = not self._words[letter + word] and min(self._words[letter], self._words[word]) > 1
        return f"{initial}{' ' if stands_alone else ''}{rest}"

    def _whole(self, broken: re.Match[str]) -> str:
        first, second = broken[1].lower(), broken[2].lower()
        closed, hyphenated = self._words[first + second], self._words[f"{first}-{second}"]
        if closed or hyphenated:
            is_compound = hyphenated > closed
        else:
            are_words = all(len(half) > 2 and half in self._words for half in (first, second))
            is_compound = are_words or broken[2].istitle()
        return f"{broken[1]}{'-' if is_compound else ''}{broken[2]}"


def is_hyphenated(text: str) -> bool:
    """Whether the lines were broken by a typesetter, and not only at hyphens that were there."""
    return text.count("-\n") - text.count("--\n") > max(2, text.count("\n") / 100)
