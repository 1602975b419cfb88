"""Letters and marks in any script. The constants are the insides of character classes."""

import re

from tattr.languages.scripts import combining_marks

# Latin, Greek, Cyrillic and Armenian, with their extensions.
_CASED = [chr(code) for block in (range(0x590), range(0x1E00, 0x2000)) for code in block]
LOWER = "".join(filter(str.islower, _CASED))
UPPER = "".join(filter(str.isupper, _CASED))
STOPS = ".!?。．！？｡।॥۔؟።։။។།"
LETTERS = rf"[^\W\d_]++(?:[{combining_marks()}]++[^\W\d_]*+)*+"
"""A run of letters with their accents and vowel signs, as a regular expression."""
WORD = re.compile(rf"{LETTERS}(?:['’]{LETTERS})*")
