"""How right and how quick alignment is, against verses, speakers and chapters that it is not shown."""

import argparse
import re
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations, groupby, pairwise
from pathlib import Path

import numpy as np

from tattr.alignment.align import align
from tattr.alignment.rows import Parallel
from tattr.alignment.units import sentence_offsets
from tattr.alignment.unmatched import rows_in_order
from tattr.arrays import Bools, Floats, Ints
from tattr.corpus.loading import open_corpus
from tattr.corpus.readers.documents import decode
from tattr.corpus.text import Corpus, Text
from tattr.runtime import cache
from tattr.views.wording import counted

CORPORA = Path(__file__).resolve().parents[2] / "shared" / "corpora"

Pieces = list[tuple[str, str]]
"""A label that the aligner never sees, and the text that it belongs to."""
Agree = Callable[[list[str], list[str]], bool]


@dataclass
class Gold:
    text: Text
    starts: np.ndarray
    labels: list[str]

    @classmethod
    def of(cls, pieces: Pieces, between: str = "\n\n") -> "Gold":
        parts = [text.strip() + between for _, text in pieces]
        starts = np.cumsum([0, *map(len, parts)])
        return cls(
            Text(name="", content="".join(parts), private=True), starts, [label for label, _ in pieces]
        )

    def labels_in(self, start: int, end: int) -> list[str]:
        first, stop = np.searchsorted(self.starts, [start + 1, end]) if end > start else (1, 0)
        return self.labels[first - 1 : stop]


def read(path: str) -> str:
    content = decode((CORPORA / path).read_bytes(), name=path).replace("\r\n", "\n")
    return re.split(r"(?m)^(?:\*\*\* ?END OF|End of (?:the )?Project Gutenberg)", content)[0]


def verses(version: str, book: str = "") -> Pieces:
    rows = [line.split("\t") for line in read(f"bible/{version}_GenesisGospels.tsv").splitlines()[1:]]
    return [(" ".join(row[:3]), re.sub(r"\{.*?\}", "", row[3])) for row in rows if book in ("", row[0])]


def built_in_verses() -> Iterator[Pieces]:
    texts = sorted(open_corpus("gospels").texts, key=lambda text: (text.translator, text.work))
    for _, books in groupby(texts, key=lambda text: text.translator):
        yield [
            (key.label, text.kept(key.start, end))
            for text in books
            for key, end in zip(text.keys, [*(key.start for key in text.keys[1:]), None], strict=True)
        ]


def speeches(path: str, cast: str) -> Pieces:
    """Labels are read through misprints such as "Menders." A direction on its own has no speaker."""
    play = re.split(r"(?im)^ *ACT (?:I|FIRST)\.? *$", read(path))[-1]
    pieces, speaker = [], ""
    for paragraph in map(str.strip, re.split(r"\n\s*\n", re.sub(r"(?m)^ *ACT \w+\.? *$", "", play).strip())):
        label = re.match(r"(?i)(?:Mrs[.,]? |Dr\.? )?(\w+)(?:[.,:]|(?= [(\[]))", paragraph)
        if label and (names := get_close_matches(label[1].lower(), cast.lower().split(), cutoff=0.8)):
            speaker, paragraph = names[0], paragraph[label.end() :]
            pieces.append((speaker, paragraph))
        else:
            pieces.append(("" if paragraph.startswith(("(", "[")) else speaker, paragraph))
    return pieces


def chapters(translator: str) -> Pieces:
    paths = (CORPORA / "quixote").glob(f"{translator}_*")
    pieces = []
    for path in sorted(paths, key=lambda path: [int(number) for number in re.findall(r"\d+", path.stem)]):
        _number, _title, body = re.split(r"\n\s*\n", read(f"quixote/{path.name}").strip(), maxsplit=2)
        pieces.append((path.stem.split("_", 1)[1], body))
    return pieces


def books(path: str) -> Pieces:
    """Only the headings are taken out: arguments, notes and what follows the last book stay in."""
    parts = re.split(r"(?m)^ *(?:BOOK|Book) [IVX]+\b.*$", read(path))
    return [
        (str(number), part) for number, part in enumerate([part for part in parts if len(part) > 9000][-24:])
    ]


def rows(golds: Sequence[Gold]) -> Parallel:
    corpus = Corpus(name="", texts=tuple(gold.text for gold in golds))
    return rows_in_order(corpus, align(corpus))


def judged(a: Gold, b: Gold, agree: Agree) -> tuple[Bools, Ints, Floats]:
    """For each link: whether it is right, its words, and its confidence."""
    found, links = rows([a, b]), []
    for ((start_a, start_b), (end_a, end_b)), sure in zip(
        pairwise(found.bounds.tolist()), found.confidence, strict=True
    ):
        if start_a < end_a and start_b < end_b:
            words = len(f"{a.text.content[start_a:end_a]} {b.text.content[start_b:end_b]}".split())
            links.append((agree(a.labels_in(start_a, end_a), b.labels_in(start_b, end_b)), words, sure))
    right, sizes, confidence = map(np.array, zip(*links, strict=True))
    return right, sizes, confidence


def agreement(a: Gold, b: Gold, agree: Agree) -> tuple[float, float, float]:
    """The share of links that are right, the share of words in such links, and the words to a link."""
    right, sizes, _ = judged(a, b, agree)
    words = len(a.text.content.split()) + len(b.text.content.split())
    return float(right.mean()), float(sizes[right].sum() / words), words / 2 / len(right)


def overlap(a: list[str], b: list[str]) -> bool:
    return not set(a).isdisjoint(b)


def same_speakers(a: list[str], b: list[str]) -> bool:
    ours, theirs = ([name for name, _ in groupby(filter(None, labels))] for labels in (a, b))
    return ours == theirs or (not (ours and theirs) and len(ours + theirs) == 1)


def ends_found(golds: Sequence[Gold], within: int) -> float:
    """The share of chapter ends at which one row ends within so many sentences in every text."""
    bounds = rows(golds).bounds
    misses = []
    for column, gold in enumerate(golds):
        sentences = sentence_offsets(gold.text)
        ours, theirs = (
            np.searchsorted(sentences, bounds[:, column]),
            np.searchsorted(sentences, gold.starts[1:-1]),
        )
        misses.append(np.abs(ours[:, None] - theirs))
    return float(np.mean(np.max(misses, axis=0).min(axis=0) <= within))


def damaged(pieces: Pieces, cuts: int) -> Pieces:
    """A fifth cut out, in so many places, and 3,000 words of a novel put in front."""
    period = len(pieces) / cuts
    kept = [piece for place, piece in enumerate(pieces) if not 0.4 <= place % period / period < 0.6]
    return [("preface", " ".join(read("originals/Wells_TimeMachine.txt").split()[500:3500])), *kept]


def accuracy(quick: bool) -> Iterator[tuple[str, str, str]]:
    versions = {name: verses(name, "Mark" if quick else "") for name in ("KJV", "WEB", "YLT")}
    free = {} if quick else dict(zip(("Darby", "Weymouth", "Young"), built_in_verses(), strict=True))
    for group in (versions, free):
        for (first, a), (second, b) in combinations(group.items(), 2):
            links, words, size = agreement(Gold.of(a, " "), Gold.of(b, " "), overlap)
            yield (
                f"{first} and {second}: links that share a verse; words in them",
                f"{links:.1%}; {words:.1%} ({size:.0f} words a link)",
                "99%; 99%",
            )
    kjv, web = Gold.of(versions["KJV"], " "), Gold.of(versions["WEB"], " ")
    for cuts in (1, 40):
        links = agreement(kjv, Gold.of(damaged(versions["WEB"], cuts), " "), overlap)[0]
        loss = 100 * (agreement(kjv, web, overlap)[0] - links)
        yield (
            f"KJV and WEB, a fifth cut in {counted(cuts, 'place')}, a preface added: points lost",
            f"{loss:z.1f}",
            "1",
        )
    cast = "Regina Engstrand Manders Alving Oswald"
    archer, sharp = [speeches(f"ibsen/{name}_Ghosts.txt", cast) for name in ("Archer", "Sharp")]
    for between, layout in (("\n\n", ""), (" ", ", paragraphs hidden too")):
        links, _, size = agreement(Gold.of(archer, between), Gold.of(sharp, between), same_speakers)
        yield (
            f"*Ghosts*{layout}: links with the same speakers",
            f"{links:.1%} ({size:.0f} words a link)",
            "98%",
        )
    right, _, confidence = judged(Gold.of(archer, " "), Gold.of(sharp, " "), same_speakers)
    doubted = ~right & (confidence <= np.quantile(confidence, 0.1))
    yield "The same: wrong links among the least confident tenth", f"{doubted.sum()} of {(~right).sum()}", ""
    if not quick:
        found = ends_found([Gold.of(chapters(name)) for name in ("Jarvis", "Ormsby", "Shelton")], 1)
        yield "*Don Quixote*, three whole books: chapter ends within one sentence", f"{found:.1%}", "98%"
        found = ends_found([Gold.of(books(f"homer/{name}_Iliad.txt")) for name in ("Butler", "Pope")], 3)
        yield "*Iliad*, Butler and Pope: book ends within three sentences", f"{found:.1%}", "90%"
        verse = [Gold.of(books(f"{name}_Iliad.txt")) for name in ("outsiders/Derby", "homer/Cowper")]
        yield "*Iliad*, Derby and Cowper: the same", f"{ends_found(verse, 3):.1%}", ""


def cost(
    texts: Sequence[Text], sources: Sequence[Text] = (), run: Callable[[Corpus], object] = align
) -> tuple[float, int]:
    """CPU seconds and peak bytes, from the raw text on, with nothing cached."""
    corpus = Corpus(name="", texts=tuple(texts), sources=tuple(sources))
    cache.clear_memory()
    started = time.process_time()
    run(corpus)
    seconds = time.process_time() - started
    cache.clear_memory()
    tracemalloc.start()
    run(corpus)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def speed() -> Iterator[tuple[str, str, str]]:
    import spacy

    whole = [Gold.of(chapters(name)).text for name in ("Jarvis", "Ormsby", "Shelton")]
    tenth = [Text(name="", content=text.content[: len(text.content) // 10], private=True) for text in whole]
    tokenizer = spacy.blank("en").tokenizer
    started = time.process_time()
    for text in whole:
        tokenizer(text.content)
    tokenizing = time.process_time() - started
    (seconds, peak), (small_seconds, small_peak) = cost(whole), cost(tenth)
    yield (
        "*Don Quixote*: time against spaCy's tokenizer",
        f"{seconds / tokenizing:.2f}× ({seconds:.1f} s)",
        "3×",
    )
    yield (
        "Ten times the text: time; memory",
        f"{seconds / small_seconds:.1f}×; {peak / small_peak:.1f}×",
        "12×; 12×",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only Mark and Ghosts")
    quick = parser.parse_args().quick
    print("| Measure | Result | Target |\n|---|---:|---:|")
    for measures in (accuracy(quick), () if quick else speed()):
        for row in measures:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
