"""`tattr derive-un` against a plain ElementTree script, on generated trees; then counting in shards."""

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from tests.datasets.un import trees

CORPUS_PAIRS = 25_170_519
"""The sentence pairs that the paper kept, in all five languages."""
CORES = (2, 16, 64)
PLAIN = (
    "import sys, pathlib, tests.datasets.un.trees as t; t.derive_plainly(*map(pathlib.Path, sys.argv[1:]))"
)
COUNT = """
import sys
from tattr.datasets import material, shards
shards.counted(material.open_layouts(sys.argv[1]), shards.Cutting(words=1800), sys.argv[2:])
"""
SENTENCES = Path(__file__).resolve().parents[2] / "shared" / "corpora" / "un_layout" / "fr" / "en.txt"


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    own_cpu_seconds: float
    """The first process's, which no number of workers shortens."""
    megabytes: float


class Sized(NamedTuple):
    sentences: int
    run: Run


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


def time_derivation(quick: bool, sentences: int) -> list[Sized]:
    print("| Documents | Plain | Tattr | Times as fast | By CPU time | Memory | Pairs a second |")
    print("|---:|---:|---:|---:|---:|---:|---:|")
    runs = []
    for documents in (2000,) if quick else (2000, 20_000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            root = trees.generate(folder / "tree", documents, sentences)
            plain = measure("-c", PLAIN, root, folder / "plain")
            ours = measure("-m", "tattr", "derive-un", root, folder, "--language", "fr")
            names = ["fr.txt", "en.txt", "fr-en.txt"]
            if filecmp.cmpfiles(folder / "plain", folder / "fr", names, shallow=False)[0] != names:
                raise SystemExit("The two outputs differ.")
            pairs = json.loads((folder / "fr" / "report.json").read_text())["sentence pairs kept"]
        cells = [
            f"{documents:,}",
            f"{plain.seconds:.1f} s",
            f"{ours.seconds:.1f} s",
            f"{plain.seconds / ours.seconds:.1f}",
            f"{plain.cpu_seconds / ours.cpu_seconds:.1f}",
            f"{ours.megabytes:.0f} MB",
            f"{pairs / ours.seconds:,.0f}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)
        runs.append(Sized(pairs, ours))
    return runs


def project(steps: dict[str, list[Sized]]) -> None:
    """From what the larger run cost beyond the smaller, so that starting up is not multiplied."""
    print("\n| Step | Sentences a CPU second | " + " | ".join(f"{cores} cores" for cores in CORES) + " |")
    print("|---|---:|" + "---:|" * len(CORES))
    for step, (small, large) in steps.items():
        more = large.sentences - small.sentences
        cpu = (large.run.cpu_seconds - small.run.cpu_seconds) / more
        serial = max(large.run.own_cpu_seconds - small.run.own_cpu_seconds, 0) / more
        times = (CORPUS_PAIRS * (serial + (cpu - serial) / cores) for cores in CORES)
        print(f"| {step} | {1 / cpu:,.0f} | {' | '.join(map(duration, times))} |")


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"


def write_layout(folder: Path, documents: int) -> None:
    """Documents of 4,000 words, from those of a real layout's English sentences in a new order."""
    words = np.array(SENTENCES.read_text(encoding="utf-8").split(), dtype=object)
    draw = np.random.default_rng(0)
    folder.mkdir()
    with (folder / "en.txt").open("w", encoding="utf-8") as english:
        for _ in range(documents):
            english.writelines(" ".join(line) + "\n" for line in draw.choice(words, (160, 25)))
    (folder / "fr-en.txt").write_text(("en\n" * 160 + "fr\n" * 160) * (documents // 2))
    (folder / "documents.tsv").write_text("".join(f"160\t{number}.xml\n" for number in range(documents)))


def time_counting(features: str, sizes: Sequence[int]) -> list[Sized]:
    """From the layout to the matrix of counts, with an empty cache."""
    runs = []
    for documents in sizes:
        with tempfile.TemporaryDirectory() as name:
            os.environ["TATTR_HOME"] = name
            write_layout(Path(name) / "fr", documents)
            run = measure("-c", COUNT, Path(name) / "fr", features)
        words = 4000 * documents
        cells = f"{run.seconds:.0f} s | {words / run.seconds:,.0f} | {run.megabytes:.0f} MB"
        print(f"| {words:,} | `{features}` | {cells} |", flush=True)
        runs.append(Sized(160 * documents, run))
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--sentences", type=int, default=160, help="a document; the paper's mean is 158")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f} at the start\n")
    steps = {"Derivation": time_derivation(options.quick, options.sentences)}
    if SENTENCES.exists():
        print("\n| Words | Features | Time | Words a second | Memory |\n|---:|---|---:|---:|---:|")
        steps["Counting words"] = time_counting("function-words", [400] if options.quick else [400, 3200])
        if not options.quick:
            steps["Tagging and counting"] = time_counting("top-pos2", [400, 800])
    else:
        print(f"\nCounting is not timed, since there is no {SENTENCES}.")
    if not options.quick:
        project(steps)


if __name__ == "__main__":
    main()
