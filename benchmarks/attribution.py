"""Verdicts, calibration, changes of hand, borrowing and speed of attribution, for docs/attribution.md."""

import argparse
import time

import numpy as np
import pandas as pd

from benchmarks import attribution_cases as cases
from benchmarks.impostors import impostor_scores
from tattr.analysis.attribution.answer import attribute
from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Corpus, joined

IMPOSTOR_LINE = 0.9
PASSAGES_A_WORK = 15
SPLICES_A_SET = 20
SPLICED_WORDS = 3000


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def heading(*titles):
    print(f"\n{row(*titles)}\n|{'---|' * len(titles)}")


def outcome(case, name):
    return "unnamed" if name is None else "right" if name == case.text.translator else "wrong"


def verdicts(tried, verbose):
    records = []
    for case in tried:
        answer = attribute(case.corpus, case.text)
        scores = impostor_scores(case.corpus, case.text)
        best = max(scores, key=scores.get)
        record = {"family": case.family, "own": case.is_own}
        records += [
            record
            | {"by": "Tattr", "outcome": outcome(case, answer.translator), "none": answer.verdict == "none"},
            record
            | {"by": "Impostors", "outcome": outcome(case, best if scores[best] >= IMPOSTOR_LINE else None)},
        ]
        if verbose:
            judged = answer.judgement
            print(
                f"{case.family:12.12} {case.text.name:36.36} {case.is_own:d} {answer.verdict:9}"
                f" {judged.leader:10.10} p {max(judged.probabilities.values()):.2f}"
                f" fit {judged.fits[judged.leader]:5.2f} band {judged.band.low:5.2f} {judged.band.high:.2f}"
                f" segments {len(answer.segments)} words {judged.words}",
                flush=True,
            )
    return pd.DataFrame(records)


def print_verdicts(table):
    own = "Candidates' works", "Named rightly", "Named wrongly", "Ruled out"
    heading("Corpus", "Method", *own, "Strangers' works", "Not named", "“None of these”")
    for (family, method), rows in table.groupby(["family", "by"], sort=False):
        own, other = rows[rows["own"]], rows[~rows["own"]]
        ruled_out = [part["none"].sum() if method == "Tattr" else "" for part in (own, other)]
        figures = [len(own), sum(own["outcome"] == "right"), sum(own["outcome"] == "wrong"), ruled_out[0]]
        figures += [len(other), sum(other["outcome"] == "unnamed"), ruled_out[1]]
        print(row(family, method, *figures))


def calibration():
    """Expected calibration error of the leader's probability, in ten bins of equal width."""
    records = []
    for case in cases.whole_works():
        for passage in cases.excerpts(case.text, 1000, PASSAGES_A_WORK):
            answer = attribute(case.corpus, passage)
            leader = answer.judgement.leader
            said, right = answer.probabilities[leader], leader == case.text.translator
            records.append((case.family, case.is_own, said, right, outcome(case, answer.translator)))
    table = pd.DataFrame(records, columns=["family", "own", "said", "right", "outcome"])
    named = "Named rightly", "Named wrongly", "Strangers' not named"
    heading("Passages of 1,000 words", "Number", "Nearest is right", "Calibration error", *named)
    for family, rows in [*table.groupby("family", sort=False), ("All", table)]:
        own, other = rows[rows["own"]], rows[~rows["own"]]
        gaps = (own["said"] - own["right"]).groupby((own["said"] * 10).astype(int)).sum()
        shares = [own["outcome"] == "right", own["outcome"] == "wrong", other["outcome"] == "unnamed"]
        figures = [len(own), f"{own['right'].mean():.1%}", f"{gaps.abs().sum() / len(own):.3f}"]
        print(row(family, *figures, *(f"{each.mean():.1%}" for each in shares)))


def splices():
    """Two translators' excerpts, of 1,500 to 4,500 words each, against the corpus without either work."""
    chance = np.random.default_rng(7)
    heading("Spliced texts", "Trials", "One change, within 500 words", "Median error in words")

    def report(title, errors):
        print(row(title, len(errors), f"{np.mean(np.array(errors) <= 500):.0%}", f"{np.median(errors):.0f}"))

    everything = []
    for family, texts in cases.sets().items():
        pairs = [(a, b) for a in texts for b in texts if a.translator != b.translator]
        errors = []
        for pair in (pairs[place] for place in chance.choice(len(pairs), SPLICES_A_SET // 4, replace=False)):
            corpus = Corpus(name=family, texts=tuple(text for text in texts if text not in pair))
            for _ in range(4):
                lengths = chance.integers(SPLICED_WORDS // 2, SPLICED_WORDS * 3 // 2, 2)
                parts = [cases.excerpts(text, words, 12) for text, words in zip(pair, lengths, strict=True)]
                first, second = (each[chance.integers(len(each))] for each in parts)
                found = attribute(corpus, joined([first, second])).segments
                truth = neutral_tokens(first).is_word.sum()
                errors.append(abs(found[1].words_before - truth) if len(found) == 2 else np.inf)
        everything += errors
        report(family, errors)
    report("All", everything)


def borrowing():
    heading("Text", "Against", "Found to be", "Six-word phrases shared")
    plays = cases.ibsen()
    for text in (
        *cases.read("other_editions/*Ghosts*"),
        *cases.read("other_editions/*Doll*"),
        *cases.read("ibsen/Sharp_Ghosts"),
    ):
        corpus = Corpus(name="Ibsen", texts=tuple(each for each in plays if each != text))
        for each in attribute(corpus, text).relatives:
            print(f"| {text.name} | {each.translator} | {each.kinship} | {each.shared:.0%} |")


def speed():
    texts = cases.sets()["Russian"]
    corpus = Corpus(name="Russian", texts=texts[1:])
    seconds = []
    for passage in cases.excerpts(texts[0], 5000, 8):
        began = time.perf_counter()
        attribute(corpus, passage)
        seconds.append(time.perf_counter() - began)
    print(f"\nWith the corpus prepared, 5,000 words take at most {max(seconds[1:]):.2f} s.")


def main():
    parts = {"calibration": calibration, "splices": splices, "borrowing": borrowing, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"works, others, {', '.join(parts)} (default: all)")
    parser.add_argument("--verbose", action="store_true", help="print every verdict")
    options = parser.parse_args()
    chosen = options.parts or ["works", "others", *parts]
    if "works" in chosen:
        table = verdicts(cases.whole_works(), options.verbose)
        print_verdicts(pd.concat([table, table.assign(family="All three")]))
    if "others" in chosen:
        others = (cases.one_text_each, cases.bibles, cases.letters, cases.quixote, cases.speakers)
        print_verdicts(verdicts((case for family in others for case in family()), options.verbose))
    for name in chosen:
        parts.get(name, lambda: None)()


if __name__ == "__main__":
    main()
