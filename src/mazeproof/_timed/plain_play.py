"""Runs the plain solver under a budget."""

from itertools import pairwise

from mazeproof._budget import Budget
from mazeproof._grid import MOVES, Cell
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain import Search

_MOVE_OF = {offset: move for move, offset in MOVES.items()}
_BYTES_PER_CELL = 500  # its entries in the search's sets, and its frame on the stack


class BudgetedSearch(Search):
    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        budget.require(len(maze._cells) * _BYTES_PER_CELL)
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
