"""Every catalog corpus's headlines, read back and checked against counts made another way."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest

from tattr.analysis import counting
from tattr.analysis.accuracy import evaluate
from tattr.analysis.accuracy.verdicts import by_work, work_of
from tattr.analysis.fingerprints import evidence
from tattr.analysis.passages import parallel_corpus
from tattr.analysis.profiles import profile
from tattr.analysis.profiles.clusters import Grouping, clusters
from tattr.analysis.profiles.distinctive import distinctive_words
from tattr.corpus import catalog
from tattr.datasets.protocol import CONTROLLED, PUBLISHED
from tattr.features.readable import describe
from tattr.languages import ENGLISH
from tattr.views import accuracy, fingerprints, profiles
from tattr.views.profiles import clusters as cluster_views

NAMES = list(catalog.entries())
# The paper's samples, folds and ten largest weights, on a reading that spares the tagger.
AS_PUBLISHED = replace(PUBLISHED, reading=CONTROLLED.reading)
MODELS = [
    (CONTROLLED, "style", "contrast"),
    (CONTROLLED, "punct2", "contrast"),
    (AS_PUBLISHED, "word1", "lr"),
]
MORE_MODELS = [
    (CONTROLLED, "frequent-words", "burrows"),
    (CONTROLLED, "punct2", "lr"),
    (CONTROLLED, "word1", "dt"),
    (CONTROLLED, "word2", "nb"),
    (CONTROLLED, "punct1", "svc"),
    (replace(CONTROLLED, words=300, struck=(("all", "edition"),)), "punct3", "contrast"),
    (AS_PUBLISHED, "punct2", "svc"),
]
CASES = [
    pytest.param(name, *model, id=f"{name}-{model[0].name}-{model[1]}-{model[2]}")
    for name in NAMES
    for model in MODELS + (MORE_MODELS if name in ("ghosts", "ibsen", catalog.DEFAULT) else [])
]
pytestmark = pytest.mark.usefixtures("corpora")


def figures(sentence):
    return [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", sentence)]


def rates_of(corpus, protocol, set_name, feature):
    """From the hits that a click opens, and not from the count matrix."""
    uses = Counter(counting.hits_of(corpus, protocol, set_name, feature)["translator"])
    words = counting.samples_of(corpus, protocol).groupby("translator")["words"].sum()
    return {name: uses[name] / words[name] for name in corpus.translators}


@cache
def plain_words(name):
    """Each translator's words, by a regular expression and none of Tattr's tokenising."""
    found = {}
    for text in catalog.open_entry(name).texts:
        if text.translator:
            found.setdefault(text.translator, Counter()).update(re.findall(r"[^\W\d_]+", text.kept().lower()))
    return found


def plain_rates(name, word):
    """None for what is no plain word, such as “n't”, or is counted in another spelling."""
    rates = {translator: own[word] / own.total() for translator, own in plain_words(name).items()}
    return rates if word.isalpha() and any(rates.values()) else None


def share_opposite(corpus, protocol, row, word):
    """Of the others' cells in the rows where the translator has the feature, those with this word."""
    hits = counting.hits_of(corpus, protocol, row.set, row.feature).query("translator == @row.label")
    aligned = parallel_corpus(corpus)
    return mean(
        word in re.findall(r"[^\W\d_]+", corpus.texts[text].content[start:end].lower())
        for place in aligned.rows_of(hits["text"].to_numpy(), hits["start"].to_numpy())
        for text, start, end in aligned.cells(place)
        if corpus.texts[text].translator != row.label and start < end
    )


def leads_by(rates, translator, ratio):
    return rates[translator] > 0 and all(
        rates[translator] >= ratio * rate for name, rate in rates.items() if name != translator
    )


@pytest.mark.parametrize(("name", "protocol", "features", "classifier"), CASES)
def test_what_gives_a_translator_away_is_theirs(name, protocol, features, classifier):
    corpus = catalog.open_entry(name)
    found = evidence(corpus, protocol, features, classifier)
    sentence = fingerprints.lead(found)
    is_crowded = len(corpus.translators) > fingerprints.MOST_NAMED
    assert "is given away" in sentence or not found.table["clear"].any()
    for translator in corpus.translators:
        rows = list(found.table[found.table["label"] == translator].itertuples())
        claim = re.search(rf"(?:^|; ){translator}(?: is given away)? by (.*?)(?:; [A-Z]|\. |\.$)", sentence)
        if protocol.name == "controlled":
            assert all(leads_by(rates_of(corpus, protocol, r.set, r.feature), translator, 1.1) for r in rows)
            assert is_crowded or bool(claim) == bool(rows)
        else:
            assert 0 < len(rows) <= 10
        if not claim:
            assert is_crowded or translator in sentence.partition("no feature that clearly marks")[2]
            continue
        named, _, rival = claim[1].partition(" rather than ")
        row = next(row for row in rows if re.fullmatch(rf"(the \w+ “?|the )?{re.escape(row.name)}”?", named))
        rates = rates_of(corpus, protocol, row.set, row.feature)
        assert leads_by(rates, translator, 1.1)
        if plain := plain_rates(name, row.feature):
            assert leads_by(plain, translator, 1.05)
        if rival:
            assert rival == describe("word1", row.rival, ENGLISH)
            assert row.instead[0].wording == row.rival and 3 * row.instead[0].uses >= row.places
            if plain := plain_rates(name, row.rival):
                assert rates[translator] > 0.95 * plain[translator]
                assert share_opposite(corpus, protocol, row, row.rival) >= 0.25
        if row.period or row.topic or row.edition:
            assert "and not the translator" in sentence


@pytest.mark.parametrize(("name", "protocol", "features", "classifier"), CASES)
def test_accuracys_sentences_are_its_verdicts(name, protocol, features, classifier):
    corpus = catalog.open_entry(name)
    result = evaluate(corpus, protocol, features, classifier)
    rows, shares = list(result.verdicts.itertuples()), {}
    for row in rows:
        part = row.translator if protocol.balance_classes else row.fold
        shares.setdefault(part, []).append(row.verdict == row.translator)
    sentence = accuracy.lead(result)
    said, _, low, high, chance = figures(sentence)[:5]
    assert said == pytest.approx(100 * mean(map(mean, shares.values())), abs=0.51)
    assert low <= said <= high
    if sentence.startswith(("Yes", "Partly")):
        assert low >= chance
    else:
        assert low <= chance

    mistakes = Counter((row.translator, row.verdict) for row in rows if row.translator != row.verdict)
    sentence = accuracy.confusion_lead(result)
    named = re.findall(r"(\w+) for (\w+)", sentence)
    assert bool(named) == bool(mistakes)
    assert all(mistakes[pair] == max(mistakes.values()) == figures(sentence)[-1] for pair in named)

    works = by_work(result, corpus)
    claim = re.search(r"is for “?(.*?)”? by (\w+): ([\d,]+) of ([\d,]+)", accuracy.works_lead(works))
    assert bool(claim) == bool(mistakes)
    if claim and "fifth" not in claim[1]:
        own = [r for r in rows if (work_of(corpus.texts[r.text]), r.translator) == claim.group(1, 2)]
        assert [sum(r.verdict == r.translator for r in own), len(own)] == figures(f"{claim[3]} {claim[4]}")
        assert int(claim[3]) / int(claim[4]) == works["accuracy"].min()


@pytest.mark.parametrize("topic", ["wording", "speech"])
@pytest.mark.parametrize("name", NAMES)
def test_the_clearest_difference_shows_in_the_samples(name, topic):
    corpus = catalog.open_entry(name)
    found = profile(corpus, CONTROLLED, topic)
    sentence = profiles.lead(found)
    claim = re.search(r"is in (.*): ([\d.]+).* for (\w+), against ([\d.]+)%? for (\w+)", sentence)
    if not claim:
        assert sentence.startswith("None") and found.differences["p"].min() > 0.05 / len(found.differences)
        return
    (measure,) = [each for each in found.measures["measure"] if each.lower() == claim[1]]
    pair = found.by_sample.assign(passage=counting.samples_of(corpus, CONTROLLED)["passage"])
    pair = pair[pair["translator"].isin(claim.group(3, 5))]
    if "over the same passages" in sentence:
        pair = pair[pair.groupby("passage")["translator"].transform("nunique") == 2]
    means = pair.groupby("translator")[measure].mean()
    assert float(claim[2]) > float(claim[4]) and means[claim[3]] > means[claim[5]]
    # A mean of samples is near the ratio of their totals, and not equal to it.
    assert float(claim[2]) == pytest.approx(means[claim[3]], rel=0.25)
    if not sentence.startswith("In these texts"):
        by_works = pair.pivot_table(measure, "work", "translator").dropna()
        assert len(by_works) > 1 and (by_works[claim[3]] > by_works[claim[5]]).all()


@pytest.mark.parametrize("method", ["zeta", "log-odds"])
@pytest.mark.parametrize("name", NAMES)
def test_favoured_and_avoided_words_are_so_in_the_texts(name, method):
    corpus = catalog.open_entry(name)
    words = distinctive_words(corpus, CONTROLLED, method)
    claims = [
        (favoured, clause.split()[0], word)
        for favoured in (True, False)
        for clause in profiles.words_lead(words, favoured=favoured).split("; ")
        for word in re.findall("“(.*?)”", clause)
    ]
    assert claims
    for favoured, translator, word in claims:
        rates = plain_rates(name, word) or rates_of(corpus, CONTROLLED, "frequent-words", word)
        if favoured:
            assert leads_by(rates, translator, 1.05), word
        else:
            assert rates[translator] < mean(rates.values()) / 1.02, word


@pytest.mark.parametrize("kind", ["tree", "consensus", "map"])
@pytest.mark.parametrize("name", NAMES)
def test_a_tree_or_maps_tally_is_that_of_its_table(name, kind):
    corpus = catalog.open_entry(name)
    found = clusters(corpus, CONTROLLED, Grouping(kind=kind, by_sample=True))
    table = cluster_views.units_table(found)
    pairs = [(row.Text.split(",")[0], row.Nearest.split(",")[0]) for row in table.itertuples()]
    claim = re.search(r"([\d,]+) of ([\d,]+) \w+ lies? nearest.*about ([\d,]+)\)", cluster_views.lead(found))
    sizes = Counter(own for own, _ in pairs).values()
    by_chance = sum(size * (size - 1) for size in sizes) / (len(pairs) - 1)
    tally = [sum(own == nearest for own, nearest in pairs), len(pairs), by_chance]
    assert figures(" ".join(claim.groups())) == pytest.approx(tally, abs=0.5)
