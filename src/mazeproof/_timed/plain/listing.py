"""Lists the paths of one length in plain Python, with the plain solver's prunings."""

from collections.abc import Iterator

from mazeproof._core.budget import Budget
from mazeproof._core.grid import MOVES
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.budgeted import BudgetedSearch


def list_paths(maze: TimedMaze, time: int, budget: Budget) -> Iterator[str]:
    """Yield each path of `time` moves once. May raise OverBudgetError."""
    search = BudgetedSearch(maze, budget)
    # Each cell of the path so far, with the move that led to it and the moves not yet tried from it.
    trail = [(search.start, "", list(MOVES))]
    while trail:
        (row, column), _, untried = trail[-1]
        if not untried:
            search.unused.add(trail.pop()[0])
            continue
        move = untried.pop()
        cell, left = (row + MOVES[move][0], column + MOVES[move][1]), time - len(trail)
        if cell == search.door and left == 0:
            yield "".join(made for _, made, _ in trail) + move
        elif cell in search.unused:
            search.unused.remove(cell)
            trail.append((cell, move, list(MOVES) if search.can_go_on(cell, left) else []))
