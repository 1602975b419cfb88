"""Imports point one way, and the first screen pays for nothing it doesn't use."""

import ast
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "tattr"
LAYERS = [
    "runtime",
    "languages",
    "corpus",
    "annotation",
    "reuse",
    "alignment",
    "features",
    "datasets",
    "models",
    "analysis",
    "views",
    "ui",
]


def imports(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((path.name, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)


def test_no_layer_imports_a_later_one_and_only_ui_imports_streamlit():
    for place, layer in enumerate(LAYERS):
        forbidden = [f"tattr.{later}." for later in [*LAYERS[place + 1 :], "cli", "api"]]
        forbidden += ["streamlit"] * (layer != "ui")
        assert [found for found in imports(layer) if f"{found[1]}.".startswith(tuple(forbidden))] == []


def test_the_default_result_needs_neither_spacy_nor_scikit_learn():
    script = (
        "import sys, tattr.ui.shell, tattr.cli; tattr.cli.main(['evaluate', 'gospels']); print(*sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert "contrast" in printed.split()
    assert {"spacy", "sklearn"}.isdisjoint(printed.split())
