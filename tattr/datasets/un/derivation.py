"""From the corpus's folders of XML to the three-file layout, a shard of documents at a time.

Workers only read. One process appends their results in order, and notes now and then how far it has come,
so that a run which was killed goes on from there and ends with the same bytes.
"""

import hashlib
import json
import os
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tattr.datasets.un.direction import ENGLISH, LANGUAGES
from tattr.datasets.un.documents import DocumentFault, Files, LinkFault, read_pair
from tattr.errors import InputError
from tattr.runtime.files import write_atomically
from tattr.runtime.parallel import spread

SHARD = 100
SECONDS_BETWEEN_NOTES = 0.5
BOUNDS_FILE = "documents.tsv"
"""Beside the three files: for each document in turn, its number of lines and its path."""

_NOTE = "unfinished.json"


def layout_files(language: str) -> tuple[str, str, str]:
    """The names of the foreign sentences, the English ones and their original languages."""
    return f"{language}.txt", f"{ENGLISH}.txt", f"{language}-{ENGLISH}.txt"


@dataclass(frozen=True)
class Tree:
    """Where one language's files are."""

    root: str
    language: str

    @property
    def folders(self) -> Files:
        return Files(
            f"{self.root}/{self.language}",
            f"{self.root}/{ENGLISH}",
            f"{self.root}/links/{self.language}_{ENGLISH}",
        )

    def files(self, path: str) -> Files:
        foreign, english, links = self.folders
        return Files(f"{foreign}/{path}", f"{english}/{path}", f"{links}/{path[: -len('.xml')]}.lnk")

    def paths(self) -> list[str]:
        """The documents' paths within the language's folder, in the same order on any system."""
        top = self.folders.foreign
        return sorted(
            f"{folder}/{name}"[len(top) + 1 :].replace(os.sep, "/")
            for folder, _, names in os.walk(top, followlinks=True)
            for name in names
            if name.lower().endswith(".xml") and not name.startswith(".")
        )


@dataclass
class _Progress:
    task: str
    """A checksum of what was asked for."""
    began: float
    shards: int = 0
    sizes: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    counts: dict[str, int] = field(default_factory=dict)


def languages_in(root: Path) -> list[str]:
    found = [language for language in LANGUAGES if (root / language).is_dir()]
    if not found:
        raise InputError(
            f"{root} has no folder {', '.join(LANGUAGES[:-1])} or {LANGUAGES[-1]}. "
            "Give the top folder of the UN Parallel Corpus’s XML distribution, which also holds en and links."
        )
    return found


def derive(root: Path, out: Path, language: str) -> dict[str, int]:
    """Write `out/language`, and return the paper's Table 1 with a count for each reason to drop something."""
    if language not in LANGUAGES:
        raise InputError(f"The UN corpus has no language “{language}”. Choose from: {', '.join(LANGUAGES)}.")
    tree = Tree(str(root.resolve()), language)
    for folder in tree.folders:
        if not Path(folder).is_dir():
            raise InputError(
                f"There is no folder {folder}. Give the top folder of the UN Parallel Corpus’s XML "
                f"distribution, with {language}, en and links/{language}_en unpacked in it."
            )
    if not (paths := tree.paths()):
        raise InputError(f"{tree.folders.foreign} has no .xml files. Unpack the corpus’s documents there.")
    try:
        return _write(tree, paths, out / language)
    except OSError as error:
        raise InputError(
            f"{out / language} can't be written: {(error.strerror or '').lower()}. "
            "Put that right and run the command again; it goes on from where it stopped."
        ) from error


def _write(tree: Tree, paths: Sequence[str], folder: Path) -> dict[str, int]:
    folder.mkdir(parents=True, exist_ok=True)
    finals = [folder / name for name in (*layout_files(tree.language), BOUNDS_FILE)]
    drafts = list(map(_draft_of, finals))
    done = _earlier_progress(tree, paths, folder / _NOTE, drafts)
    counts = Counter(done.counts)
    shards = [paths[start : start + SHARD] for start in range(done.shards * SHARD, len(paths), SHARD)]
    with ExitStack() as stack:
        files = [stack.enter_context(path.open("ab")) for path in drafts]
        for file, size in zip(files, done.sizes, strict=True):
            file.truncate(size)
        next_note = time.monotonic()
        for texts, tally in spread(
            partial(_derive_shard, tree),
            shards,
            label=f"Deriving {tree.language}-{ENGLISH}",
            total=len(shards),
            worth_it=len(shards) > 4,
            fork=True,
        ):
            done.sizes = [
                size + file.write(text) for size, file, text in zip(done.sizes, files, texts, strict=True)
            ]
            counts.update(tally)
            done.shards, done.counts = done.shards + 1, counts
            if time.monotonic() >= next_note:
                _save(files)
                write_atomically(folder / _NOTE, json.dumps(vars(done)).encode())
                next_note = time.monotonic() + SECONDS_BETWEEN_NOTES
        _save(files)
    # The labels go first and come back last, so old and new files never pass for one layout.
    foreign, english, labels, bounds = finals
    labels.unlink(missing_ok=True)
    for path in (foreign, english, bounds, labels):
        _draft_of(path).replace(path)
    table = {row: counts[row] for row in _rows()}
    write_atomically(folder / "report.json", json.dumps(table, indent=1).encode())
    (folder / _NOTE).unlink(missing_ok=True)
    return table


def _draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def _save(files: Sequence[BinaryIO]) -> None:
    for file in files:
        file.flush()
        os.fsync(file.fileno())


def _earlier_progress(tree: Tree, paths: Sequence[str], note: Path, drafts: Sequence[Path]) -> _Progress:
    """An earlier run's, if it did the same task and none of the files that it read has changed since."""
    task = hashlib.sha256(json.dumps([tree.root, tree.language, SHARD, paths]).encode()).hexdigest()
    with suppress(OSError, ValueError, TypeError):
        earlier = _Progress(**json.loads(note.read_bytes()))
        read = (Path(file) for path in paths[: earlier.shards * SHARD] for file in tree.files(path))
        if (
            earlier.task == task
            and all(path.stat().st_size >= size for path, size in zip(drafts, earlier.sizes, strict=True))
            and all(_last_change(file) <= earlier.began for file in read)
        ):
            return earlier
    note.unlink(missing_ok=True)
    return _Progress(task, time.time())


def _last_change(path: Path) -> float:
    """For a missing file, that of the nearest folder, which its removal would have changed."""
    return path.stat().st_ctime if path.exists() else _last_change(path.parent)


def _derive_shard(tree: Tree, paths: Sequence[str]) -> tuple[list[bytes], Counter[str]]:
    if not Path(tree.root).is_dir():
        raise InputError(f"A worker can't see {tree.root}. Put the corpus at that path on every worker.")
    columns: tuple[list[bytes], ...] = ([], [], [], [])
    foreign, english, labels, bounds = columns
    counts = Counter({"documents": len(paths)})
    for path in paths:
        pairs = read_pair(tree.files(path), tree.language)
        if isinstance(pairs, DocumentFault):
            counts[f"documents dropped: {pairs}"] += 1
            continue
        kept = pairs.kept
        foreign.append(pairs.foreign)
        english.append(pairs.english)
        labels.append(f"{pairs.original}\n".encode() * kept)
        bounds.append(f"{kept}\t{' '.join(path.split())}\n".encode("utf-8", "replace"))
        side = "English" if pairs.original == ENGLISH else "foreign"
        counts.update({f"links dropped: {fault}": number for fault, number in pairs.dropped.items()})
        counts["documents kept"] += 1
        counts[f"documents kept: {side} original"] += 1
        counts["links in those documents"] += kept + pairs.dropped.total()
        counts["sentence pairs kept"] += kept
        counts[f"sentence pairs kept: {side} original"] += kept
        counts["sentences in no link"] += pairs.unlinked
    return [b"".join(column) for column in columns], counts


def _rows() -> list[str]:
    def kept(what: str) -> list[str]:
        return [f"{what} kept", f"{what} kept: foreign original", f"{what} kept: English original"]

    return [
        "documents",
        *kept("documents"),
        *(f"documents dropped: {fault}" for fault in DocumentFault),
        "links in those documents",
        *kept("sentence pairs"),
        *(f"links dropped: {fault}" for fault in LinkFault),
        "sentences in no link",
    ]
