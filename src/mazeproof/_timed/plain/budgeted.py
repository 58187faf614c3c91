"""Runs the plain solver under a budget: for one T, or for each in turn."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from math import inf

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, OverBudgetError
from mazeproof._core.grid import MOVES, Cell
from mazeproof._core.maze import grid_of
from mazeproof._timed.length_set import LengthSet, each_member, highest, only, progression, up_to
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.solver import Search
from mazeproof._timed.shared.limits import SPARE_SECONDS
from mazeproof._timed.shared.witnesses import Beginnings, ListedPaths

_MOVE_OF = {offset: move for move, offset in MOVES.items()}
_BYTES_PER_CELL = 700  # its entries in the search's sets, and its frame on the stack
_SECONDS_PER_CELL = 5e-6  # to make those sets and flood them, which cannot stop halfway


class BudgetedSearch(Search):
    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        area = grid_of(maze).area
        budget.require(area * _BYTES_PER_CELL)
        if area * _SECONDS_PER_CELL > budget.seconds_left() + SPARE_SECONDS:
            raise OverBudgetError("time")
        super().__init__(list(maze.map))
        self.budget = budget

    def can_go_on(self, head: Cell, left: int) -> bool:
        self.budget.require()
        return super().can_go_on(head, left)


def each_path(maze: TimedMaze, time: int, budget: Budget) -> Iterator[str]:
    """Yield the moves of each path of length `time`. May raise OverBudgetError."""
    for cells in BudgetedSearch(maze, budget).paths(time):
        yield "".join(_MOVE_OF[there[0] - here[0], there[1] - here[1]] for here, there in pairwise(cells))


def find_path(maze: TimedMaze, time: int, budget: Budget) -> str | None:
    return next(each_path(maze, time, budget), None)


class PlainSearch:
    """A `LengthSearch` that tries one T after another. No path is longer than `upper`."""

    bytes_held = 0  # between searches

    def __init__(self, maze: TimedMaze, shortest_path: str, upper: int, budget: Budget) -> None:
        self._maze = maze
        self._budget = budget
        self._paths = [shortest_path]
        self.found = only(len(shortest_path))
        self.possible = progression(len(shortest_path), upper)

    def paths(self) -> ListedPaths:
        return ListedPaths(tuple(self._paths))

    def certificate(self) -> None:
        """There is none: the checker counts the colours for itself."""

    def settle(self, wanted: Callable[[], LengthSet], seconds: float = inf) -> None:
        budget = self._budget.part(seconds)
        with suppress(*OUT_OF_BUDGET):
            for time in each_member(wanted() & self.possible & ~self.found):
                if path := find_path(self._maze, time, budget):
                    self._paths.append(path)
                    self.found |= only(time)
                else:
                    self.possible &= ~only(time)
                self._budget.report(highest(self.found), highest(self.possible))


class PlainBisection:
    """The same with the door anywhere, where every T up to the longest works: each try halves the open T."""

    bytes_held = 0

    def __init__(self, maze: TimedMaze, path: str, upper: int, budget: Budget) -> None:
        self._maze = maze
        self._budget = budget
        self._paths = Beginnings(path)
        self.found = self._paths.lengths
        self.possible = progression(1, upper, 1)

    def paths(self) -> Beginnings:
        return self._paths

    def certificate(self) -> None:
        """There is none: the checker counts the colours for itself."""

    def settle(self, wanted: Callable[[], LengthSet], seconds: float = inf) -> None:
        budget = self._budget.part(seconds)
        with suppress(*OUT_OF_BUDGET):
            while wanted() & self.possible & ~self.found:
                time = (highest(self.found) + highest(self.possible) + 1) // 2
                if path := find_path(self._maze, time, budget):
                    self._paths = Beginnings(path)
                    self.found = self._paths.lengths
                else:
                    self.possible = up_to(self.possible, time - 1)
                self._budget.report(highest(self.found), highest(self.possible))


def plain_search(maze: TimedMaze, path: str, upper: int, budget: Budget) -> PlainSearch | PlainBisection:
    """Return a search that begins with a shortest `path`, and knows that none is longer than `upper`."""
    return (PlainBisection if maze.door_anywhere else PlainSearch)(maze, path, upper, budget)
