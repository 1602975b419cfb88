"""The published protocol written the obvious way, to time Tattr against and to check its results.

The stock spaCy pipeline reads each sample, counters count, DictVectorizer makes a matrix, and
`cross_val_score` runs a Pipeline for each cell. Only the cleaning and cutting are Tattr's.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import spacy
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc, Token

from tattr.annotation import model
from tattr.annotation.published import cleaned, published_samples
from tattr.corpus.text import Corpus
from tattr.languages import ENGLISH, without_accents

FOLDS = 10
SEED = 42
CLASSIFIERS: dict[str, Callable[[], list[Any]]] = {
    "svc": lambda: [StandardScaler(with_mean=False), SVC(kernel="linear")],
    "nb": lambda: [MultinomialNB()],
    "dt": lambda: [DecisionTreeClassifier(random_state=SEED)],
    "lr": lambda: [
        StandardScaler(with_mean=False),
        OneVsRestClassifier(LogisticRegression(solver="liblinear", random_state=SEED)),
    ],
}


def stock_pipeline() -> Language:
    return spacy.load(model.locate(ENGLISH))


def samples(corpus: Corpus) -> list[tuple[str, str]]:
    """Each sample's text and translator."""
    found = []
    for text in corpus.texts:
        content = cleaned(text)
        for start, end in published_samples(text):
            found.append((" ".join(without_accents(content[start:end]).split()), text.translator))
    return found


def counters(nlp: Language, markers: Sequence[str]) -> dict[str, Callable[[Doc], Counter[str]]]:
    """For each of the 14 feature sets, a function that counts it in a document."""
    matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
    matcher.add("markers", list(nlp.tokenizer.pipe(markers)))

    def cohesive(doc: Doc, punctuation: bool) -> Iterator[str]:
        for _, start, end in matcher(doc):
            before = punctuation and start > 0 and doc[start - 1].is_punct
            after = punctuation and end < len(doc) and doc[end].is_punct
            yield doc[start - before : end + after].text.lower()

    def runs(label: Callable[[Token], str], n: int, punctuation: bool) -> Callable[[Doc], Counter[str]]:
        def count(doc: Doc) -> Counter[str]:
            labels = [label(token) for token in doc if punctuation or not _is_mark(token)]
            return Counter(" ".join(labels[at : at + n]) for at in range(len(labels) - n + 1))

        return count

    return {
        **{f"word{n}": runs(_word, n, False) for n in (1, 2, 3)},
        **{f"punct{n}": runs(lambda t: t.text if _is_mark(t) else "*", n, True) for n in (1, 2, 3)},
        **{f"pos{n}": runs(lambda t: t.pos_, n, False) for n in (2, 3)},
        **{f"pos-punct{n}": runs(lambda t: t.text if _is_mark(t) else t.pos_, n, True) for n in (2, 3)},
        "cohesive": lambda doc: Counter(cohesive(doc, False)),
        "cohesive-punct": lambda doc: Counter(cohesive(doc, True)),
        "syntactic2": lambda doc: Counter(_syntactic_pairs(doc)),
        "syntactic3": lambda doc: Counter(_syntactic_triples(doc)),
    }


def matrices(train: Iterable[Counter[str]], test: Iterable[Counter[str]] | None = None) -> tuple[Any, Any]:
    vectorizer = DictVectorizer()
    return narrow(vectorizer.fit_transform(train)), test and narrow(vectorizer.transform(test))


def cross_validate(matrix: Any, labels: Sequence[str], classifier: str, folds: int = FOLDS) -> float:
    """The mean accuracy of the first so many of the ten folds."""
    splits = list(KFold(FOLDS, shuffle=True, random_state=SEED).split(matrix))[:folds]
    return float(cross_val_score(_pipeline(classifier), matrix, np.array(labels), cv=splits).mean())


def train_and_test(
    train: Any, labels: Sequence[str], test: Any, truth: Sequence[str], classifier: str
) -> float:
    return float(_pipeline(classifier).fit(train, labels).score(test, truth))


def _pipeline(classifier: str) -> Any:
    return make_pipeline(SelectKBest(chi2, k=25), *CLASSIFIERS[classifier]())


def narrow(matrix: Any) -> Any:
    """libsvm, liblinear and the trees refuse 64-bit indices."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


def _is_mark(token: Token) -> bool:
    return token.pos_ == "PUNCT"


def _word(token: Token) -> str:
    return "PROPN" if token.pos_ == "PROPN" else token.text.lower()


def _node(token: Token) -> str:
    return _word(token).replace(",", r"\,")


def _children(token: Token) -> list[Token]:
    return [] if _is_mark(token) else [child for child in token.children if not _is_mark(child)]


def _syntactic_pairs(doc: Doc) -> Iterator[str]:
    for head in doc:
        yield from (f"{_node(head)}[{_node(child)}]" for child in _children(head))


def _syntactic_triples(doc: Doc) -> Iterator[str]:
    for head in doc:
        children = _children(head)
        yield from (f"{_node(head)}[{_node(a)},{_node(b)}]" for a, b in combinations(children, 2))
        yield from (f"{_node(head)}[{_node(a)}[{_node(b)}]]" for a in children for b in _children(a))
