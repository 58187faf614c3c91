"""The tree of blocks that a path may enter when the door is anywhere.

A *gate* of a block is a cell, not its entry, on which more of the map hangs. A path that goes on there never
comes back. A *way* is a run of forced moves from a gate, to another block or to the end of a dead end.

    S..X..      aaaXbb      a, b: blocks
    ...X..      aaAXbb      A: a gate of a
    XX.X.X      XX=X=X      =: the way from it to b
    XX...X      XX===X
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, OverBudgetError
from mazeproof._core.grid import MOVES, Cell, rows_of
from mazeproof._core.maze import grid_of
from mazeproof._native import proofs
from mazeproof._timed.maze import TimedMaze, trusted_maze
from mazeproof._timed.shared.limits import most_items, require_fit

SECONDS_PER_BLOCK = 1e-4  # to add up the blocks and write the answer, which cannot stop halfway
_BYTES_PER_BLOCK = 6000
_WAYS_PER_BLOCK = 8  # so many cost as much
_BYTES_PER_CELL = 3  # of a block's box
_SECONDS_PER_CELL = 1e-8
_SEARCH_BYTES_PER_CELL = 45  # of the map with its frame, while the blocks are found


class Way(NamedTuple):
    gate: int  # its index in the block's box
    moves: int
    last: int  # the index in the map of the cell that it leads to
    branch: int  # the number of the block that is entered there, or -1


class Branch(NamedTuple):
    block: TimedMaze
    corner: Cell  # of its box, in the map
    depth: int  # the moves of one path from the start to its entry
    ways: Sequence[Way]

    def in_map(self, index: int) -> Cell:
        """Return the cell of the map that has this index in the box."""
        row, column = divmod(index, self.block.width)
        return self.corner[0] + row, self.corner[1] + column


@dataclass(frozen=True)
class BlockTree:
    """Each of `branches` comes after all that lie beyond it. `first_ways` lead from the start."""

    maze: TimedMaze
    branches: Sequence[Branch]
    first_ways: Sequence[Way]
    deepest: Way  # the longest path of the depth-first search that found the blocks
    entered_by: str  # for each cell, the move by which that search came to it
    bytes_held: int

    def moves_to(self, last: int, moves: int) -> str:
        """Return the last so many moves by which the depth-first search came to the cell `last`."""
        shifts = {move: down * self.maze.width + right for move, (down, right) in MOVES.items()}
        backwards = []
        for _ in range(moves):
            backwards.append(move := self.entered_by[last])
            last -= shifts[move]
        return "".join(reversed(backwards))


def block_tree(maze: TimedMaze, budget: Budget) -> BlockTree:
    """Return the blocks that the start can reach. Raises OverBudgetError if they do not fit in the budget.

    >>> tree = block_tree(TimedMaze(["S..X..", "...X..", "XX.X.X", "XX...X"], door_anywhere=True), Budget())
    >>> [(branch.block.map, branch.ways[:1]) for branch in tree.branches]
    [(('..', 'S.'), []), (('S..', '...'), [Way(gate=5, moves=6, last=10, branch=0)])]
    """
    grid = grid_of(maze)
    require_fit(budget, _SEARCH_BYTES_PER_CELL * (grid.area + maze.height + maze.width))
    most_blocks, too_many = most_items(budget, _BYTES_PER_BLOCK, SECONDS_PER_BLOCK)
    most_area, too_large = most_items(budget, _BYTES_PER_CELL, _SECONDS_PER_CELL)
    try:
        blocks, first_ways, entered_by, deepest = proofs.block_tree(
            grid.cells, grid.width, most_blocks, most_area
        )
    except OUT_OF_BUDGET:
        raise OverBudgetError(too_many) from None
    except OverflowError:  # the kernel's word for too much area
        raise OverBudgetError(too_large) from None

    shape = cache(lambda width, cells: trusted_maze(tuple(rows_of(cells, width))))
    branches, size = [], grid.area
    for top, left, width, cells, depth, ways in blocks:
        size += _BYTES_PER_BLOCK * (_WAYS_PER_BLOCK + len(ways)) // _WAYS_PER_BLOCK + _BYTES_PER_CELL * len(
            cells
        )
        own = [
            Way((gate // grid.width - top) * width + gate % grid.width - left, *rest) for gate, *rest in ways
        ]
        branches.append(Branch(shape(width, cells), (top, left), depth, own))
    require_fit(budget, size)
    return BlockTree(maze, branches, [Way(*way) for way in first_ways], Way(*deepest), entered_by, size)
