"""Tattr's annotation of Don Quixote against the stock spaCy pipeline's: time and agreement.

Tattr's time is that of a new process with empty caches, from before it imports spaCy. The stock pipeline
reads a sample of the chapters, and its time is scaled up.
"""

import argparse
import tempfile
import time
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.baseline import in_new_process
from tattr.annotation import model
from tattr.annotation.annotate import annotate
from tattr.annotation.published import published_tokens
from tattr.annotation.tagging import tag_tokens
from tattr.annotation.tokens import Depth, Tokens
from tattr.corpus.loading import open_corpus
from tattr.datasets.protocol import PUBLISHED
from tattr.languages import ENGLISH


def timed(depth: Depth) -> tuple[float, int]:
    """Seconds and tokens. Under the published reading, Depth.WORDS runs the tagger but not the parser."""
    texts = open_corpus("quixote").texts
    began = time.perf_counter()
    tokens = annotate(texts, PUBLISHED.reading, depth)
    return time.perf_counter() - began, len(tokens)


def main() -> None:
    from benchmarks import plain

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="give the stock pipeline a smaller sample")
    corpus = open_corpus("quixote")
    sample = replace(corpus, texts=corpus.texts[:: 30 if parser.parse_args().quick else 5])
    model.locate(ENGLISH)  # a download is nobody's time

    nlp, strings = plain.stock_pipeline(), [string for string, _ in plain.samples(sample)]
    began = time.perf_counter()
    docs = [nlp(string) for string in strings]
    stock_rate = (time.perf_counter() - began) / sum(map(len, docs))

    print("| Annotation | Microseconds a token | Ratio | Target |\n|---|---:|---:|---:|")
    print(f"| Stock pipeline | {stock_rate * 1e6:.1f} | 1 | |")
    for title, depth, target in (("with", Depth.PARSE, 8), ("without", Depth.WORDS, 12)):
        with tempfile.TemporaryDirectory() as home:
            seconds, count = in_new_process(partial(timed, depth), home)
        rate = seconds / count
        print(f"| Tattr, {title} the parser | {rate * 1e6:.1f} | {stock_rate / rate:.1f} | {target} |")

    same: dict[str, list[bool]] = {name: [] for name in ("tokens", "tags", "parts of speech", "heads")}
    for text, doc in zip(sample.texts, docs, strict=True):
        ours = _by_offset(tag_tokens(published_tokens(text, body_only=False), parse=True))
        letters = 0
        for token in doc:
            theirs = (token.text, token.tag_, token.pos_, token.head.i - token.i)
            for column, a, b in zip(same.values(), ours.get(letters, [None] * 4), theirs, strict=True):
                column.append(a == b)
            letters += len(token)
    shares = ", ".join(f"{name} {np.mean(column):.3%}" for name, column in same.items())
    print(f"\nAgreement on {len(same['tags']):,} tokens (target: 99% of tags): {shares}.")


def _by_offset(tokens: Tokens) -> dict[int, tuple[str, str, str, int]]:
    """Each token's form, tag, part of speech and head, by how many letters and marks precede it."""
    forms = tokens.form.strings()
    rows = zip(forms, tokens.tag.strings(), tokens.pos.strings(), tokens.head.tolist(), strict=True)
    return dict(zip(np.cumsum([0, *map(len, forms)]).tolist(), rows, strict=False))


if __name__ == "__main__":
    main()
