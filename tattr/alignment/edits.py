"""A user's corrections to the rows."""

from tattr.alignment.rows import Alignment
from tattr.corpus.text import Corpus


def apply_edits(alignment: Alignment, corpus: Corpus) -> Alignment:
    return alignment
