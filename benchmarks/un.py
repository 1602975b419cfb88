"""`tattr derive-un` against a plain ElementTree script, on generated trees of two sizes."""

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.un import trees

CORPUS_PAIRS = 25_170_519
"""The sentence pairs that the paper kept, in all five languages."""
PLAIN = "import sys, pathlib, tests.un.trees as t; t.derive_plainly(*map(pathlib.Path, sys.argv[1:]))"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    own_cpu_seconds: float
    """The first process's, which no number of workers shortens."""
    megabytes: float


def measure(*arguments: object) -> Run:
    """Memory is the peak of the sum over the process and its workers."""
    began, before = time.perf_counter(), os.times()
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    peak, own = 0, 0.0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
            own = sum(process.cpu_times()[:2])
        with suppress(psutil.TimeoutExpired):
            process.wait(0.1)
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return Run(time.perf_counter() - began, cpu, own, peak / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--sentences", type=int, default=160, help="a document; the paper's mean is 158")
    options = parser.parse_args()
    print("| Documents | Plain | Tattr | Times as fast | By CPU time | Memory | Pairs a second |")
    print("|---:|---:|---:|---:|---:|---:|---:|")
    for documents in (2000,) if options.quick else (2000, 20_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            root = trees.generate(folder / "tree", documents, options.sentences)
            plain = measure("-c", PLAIN, root, folder / "plain")
            ours = measure("-m", "tattr", "derive-un", root, folder, "--language", "fr")
            names = ["fr.txt", "en.txt", "fr-en.txt"]
            if filecmp.cmpfiles(folder / "plain", folder / "fr", names, shallow=False)[0] != names:
                raise SystemExit("The two outputs differ.")
            pairs = json.loads((folder / "fr" / "report.json").read_text())["sentence pairs kept"]
        print(
            f"| {documents:,} | {plain.seconds:.1f} s | {ours.seconds:.1f} s | {plain.seconds / ours.seconds:.1f} "
            f"| {plain.cpu_seconds / ours.cpu_seconds:.1f} | {ours.megabytes:.0f} MB | {pairs / ours.seconds:,.0f} |"
        )
    scale = CORPUS_PAIRS / pairs
    projected = [
        f"{scale * max(ours.cpu_seconds / cores, ours.own_cpu_seconds):.0f} s on {cores}"
        for cores in (2, 16, 64)
    ]
    print(
        f"\n{pairs / ours.cpu_seconds:,.0f} pairs a CPU second. The whole corpus: {', '.join(projected)} cores."
    )


if __name__ == "__main__":
    main()
