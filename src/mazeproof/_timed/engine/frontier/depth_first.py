"""The search of last resort for paths of one length: complete, and in linear memory on any map."""

from mazeproof._core.budget import Budget
from mazeproof._core.maze import grid_of
from mazeproof._native import frontier
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.shared.limits import require_fit

_BYTES_PER_CELL = 100  # of the map with its frame


class PathSearch:
    """Lists the paths of `length` moves, depth first. `guide`, if given, is one of them and comes first.

    Making one raises OverBudgetError if it does not fit in the budget.

    >>> search = PathSearch(TimedMaze(["S.", ".D"]), 2)
    >>> [search.next_path(seconds=1) for _ in range(3)], search.exhausted
    (['DR', 'RD', None], True)
    """

    def __init__(self, maze: TimedMaze, length: int, guide: str = "", budget: Budget | None = None) -> None:
        grid = grid_of(maze)
        self.bytes_held = _BYTES_PER_CELL * (grid.area + maze.height + maze.width)
        require_fit(budget or Budget(), self.bytes_held)
        # Lengths past the number of cells are all alike, and this one fits the kernel's integers.
        self._search = frontier.Search(grid.cells, grid.width, min(length, grid.area), guide)

    @property
    def exhausted(self) -> bool:
        """Whether it is proved that there are no more paths."""
        return self._search.exhausted

    def next_path(self, seconds: float, cells: int = 2**63) -> str | None:
        """Return a new path, or None when exhausted, out of time, or after looking at so many cells.

        The next call goes on from where this one stopped.
        """
        return self._search.next_path(seconds, cells)
