"""Every T by the plain solver, one after another, for when the kernels are missing."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._timed.lengths import highest, members, progression
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain_play import find_path
from mazeproof._timed.reasons import survey
from mazeproof._timed.witnesses import ListedPaths


class PlainSearch:
    """Stands in for `ChainSearch`. `found` is empty only if the door cannot be reached."""

    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        self._maze = maze
        self._budget = budget
        surveyed = survey(maze)
        self._paths = [_shortest_path(maze)] if surveyed.shortest > 0 else []
        self.possible = progression(surveyed.shortest, surveyed.upper) if self._paths else 0

    @property
    def found(self) -> int:
        return self.paths().lengths

    def paths(self) -> ListedPaths:
        return ListedPaths(tuple(self._paths))

    def certificate(self) -> None:
        """There is none: the checker counts the colours for itself."""

    def settle(self, wanted: Callable[[], int], seconds: float = inf) -> None:
        budget = self._budget.part(seconds)
        with suppress(OverBudgetError, MemoryError):
            for time in members(wanted() & self.possible & ~self.found):
                if path := find_path(self._maze, time, budget):
                    self._paths.append(path)
                else:
                    self.possible &= ~(1 << time)
                self._budget.report(max(map(len, self._paths)), highest(self.possible))


def _shortest_path(maze: TimedMaze) -> str:
    cells = maze._cells
    queue = [cell := cells.index("S")]
    arrival = {cell: ("", cell)}
    for here in queue:
        for move, there in maze._steps(here):
            if cells[there] != "X" and there not in arrival:
                arrival[there] = move, here
                queue.append(there)
    backwards = []
    cell = cells.index("D")
    while cell != queue[0]:
        move, cell = arrival[cell]
        backwards.append(move)
    return "".join(reversed(backwards))
