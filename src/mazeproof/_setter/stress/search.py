"""The search for an input on which a program fails.

Inputs come in an order that only the seed decides. Several run at once, but the fault that counts is the
first in that order, so neither the number of jobs nor the machine's speed changes what is found.
"""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from math import inf
from pathlib import Path
from random import Random
from threading import Event
from time import monotonic
from typing import Any

from mazeproof._core.budget import DEFAULT_SECONDS, require_positive, usable_cores
from mazeproof._core.errors import Interrupted, MazeError, OverBudgetError
from mazeproof._core.validate import require_whole
from mazeproof._core.wording import quoted
from mazeproof._formats.write import dumps
from mazeproof._setter import timed_inputs, trap_inputs
from mazeproof._setter.games import Game, Input, require_game, require_seed
from mazeproof._setter.stress import program
from mazeproof._setter.stress.fault import Fault, fault_of
from mazeproof._setter.stress.shrink import SHRINKERS, Pass

DEFAULT_RUNS = 2000
DEFAULT_TIME_LIMIT = 10.0
_SEARCH_SHARE = 2 / 3  # of the time; the rest is kept for shrinking
_SCRIPTS = (".py", ".js", ".rb", ".pl", ".php", ".lua", ".sh", ".jar", ".java")


@dataclass(frozen=True)
class StressResult:
    """What `stress` found.

    Attributes:
        game, seed: As they were given.
        runs, cases: How many inputs were tried, and how many mazes those held.
        fault: How the program failed, or None.
        shrunk: Whether shrinking ran to its end, and was not cut short.
    """

    game: Game
    seed: int
    runs: int = 0
    cases: int = 0
    fault: Fault | None = None
    shrunk: bool = False


def stress(
    game: Game,
    command: Sequence[str | os.PathLike[str]],
    *,
    seed: int = 1,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seconds: float = DEFAULT_SECONDS,
    runs: int = DEFAULT_RUNS,
    jobs: int | None = None,
    progress: Callable[[StressResult], object] | None = None,
) -> StressResult:
    """Run `command` on legal judge inputs until it fails, and shrink that input while the same fault remains.

    Args:
        game, seed: "traps" or "timed", and which random inputs.
        command: A program and its arguments. No shell is involved, and it runs with the caller's own rights.
        time_limit: The seconds that each run may take.
        seconds, runs: The search ends in time for the whole call to take about so long, or after so many.
        jobs: How many runs go at once; by default one a core.
        progress: Hears the result so far after each run. Ctrl-C raises `Interrupted`, which holds it too.
    """
    time_limit, seconds = require_positive(time_limit, "time_limit"), require_positive(seconds, "seconds")
    runs = require_whole(runs, "runs", 1, 10**12)
    jobs = usable_cores() if jobs is None else require_whole(jobs, "jobs", 1, 1024)
    result = StressResult(require_game(game), require_seed(seed))
    trial = _Trial(_words_of(command), time_limit, jobs, result, progress)
    began = monotonic()
    try:
        trial.search(runs, began + seconds * _SEARCH_SHARE)
        trial.shrink(began + seconds)
    except KeyboardInterrupt:
        raise Interrupted(trial.result) from None
    return trial.result


def inputs(game: Game, seed: int) -> Iterator[Input]:
    """Yield inputs without end: the known cases, then random ones that go round from tiny to full size."""
    return _INPUTS[game](Random(f"stress/{game}/{seed}"))


def _trap_inputs(random: Random) -> Iterator[Input]:
    drawn = trap_inputs.random_cases(random, [3, 4, 4, 5, 6, 8, 12, 30, 4, 5, 6, 7, 9, 18])
    for maze in chain(trap_inputs.small_cases(), trap_inputs.large_cases(), drawn):
        # A title names the mistake that its maze aims at, and this program's may be another.
        yield (replace(maze, title=None),)


def _timed_inputs(random: Random) -> Iterator[Input]:
    files = timed_inputs.random_cases(random, [3, 4, 5, 6])
    yield from (cases for _, cases in timed_inputs.small_cases())
    # A wrong answer is quicker to find and to shrink than a time-out, so the slow cases wait for a round.
    yield from islice(files, 3)
    yield from (cases for _, cases in timed_inputs.large_cases())
    yield timed_inputs.parity_cases()
    yield from files


_INPUTS = {"traps": _trap_inputs, "timed": _timed_inputs}


def _words_of(command: Sequence[str | os.PathLike[str]]) -> list[str]:
    listed = list(command) if isinstance(command, (list, tuple)) else []
    words = [os.fspath(word) for word in listed if isinstance(word, (str, os.PathLike))]
    if not (words and words[0] and len(words) == len(listed)) or any("\0" in word for word in words):
        example = '["python3", "solution.py"]'
        raise MazeError(f"the command must be a list of words such as {example}, not {quoted(command)}")
    return words


@dataclass
class _Trial:
    """One program under test, and the result so far."""

    command: list[str]
    time_limit: float
    jobs: int
    result: StressResult
    progress: Callable[[StressResult], object] | None
    slowest: float = 0  # seconds, of the runs that ended by themselves

    def search(self, runs: int, deadline: float) -> None:
        while self.result.runs < runs and not self.result.fault:
            remaining = islice(inputs(self.result.game, self.result.seed), self.result.runs, runs)
            fault = None
            with closing(self._outcomes(remaining, inf)) as outcomes:
                for mazes, fault in outcomes:
                    self._report(runs=self.result.runs + 1, cases=self.result.cases + len(mazes))
                    if fault or monotonic() > deadline:
                        break
            if fault and fault.kind == "time-out":
                # The other runs, or a cold start, may be to blame. It gets a second chance, alone.
                ((_, fault),) = self._outcomes([fault.mazes], inf)
            if fault:
                self._require_script(fault)
                self._report(fault=fault)
            if monotonic() > deadline:
                return

    def shrink(self, deadline: float) -> None:
        if self.result.fault is None:
            return
        if self.result.fault.kind != "time-out":
            # A variant on which the program hangs must not eat the time that is left.
            self.time_limit = min(self.time_limit, 1 + 5 * self.slowest)
        tried: set[Input] = set()
        before = None
        with suppress(OverBudgetError):
            while self.result.fault is not before:  # until a whole round of the passes finds nothing simpler
                before = self.result.fault
                for variants in SHRINKERS[self.result.game].passes:
                    while simpler := self._simpler(variants, tried, deadline):
                        self._report(fault=simpler)
            self._report(shrunk=True)

    def _simpler(self, variants: Pass, tried: set[Input], deadline: float) -> Fault | None:
        """Return the same fault on the first simpler variant that has it."""
        best, complexity = self.result.fault, SHRINKERS[self.result.game].complexity
        assert best is not None
        bar = complexity(best.mazes)
        untried = (mazes for mazes in variants(best.mazes) if complexity(mazes) < bar and mazes not in tried)
        with closing(self._outcomes(untried, deadline)) as outcomes:
            for mazes, fault in outcomes:
                tried.add(mazes)
                if fault and (fault.kind, fault.status) == (best.kind, best.status):
                    return fault
                self._report()
        return None

    def _outcomes(
        self, queue: Iterable[Input], deadline: float
    ) -> Generator[tuple[Input, Fault | None], None, None]:
        """Yield each input with its fault, in order, or raise OverBudgetError. Closing it ends every run."""
        cancel = Event()
        waiting = iter(queue)
        started: deque[tuple[Input, Future[Fault | None]]] = deque()
        pool = ThreadPoolExecutor(self.jobs)
        try:
            while True:
                for mazes in islice(waiting, 2 * self.jobs - len(started)):
                    started.append((mazes, pool.submit(self._attempt, mazes, cancel)))
                if not started:
                    return
                mazes, future = started.popleft()
                # Short waits, since a long one does not hear Ctrl-C on Windows.
                while monotonic() < deadline and not future.done():
                    wait([future], 0.1)
                if monotonic() >= deadline:
                    raise OverBudgetError("time")
                yield mazes, future.result()
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)

    def _attempt(self, mazes: Input, cancel: Event) -> Fault | None:
        run = program.run(self.command, dumps(mazes, "judge"), self.time_limit, cancel)
        if run.ending == "exited":
            self.slowest = max(self.slowest, run.seconds)
        return None if run.ending == "cancelled" else fault_of(run, mazes, self.time_limit)

    def _require_script(self, fault: Fault) -> None:
        """An interpreter that cannot find its script has not crashed on the input."""
        if fault.kind == "crash" and self.result.runs == 1:
            for word in self.command[1:]:
                script = Path(word)
                if script.suffix in _SCRIPTS and script.name in fault.errors and not script.exists():
                    raise MazeError("cannot be run: there is no such file", word)

    def _report(self, **changes: Any) -> None:
        self.result = replace(self.result, **changes)
        if self.progress is not None:
            self.progress(self.result)
