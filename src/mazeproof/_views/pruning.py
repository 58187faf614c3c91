"""How much work each pruning saves the plain search: a table for a class."""

from collections.abc import Iterator

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._grid import Cell
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain import PRUNINGS
from mazeproof._timed.plain_play import BudgetedSearch

MOST_STEPS = 1_000_000


class _CountingSearch(BudgetedSearch):
    """A *step* is one cell added to the path, the start included."""

    def __init__(self, maze: TimedMaze, budget: Budget, prunings: int) -> None:
        super().__init__(maze, budget)
        self.prunings = prunings
        self.steps = 0

    def can_go_on(self, head: Cell, left: int) -> bool:
        if self.steps == MOST_STEPS:
            raise OverBudgetError
        self.steps += 1
        return super().can_go_on(head, left)


def pruning_table(maze: TimedMaze, budget: Budget) -> Iterator[str]:
    """Yield a row for no pruning, and one more as each is switched on."""
    names = ["no pruning", *(f"+ {name}" for name in PRUNINGS)]
    # The best-pruned search runs first, so the time that it leaves goes to those that need it.
    rows = []
    for prunings in reversed(range(len(names))):
        share = Budget(max(budget.seconds_left() / (prunings + 1), 1e-9), budget.memory_bytes / 2**20)
        rows.append(f"{names[prunings]:<14}{_steps(maze, prunings, share)}")
    return reversed(rows)


def _steps(maze: TimedMaze, prunings: int, budget: Budget) -> str:
    assert maze.time is not None
    steps = 0
    try:
        search = _CountingSearch(maze, budget, prunings)
        try:
            search.find_path(maze.time)
        finally:
            steps = search.steps
    except OverBudgetError:
        return f"{f'over {steps:,}':>15}  (stopped at {'the cap' if steps == MOST_STEPS else 'the limits'})"
    return f"{steps:>15,}"
