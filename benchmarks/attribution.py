"""Verdicts, calibration, changes of hand, borrowing and speed of attribution, for docs/attribution.md."""

import argparse
import time
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks import attribution_cases as cases
from benchmarks.impostors import impostor_scores
from tattr.analysis.attribution.answer import attribute
from tattr.analysis.attribution.beside import cut
from tattr.annotation.neutral import neutral_tokens
from tattr.corpus.text import Corpus, Span

IMPOSTOR_LINE = 0.9
PASSAGES_A_WORK = 15
SPLICES_A_SET = 20
SPLICED_WORDS = 3000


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
                f"{case.family:12.12} {case.text.name:36.36} {'own' if case.is_own else '':3} {answer.verdict:9}"
                f" {judged.leader:10.10} p {max(judged.probabilities.values()):.2f}"
                f" fit {judged.fits[judged.leader]:5.2f} lines {judged.lines[0]:5.2f} {judged.lines[1]:.2f}"
                f" hands {len(answer.hands)} words {judged.words}",
                flush=True,
            )
    return pd.DataFrame(records)


def print_verdicts(table):
    print(
        "| Corpus | Method | Candidates' works | Named rightly | Named wrongly | Ruled out | Strangers' works | Not named | “None of these” |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for (family, method), rows in table.groupby(["family", "by"], sort=False):
        own, other = rows[rows["own"]], rows[~rows["own"]]
        ruled_out = [part["none"].sum() if method == "Tattr" else "" for part in (own, other)]
        figures = [len(own), sum(own["outcome"] == "right"), sum(own["outcome"] == "wrong"), ruled_out[0]]
        figures += [len(other), sum(other["outcome"] == "unnamed"), ruled_out[1]]
        print(f"| {family} | {method} | {' | '.join(map(str, figures))} |")


def calibration():
    """Expected calibration error of the leader's probability, in ten bins of equal width."""
    records = []
    for case in cases.whole_works():
        for passage in cases.excerpts(case.text, 1000, PASSAGES_A_WORK) if case.is_own else ():
            answer = attribute(case.corpus, passage)
            leader = answer.judgement.leader
            records.append(
                (
                    case.family,
                    answer.probabilities[leader],
                    leader == case.text.translator,
                    outcome(case, answer.translator),
                )
            )
    table = pd.DataFrame(records, columns=["family", "said", "right", "outcome"])
    print(
        "\n| Passages of 1,000 words | Number | Leader right | Calibration error | Named rightly | Named wrongly |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for family, rows in [*table.groupby("family", sort=False), ("All", table)]:
        gaps = (rows["said"] - rows["right"]).groupby((rows["said"] * 10).astype(int)).sum()
        named = [(rows["outcome"] == each).mean() for each in ("right", "wrong")]
        print(
            f"| {family} | {len(rows)} | {rows['right'].mean():.1%} | {gaps.abs().sum() / len(rows):.3f} | {named[0]:.1%} | {named[1]:.1%} |"
        )


def joined(first, second):
    shift = len(first.content) + 2
    moved = [Span(start + shift, end + shift, region) for start, end, region in second.spans]
    return replace(first, content=f"{first.content}\n\n{second.content}", spans=(*first.spans, *moved))


def splices():
    """Two translators' excerpts, of 1,500 to 4,500 words each, against the corpus without either work."""
    chance = np.random.default_rng(7)
    print(
        "\n| Spliced texts | Trials | One change, within 500 words | Median error in words |\n|---|--:|--:|--:|"
    )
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
                hands = attribute(corpus, joined(first, second)).hands
                truth = neutral_tokens(first).is_word.sum()
                errors.append(abs(hands[1].words_before - truth) if len(hands) == 2 else np.inf)
        everything += errors
        print(
            f"| {family} | {len(errors)} | {np.mean(np.array(errors) <= 500):.0%} | {np.median(errors):.0f} |"
        )
    print(
        f"| All | {len(everything)} | {np.mean(np.array(everything) <= 500):.0%} | {np.median(everything):.0f} |"
    )


def borrowing():
    print("\n| Text | Against | Found to be | Six-word phrases shared |\n|---|---|---|--:|")
    plays = cases.ibsen()
    for text in (
        *cases.read("other_editions/*Ghosts*"),
        *cases.read("other_editions/*Doll*"),
        *cases.read("ibsen/Sharp_Ghosts"),
    ):
        corpus = Corpus(name="Ibsen", texts=tuple(each for each in plays if each is not text))
        for each in attribute(corpus, text).relatives:
            print(f"| {text.name} | {each.translator} | {each.kinship} | {each.shared:.0%} |")


def speed():
    texts = cases.sets()["Russian"]
    corpus = Corpus(name="Russian", texts=texts[1:])
    seconds = []
    for passage in cases.excerpts(texts[0], 5000, 8):
        began = time.perf_counter()
        attribute(corpus, cut(passage, 0, len(passage.content)))
        seconds.append(time.perf_counter() - began)
    print(
        f"\nWith the corpus prepared, 5,000 words take {np.median(seconds[1:]):.2f} s, and at most {max(seconds[1:]):.2f} s."
    )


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
        print()
        others = (cases.one_text_each, cases.bibles, cases.quixote, cases.speakers)
        print_verdicts(verdicts((case for family in others for case in family()), options.verbose))
    for name in chosen:
        parts.get(name, lambda: None)()


if __name__ == "__main__":
    main()
