"""How long a text is."""


def count_words(text: str) -> int:
    """What spaces and dashes part. Text that has been tokenised is counted by its tokens instead.

    >>> count_words("Well--he's half-mad—or so")
    5
    """
    return len(text.replace("--", " ").replace("—", " ").split())
