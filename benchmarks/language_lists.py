"""How often a counted marker or reporting verb really is one, in German, French, Spanish and Chinese.

language_labels.csv has a seeded draw, model-labelled by the rule in docs/markers.md. `--draw` prints it afresh.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from scipy.stats import binomtest

from tattr.annotation.annotate import annotate
from tattr.annotation.tokens import Depth, Reading
from tattr.corpus.loading import read_text
from tattr.corpus.text import Text
from tattr.features.sets import FEATURE_SETS, MarkerRule, habits
from tattr.languages import Language
from tattr.runtime import places

LABELS = Path(__file__).with_name("language_labels.csv")
LONGEST, CONTEXT = 150_000, 45
"""In characters."""


class Draw(NamedTuple):
    size: int
    chapters: str
    """Of John."""
    books: dict[str, str]
    skipped: int
    """Characters at the start of a book."""


QUIJOTE = "sources/Cervantes_DonQuijote.txt"
DRAWS = {
    "marker": Draw(40, "<= 10", {"de": "shakespeare_de/Schlegel_JuliusCaesar.xml", "es": QUIJOTE}, 0),
    "reporting verb": Draw(20, "> 10", {"de": "shakespeare_de/Tieck_Coriolanus.xml", "es": QUIJOTE}, LONGEST),
}


def sources(folder: Path, draw: Draw) -> Iterator[tuple[str, list[Text]]]:
    for code in ("de", "fr", "es", "zh"):
        table = pd.read_csv(folder / "gospels_world" / f"{code}.tsv", sep="\t", quoting=3).fillna("")
        verses = table.query(f"book == 'John' and chapter {draw.chapters}").iloc[:, 3:]
        language = Language(code)
        yield "John", [Text(name=name, content="\n".join(verses[name]), language=language) for name in verses]
        if code in draw.books:
            path = folder / draw.books[code]
            content = read_text(path.name, path.read_bytes()).kept()
            content = content[draw.skipped if len(content) > 2 * LONGEST else 0 :][:LONGEST]
            yield path.stem, [Text(name=path.stem, content=content, language=language)]


def counted(kind: str, source: str, texts: list[Text]) -> pd.DataFrame:
    tokens = annotate(texts, Reading(), Depth.TAGS if kind == "marker" else Depth.WORDS)
    if kind == "marker":
        positions = FEATURE_SETS["cohesive"].occurrences(tokens, MarkerRule()).positions
    else:
        positions = habits.habit_occurrences(tokens).of(habits.REPORT)
    own = [texts[place] for place in tokens.text[positions[:, 0]]]
    starts, ends = tokens.start[positions[:, 0]], tokens.end[positions[:, -1]]
    contexts = [
        f"{text.content[max(a - CONTEXT, 0) : a]}[{text.content[a:b]}]{text.content[b : b + CONTEXT]}"
        for text, a, b in zip(own, starts, ends, strict=True)
    ]
    place = {"text": [text.name for text in own], "start": starts, "context": contexts}
    return pd.DataFrame({"language": tokens.language.code, "source": source, "kind": kind} | place)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default=places.mirror(),
        help="with gospels_world, shakespeare_de and sources",
    )
    parser.add_argument("--draw", action="store_true")
    options = parser.parse_args()
    if not options.folder:
        print("Skipped: give the folder of texts.")
        return
    tables = [counted(kind, *each) for kind, draw in DRAWS.items() for each in sources(options.folder, draw)]
    if options.draw:
        drawn = [each.sample(min(DRAWS[each["kind"][0]].size, len(each)), random_state=0) for each in tables]
        print(pd.concat(drawn).replace(r"\s+", " ", regex=True).to_csv(index=False), end="")
        return
    labels = pd.read_csv(LABELS)
    still = labels.merge(pd.concat(tables))
    print("| Language | Text | Counted as | Labelled | Right | 95% interval |\n|---|---|---|---:|---:|---:|")
    for names, part in still.groupby(["language", "source", "kind"], sort=False):
        low, high = binomtest(int(part["works"].sum()), len(part)).proportion_ci(method="wilson")
        print(f"| {' | '.join(names)} | {len(part)} | {part['works'].mean():.0%} | {low:.0%} to {high:.0%} |")
    if moved := len(labels) - len(still):
        print(f"\n{moved} labelled matches are no longer counted, and are left out.")


if __name__ == "__main__":
    main()
