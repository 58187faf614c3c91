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
from mazeproof._timed.settings import Settings
from mazeproof._timed.solve import solve


def list_paths(maze: TimedMaze, time: int, budget: Budget, settings: Settings) -> Iterator[str]:
    """Yield each path of `time` moves once. May raise TimeoutError, MemoryError or OverBudgetError."""
    if (chain := chain_of(maze)) is None:
        return
    maze = _without_useless_cells(maze, time, chain)
    early: set[str] = set()
    search = PathSearch(maze, time)
    if (yield from _search_briefly(search, settings.brief_cells, early, settings.early_paths, budget)):
        return

    sweep = LengthSweep(maze, time, time, settings)
    if sweep.seconds > settings.quick_sweep_seconds and len(early) < settings.early_paths:
        # The solver's bounds and flips reach further than a search, and one path leads to others like it.
        guide = min(early, default=None) or _first_path(maze, budget, settings)
        if guide is None:
            return
        search = PathSearch(maze, time, guide)
        if (yield from _search_briefly(search, settings.guided_cells, early, settings.early_paths, budget)):
            return

    tabulated = (
        settings.sweeps
        and sweep.fits(budget)
        and sweep.seconds < budget.seconds_left()
        and sweep.lengths(budget) is not None
    )
    rest = sweep.all_paths(time, budget) if tabulated else _search_to_the_end(search, budget)
    yield from (path for path in rest if path not in early)


def _first_path(maze: TimedMaze, budget: Budget, settings: Settings) -> str | None:
    answer = solve(maze, budget, settings)
    if not answer.settled:
        raise OverBudgetError
    return answer.path


def _search_briefly(
    search: PathSearch, cells: int, early: set[str], most: int, budget: Budget
) -> Generator[str, None, bool]:
    """Yield new paths while they come quickly, add them to `early`, and return whether none are left."""
    while len(early) < most and (path := search.next_path(budget.seconds_left(), cells)):
        if path not in early:
            early.add(path)
            yield path
    return search.exhausted


def _search_to_the_end(search: PathSearch, budget: Budget) -> Iterator[str]:
    while path := search.next_path(budget.seconds_left()):
        yield path
    if not search.exhausted:
        raise TimeoutError


def _without_useless_cells(maze: TimedMaze, time: int, chain: Chain) -> TimedMaze:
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
    return TimedMaze._trusted(tuple(map("".join, rows)), time)
