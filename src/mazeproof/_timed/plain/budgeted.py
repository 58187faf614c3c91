"""Runs the plain solver under a budget."""

from itertools import pairwise

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._core.grid import MOVES, Cell
from mazeproof._core.maze import grid_of
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.solver import Search
from mazeproof._timed.room import SPARE_SECONDS

_MOVE_OF = {offset: move for move, offset in MOVES.items()}
_BYTES_PER_CELL = 700  # its entries in the search's sets, and its frame on the stack
_SECONDS_PER_CELL = 5e-6  # to make those sets and flood them, which cannot stop halfway


class BudgetedSearch(Search):
    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        budget.require(grid_of(maze).area * _BYTES_PER_CELL)
        if grid_of(maze).area * _SECONDS_PER_CELL > budget.seconds_left() + SPARE_SECONDS:
            raise OverBudgetError("time")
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
