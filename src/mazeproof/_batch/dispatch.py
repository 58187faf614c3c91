"""Runs one call over many items on any executor: in order, streaming, and in bounded memory.

An *outcome* is what the call returned, or the exception that came in its place.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import ExitStack
from itertools import groupby, islice
from typing import Any, Generic, TypeVar

from mazeproof._batch.pool import SECONDS_TO_REPORT, Pool
from mazeproof._core.errors import Interrupted, MazeError

Item = TypeVar("Item")
Result = TypeVar("Result")

TASKS_PER_WORKER = 8  # in flight at once, so that one slow item does not leave the others idle
_QUICK_ITEMS_PER_TASK = 500
_SECONDS_BETWEEN_LOOKS = 2


class Remote(Executor, ABC):
    """An executor that can vanish, and leave its futures pending for ever."""

    @abstractmethod
    def require_alive(self) -> None:
        """Raise OutOfReach if it is gone."""


def outcomes(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor,
    workers: int,
    is_quick: Callable[[Item], bool] = lambda item: False,
) -> Iterator[tuple[Item, Result | Exception | Interrupted]]:
    """Yield each item with its outcome. After Ctrl-C the last outcome is an Interrupted.

    Neighbouring items that are quick travel in one task. If `items` fails, all before it are yielded first.
    """
    with ExitStack() as cleanup:
        queue = _Queue(work, executor, workers, cleanup)
        try:
            failures: list[Exception] = []
            for task in _tasks(_until_failure(items, failures), is_quick):
                queue.submit(task)
                while queue.waiting and (queue.full() or queue.waiting[0][1].done()):
                    yield from queue.take()
            while queue.waiting:
                yield from queue.take()
            if failures:
                raise failures[0]
        except SystemExit:
            yield from queue.take_finished()
            raise
        except KeyboardInterrupt:
            yield from queue.take_finished()
            if not queue.waiting:
                raise
            yield from queue.wind_up()


def _until_failure(items: Iterable[Item], failures: list[Exception]) -> Iterator[Item]:
    try:
        yield from items
    except Exception as error:
        failures.append(error)


def _tasks(items: Iterable[Item], is_quick: Callable[[Item], bool]) -> Iterator[list[Item]]:
    for quick, run in groupby(items, is_quick):
        while task := list(islice(run, _QUICK_ITEMS_PER_TASK if quick else 1)):
            yield task


def _run_task(work: Callable[[Item], Result], task: list[Item]) -> list[Result | Exception | Interrupted]:
    results: list[Result | Exception | Interrupted] = []
    for item in task:
        try:
            results.append(work(item))
        except MazeError as error:
            results.append(error)
        except Interrupted as interrupt:
            return [*results, interrupt]
    return results


class _Queue(Generic[Item, Result]):
    """The tasks in flight, oldest first."""

    def __init__(
        self, work: Callable[[Item], Result], executor: Executor, workers: int, cleanup: ExitStack
    ) -> None:
        self.waiting: deque[tuple[list[Item], Future[Any]]] = deque()
        self._work = work
        self._executor = executor
        self._workers = workers
        self._cleanup = cleanup
        cleanup.callback(self._cancel)

    def full(self) -> bool:
        return len(self.waiting) >= self._workers * TASKS_PER_WORKER

    def submit(self, task: list[Item]) -> None:
        self.waiting.append((task, self._start(task)))

    def take(self) -> Iterator[tuple[Item, Any]]:
        """Wait for the oldest task, and yield its outcomes."""
        task, future = self.waiting[0]
        if isinstance(self._executor, Remote):
            while not wait([future], _SECONDS_BETWEEN_LOOKS).done:
                self._executor.require_alive()
            if _failure(future):
                self._executor.require_alive()
        if _broke(future):
            future = self._recover(task)
        results = [error] * len(task) if (error := _failure(future)) else future.result()
        self.waiting.popleft()
        yield from zip(task, results, strict=False)

    def take_finished(self) -> Iterator[tuple[Item, Any]]:
        """Yield the outcomes that need no waiting."""
        while self.waiting and self.waiting[0][1].done() and not _failure(self.waiting[0][1]):
            yield from self.take()

    def wind_up(self) -> Iterator[tuple[Item, Any]]:
        """Yield what the oldest task has by now. Only our own pool can be asked for its bounds."""
        task, future = self.waiting[0]
        patience = 0
        if isinstance(self._executor, Pool):
            self._executor.interrupt()
            patience = SECONDS_TO_REPORT
        try:
            results = future.result(patience)
        except (Exception, KeyboardInterrupt):
            results = [None]
        last = results.pop()
        yield from zip(
            task, [*results, last if isinstance(last, Interrupted) else Interrupted(last)], strict=False
        )

    def _start(self, task: list[Item]) -> Future[Any]:
        try:
            return self._executor.submit(_run_task, self._work, task)
        except BrokenExecutor as error:
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed

    def _recover(self, task: list[Item]) -> Future[Any]:
        """Rerun the oldest task alone, and then the rest. Return the oldest one's future.

        When a process of a pool dies, the pool fails all its tasks and cannot say which was at fault.
        A task that breaks a fresh pool all by itself is the one.
        """
        self._replace_executor()
        alone = self._start(task)
        if _broke(alone):
            self._replace_executor()
        rest = [(other, self._start(other) if _broke(old) else old) for other, old in list(self.waiting)[1:]]
        self.waiting = deque([(task, alone), *rest])
        return alone

    def _replace_executor(self) -> None:
        self._executor = self._cleanup.enter_context(Pool(self._workers))

    def _cancel(self) -> None:
        for _, future in self.waiting:
            future.cancel()


def _failure(future: Future[Any]) -> BaseException | None:
    try:
        return future.exception()
    except CancelledError as error:
        return error


def _broke(future: Future[Any]) -> bool:
    return isinstance(_failure(future), BrokenExecutor)
