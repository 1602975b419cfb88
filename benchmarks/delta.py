"""How often each Delta names the translator of Don Quixote, on 300 words under the controlled protocol."""

import argparse
import os
import tempfile
import time
from dataclasses import replace

from tattr.analysis.accuracy import evaluate, plan_of
from tattr.analysis.counting import counts_of
from tattr.corpus.loading import open_corpus
from tattr.corpus.text import Corpus
from tattr.datasets.protocol import CONTROLLED, Protocol
from tattr.models.delta import DELTAS
from tattr.models.evaluation import accuracy_of, judge


def by_nearest_sample(corpus: Corpus, protocol: Protocol) -> list[float]:
    """The same folds, with each known sample standing as a text of its own."""
    samples, plan = plan_of(corpus, protocol)
    counts = counts_of(corpus, protocol, "frequent-words")
    verdicts = judge(counts, samples.assign(work=samples["passage"]), plan, list(DELTAS), protocol, "")
    return [accuracy_of(each, protocol)[0] for each in verdicts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only samples of 3,000 words")
    lengths = [3000] if parser.parse_args().quick else [3000, 1000]
    began = time.perf_counter()
    corpus = open_corpus("quixote")
    evaluate(corpus, replace(CONTROLLED, words=3000), "frequent-words", "burrows")
    seconds = time.perf_counter() - began
    print("| Sample | Delta | Accuracy | 95% interval | By the nearest sample |\n|---|---|---|---|---|")
    for words in lengths:
        protocol = replace(CONTROLLED, words=words)
        for name, by_sample in zip(DELTAS, by_nearest_sample(corpus, protocol), strict=True):
            result = evaluate(corpus, protocol, "frequent-words", name)
            interval = f"{result.low:.1%} to {result.high:.1%}"
            print(f"| {words:,} words | `{name}` | {result.accuracy:.1%} | {interval} | {by_sample:.1%} |")

    import spacy

    tokenizer = spacy.blank("en").tokenizer
    began = time.perf_counter()
    for text in corpus.texts:
        tokenizer(text.content)
    ratio = seconds / (time.perf_counter() - began)
    print(f"\nFrom empty caches, Burrows's Delta took {seconds:.1f} s: {ratio:.2f} times spaCy's tokenizer.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TATTR_HOME"]:
        main()
