"""Make the reference model from the books in translationese_books.tsv, or test it on those set aside.

Without a folder for the books, print the trial that is stored with the model.
The list's source languages and years are model-compiled, and a translation's year is approximate.
"""

import argparse
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.translationese import heading, print_verdicts, row
from tattr.analysis.translationese.verdict import judge_by_reference
from tattr.annotation.names import case_counts, names_in, pooled
from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.downloads import HOST
from tattr.corpus.loading import read_text
from tattr.features.shortcuts import without_shortcuts
from tattr.models import reference
from tattr.models.translationese import STOCK, STRANGENESS, Domain, Trial, crossed_folds
from tattr.runtime import cache, network

BOOKS = Path(__file__).with_name("translationese_books.tsv")
MIDDLE = (0.2, 0.85)
"""The part of a file that is learned from. Introductions and notes, in original English, lie outside it."""
MOST_BYTES = 330_000
WORDS, PAIRS = 6000, 16000
LEAST_SPREAD = 0.1
"""The share of the books that must use a word."""
MARKS = frozenset(",.;:?!—")
"""The other marks belong to an edition."""
RIDGE = 0.1


def file_of(address, folder):
    """Each address names a commit, so its contents can't change."""
    path = folder / address
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(network.get(network.connect(HOST), HOST + quote(address)))
    return path


def middle_tokens(path):
    data = path.read_bytes()
    middle = data[int(len(data) * MIDDLE[0]) : int(len(data) * MIDDLE[1])][:MOST_BYTES]
    lines = middle[middle.find(b"\n") + 1 : middle.rfind(b"\n") + 1]
    with cache.passing():
        return neutral_tokens(without_shortcuts(read_text(path.name, lines, private=True)))


def choose_features(books):
    """The commonest words that are widely used and no names, and the pairs that most books use."""
    cases = pooled(map(case_counts, books))
    uses = pd.concat(
        pd.Series(np.bincount(each.lower.codes, minlength=len(each.lower.values)), each.lower.values)
        for each in books
    )
    uses = uses[uses > 0].groupby(level=0).agg(["sum", "size"])
    is_plain = uses.index.str.fullmatch(r"[a-z'-]*[a-z]") | uses.index.isin(MARKS)
    uses = uses[is_plain & (uses["size"] >= LEAST_SPREAD * len(books))]
    words = uses.drop(list(names_in(cases).words), errors="ignore")["sum"].nlargest(WORDS).index
    used = pd.concat(reference.occurrences(each, words).names.to_series(index=None) for each in books)
    pairs = used[used.str.contains(" ")].value_counts().sort_index().nlargest(PAIRS).index
    return pd.Index([reference.OTHER, *words, *pairs], dtype="str")


def fit(means, squares, translated):
    """Ridge regression on each book's mean over its chunks, with the classes weighing the same.

    Features are scaled by their spread over chunks, which keeps down those that a chunk measures badly.
    """
    from sklearn.linear_model import Ridge

    weight = len(translated) / 2 / np.bincount(translated)[translated.astype(int)]
    centre = np.average(means, axis=0, weights=weight)
    spread = np.sqrt(np.maximum(squares.mean(axis=0) - means.mean(axis=0) ** 2, 0)) + 0.01
    inputs = (means - centre) / spread
    ridge = Ridge(RIDGE * (inputs**2).sum(axis=1).mean(), fit_intercept=False)
    return ridge.fit(inputs, 2.0 * translated - 1, weight).coef_ / spread, centre


def learn(books, folder):
    tokens = [middle_tokens(file_of(address, folder)) for address in books["address"]]
    features = choose_features(tokens)
    parts = [reference.chunk_counts(each, features) for each in tokens]
    means = np.array([part.sqrt().mean(axis=0) for part in parts])
    squares = np.array([part.mean(axis=0) for part in parts])
    counts = sparse.vstack(parts, format="csr")
    writer = np.repeat(np.arange(len(books), dtype=np.int16), [part.shape[0] for part in parts])
    translated = (books["source_language"] != "en").to_numpy()

    def model(rows, trial=None):
        weights, centre = fit(means[rows], squares[rows], translated[rows])
        stock = counts[np.isin(writer, rows)][:, :STOCK].toarray()
        domain = Domain.of(stock, np.full(len(stock), reference.CHUNK_WORDS))
        return reference.Reference(
            features=features, weights=weights, centre=centre, domain=domain, trial=trial
        )

    everything = np.arange(len(books))
    folds, languages, periods = crossed_folds(
        books.assign(language=books["source_language"], translated=translated, writer=everything)
    )
    chunks = pd.DataFrame({"writer": writer, "translated": translated[writer]})
    for fold in folds:
        tested = np.isin(writer, fold.test)
        scored = model(fold.train).chunks(counts[tested])
        chunks.loc[tested, ["score", *STRANGENESS]] = scored[["score", *STRANGENESS]].to_numpy(float)
    model(everything, Trial(chunks, languages, periods)).save()


def print_trial():
    heading("Words", "Get a verdict", "Wrong, in the worse class")
    for chunks in (1, 2, 4, 10, 50):
        limits = reference.load().trial.limits(chunks)
        row(f"{chunks * reference.CHUNK_WORDS:,}", f"{limits.decided:.0%}", f"{limits.wrong:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, nargs="?", help="where the books are kept; 260 MB are downloaded to it"
    )
    parser.add_argument("--learn", action="store_true", help=f"write {reference.TABLE.name}")
    options = parser.parse_args()
    if not options.folder:
        return print_trial()
    books = pd.read_csv(BOOKS, sep="\t")
    if options.learn:
        return learn(books.query("use == 'learn'").reset_index(drop=True), options.folder)
    aside = books.query("use == 'test'")
    paths = [file_of(address, options.folder) for address in aside["address"]]
    texts = [read_text(path.name, path.read_bytes(), private=True) for path in paths]
    known = list(zip(texts, aside["source_language"] != "en", strict=True))
    return print_verdicts("Books set aside", judge_by_reference, known)


if __name__ == "__main__":
    main()
