"""The one place where work is spread over cores, or over a Dask cluster."""

import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import accumulate, chain, groupby
from typing import Any, TypeVar

from tattr.errors import InputError
from tattr.runtime import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 10
IDLE_SECONDS = 300
WORTH_FORKING = 1_000_000
BATCH = 150_000
"""Both in characters."""

_ONE_THREAD_EACH = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "BLIS_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
    ],
    "1",
)
_limiting = threading.Lock()
_client: ContextVar[Any] = ContextVar("client", default=None)


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    label: str,
    total: int,
    worth_it: bool = True,
    threads: bool = False,
    fork: bool = False,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order, reporting progress.

    Starting workers takes about a second, so callers say whether the job is `worth_it`.
    `threads` suits functions that release the GIL, and keeps BLAS to one thread while we wait for them.
    `fork` suits plain Python: where it is safe, workers then start at once.
    Inside `cluster`, every job goes there but those for threads, which share their data.
    A caller that stops early cancels its own waiting items, and nobody else's.
    """
    if not threads and (client := _client.get()):
        results = _on_cluster(client, function, items)
    elif worth_it and fork and _can_fork():
        results = _in_forks(function, items)
    elif worth_it and threads:
        results = _in_threads(function, items)
    elif worth_it and total > 1 and _cores() > 1:
        results = _in_processes(function, items)
    else:
        results = (function(item) for item in items)
    with closing(results):
        yield from progress.track(results, label, total)


def spread_texts(
    function: Callable[[Item], Result], items: Sequence[Item], sizes: Sequence[int], *, label: str
) -> Iterator[Result]:
    """Like `spread`, for plain Python on texts of so many characters, where only a fork starts soon enough."""
    if sum(sizes) < WORTH_FORKING or len(items) < 2 or not _can_fork():
        return progress.track(map(function, items), label, len(items))
    numbered = zip(accumulate(sizes), items, strict=True)
    batches = [[item for _, item in batch] for _, batch in groupby(numbered, lambda each: each[0] // BATCH)]
    return progress.track(
        chain.from_iterable(_in_forks(partial(_each, function), batches)), label, len(items)
    )


@contextmanager
def cluster(address: str | None) -> Iterator[None]:
    """Spread the work inside over the Dask cluster whose scheduler has this address, if one is given."""
    if not address:
        yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A cluster needs Dask. Install it with: pip install 'tattr[cluster]'") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Start one with “dask scheduler”, and give the address "
            "that it prints, such as tcp://127.0.0.1:8786."
        ) from error
    token = _client.set(client)
    try:
        with client:
            yield
    finally:
        _client.reset(token)


def _on_cluster(
    client: Any, function: Callable[[Item], Result], items: Iterable[Item]
) -> Generator[Result, None, None]:
    """Joblib's Dask backend scatters arguments, which are lost with a worker. A task that carries its own
    is simply run again."""
    if not client.nthreads():
        progress.report("Waiting for a worker to join the cluster")
    futures = (client.submit(partial(function, item), pure=False) for item in items)
    yield from _in_order(futures, lambda: 2 * sum(client.nthreads().values()))


def _cores() -> int:
    import joblib

    return int(joblib.cpu_count())


def _in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    from threadpoolctl import ThreadpoolController

    waiting, libraries = list(items), ThreadpoolController()
    pool = ThreadPoolExecutor(_cores())
    results = pool.map(function, waiting) if min(len(waiting), _cores()) > 1 else map(function, waiting)
    try:
        for _ in waiting:
            with _one_blas_thread(libraries):
                result = next(results)
            yield result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _one_blas_thread(libraries: Any) -> Iterator[None]:
    """The limit is the whole process's. If two threads set it, the second would restore the first's."""
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with libraries.limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()


def _in_processes(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    """All callers share these workers, which `joblib.Parallel` would kill when one stops or fails."""
    from joblib.externals.loky import get_reusable_executor

    # It replaces a worker whose memory has grown, as loading the tagger makes it do. Nothing is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    pool = get_reusable_executor(_cores(), timeout=IDLE_SECONDS, env=_ONE_THREAD_EACH)
    yield from _in_pool(pool, function, items, ahead=4 * _cores())


def _each(function: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    return list(map(function, items))


def _can_fork() -> bool:
    """Not while another thread might hold a lock, and not from a worker."""
    from multiprocessing import parent_process

    return sys.platform == "linux" and threading.active_count() == 1 and parent_process() is None


def _in_forks(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    cores = len(os.sched_getaffinity(0))
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), initializer=_follow_parent)
    try:
        yield from _in_pool(pool, function, items, ahead=8 * cores)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _in_pool(
    pool: Executor, function: Callable[[Item], Result], items: Iterable[Item], *, ahead: int
) -> Iterator[Result]:
    return _in_order((pool.submit(function, item) for item in items), lambda: ahead)


def _in_order(futures: Iterator[Any], ahead: Callable[[], int]) -> Iterator[Any]:
    """Submit only so far ahead, so that results never pile up."""
    pending: deque[Any] = deque()
    try:
        for future in futures:
            pending.append(future)
            while len(pending) > ahead():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
