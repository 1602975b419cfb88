"""The one place where work is spread over cores, or over a Dask cluster."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tattr import progress

Item = TypeVar("Item")
Result = TypeVar("Result")


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    label: str,
    total: int,
    worth_it: bool = True,
    threads: bool = False,
) -> Iterator[Result]:
    """Yield `function(item)` for each item, in order, reporting progress.

    Starting workers takes about a second, so callers say whether the job is `worth_it`.
    `threads` suits functions that release the GIL.
    """
    if not worth_it or total < 2:
        yield from progress.track(map(function, items), label, total)
        return

    import joblib

    # Without max_nbytes=None joblib would pass large arrays, and so users' text, through files.
    run = joblib.Parallel(
        n_jobs=-1, return_as="generator", max_nbytes=None, prefer="threads" if threads else "processes"
    )
    results = run(joblib.delayed(function)(item) for item in items)
    try:
        yield from progress.track(results, label, total)
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of the tasks that it cancels
            results.close()
