import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy  # noqa: F401 - loads the BLAS whose threads are counted
import pytest
from threadpoolctl import threadpool_info

from tattr.errors import InputError
from tattr.runtime import parallel

spread = partial(parallel.spread, label="", total=12)


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_cores", lambda: 2)


def slowly(number):
    if number < 0:
        raise InputError("No such number.")
    time.sleep(0.03)
    return number


def blas_threads(_=None):
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.mark.parametrize("threads", [False, True])
def test_one_who_leaves_or_fails_spoils_nobody_elses_work(threads):
    staying, leaving = (spread(slowly, range(12), threads=threads) for _ in range(2))
    assert (next(leaving), next(staying)) == (0, 0)
    leaving.close()
    with pytest.raises(InputError, match="No such number"):
        list(spread(slowly, [-1, 1], threads=threads))
    assert list(staying) == list(range(1, 12))


@pytest.mark.skipif(not blas_threads(), reason="this BLAS has no threads to limit")
def test_jobs_that_overlap_leave_blas_as_they_found_it():
    before = blas_threads()
    with ThreadPoolExecutor(4) as visitors:
        list(visitors.map(lambda _: list(spread(slowly, range(3), threads=True)), range(8)))
    assert blas_threads() == before
    paused = spread(blas_threads, [0], threads=True)
    assert (next(paused), blas_threads()) == ({1}, before)
