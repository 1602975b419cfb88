"""How rightly sources are aligned with their translations, with keys, headings and speakers hidden."""

import argparse
import csv
import json
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import pairwise

import numpy as np
from lxml import etree

from benchmarks.alignment import (
    CORPORA,
    Agree,
    Gold,
    Pieces,
    books,
    built_in_verses,
    chapters,
    cost,
    overlap,
    read,
    same_speakers,
    speeches,
)
from tattr.alignment.lines import line_rows
from tattr.alignment.rows import Parallel
from tattr.alignment.sources import source_links
from tattr.alignment.units import sentence_offsets
from tattr.corpus.text import Corpus, Text
from tattr.languages import Language

Row = tuple[str, str, str]
GOSPELS = ("Matthew", "Mark", "Luke", "John")
TRANSLATORS = ("Jarvis", "Ormsby", "Shelton")
GOLD_SETS = {"textberg": ("de", "fr", "0.90"), "mac": ("zh", "en", "0.85")}


def gold(pieces: Pieces, language: str, between: str = "\n\n") -> Gold:
    made = Gold.of(pieces, between)
    return replace(made, text=replace(made.text, language=Language(language)))


def greek_verses(wanted: Sequence[str]) -> Pieces:
    rows = csv.reader(read("sources/GreekNewTestament.csv").splitlines())
    return [
        (f"{book} {chapter}:{verse}", re.sub("[¶˚]", "", text))
        for book, chapter, verse, text in rows
        if book in wanted and text
    ]


def world_verses(language: str, version: str, wanted: Sequence[str]) -> Pieces:
    rows = csv.DictReader(
        read(f"gospels_world/{language}.tsv").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
    )
    return [
        (f"{row['book']} {row['chapter']}:{row['verse']}", row[version])
        for row in rows
        if row["book"] in wanted and row[version]
    ]


def weymouth(wanted: Sequence[str]) -> Pieces:
    verses = list(built_in_verses())[1]
    return [verse for book in wanted for verse in verses if verse[0].startswith(book)]


def spanish_chapters() -> Pieces:
    """The second part's front matter stays in, as no translation has it."""
    book = read("sources/Cervantes_DonQuijote.txt")
    book = re.sub(r"(?m)^\w+ parte del ingenioso hidalgo.*$", "", book)
    parts = re.split(r"(?m)^Capítulo (?:[IVXLC]+|[Pp]rimero)\b.*\n(?:.+\n)*", book)[1:]
    return [(str(number), part) for number, part in enumerate(parts)]


def norwegian_speeches() -> Pieces:
    body = etree.parse(CORPORA / "sources/Ibsen_gengangere.xml").find(".//{*}body")
    assert body is not None
    etree.strip_elements(body, "{*}speaker", "{*}head", with_tail=False)
    for stage in body.iter("{*}stage"):
        words = "".join(map(str, stage.itertext())).strip().strip("()")
        stage.clear(keep_tail=True)
        stage.text = f"({words})"
    names = {"#REGINE": "regina", "#FRUALVING": "alving", "#OSVALD": "oswald"}
    return [
        (
            names.get(who := part.get("who", ""), who[1:].lower()),
            " ".join("".join(map(str, part.itertext())).split()),
        )
        for part in body.iterfind("{*}div/*")
        if part.tag.endswith(("}sp", "}stage"))
    ]


def greek_books() -> Pieces:
    parts = re.split(r"(?m)^ΡΑΨΩΔΙΑ \d+$", read("sources/Homer_Ilias.txt"))[1:]
    return [(str(number), part) for number, part in enumerate(parts)]


def links(source: Gold, golds: Sequence[Gold]) -> list[list[Parallel]]:
    """For each translation."""
    texts = tuple(replace(each.text, name=str(at)) for at, each in enumerate(golds))
    found = source_links(Corpus(name="", texts=texts, sources=(source.text,)))
    return [[each for each in found if each.texts[1] == at] for at in range(len(golds))]


def agreement(a: Gold, b: Gold, found: Sequence[Parallel], agree: Agree) -> str:
    """The share of links that are right, and the share of the translation that is in such links."""
    steps = [each.bounds[[step, step + 1]].T for each in found for step in np.flatnonzero(each.is_link)]
    if not steps:
        return "unmatched"
    right = np.array([agree(a.labels_in(*ours), b.labels_in(*theirs)) for ours, theirs in steps])
    sizes = np.array([end - start for _, (start, end) in steps])
    return f"{right.mean():.1%} of {len(steps):,}; {sizes @ right / len(b.text.content):.1%} of the text"


def ends_found(a: Gold, b: Gold, found: Sequence[Parallel], within: int) -> str:
    """The chapter ends at which a step ends within so many sentences in both texts."""
    bounds = np.concatenate([np.zeros((1, 2)), *(each.bounds for each in found)])
    misses = []
    for column, each in zip(bounds.T, (a, b), strict=True):
        sentences = sentence_offsets(each.text)
        ours, theirs = np.searchsorted(sentences, column), np.searchsorted(sentences, each.starts[1:-1])
        misses.append(np.abs(ours[:, None] - theirs))
    is_found = np.max(misses, axis=0).min(axis=0) <= within
    return f"{is_found.mean():.1%} ({is_found.sum()} of {len(is_found)})"


def gospels(wanted: Sequence[str] = GOSPELS) -> Iterator[Row]:
    greek = gold(greek_verses(wanted), "grc", " ")
    for name, version in {
        "Weymouth": gold(weymouth(wanted), "en", " "),
        "Menge": gold(world_verses("de", "Menge", wanted), "de", " "),
        "the Chinese Union": gold(world_verses("zh", "Union", wanted), "zh", ""),
    }.items():
        result = agreement(greek, version, links(greek, [version])[0], overlap)
        yield f"Greek Gospels and {name}: links that share a verse", result, "98%"


def ghosts() -> Iterator[Row]:
    source, names = gold(norwegian_speeches(), "no"), ("Archer", "Sharp")
    cast = "Regina Engstrand Manders Alving Oswald"
    golds = [gold(speeches(f"ibsen/{name}_Ghosts.txt", cast), "en") for name in names]
    for name, each, found in zip(names, golds, links(source, golds), strict=True):
        result = agreement(source, each, found, same_speakers)
        yield f"*Gengangere* and {name}: links with the same speakers", result, "98%"


def quixote(count: int | None = None) -> Iterator[Row]:
    source, names = gold(spanish_chapters()[:count], "es"), TRANSLATORS
    golds = [gold(chapters(name)[:count], "en") for name in names]
    started = time.process_time()
    found = links(source, golds)
    seconds = time.process_time() - started
    for name, each, own in zip(names, golds, found, strict=True):
        yield (
            f"*Don Quijote* and {name}: chapter ends within one sentence",
            ends_found(source, each, own, 1),
            "98%",
        )
    yield "*Don Quijote* and all three: CPU seconds, from the raw text", f"{seconds:.1f}", ""


def labse(model: str, every: int = 250) -> Iterator[Row]:
    """Times a sample on one thread, in batches of like length. It needs torch and transformers."""
    torch, transformers = import_module("torch"), import_module("transformers")
    torch.set_num_threads(1)
    golds = [gold(chapters(name), "en") for name in TRANSLATORS] + [gold(spanish_chapters(), "es")]
    sentences = [
        " ".join(book.text.content[start:end].split())
        for book in golds
        for start, end in pairwise(sentence_offsets(book.text).tolist())
    ]
    sample = sorted(sentences, key=len)[every // 2 :: every]
    tokenizer, encoder = (
        kind.from_pretrained(model) for kind in (transformers.AutoTokenizer, transformers.AutoModel)
    )
    with torch.inference_mode():
        encoder(**tokenizer(sample[:2], padding=True, return_tensors="pt"))
        started, tokens, padded = time.process_time(), 0, 0
        for first in range(0, len(sample), 16):
            batch = tokenizer(sample[first : first + 16], padding=True, truncation=True, return_tensors="pt")
            encoder(**batch)
            tokens, padded = tokens + int(batch.attention_mask.sum()), padded + batch.attention_mask.numel()
    # Batches of the whole book would need next to no padding.
    seconds = (time.process_time() - started) * tokens / padded * len(sentences) / len(sample)
    yield f"LaBSE on {len(sentences):,} sentences: CPU seconds, from {len(sample)}", f"{seconds:,.0f}", "200×"


def growth() -> Iterator[Row]:
    """*Don Quijote* and Ormsby, against their first tenth."""
    whole, costs = (gold(spanish_chapters(), "es"), gold(chapters("Ormsby"), "en")), []
    for share in (0.1, 1):
        source, text = (
            replace(each.text, content=each.text.content[: int(share * len(each.text.content))])
            for each in whole
        )
        costs.append(cost([text], [source], source_links))
    seconds, peak = np.divide(costs[1], costs[0])
    yield "Ten times the text: time; memory", f"{seconds:.1f}×; {peak:.1f}× ({costs[1][1] / 1e6:.0f} MB)", ""


def iliad(count: int | None = None) -> Iterator[Row]:
    source, pope = gold(greek_books()[:count], "grc"), gold(books("homer/Pope_Iliad.txt")[:count], "en")
    result = ends_found(source, pope, links(source, [pope])[0], 3)
    yield "*Iliad* and Pope: book ends within three sentences", result, "90%"


def strict_f1(name: str, numbers: Sequence[int]) -> float:
    """Each pair of files is aligned on its own. Links with an empty side are left out."""
    right = total = 0
    for number in numbers:
        source, text = (
            Text(
                name=code,
                content=read(f"gold/{name}/{code}/{number:03}.txt"),
                language=Language(code),
                private=True,
            )
            for code in GOLD_SETS[name][:2]
        )
        found = {tuple(map(tuple, row.lines)) for row in line_rows(source, [text]) if all(row.lines)}
        listed = [
            tuple(tuple(sorted(json.loads(side))) for side in line.split(":"))
            for line in read(f"gold/{name}/gold/{number:03}.txt").splitlines()
        ]
        wanted = set(filter(all, listed))
        right, total = right + len(found & wanted), total + len(found) + len(wanted)
    return 2 * right / total


def gold_sets() -> Iterator[Row]:
    """The constants were chosen on the files with odd numbers."""
    for name, (*_, target) in GOLD_SETS.items():
        numbers = range(1, len(list((CORPORA / "gold" / name / "gold").iterdir())) + 1)
        for part, chosen in (
            ("odd files", numbers[::2]),
            ("even files, held out", numbers[1::2]),
            ("all", numbers),
        ):
            yield f"Strict F1 on {name}, {part}", f"{strict_f1(name, chosen):.3f}", target


def main() -> None:
    parts = {each.__name__: each for each in (gold_sets, gospels, ghosts, quixote, iliad, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, nargs="*", default=list(parts))
    parser.add_argument(
        "--labse", metavar="MODEL", help="also time this encoder: sentence-transformers/LaBSE"
    )
    options = parser.parse_args()
    print("| Measure | Result | Target |\n|---|---:|---:|")
    for rows in [*(parts[name]() for name in options.only), labse(options.labse) if options.labse else ()]:
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
