"""How often a counted cohesive marker really works as one, on the model-labelled marker_labels.csv.

The file has matches drawn at random from those counted and from those passed over, in five
corpora. docs/markers.md says how they were labelled.
"""

import argparse
from pathlib import Path

import pandas as pd
from scipy.stats import binomtest

from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.loading import open_corpus
from tattr.features.markers import default_markers
from tattr.features.sets.cohesion import marker_occurrences

LABELS = Path(__file__).with_name("marker_labels.csv")


def counted_now(corpus: str, labels: pd.DataFrame) -> pd.Series:
    """Whether each labelled match is counted by today's rules."""
    texts = [text for text in open_corpus(corpus).texts if text.name in set(labels["text"])]
    tokens = annotate(texts, Reading(), Depth.TAGS)
    found = marker_occurrences(tokens, default_markers(tokens.language), in_use=True, punctuation=False)
    first, last = found.positions[:, 0], found.positions[:, -1]
    names = [texts[place].name for place in tokens.text[first]]
    places = set(zip(names, tokens.start[first].tolist(), tokens.end[last].tolist(), strict=True))
    return labels.apply(lambda row: (row["text"], row["start"], row["end"]) in places, axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the Gospels")
    labels = pd.read_csv(LABELS)
    if parser.parse_args().quick:
        labels = labels[labels["corpus"] == "gospels"]
    counted = pd.concat([counted_now(name, part) for name, part in labels.groupby("corpus")]).sort_index()
    drawn = labels["drawn_from"] == "counted"
    sample = labels[counted & drawn]
    parts = {
        "Counted (target: 90%)": sample,
        "Counted, without “and”": sample[sample["marker"] != "and"],
        **{f"Counted in `{name}`": part for name, part in sample.groupby("corpus")},
        "Passed over": labels[~counted & ~drawn],
    }
    print("| Matches | Labelled | Work as markers | 95% interval |\n|---|---:|---:|---:|")
    for title, part in parts.items():
        share = part["works"].mean()
        low, high = binomtest(int(part["works"].sum()), len(part)).proportion_ci(method="wilson")
        print(f"| {title} | {len(part)} | {share:.1%} | {low:.0%} to {high:.0%} |")
    if moved := int((counted != drawn).sum()):
        print(f"\n{moved} matches have changed sides since they were drawn, and are left out.")


if __name__ == "__main__":
    main()
