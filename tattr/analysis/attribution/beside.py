"""A passage of an unknown text beside the corpus's versions of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tattr.analysis.attribution.versions import Version
from tattr.analysis.passages import Cell, parallel_corpus, writer_of
from tattr.corpus.text import Corpus, Span, Text

MARGIN = 3000
"""So many characters on either side are aligned too, because anchors are rough and ends are hard."""
MOST_VERSIONS = 3
UNKNOWN = "This text"


@dataclass(frozen=True)
class Beside:
    corpus: Corpus
    """Excerpts: first the unknown text's, then each version's."""
    shift: int
    """Where the first excerpt starts in the unknown text."""
    rows: list[int]
    """Those of the excerpts' parallel corpus that hold the passage."""


def beside(corpus: Corpus, text: Text, versions: Sequence[Version], start: int, end: int) -> Beside | None:
    """With each translator's strongest version of the passage. Only these excerpts are aligned."""
    found: dict[str, Cell] = {}
    for version in versions:
        for anchors in version.stretches:
            if anchors[0, 0] - MARGIN // 3 < end and start < anchors[-1, 0] + MARGIN // 3:
                first, stop = np.interp([start, end], *anchors.T).astype(int).tolist()
                found.setdefault(writer_of(corpus.texts[version.text]), Cell(version.text, first, stop))
    if not found:
        return None
    shift = max(start - MARGIN, 0)
    texts = [cut(replace(text, translator=UNKNOWN, year=None), shift, end + MARGIN)]
    for cell in list(found.values())[:MOST_VERSIONS]:
        texts.append(cut(corpus.texts[cell.text], max(cell.start - MARGIN, 0), cell.end + MARGIN))
    excerpts = Corpus(name="", texts=tuple(texts))
    rows = parallel_corpus(excerpts).rows_over([Cell(0, start - shift, end - shift)])
    return Beside(excerpts, shift, rows.tolist())


def cut(text: Text, start: int, end: int) -> Text:
    """Part of a text as a private text of its own: even which part of a corpus was read tells something."""
    spans = [
        Span(max(span.start, start) - start, min(span.end, end) - start, span.region)
        for span in text.spans
        if span.start < end and span.end > start
    ]
    return replace(text, content=text.content[start:end], spans=tuple(spans), keys=(), private=True)
