"""Every T by the plain solver, one after another, for when the kernels cannot be used."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET
from mazeproof._timed.length_set import each_member, highest, progression
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.budgeted import find_path
from mazeproof._timed.witnesses import ListedPaths


class PlainSearch:
    """Stands in for `ChainSearch`. No path is longer than `upper`."""

    bytes_held = 0  # between searches

    def __init__(self, maze: TimedMaze, shortest_path: str, upper: int, budget: Budget) -> None:
        self._maze = maze
        self._budget = budget
        self._paths = [shortest_path]
        self.possible = progression(len(shortest_path), upper)

    @property
    def found(self) -> int:
        return self.paths().lengths

    def paths(self) -> ListedPaths:
        return ListedPaths(tuple(self._paths))

    def certificate(self) -> None:
        """There is none: the checker counts the colours for itself."""

    def settle(self, wanted: Callable[[], int], seconds: float = inf) -> None:
        budget = self._budget.part(seconds)
        with suppress(*OUT_OF_BUDGET):
            for time in each_member(wanted() & self.possible & ~self.found):
                if path := find_path(self._maze, time, budget):
                    self._paths.append(path)
                else:
                    self.possible &= ~(1 << time)
                self._budget.report(max(map(len, self._paths)), highest(self.possible))
