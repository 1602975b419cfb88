"""How well cleaning finds the translation, word by word, against cleaning_gold.toml."""

import argparse
import re
import time
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tattr.corpus.cleaning import find_spans
from tattr.corpus.readers.documents import decode, tidy

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"
GOLD = tomllib.loads(Path(__file__).with_name("cleaning_gold.toml").read_text(encoding="utf-8"))


def translation(content: str, entry: dict[str, Any]) -> NDArray[np.bool_]:
    starts = [0, *(found.end() for found in re.finditer("\n", content)), len(content)]
    mask = np.zeros(len(content), dtype=bool)
    for first, last in entry.get("lines", [[1, len(starts) - 1]]):
        mask[starts[first - 1] : starts[last]] = True
    for name in entry["without"]:
        for found in re.finditer(GOLD["patterns"][name], content):
            mask[found.start() : found.end()] = False
    return mask


def count(path: Path, entry: dict[str, Any]) -> NDArray[np.float64]:
    """Words kept, words of translation, words that are both, characters and seconds."""
    content = tidy(decode(path.read_bytes()))
    began = time.process_time()
    spans = find_spans(content)
    seconds = time.process_time() - began
    kept = np.ones(len(content), dtype=bool)
    for start, end, region in spans:
        kept[start:end] = not region.is_set_aside
    words = [found.start() for found in re.finditer(r"[^\W\d_]+(?:['’][^\W\d_]+)*", content)]
    kept, wanted = kept[words], translation(content, entry)[words]
    return np.array([kept.sum(), wanted.sum(), (kept & wanted).sum(), len(content), seconds])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="every fifth text")
    parser.add_argument("--each", action="store_true", help="a row for every text, not every folder")
    options = parser.parse_args()
    groups: dict[str, list[NDArray[np.float64]]] = {}
    for pattern, entry in list(GOLD["files"].items())[:: 5 if options.quick else 1]:
        counts = np.sum([count(path, entry) for path in CORPORA.glob(pattern)], axis=0)
        groups.setdefault(pattern if options.each else pattern.partition("/")[0], []).append(counts)
    groups["all"] = [counts for group in groups.values() for counts in group]
    print(
        "| Texts | Words | Kept that is translation | Worst text | Translation kept | Worst text | CPU s/MB |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, group in groups.items():
        kept, wanted, both, characters, seconds = np.array(group).T
        print(
            f"| {name} | {wanted.sum():,.0f} | {both.sum() / kept.sum():.2%} | {min(both / kept):.2%} "
            f"| {both.sum() / wanted.sum():.2%} | {min(both / wanted):.2%} "
            f"| {seconds.sum() / characters.sum() * 1e6:.2f} |"
        )


if __name__ == "__main__":
    main()
