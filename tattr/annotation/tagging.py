"""Tags and heads for tokens that are already cut, from spaCy's model."""

from tattr.annotation.accelerator import network_of
from tattr.annotation.model import pipeline
from tattr.annotation.stock import tag_with_spacy
from tattr.annotation.tokens import Tokens


def tag_tokens(tokens: Tokens, parse: bool) -> Tokens:
    """The table with `tag`, and with `pos` and `head` if it is parsed: the model's `pos` needs the parse.

    `is_word` and `is_name` become what the tags alone say, so that parsing doesn't change them.
    """
    with pipeline(tokens.language) as nlp:
        network = network_of(nlp, tokens.language)
    return network.tag(tokens, parse) if network else tag_with_spacy(tokens, parse)
