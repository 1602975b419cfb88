"""Translated or original: Europarl by speaker, fiction by author, and each against the other."""

import argparse
from dataclasses import replace
from pathlib import Path

from tattr.analysis.accuracy import evaluations
from tattr.analysis.translationese import accuracy, verdict
from tattr.analysis.translationese.material import Material, open_material
from tattr.features.counts import Counts
from tattr.models.evaluation import Evaluation
from tattr.models.protocol import CONTROLLED, PUBLISHED

EUROPARL = Path(__file__).resolve().parents[2] / "shared" / "corpora" / "europarl"
TAGGED = ["top-pos2", "top-pos3", "function-words+top-pos2", "function-words+top-pos3"]
OFFICES = "presiden|commissioner|colleague|fellow|honourable|member|rapporteur|minister"
"""Outside forms of address these stay in the text, and the record's editors treat them differently."""


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def figure(result: Evaluation) -> str:
    return f"{100 * result.accuracy:.1f} ({100 * result.low:.1f}–{100 * result.high:.1f})"


def without(material: Material, features: str, pattern: str) -> Evaluation:
    """With the features whose names match left out."""
    protocol = accuracy.adapted(CONTROLLED)
    samples, counts = accuracy.prepared(material, protocol, features)
    kept = ~counts.features["feature"].str.contains(pattern).to_numpy()
    counts = Counts(counts.matrix[:, kept], counts.features[kept].reset_index(drop=True))
    plan = accuracy.plan_of(material, samples, protocol)
    return next(evaluations(counts, samples, plan, features, ["lr"], protocol, "", 0.5))


def unseen_books(fiction: Material) -> None:
    """Each book, and its middle 500 words, judged by a model that has nothing by its author."""
    heading("Verdicts on fiction by an unseen author", "Right", "Undecided", "Wrong")
    answers: dict[str, list[str]] = {"Whole books": [], "500 words of each": []}
    for book in fiction.documents:
        others = tuple(each for each in fiction.documents if each.group != book.group)
        known = replace(fiction, documents=others, cache_key=fiction.cache_key + book.group)
        words = book.text().kept().split(" ")
        middle = replace(book.text(), content=" ".join(words[len(words) // 2 :][:500]), spans=())
        for given, text in zip(answers.values(), (book.text(), middle), strict=True):
            answer = verdict.judge(known, text).verdict
            right = (answer == accuracy.ORIGINAL) == book.is_original
            given.append(answer if answer == verdict.UNDECIDED else str(right))
    for name, given in answers.items():
        row(name, *map(given.count, ("True", verdict.UNDECIDED, "False")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="French only, and no tagger")
    quick = parser.parse_args().quick
    europarl, fiction = open_material(str(EUROPARL))[0], open_material("fiction")[0]
    parts = {language: europarl.only([language]) for language in (["fr"] if quick else ["fr", "de", "es"])}
    parts |= {"Fiction": fiction} if quick else {"Pooled": europarl, "Fiction": fiction}

    heading("Features", *parts)
    for features in ["style", "function-words", *([] if quick else TAGGED)]:
        row(f"`{features}`", *(figure(accuracy.evaluate(part, features=features)) for part in parts.values()))
    row("Single function words", *(figure(without(part, "function-words", " ")) for part in parts.values()))
    row("`style`, less offices", *(figure(without(part, "style", OFFICES)) for part in parts.values()))
    row("`style`, SVM", *(figure(accuracy.evaluate(part, classifier="svc")) for part in parts.values()))
    svm = (accuracy.evaluate(part, features="function-words", classifier="svc") for part in parts.values())
    row("`function-words`, SVM", *map(figure, svm))
    row("Chunks", *(f"{accuracy.evaluate(part).samples:,}" for part in parts.values()))
    if quick:
        return
    for name, protocol, mixed in (("shuffled", PUBLISHED, False), ("mixed", CONTROLLED, True)):
        results = (
            accuracy.evaluate(part, protocol, "function-words", mixed=mixed) for part in parts.values()
        )
        row(f"`function-words`, {name}", *map(figure, results))
    print(f"\nWhich of three source languages: {figure(accuracy.source_languages(europarl))}")

    heading("Learn from", "Test on", "Chunk words", "Forced to choose", "Undecided", "Wrong")
    for known, other in ((europarl, fiction), (fiction, parts["fr"])):
        for words in (accuracy.DEFAULT_WORDS, min(verdict.SHORTER_CHUNKS)):
            found = verdict.transfer(known, other, replace(CONTROLLED, words=words))
            row(
                known.name,
                other.name,
                words,
                figure(found.forced),
                f"{found.undecided:.1%}",
                f"{found.wrong:.1%}",
            )
    unseen_books(fiction)


if __name__ == "__main__":
    main()
