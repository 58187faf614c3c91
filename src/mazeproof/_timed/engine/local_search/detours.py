"""Long paths that leave the start, or reach the door, another way than a given one.

In a corridor maze the first and last moves fix a path's length modulo 4, and flips of a very long path can
rarely change them. So half of the greatest lengths are found only from such a *detour*.
"""

from array import array
from collections.abc import Sequence
from itertools import pairwise

from mazeproof._core.grid import cells_along
from mazeproof._core.maze import grid_of
from mazeproof._native import paths
from mazeproof._timed.engine.gates import MOVE_BEYOND
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings


def edge_values_of(block: TimedMaze, path: str) -> Sequence[float]:
    """Return 1 for each edge of `path` and 0 for the others, in the order that `PathFinder.follow` takes.

    With the door anywhere, a value for each cell follows: 1 where the path stops or leaves the block.

    >>> list(edge_values_of(TimedMaze(["S.", ".D"]), "RD"))
    [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]
    """
    grid = grid_of(block)
    path = path.rstrip(MOVE_BEYOND)
    cells = cells_along(grid.start, path, block.width)
    edge_values = array("f", [0]) * ((2 + block.door_anywhere) * grid.area)
    for ends, move in zip(pairwise(cells), path, strict=True):
        edge_values[2 * min(ends) + (move in "UD")] = 1
    if block.door_anywhere:
        edge_values[2 * grid.area + cells[-1]] = 1
    return edge_values


def detour(block: TimedMaze, path: str, at_door: bool, seed: int, settings: Settings) -> paths.Climb:
    """Begin a climb from `path`, with a wall on its second cell or its last but one.

    The path must have two moves or more. One wall cannot cut a block in two.
    """
    grid = grid_of(block)
    wall = cells_along(grid.start, path, block.width)[-2 if at_door else 1]
    cells = f"{grid.cells[:wall]}X{grid.cells[wall + 1 :]}"
    board = paths.Board(cells, block.width, settings.tying_rounds, settings.widest_unsifted)
    return board.climb_from_flow(seed, edge_values_of(block, path))
