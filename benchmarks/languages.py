"""Accuracy, strangers and speed in other languages. The baselines get the same samples and folds."""

import os
import tempfile
import time
from collections import Counter
from dataclasses import replace

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.attribution_cases import corpora
from tattr.analysis import counting
from tattr.analysis.accuracy import dataset_of, evaluate
from tattr.analysis.attribution.scoring import held_out_protocol
from tattr.corpus.loading import open_corpus
from tattr.datasets.protocol import CONTROLLED
from tattr.features.counts import Counts
from tattr.languages import GENERIC
from tattr.languages.identity import language_name
from tattr.languages.length import count_words
from tattr.models.attribution.panel import Verdict, learn
from tattr.models.classifiers import DEFAULT_CLASSIFIER
from tattr.models.estimator import CountTable

LENGTHS = (1000, 250, 100)
ENGLISH_VERSIONS = ("Challoner", "Darby", "Twentieth Century", "Young")
EXCERPTS = (1, 3, 10)
"""In samples of 1,000 words."""


def gospels(code):
    if code == "en":
        return counting.only(open_corpus(str(corpora() / "lineage")), translators=ENGLISH_VERSIONS)
    return open_corpus(str(corpora() / "gospels_world" / f"{code}.tsv"))


def without_folder(corpus):
    return replace(corpus, texts=tuple(replace(text, language=GENERIC) for text in corpus.texts))


def tfidf_svm(corpus, protocol):
    """Each sample's verdict, from Tattr's words and pairs of words, with sublinear counts and balanced classes."""
    dataset = dataset_of(corpus, protocol, "word1+word2")
    counts, labels = dataset.counts.matrix, dataset.samples["label"].to_numpy()
    verdicts = np.empty_like(labels)
    for fold in dataset.plan.folds:
        svm = LinearSVC(class_weight="balanced", random_state=0)
        model = make_pipeline(TfidfTransformer(sublinear_tf=True), svm)
        verdicts[fold.test] = model.fit(counts[fold.train], labels[fold.train]).predict(counts[fold.test])
    return dataset.samples.assign(verdict=verdicts)


def accuracy_row(title, corpus, words):
    """With the figures for John apart, where there is one."""
    protocol = replace(CONTROLLED, words=words)
    ours = evaluate(corpus, protocol).verdicts
    methods = [
        ours,
        evaluate(corpus, protocol, "frequent-words", "burrows").verdicts,
        tfidf_svm(corpus, protocol),
    ]
    john = [place for place, text in enumerate(corpus.texts) if text.work == "John"]

    def figure(verdicts):
        return f"{balanced_accuracy_score(verdicts['label'], verdicts['verdict']):.1%}"

    apart = " / ".join(figure(each[each["text"].isin(john)]) for each in methods) if john else ""
    print(
        f"| {title} | {words:,} | {len(ours):,} | {' | '.join(map(figure, methods))} | {apart} |", flush=True
    )


def accuracy():
    print("| Corpus | Words | Samples | Tattr | Burrows's Delta | TF-IDF SVM | The three on John |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for code in ("de", "fr", "zh", "es", "ja"):
        for words in LENGTHS:
            accuracy_row(language_name(code), gospels(code), words)
    for words in LENGTHS:
        accuracy_row("German, no folder", without_folder(gospels("de")), words)
    plays = counting.only(open_corpus("shakespeare-de"), translators=("Schlegel", "Baudissin", "Tieck"))
    accuracy_row("Schlegel, Baudissin and Tieck", plays, 1000)
    accuracy_row("The same, no folder", without_folder(plays), 1000)


def named_shares(corpus):
    """By excerpt length: the shares named of the candidates' own, and of each translator's when left out.

    An excerpt is judged by models that saw no version of it.
    """
    protocol = held_out_protocol(CONTROLLED, 1000)
    samples, counts = counting.samples_of(corpus, protocol), counting.counts_of(corpus, protocol, "style")
    named, tried = Counter(), Counter()
    for stranger in corpus.translators:
        rows = np.flatnonzero(samples["translator"] != stranger)
        known = Counts(counts.matrix[rows], counts.features, counts.language)
        panel = learn(known, known, samples.iloc[rows].reset_index(drop=True), DEFAULT_CLASSIFIER, protocol)
        fold = samples["work"].map(panel.samples.groupby("work")["fold"].first()).to_numpy()
        windows = panel.score(CountTable(panel.lay_out(counts), samples), counts, fold)
        for (translator, _), own in samples.groupby(["translator", "work"]).indices.items():
            for size in EXCERPTS:
                for first in range(0, len(own) - size + 1, size):
                    judged = panel.judge(windows.take(own[first : first + size]))
                    is_stranger = translator == stranger
                    tried[size, is_stranger] += 1
                    if judged.verdict is Verdict.NAMED and (is_stranger or judged.leader == translator):
                        named[size, is_stranger] += 1
    return {key: named[key] / tried[key] for key in tried}


def strangers():
    print(f"\n| Named rightly / a stranger named | {' | '.join(f'{size},000 words' for size in EXCERPTS)} |")
    print("|---|--:|--:|--:|")
    for code in ("en", "de", "fr"):
        for suffix, corpus in (("", gospels(code)), (", no folder", without_folder(gospels(code)))):
            shares = named_shares(corpus)
            cells = [f"{shares[size, False]:.0%} / {shares[size, True]:.0%}" for size in EXCERPTS]
            print(f"| {language_name(code)}{suffix} | {' | '.join(cells)} |", flush=True)


def cpu_seconds(corpus):
    """From texts that have been read to the default result, for each 100,000 words. The least of five runs."""
    runs = []
    for blank_lines in range(5):  # so that no run finds another's results in the cache
        texts = tuple(
            replace(text, content=text.content + "\n\n" + "\n" * blank_lines) for text in corpus.texts
        )
        began = time.process_time()
        evaluate(replace(corpus, texts=texts))
        runs.append(time.process_time() - began)
    return min(runs) / sum(count_words(text.kept()) for text in corpus.texts) * 100_000


def speed():
    print(
        "\n| Two versions of two Gospels | CPU seconds for 100,000 words | Against English |\n|---|--:|--:|"
    )
    seconds = {}
    for code in ("en", "de", "fr", "es", "zh", "ja"):
        corpus = gospels(code)
        works = ("Mark", "Luke" if code == "ja" else "John")
        seconds[code] = cpu_seconds(counting.only(corpus, translators=corpus.translators[:2], works=works))
        print(
            f"| {language_name(code)} | {seconds[code]:.2f} | {seconds[code] / seconds['en']:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["TATTR_HOME"]:
        accuracy()
        strangers()
        speed()
