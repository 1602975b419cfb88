"""The examples in docstrings are true."""

import doctest
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

TOP = Path(__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(TOP).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((TOP / "tattr").rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name):
    outcome = doctest.testmod(
        import_module(name), extraglobs={"np": np}, optionflags=doctest.NORMALIZE_WHITESPACE
    )
    assert outcome.attempted and not outcome.failed
