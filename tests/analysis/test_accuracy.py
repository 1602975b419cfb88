from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from tattr.analysis import study
from tattr.analysis.accuracy import evaluate, evaluate_all
from tattr.analysis.fingerprints import fingerprints
from tattr.annotation.tokens import Reading
from tattr.corpus.text import Corpus, Text
from tattr.errors import InputError
from tattr.models.classifiers import PAPER_CLASSIFIERS
from tattr.models.evaluation import wilson_interval
from tattr.models.protocol import CONTROLLED, PUBLISHED
from tests import made_up

SHORT = replace(CONTROLLED, words=200)
HABITS = {"Ash": "indeed", "Birch": "perhaps", "Cole": "rather"}


@pytest.mark.parametrize("classifier", PAPER_CLASSIFIERS)
def test_a_planted_habit_is_found(classifier):
    corpus = made_up.corpus(HABITS)
    assert evaluate(corpus, SHORT, "word1", classifier).accuracy > 0.9


@pytest.mark.parametrize("protocol", [SHORT, CONTROLLED])
def test_a_planted_habit_ranks_first(protocol):
    table = fingerprints(made_up.corpus(HABITS), protocol)
    assert dict(table[table["rank"] == 1][["translator", "feature"]].values) == HABITS


@pytest.mark.parametrize("features", ["style", "word1"])
def test_translators_without_habits_score_at_chance(features):
    result = evaluate(made_up.corpus({"Ash": None, "Birch": None}, works=3, words=5000), SHORT, features)
    assert result.low < result.chance == 0.5 < result.high


def test_shuffled_labels_score_at_chance_on_real_text(corpora):
    paths = sorted((corpora / "quixote").glob("*_p2_ch[1-3]?.txt"))
    names = np.random.default_rng(0).permutation([path.name.split("_")[0] for path in paths])
    texts = [
        Text(name=path.name, content=path.read_text("cp1252"), translator=str(name))
        for path, name in zip(paths, names, strict=True)
    ]
    result = evaluate(Corpus(name="shuffled", texts=tuple(texts)))
    assert abs(result.accuracy - 1 / 3) < 0.12


def test_one_habit_planted_in_real_text_is_not_drowned(corpora):
    rng, texts = np.random.default_rng(0), []
    for place, path in enumerate(sorted((corpora / "quixote").glob("Ormsby_p2_ch[1-3]?.txt"))):
        words = path.read_text("cp1252").split(" ")
        words = [f"{word} zounds" if place % 2 and rng.random() < 0.005 else word for word in words]
        texts.append(Text(name=path.name, content=" ".join(words), translator="AB"[place % 2]))
    corpus = Corpus(name="planted", texts=tuple(texts))
    assert evaluate(corpus).accuracy > 0.9
    assert fingerprints(corpus).query("translator == 'B'")["feature"].iloc[0] == "zounds"


def test_twins_are_cut_at_the_same_sentences():
    corpus = made_up.corpus(HABITS)
    samples = study.samples_of(corpus, SHORT)
    first_nouns = [corpus.texts[row.text].content[row.start :].split()[1] for row in samples.itertuples()]
    assert (
        samples.assign(noun=first_nouns).groupby("passage")["noun"].agg(["nunique", "size"]).values.tolist()
        == [[1, 3]] * 15
    )


def test_a_text_uploaded_twice_is_never_on_both_sides():
    corpus = made_up.corpus({"Ash": "indeed", "Birch": "perhaps"}, works=2)
    copy = replace(corpus.texts[0], name="again.txt", work="Another title")
    verdicts = evaluate(replace(corpus, texts=(*corpus.texts, copy)), SHORT).verdicts
    assert verdicts[verdicts["text"].isin([0, 4])]["fold"].nunique() == 1


def test_hits_are_as_many_as_the_counts():
    corpus = made_up.corpus(HABITS)
    counts = study.counts_of(corpus, SHORT, "style")
    totals = counts.matrix.sum(axis=0)
    for column in np.argsort(-totals)[:200:20]:
        assert (
            len(study.hits_of(corpus, SHORT, "style", counts.features["feature"][column])) == totals[column]
        )


@pytest.mark.filterwarnings("ignore:invalid value")
def test_the_published_recipe_equals_scikit_learns_own_pipeline():
    corpus = made_up.corpus(dict.fromkeys(HABITS), words=4000)
    protocol = replace(PUBLISHED, reading=Reading(), words=150)
    counts, labels = (
        study.counts_of(corpus, protocol, "word2"),
        study.samples_of(corpus, protocol)["translator"],
    )
    table = counts.matrix[:, np.argsort(counts.features["feature"].to_numpy())].toarray()
    scale = StandardScaler(with_mean=False)
    steps = {
        "svc": [scale, SVC(kernel="linear")],
        "nb": [MultinomialNB()],
        "dt": [DecisionTreeClassifier(random_state=42)],
        "lr": [scale, OneVsRestClassifier(LogisticRegression(solver="liblinear"))],
    }
    for result in evaluate_all(corpus, protocol, ["word2"], list(steps)):
        pipeline = make_pipeline(SelectKBest(chi2, k=25), *steps[result.classifier])
        folds = KFold(10, shuffle=True, random_state=42)
        assert result.accuracy == pytest.approx(
            cross_val_score(pipeline, table, labels.to_numpy(), cv=folds).mean()
        )


def test_a_model_can_be_tested_on_another_corpus():
    both = made_up.corpus(HABITS, works=2)
    result = evaluate(study.only(both, works=["Tale 0"]), SHORT, test=study.only(both, works=["Tale 1"]))
    assert (result.samples, result.held_out) == (45, "the test corpus")
    assert result.accuracy > 0.9


def test_a_perfect_score_still_has_an_interval():
    assert wilson_interval(1.0, 20) == pytest.approx((0.839, 1.0), abs=0.001)


@pytest.mark.parametrize(
    ("corpus", "protocol", "cause"),
    [
        (made_up.corpus({"Ash": None}), SHORT, "only one translator, Ash"),
        (made_up.corpus(HABITS, words=300), CONTROLLED, "too little text by Ash, Birch, Cole"),
        (made_up.corpus(HABITS), replace(SHORT, k=5000), "k is 5,000, but the corpus has only"),
    ],
)
def test_what_cannot_be_done_is_explained(corpus, protocol, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(corpus, protocol, "word1")
