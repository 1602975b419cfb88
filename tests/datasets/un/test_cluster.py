"""The same code on a Dask cluster of this machine's own, which loses a worker midway."""

import os
import signal
import sys

import pytest

from tattr.datasets import shards
from tattr.datasets.material import open_layouts
from tattr.datasets.un import derivation
from tattr.errors import InputError
from tattr.runtime import parallel, progress
from tests.datasets.un import trees

distributed = pytest.importorskip("distributed")


def work(tree, out):
    table = derivation.derive(tree, out, "fr")
    cutting = shards.Cutting(words=100, controlled=False)
    chunks, (counts,) = shards.count_anew(open_layouts(str(out)), cutting, {"function-words": None})
    files = {path.name: path.read_bytes() for path in (out / "fr").iterdir()}
    return table, files, chunks.to_csv(), counts.features.to_dict(), counts.matrix.toarray().tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="kills with a signal")
def test_results_are_identical_when_a_worker_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(derivation, "SHARD", 30)
    monkeypatch.setattr(shards, "SHARD_WORDS", 4000)
    tree = trees.generate(tmp_path / "un", 120, sentences=12)
    expected = work(tree, tmp_path / "alone")

    monkeypatch.setattr(derivation, "SHARD", 5)
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(label, share):
            if share > 0.25 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        with (
            distributed.get_task_stream(client) as tasks,
            parallel.cluster(cluster.scheduler_address),
            progress.listening(kill_one),
        ):
            found = work(tree, tmp_path / "cluster")
    assert not victims
    assert len(tasks.data) > 24
    assert found == expected


def test_an_address_that_is_none_is_refused():
    with pytest.raises(InputError, match="No Dask scheduler"), parallel.cluster("nonsense://"):
        pass


def test_work_for_threads_stays_on_this_machine():
    token = parallel._client.set(object())  # submitting anything to it would fail
    try:
        assert list(parallel.spread(abs, [-1, -2], label="", total=2, threads=True)) == [1, 2]
    finally:
        parallel._client.reset(token)
