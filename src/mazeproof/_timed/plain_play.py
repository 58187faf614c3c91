"""Runs the plain solver under a budget."""

from itertools import pairwise

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._grid import MOVES, Cell
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain import Search
from mazeproof._timed.room import SPARE_SECONDS

_MOVE_OF = {offset: move for move, offset in MOVES.items()}
_BYTES_PER_CELL = 700  # its entries in the search's sets, and its frame on the stack
_SECONDS_PER_CELL = 5e-6  # to make those sets and flood them, which cannot stop halfway


class TooSlowError(OverBudgetError, TimeoutError):
    """The time is not up, but too little is left."""


class BudgetedSearch(Search):
    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        budget.require(len(maze._cells) * _BYTES_PER_CELL)
        if len(maze._cells) * _SECONDS_PER_CELL > budget.seconds_left() + SPARE_SECONDS:
            raise TooSlowError
        super().__init__(list(maze.map))
        self.budget = budget

    def can_go_on(self, head: Cell, left: int) -> bool:
        self.budget.require()
        return super().can_go_on(head, left)


def find_path(maze: TimedMaze, time: int, budget: Budget) -> str | None:
    """Return the moves of a path of length `time`, or None if there is none. May raise OverBudgetError."""
    cells = BudgetedSearch(maze, budget).find_path(time)
    if cells is None:
        return None
    return "".join(_MOVE_OF[there[0] - here[0], there[1] - here[1]] for here, there in pairwise(cells))
