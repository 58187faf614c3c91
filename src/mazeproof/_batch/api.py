"""The library's batches."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from mazeproof._batch.dispatch import outcomes
from mazeproof._core.budget import usable_cores
from mazeproof._core.errors import Interrupted, MazeError
from mazeproof._core.validate import require_whole
from mazeproof._core.wording import quoted

Result = TypeVar("Result")


def batch(
    call: Callable[..., Result],
    items: Iterable[Any],
    executor: Executor,
    *,
    workers: int | None = None,
    **options: Any,
) -> Iterator[Result | Exception]:
    """Yield `call(item, **options)` for each item, in order, from any `concurrent.futures` executor.

    An item that is bad, or that kills its worker, yields its exception and spoils no other.

    Args:
        call: Usually `solve` or `times`.
        items: Usually mazes. If they raise an error, the results of all items before it are yielded first.
        executor: Where the calls run. If a process pool breaks, a local one replaces it.
        workers: How many calls it runs at once; by default one a core. A few items for each are in memory.
        **options: Passed to every call.

    >>> from concurrent.futures import ThreadPoolExecutor
    >>> from mazeproof import TimedMaze, solve
    >>> with ThreadPoolExecutor(2) as threads:
    ...     [str(answer) for answer in batch(solve, [TimedMaze("S.D", 2), TimedMaze("S.D", 3)], threads)]
    ['YES', 'NO']
    """
    if not isinstance(executor, Executor):
        raise MazeError(f"the executor must be a concurrent.futures.Executor, not {quoted(executor)}")
    workers = usable_cores() if workers is None else require_whole(workers, "workers", 1, 2**20)
    for _, outcome in outcomes(partial(call, **options), items, executor, workers):
        if isinstance(outcome, Interrupted):
            raise outcome
        yield outcome
