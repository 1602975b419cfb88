"""Find what in a text is not the running translation."""

import re

from tattr.corpus.text import Region, Span, Text

_START = re.compile(r"^\*\*\* ?START OF.*", re.M)
_END = re.compile(r"^(\*\*\* ?END OF|End of (the )?Project Gutenberg)", re.M)
_HEADING = re.compile(r"^ *(?:ACT|Act|CHAPTER|Chapter|BOOK) (?:[IVXLC\d]+|[A-Z]+)\.? *$", re.M)
_BRACKETS = r"\[[^\[\]]*\]|\([^()]*\)"
_LABEL = re.compile(
    rf"(?<=\n\n) *((?:(?:Mrs?|MRS?|Dr|DR)\. )?[A-Z]\w+(?: [A-Z]\w+){{0,2}})(?: (?:{_BRACKETS}))?([.:])"
)


def find_spans(content: str) -> tuple[Span, ...]:
    opening, closing = _START.search(content), _END.search(content)
    start, end = opening.end() if opening else 0, closing.start() if closing else len(content)
    spans = [Span(0, start, Region.LICENCE), Span(end, len(content), Region.LICENCE)]
    headings = [Span(*found.span(), Region.HEADING) for found in _HEADING.finditer(content, start, end)]
    if headings:
        spans += [Span(start, headings[0].start, Region.FRONT), *headings]
        if "act" in content[headings[0].start : headings[0].end].lower():
            for label in _LABEL.finditer(content, headings[0].end, end):
                parts = [label.span()] if label.end(1) == label.start(2) else [label.span(1), label.span(2)]
                spans += [Span(*part, Region.SPEAKER) for part in parts]
            directions = re.compile(_BRACKETS).finditer(content, headings[0].end, end)
            spans += [Span(*found.span(), Region.DIRECTION) for found in directions]
    kept: list[Span] = []
    for span in sorted(spans):
        if span.end > span.start >= (kept[-1].end if kept else 0):
            kept.append(span)
    return tuple(kept)


def sections(text: Text) -> list[tuple[int, str]]:
    """Where each chapter or act starts, and its title."""
    return [
        (start, " ".join(text.content[start:end].split()))
        for start, end, region in text.spans
        if region is Region.HEADING
    ]
