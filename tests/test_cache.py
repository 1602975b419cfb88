import ast
import os
import re
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from tattr.corpus.text import Corpus, Text
from tattr.datasets.protocol import Protocol
from tattr.features.markers import Markers, default_markers, read_markers
from tattr.features.sets import MarkerRule
from tattr.languages import ENGLISH
from tattr.runtime import cache, places

SECRET = Text(name="a", content="secret", private=True)


@dataclass(frozen=True)
class Box:
    content: object


@dataclass(frozen=True)
class Crate:
    content: object


class Undeclared:
    cache_key = "it doesn't say whether it is private"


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
    assert shout(SECRET) == "SECRET"
    assert files() == []


@pytest.mark.parametrize(
    "private",
    [
        Box([{"deep": (1, Box(SECRET))}]),
        {SECRET: 1},
        frozenset([SECRET]),
        Undeclared(),
        Protocol(struck=(("word1", "howbeit"),)),
        Protocol(marker_rule=MarkerRule(markers=read_markers("mine.txt", b"howbeit", ENGLISH))),
        Protocol(marker_rule=MarkerRule(markers=Markers.of([("howbeit", "adversative")], ENGLISH))),
    ],
)
def test_a_private_part_at_any_depth_keeps_the_result_off_the_disk(shout, private):
    place = cache.entry(shout, "public", private)
    place.store("made from it")
    assert (place.load(), files()) == ("made from it", [])


def test_public_markers_reach_the_disk_though_the_same_list_was_used_in_private(shout):
    private = replace(default_markers(ENGLISH), private=True)
    cache.entry(shout, MarkerRule(markers=private)).store("private")
    place = cache.entry(shout, MarkerRule(markers=default_markers(ENGLISH)))
    assert (place.load(), place.on_disk) == (cache.MISSING, True)


@pytest.mark.parametrize("unknown", [object(), np.arange(3), b"a file", len, Box([object()])])
def test_an_input_that_cannot_be_seen_through_is_refused(shout, unknown):
    with pytest.raises(TypeError, match="cache_key"):
        cache.entry(shout, unknown)


def test_different_inputs_have_different_keys(shout):
    inputs = [None, "None", 1, True, 1.0, "1", "", (), ((),), ("a", "b"), ("ab",), (("a",), "b"), {"a": "b"}]
    inputs += [{"b": "a"}, {"a", "b"}, range(2), range(3), Box(1), Box(2), Crate(1), "\udc80", SECRET]
    assert len({cache.entry(shout, each).key for each in inputs}) == len(inputs)


@pytest.mark.parametrize(("a", "b"), [([1, 2], (1, 2)), (np.int64(3), 3), ({0, 8}, {8, 0})])
def test_equal_inputs_share_a_key(shout, a, b):
    assert cache.entry(shout, a).key == cache.entry(shout, b).key


def test_a_change_to_the_text_the_code_or_the_model_is_computed_anew(shout, monkeypatch):
    text = Text(name="a", content="hush")
    shout(text), shout(text), shout(replace(text, translator="Lee"))
    assert len(shout.runs) == 2
    monkeypatch.setenv("TATTR_MODEL", "another")
    shout(text)
    monkeypatch.setattr(cache, "_code_version", lambda module: "edited")
    shout(text)
    assert len(shout.runs) == 4


def test_an_edit_outdates_its_own_layer_and_those_built_on_it(monkeypatch):
    def versions(edited):
        monkeypatch.setattr(cache, "_layer_version", lambda layer: f"{layer}{layer == edited}")
        return [cache._code_version.__wrapped__(f"tattr.{layer}.x") for layer in layers]

    layers = ["corpus", "annotation", "features", "analysis"]
    assert [a != b for a, b in zip(versions(""), versions("features"), strict=True)] == [0, 0, 1, 1]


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


def test_the_disk_drops_what_was_used_longest_ago(shout, monkeypatch):
    monkeypatch.setattr(cache, "DISK_LIMIT", 2500)
    a, b, c = (Text(name=letter, content=letter * 1000) for letter in "abc")
    for moment, text in enumerate([a, b]):
        shout(text)
        os.utime(cache.entry(shout, text).path, (moment, moment))
    cache.clear_memory()
    shout(a), shout(c)
    assert [cache.entry(shout, text).path.exists() for text in (a, b, c)] == [True, False, True]


def test_memory_drops_what_was_used_longest_ago(shout, monkeypatch):
    monkeypatch.setattr(cache, "MEMORY_LIMIT", 2500)
    a, b, c = (Text(name=letter, content=letter * 1000, private=True) for letter in "abc")
    shout(a), shout(b), shout(a), shout(c)
    assert [cache.entry(shout, text).load() is cache.MISSING for text in (a, b, c)] == [False, True, False]


def test_earlier_and_abandoned_files_are_cleared_away(shout, monkeypatch):
    monkeypatch.setattr(cache, "DISK_LIMIT", 1000)
    (folder := places.home() / "cache").mkdir()
    for name in ("ab" * 20, "abandoned.part", "being-written.part"):
        (folder / name).write_text("howbeit")
    os.utime(folder / "abandoned.part", (0, 0))
    shout(Text(name="a", content="hush" * 20))
    assert [path.name for path in files() if path.suffix != ".result"] == ["being-written.part"]


def test_a_result_is_forgotten_by_texts_deep_in_its_inputs_or_in_itself(shout):
    text = Text(name="a", content="gone")
    deep, holding = cache.entry(shout, Box({"of": [text]})), cache.entry(shout, "a zip")
    deep.store("gone"), holding.store(Corpus(name="", texts=(text,)))
    cache.forget([text.checksum])
    assert (deep.load(), holding.load(), files()) == (cache.MISSING, cache.MISSING, [])


def test_forgetting_a_private_copy_spares_what_others_made_from_the_public_one(shout):
    public = replace(SECRET, private=False)
    theirs = [
        cache.entry(shout, public),
        cache.entry(shout, public, read_markers("a.txt", b"howbeit", ENGLISH)),
    ]
    mine = cache.entry(shout, SECRET)
    for place in (*theirs, mine):
        place.store("kept")
    cache.forget_private(SECRET, public)
    assert [place.load() for place in (*theirs, mine)] == ["kept", "kept", cache.MISSING]
    assert len(files()) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps a user's data folder private itself")
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_the_home_is_its_owners_alone(tmp_path, monkeypatch, before, after):
    monkeypatch.setenv("TATTR_HOME", str(home := tmp_path / "home"))
    if before:
        home.mkdir()
        home.chmod(before)
    assert stat.S_IMODE(places.home().stat().st_mode) == after


def test_no_result_on_disk_is_made_from_a_string_that_a_user_types():
    """A string can't say that it is private. Give the function `disk=False`, or list a harmless name here."""
    names_of_our_own = {"features", "classifier", "set_name", "topic", "method"}
    catalog_and_command_line = {"_translations.name", "_sources.name", "example.path", "_read.name"}
    chosen_from_the_corpus = {"source_words.translator"}
    strings = {
        f"{function.name}.{argument.arg}"
        for path in Path(cache.__file__).parents[1].rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(function, ast.FunctionDef)
        and any(ast.unparse(each).endswith("cached()") for each in function.decorator_list)
        for argument in [*function.args.args, *function.args.kwonlyargs]
        if argument.arg not in names_of_our_own and re.search(r"\bstr\b", ast.unparse(argument.annotation))
    }
    assert strings == catalog_and_command_line | chosen_from_the_corpus
