"""How long a corpus takes to open: from its files, from the disk cache, and as a saved corpus."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial

from benchmarks.cleaning import CORPORA
from tattr.corpus.loading import open_snapshot
from tattr.corpus.storage import store
from tattr.runtime import cache

NAMES = ("gospels", "ibsen", "quixote", "homer", str(CORPORA / "bible"), str(CORPORA / "europarl"))


def milliseconds(work: Callable[[], object]) -> str:
    start = time.process_time()
    work()
    return f"{1000 * (time.process_time() - start):,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="the first two corpora only")
    names = NAMES[:2] if parser.parse_args().quick else NAMES
    print("| Corpus | Texts | From its files, CPU ms | From the cache | Saved |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TATTR_HOME=home, TATTR_MIRROR=str(CORPORA))
        for name in names:
            first = milliseconds(partial(open_snapshot, name))
            cache.clear_memory()
            again = milliseconds(partial(open_snapshot, name))
            study = open_snapshot(name)
            store.save(identifier := store.new_identifier(), study)
            saved = milliseconds(partial(store.load, identifier))
            print(f"| {study.corpus.name} | {len(study.corpus.texts)} | {first} | {again} | {saved} |")


if __name__ == "__main__":
    main()
