import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tattr import cache
from tattr.corpus.text import Text


@pytest.fixture
def shout(tmp_path, monkeypatch):
    monkeypatch.setenv("TATTR_HOME", str(tmp_path))
    cache.clear_memory()

    @cache.cached()
    def shout(text):
        shout.runs.append(threading.get_ident())
        time.sleep(0.02)
        return text.content.upper()

    shout.runs = []
    return shout


def files():
    return list((cache.places.home() / "cache").glob("*"))


def test_a_result_survives_a_restart(shout):
    assert shout(Text(name="a", content="hush")) == "HUSH"
    cache.clear_memory()
    assert shout(Text(name="a", content="hush")) == "HUSH"
    assert len(shout.runs) == 1


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-3], lambda data: b"", lambda data: data.replace(b"HUSH", b"MUSH")]
)
def test_a_damaged_entry_is_rebuilt(shout, damage):
    text = Text(name="a", content="hush")
    shout(text)
    (path,) = files()
    path.write_bytes(damage(path.read_bytes()))
    cache.clear_memory()
    assert shout(text) == "HUSH"


def test_a_private_text_stays_off_the_disk(shout):
    assert shout(Text(name="a", content="secret", private=True)) == "SECRET"
    assert files() == []


def test_forgetting_a_text_deletes_only_what_came_from_it(shout):
    gone, kept = Text(name="a", content="gone"), Text(name="b", content="kept")
    shout(gone), shout(kept)
    cache.forget([gone.checksum])
    assert [b"KEPT" in path.read_bytes() for path in files()] == [True]
    shout(gone)
    assert len(shout.runs) == 3


def test_work_that_many_ask_for_is_done_once(shout):
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(shout, [Text(name="a", content="hush")] * 8)) == {"HUSH"}
    assert len(shout.runs) == 1


def test_the_disk_is_bounded(shout, monkeypatch):
    monkeypatch.setattr(cache, "DISK_LIMIT", 3000)
    for letter in "abcdefgh":
        shout(Text(name=letter, content=letter * 1000))
    assert 0 < sum(path.stat().st_size for path in files()) <= 3000
