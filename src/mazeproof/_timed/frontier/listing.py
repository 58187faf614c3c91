"""Lists the paths of one length with the kernels.

Depth-first search gives its first paths at once where there are many, but can flounder where there are few.
A sweep never meets a dead end, but must first build a table that grows exponentially with the map's width.
So a few paths come from a brief search, and the rest from the table if it can be built.
"""

from collections.abc import Generator, Iterator

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._grid import MOVES
from mazeproof._timed.blocks import Chain, chain_of
from mazeproof._timed.frontier.lengths import LengthSweep
from mazeproof._timed.frontier.search import PathSearch
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.solve import solve

_EARLY_PATHS = 100
_BRIEF_CELLS = 100_000  # what a search may look at for one early path: a millisecond or two
_GUIDED_CELLS = 5_000_000
_QUICK_SWEEP_SECONDS = 0.05


def list_paths(maze: TimedMaze, time: int, budget: Budget) -> Iterator[str]:
    """Yield each path of `time` moves once. May raise TimeoutError, MemoryError or OverBudgetError."""
    if (chain := chain_of(maze)) is None:
        return
    maze = _without_useless_cells(maze, chain)
    early: set[str] = set()
    search = PathSearch(maze, time)
    if (yield from _search_briefly(search, _BRIEF_CELLS, early, budget)):
        return

    sweep = LengthSweep(maze, time, time)
    if sweep.seconds > _QUICK_SWEEP_SECONDS and len(early) < _EARLY_PATHS:
        # The solver's bounds and flips reach further than a search, and one path leads to others like it.
        guide = min(early, default=None) or _first_path(maze, budget)
        if guide is None:
            return
        search = PathSearch(maze, time, guide)
        if (yield from _search_briefly(search, _GUIDED_CELLS, early, budget)):
            return

    tabulated = (
        sweep.fits(budget) and sweep.seconds < budget.seconds_left() and sweep.lengths(budget) is not None
    )
    rest = sweep.all_paths(time, budget) if tabulated else _search_to_the_end(search, budget)
    yield from (path for path in rest if path not in early)


def _first_path(maze: TimedMaze, budget: Budget) -> str | None:
    answer = solve(maze, budget)
    if not answer.settled:
        raise OverBudgetError
    return answer.path


def _search_briefly(
    search: PathSearch, cells: int, early: set[str], budget: Budget
) -> Generator[str, None, bool]:
    """Yield new paths while they come quickly, add them to `early`, and return whether none are left."""
    while len(early) < _EARLY_PATHS and (path := search.next_path(budget.seconds_left(), cells)):
        if path not in early:
            early.add(path)
            yield path
    return search.exhausted


def _search_to_the_end(search: PathSearch, budget: Budget) -> Iterator[str]:
    while path := search.next_path(budget.seconds_left()):
        yield path
    if not search.exhausted:
        raise TimeoutError


def _without_useless_cells(maze: TimedMaze, chain: Chain) -> TimedMaze:
    """Wall up the cells that no path can visit: a side room may be far wider than the way to the door."""
    rows = [["X"] * maze.width for _ in maze.map]
    entries = [maze.start]
    for block, (top, left) in zip(chain.blocks, chain.corners, strict=True):
        for index, mark in enumerate(block._cells):
            if mark != "X":
                rows[top + index // block.width][left + index % block.width] = "."
        entries.append((top + block.door[0], left + block.door[1]))
    for (row, column), link in zip(entries, chain.links, strict=True):
        for move in link:
            row, column = row + MOVES[move][0], column + MOVES[move][1]
            rows[row][column] = "."
    for mark, (row, column) in ("S", maze.start), ("D", maze.door):
        rows[row][column] = mark
    return TimedMaze._trusted(tuple(map("".join, rows)), maze.time)
