"""The table_with_frequencies.txt that the R package stylo reads in place of a corpus."""

import re
from collections import Counter

import pandas as pd

from tattr.analysis.accuracy.verdicts import work_of
from tattr.corpus.text import Corpus
from tattr.views.tables import inert

FILE_NAME = "table_with_frequencies.txt"


def to_stylo(frequencies: pd.DataFrame, corpus: Corpus) -> bytes:
    """As R's write.table has it: names in quotes, spaces between, and no cell in the corner."""
    labels = _labels(corpus)
    lines = [" ".join(f'"{labels[name]}"' for name in frequencies.columns)]
    row_format = " %.8g" * len(frequencies.columns)
    for word, row in zip(frequencies.index, frequencies.to_numpy().tolist(), strict=True):
        escaped = re.sub(r'["\\]', r"\\\g<0>", inert(word))
        lines.append(f'"{escaped}"{row_format % tuple(row)}')
    return "\n".join([*lines, ""]).encode()


def _labels(corpus: Corpus) -> dict[str, str]:
    """stylo takes what comes before the first underscore for the class, so that is the translator."""
    labels, seen = {}, Counter[str]()
    for text in corpus.texts:
        parts = (text.translator or "Unknown", work_of(text), text.part)
        label = "_".join(re.sub(r"[\W_]+", ".", part).strip(".") or "X" for part in parts if part)
        seen[label] += 1
        labels[text.name] = label if seen[label] == 1 else f"{label}__{seen[label]}"
    return labels
