"""The corpora that this visitor may open."""

from tattr.corpus import catalog
from tattr.corpus.text import Corpus
from tattr.errors import InputError


def choices() -> dict[str, str]:
    return {name: entry.title for name, entry in catalog.entries().items()}


def open_choice(choice: str) -> Corpus:
    if choice not in choices():
        raise InputError("That corpus is not here. Choose another, or upload its files again.")
    return catalog.open_entry(choice)
