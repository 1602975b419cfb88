"""Each command from empty caches and again, on the Gospels, Don Quixote and ten times Don Quixote.

The large corpus is ten works of distinct text: in each, the rarer words are enciphered with another key.
"""

import argparse
import os
import re
import string
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from tattr.corpus.loading import open_corpus

WORD = re.compile(r"[A-Za-z]+")
COMMANDS = {
    "evaluate": "evaluate {corpus}",
    "evaluate, Burrows's Delta": "evaluate {corpus} --features frequent-words --classifiers burrows",
    "evaluate, syntactic pairs": "evaluate {corpus} --features syntactic2",
    "fingerprint": "fingerprint {corpus}",
    "attribute": "attribute {corpus} {unknown}",
    "profile": "profile {corpus}",
}


def write_works(folder, count):
    texts = open_corpus("quixote").texts
    uses = Counter(word.lower() for text in texts for word in WORD.findall(text.content))
    common = {word for word, _ in uses.most_common(200)} | {"chapter"}
    folder.mkdir()
    for work in range(count):
        rng = np.random.default_rng(work)
        letters = list(string.ascii_lowercase)
        key = dict(zip(letters, rng.permutation(letters) if work else letters, strict=True))
        table = str.maketrans(key | {plain.upper(): coded.upper() for plain, coded in key.items()})
        for text in texts:
            content = WORD.sub(
                lambda word, table=table: word[0] if word[0].lower() in common else word[0].translate(table),
                text.content,
            )
            name = f"{text.translator}_Tale{string.ascii_uppercase[work]}_{text.part}.txt"
            (folder / name).write_text(content, encoding="utf-8")
    return folder


def run(line, home):
    """Seconds, and the most gigabytes that the process held."""
    began = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "tattr", *line.split()],
        env=os.environ | {"TATTR_HOME": home},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, line
    return time.perf_counter() - began, usage.ru_maxrss / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the first command")
    commands = list(COMMANDS.items())[: 1 if parser.parse_args().quick else None]
    with tempfile.TemporaryDirectory() as scratch:
        once, tenfold = write_works(Path(scratch, "once"), 1), write_works(Path(scratch, "tenfold"), 10)
        unknown = Path(scratch, "unknown.txt")
        unknown.write_text(open_corpus("russian").texts[0].kept()[:28_000], encoding="utf-8")
        print("| Command | Gospels, s | *Quixote*, s | Again, s | Ten times, s | Ratio | Ten times, GB |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        for title, line in commands:
            costs = []
            for corpus in ("gospels", once, tenfold):
                with tempfile.TemporaryDirectory() as home:
                    costs += [
                        run(line.format(corpus=corpus, unknown=unknown), home)
                        for _ in range(1 + (corpus == once))
                    ]
            figures = [*(seconds for seconds, _ in costs), costs[3][0] / costs[1][0], costs[3][1]]
            print(f"| {title} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


if __name__ == "__main__":
    main()
