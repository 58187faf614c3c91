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
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings


def flow_along(block: TimedMaze, path: str) -> Sequence[float]:
    """Return the flow that is 1 on the edges of `path`.

    >>> list(flow_along(TimedMaze(["S.", ".D"]), "RD"))
    [1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]
    """
    flow = array("f", [0]) * (2 * grid_of(block).area)
    for ends, move in zip(pairwise(cells_along(grid_of(block).start, path, block.width)), path, strict=True):
        flow[2 * min(ends) + (move in "UD")] = 1
    return flow


def detour(block: TimedMaze, path: str, at_door: bool, seed: int, settings: Settings) -> paths.Climb:
    """Begin a climb from `path`, with a wall on its second cell or its last but one.

    The path must have two moves or more. One wall cannot cut a block in two.
    """
    wall = cells_along(grid_of(block).start, path, block.width)[-2 if at_door else 1]
    cells = f"{grid_of(block).cells[:wall]}X{grid_of(block).cells[wall + 1 :]}"
    board = paths.Board(cells, block.width, settings.tying_sweeps, settings.widest_unsifted)
    return board.climb_from_flow(seed, flow_along(block, path))
