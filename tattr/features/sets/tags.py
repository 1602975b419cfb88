"""N-grams of parts of speech."""

from tattr.annotation.tokens import NAME, Tokens
from tattr.features.occurrences import Occurrences, ngrams


def pos_ngrams(tokens: Tokens, n: int, *, punctuation: bool) -> Occurrences:
    """Runs of `n` universal tags. With `punctuation` each mark stands for itself; without, it is skipped."""
    assert tokens.pos is not None, "needs Depth.TAGS"
    # A word that the tagger took for a mark is of no known class.
    pos = tokens.pos.replaced(tokens.pos.among("PUNCT"), "X").replaced(tokens.is_name, NAME)
    if punctuation:
        return ngrams(tokens, pos.replaced(~tokens.is_word, tokens.form), n)
    return ngrams(tokens, pos, n, keep=tokens.is_word)
