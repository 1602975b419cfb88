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

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate, evaluate_all, joined, plan_of
from tattr.analysis.fingerprints import fingerprints
from tattr.annotation.tokens import Reading
from tattr.corpus.text import Corpus, Text
from tattr.datasets.folds import LeftOut
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.errors import InputError
from tattr.models import classifiers
from tattr.models.classifiers import PAPER_CLASSIFIERS
from tattr.views import accuracy as views
from tests import made_up
from tests.models.tables import table_of

SHORT = replace(CONTROLLED, words=200)
SHUFFLED = replace(PUBLISHED, reading=Reading(), words=200)
HABITS = {"Ash": "indeed", "Birch": "perhaps", "Cole": "rather"}


@pytest.mark.parametrize("classifier", PAPER_CLASSIFIERS)
def test_a_planted_habit_is_found(classifier):
    corpus = made_up.corpus(HABITS)
    assert evaluate(corpus, SHORT, "word1", classifier).accuracy > 0.9


@pytest.mark.parametrize("protocol", [SHORT, CONTROLLED])
def test_a_planted_habit_ranks_first(protocol):
    table = fingerprints(made_up.corpus(HABITS), protocol)
    assert dict(table[table["rank"] == 1][["label", "feature"]].values) == HABITS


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
    assert fingerprints(corpus).query("label == 'B'")["feature"].iloc[0] == "zounds"


def test_twins_are_cut_at_the_same_sentences():
    corpus = made_up.corpus(HABITS)
    samples = counting.samples_of(corpus, SHORT)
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
    counts = counting.counts_of(corpus, SHORT, "style")
    totals = counts.matrix.sum(axis=0)
    for column in np.argsort(-totals)[:200:20]:
        assert (
            len(counting.hits_of(corpus, SHORT, "style", counts.features["feature"][column]))
            == totals[column]
        )


@pytest.mark.filterwarnings("ignore:invalid value")
def test_the_published_recipe_equals_scikit_learns_own_pipeline():
    corpus = made_up.corpus(dict.fromkeys(HABITS), words=4000)
    protocol = replace(PUBLISHED, reading=Reading(), words=150)
    counts, labels = (
        counting.counts_of(corpus, protocol, "word2"),
        counting.samples_of(corpus, protocol)["translator"],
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
    result = evaluate(
        counting.only(both, works=["Tale 0"]), SHORT, test=counting.only(both, works=["Tale 1"])
    )
    assert (result.samples, result.held_out) == (45, "the test corpus")
    assert result.accuracy > 0.9


def names_of(corpus, samples, rows):
    return {(corpus.texts[row.text].checksum, row.start) for row in samples.iloc[rows].itertuples()}


@pytest.mark.parametrize("protocol", [SHORT, SHUFFLED], ids=["controlled", "published"])
@pytest.mark.parametrize(("learned", "tested"), [("012", "0"), ("01", "12"), ("0", "012"), ("12", "0")])
def test_no_tested_text_is_learned_from_and_the_headline_says_what_was_left_out(protocol, learned, tested):
    whole = made_up.corpus(HABITS, works=3, words=1000)
    train, test = (counting.only(whole, works=[f"Tale {n}" for n in side]) for side in (learned, tested))
    samples, plan = plan_of(train, protocol, test)
    both = joined(train, test)
    for fold in plan.folds:
        assert names_of(both, samples, fold.train).isdisjoint(names_of(both, samples, fold.test))
    sentence = views.lead(evaluate(train, protocol, "word1", "nb", test))
    assert {n for n in "012" if f"“Tale {n}”" in sentence} == set(learned) & set(tested)


def test_another_edition_under_another_title_is_not_learned_from():
    whole = made_up.corpus(HABITS, works=2, words=1000)
    first = whole.texts[0]
    edition = replace(first, name="x.txt", work="Renamed", content=first.content[300:].replace(".", "!"))
    result = evaluate(whole, SHUFFLED, "word1", "nb", replace(whole, texts=(edition,)))
    assert result.left_out == LeftOut(of_training=("Tale 0",))
    assert views.lead(result).startswith("Only Ash was tested: ")
    with pytest.raises(InputError, match="Every test text is also a training text"):
        evaluate(whole, SHUFFLED, "word1", "nb", whole)


def test_shuffled_folds_keep_one_copy_of_a_text():
    corpus = made_up.corpus(HABITS, words=1000)
    twice = replace(corpus, texts=(*corpus.texts, replace(corpus.texts[0], name="again.txt", work="Other")))
    samples, plan = plan_of(twice, SHUFFLED)
    assert all(set(samples["text"].iloc[fold.train]) == {0, 1, 2} for fold in plan.folds)
    assert "Only one copy of “Other” was used." in views.lead(evaluate(twice, SHUFFLED, "word1", "nb"))


def test_delta_below_chance_under_shuffled_folds_is_put_down_to_twins():
    corpus = made_up.corpus(dict.fromkeys(HABITS), words=4000)
    result = evaluate(corpus, replace(SHUFFLED, commonest=1000), "frequent-words", "cosine")
    assert result.high < result.chance and "twins" in views.lead(result)
    assert "twins" not in views.lead(evaluate(corpus, SHORT, "frequent-words", "cosine"))


@pytest.mark.parametrize("protocol", [SHORT, SHUFFLED], ids=["controlled", "published"])
def test_the_svm_is_one_model_however_many_the_samples(protocol, monkeypatch):
    random = np.random.default_rng(0)
    labels = random.integers(3, size=200)
    table = table_of(random.poisson(4 + 2 * np.eye(3, 6)[labels]))
    few = PAPER_CLASSIFIERS["svc"](protocol).fit(table, labels)
    monkeypatch.setattr(classifiers, "LARGEST_KERNEL", 100)
    many = PAPER_CLASSIFIERS["svc"](protocol).fit(table, labels)
    assert many.weights_ == pytest.approx(few.weights_, abs=0.01)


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
