"""Which words are names, on the evidence of the text itself."""

import numpy as np

from tattr.annotation import english
from tattr.annotation.tokens import Labels
from tattr.arrays import Bools


def shown_to_be_names(words: Labels, *, capital: Bools, excused: Bools, starts_line: Bools) -> Bools:
    """Every use, in any letter case, of a word that more often has an unexplained capital than none.

    A capital is `excused` at the start of a sentence or a speech, and in verse at the start of a line.
    """
    never = words.among(*english.NEVER_NAMES)
    telling_lines = starts_line & ~excused & never
    if capital[telling_lines].sum() > 0.3 * telling_lines.sum():
        excused = excused | starts_line
    kinds = len(words.values)
    unexplained = np.bincount(words.codes[capital & ~excused], minlength=kinds)
    in_lower_case = np.bincount(words.codes[~capital], minlength=kinds)
    return np.asarray((unexplained > in_lower_case)[words.codes] & ~never)
