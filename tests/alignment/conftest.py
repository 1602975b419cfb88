from itertools import pairwise

import pytest


@pytest.fixture
def cells():
    """A parallel's rows as lists of strings."""

    def read(corpus, parallel):
        contents = [corpus.texts[text].content for text in parallel.texts]
        return [
            [content[start:end].strip() for content, start, end in zip(contents, *bounds, strict=True)]
            for bounds in pairwise(parallel.bounds.tolist())
        ]

    return read
