"""How much work each pruning saves the plain search: a table for a class."""

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._core.grid import Cell
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.budgeted import BudgetedSearch
from mazeproof._timed.plain.solver import PRUNINGS

MOST_STEPS = 1_000_000


class _CountingSearch(BudgetedSearch):
    """A *step* is one cell added to the path, the start included."""

    def __init__(self, maze: TimedMaze, budget: Budget, prunings: int) -> None:
        super().__init__(maze, budget)
        self.prunings = prunings
        self.steps = 0

    def can_go_on(self, head: Cell, left: int) -> bool:
        if self.steps == MOST_STEPS:
            raise OverBudgetError("time")
        self.steps += 1
        return super().can_go_on(head, left)


def pruning_table(maze: TimedMaze, budget: Budget) -> list[str]:
    """Return a row for no pruning, and one more as each is switched on."""
    names = ["no pruning", *(f"+ {name}" for name in PRUNINGS)]
    rows = []
    steps, finished = 0, True
    # Fewer prunings never mean fewer steps, so once one search is stopped the rest need not be run.
    for prunings, name in reversed(list(enumerate(names))):
        if finished:
            taken, finished = _steps(maze, prunings, budget)
            steps = max(steps, taken)
        cause = "the cap" if steps == MOST_STEPS else "the limits"
        rows.append(f"{name:<14}{steps:>10,}" + ("" if finished else f" or more (stopped at {cause})"))
    return rows[::-1]


def _steps(maze: TimedMaze, prunings: int, budget: Budget) -> tuple[int, bool]:
    """Return the steps that were taken, and whether the search came to its end."""
    assert maze.time is not None
    search = None
    try:
        search = _CountingSearch(maze, budget, prunings)
        search.find_path(maze.time)
    except OverBudgetError:
        return search.steps if search else 0, False
    return search.steps, True
