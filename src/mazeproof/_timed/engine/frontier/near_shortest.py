"""Counts the paths that are only a little longer than the shortest, on a map of any width.

Such a path has few moves to spare, so it can come back only to a cell that it has just left. Walks grow a
move at a time, and each remembers only the cells that it could enter again and still be on time. Walks that
stand on the same cell and remember the same cells are merged.
"""

from collections import defaultdict

from mazeproof._core.budget import Budget
from mazeproof._core.maze import grid_of
from mazeproof._timed.engine.frontier.polynomials import Polynomial
from mazeproof._timed.maze import TimedMaze

_GROWTH = 2.1  # of the states at a cell, with each move to spare
_MOST_SPARE = 100  # Far fewer are out of reach; this only keeps the estimate finite.
_BYTES_PER_CELL = 120
_BYTES_PER_STATE = 400


def work_near_shortest(maze: TimedMaze, spare: int) -> float:
    """Estimate the work for paths that have so many moves more than the shortest. It is 1 a cell for none."""
    return float(grid_of(maze).area * _GROWTH ** min(spare, _MOST_SPARE))


def count_near_shortest(maze: TimedMaze, most: int, budget: Budget) -> Polynomial:
    """Return the number of paths for each length up to `most` that has any.

    >>> count_near_shortest(TimedMaze(["S..", "...", "..D"]), 6, Budget())
    {4: 6, 6: 4}
    """
    grid, width = grid_of(maze), maze.width
    to_door = _distances_to_door(maze, budget)
    counts: Polynomial = {}
    walks: dict[tuple[int, tuple[int, ...]], int] = {(grid.start, ()): 1}
    for length in range(1, most + 1):
        before, walks, left = walks, defaultdict(int), most - length
        size = _BYTES_PER_STATE + length // 4  # A count gains under two bits a move.
        for (cell, behind), count in before.items():
            budget.require(_BYTES_PER_CELL * len(to_door) + size * (len(before) + len(walks)))
            for _, there in grid.steps(cell):
                if there == grid.goal:
                    counts[length] = counts.get(length, 0) + count
                elif to_door.get(there, most) <= left and there not in behind:
                    row, column = divmod(there, width)
                    remembered = (
                        old
                        for old in (*behind, cell)
                        if abs(old // width - row) + abs(old % width - column) + to_door[old] <= left
                    )
                    walks[there, tuple(sorted(remembered))] += count
    return counts


def _distances_to_door(maze: TimedMaze, budget: Budget) -> dict[int, int]:
    grid = grid_of(maze)
    distances, queue = {grid.goal: 0}, [grid.goal]
    for cell in queue:
        budget.require(_BYTES_PER_CELL * len(queue))
        for _, there in grid.steps(cell):
            if there not in distances and grid.cells[there] != "X":
                distances[there] = distances[cell] + 1
                queue.append(there)
    return distances
