"""The chain of blocks that every path runs through.

A *block* is a largest set of four or more cells that no single cell cuts in two (a biconnected component).
A path cannot return to a block that it has left, so every path crosses the same blocks in order. Between them
lies a run of forced moves. All other cells are useless.

    S..X..      aa-Xbb      a, b: blocks
    ..X...      aaX-bb      =: forced moves
    X.XX..      X=XXbb      -: useless
    X....D      X===bb

A block is itself a maze: cropped, with every other cell walled, and with its own start and door.
"""

from dataclasses import dataclass
from functools import cache

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, OverBudgetError
from mazeproof._core.grid import Cell, rows_of
from mazeproof._core.maze import grid_of
from mazeproof._native import proofs
from mazeproof._timed.maze import TimedMaze, trusted_maze
from mazeproof._timed.shared.limits import most_items, require_fit

# What the blocks cost in a search and in its answer, where each may have a claim in the certificate.
_BYTES_PER_BLOCK = 2500
_BYTES_PER_SHAPE = 3500  # more for each block that is like no other
_BYTES_PER_CELL = 3  # of a shape's box
_BYTES_PER_ROW = 8
SECONDS_PER_BLOCK = 2.5e-5  # to add up the blocks and write the answer, which cannot stop halfway
_SECONDS_PER_CELL = 1e-8


@dataclass(frozen=True)
class Chain:
    """Every path is `forced_runs[0]`, a path of `blocks[0]`, `forced_runs[1]`, and so on. A run may be empty.

    `corners[i]` is the cell of the whole map at the top left of `blocks[i]`.
    """

    forced_runs: tuple[str, ...]
    blocks: tuple[TimedMaze, ...]
    corners: tuple[Cell, ...]
    bytes_held: int

    @property
    def forced(self) -> int:
        """The number of moves outside the blocks."""
        return sum(map(len, self.forced_runs))


def chain_of(maze: TimedMaze, budget: Budget | None = None) -> Chain | None:
    """Return the chain from the start to the door, or None if the door cannot be reached.

    Raises OverBudgetError if the blocks do not fit in the budget.

    >>> chain = chain_of(TimedMaze(["S..X..", "..X...", "X.XX..", "X....D"]))
    >>> chain.forced_runs, [block.map for block in chain.blocks]
    (('', 'DDRRR', ''), [('S.', '.D'), ('..', '..', '..', 'SD')])
    """
    budget = budget or Budget()
    most_blocks, too_many = most_items(budget, _BYTES_PER_BLOCK, SECONDS_PER_BLOCK)
    most_area, too_large = most_items(budget, _BYTES_PER_CELL, _SECONDS_PER_CELL)
    try:
        found = proofs.chain(grid_of(maze).cells, maze.width, most_blocks, most_area)
    except OUT_OF_BUDGET:
        raise OverBudgetError(too_many) from None
    except OverflowError:  # the kernel's word for too much area
        raise OverBudgetError(too_large) from None
    if found is None:
        return None
    forced_runs, blocks = found
    size = _BYTES_PER_BLOCK * len(blocks)

    @cache
    def shape(width: int, cells: str) -> TimedMaze:
        nonlocal size
        size += _BYTES_PER_SHAPE + _BYTES_PER_CELL * len(cells) + _BYTES_PER_ROW * len(cells) // width
        require_fit(budget, size)
        return trusted_maze(tuple(rows_of(cells, width)))

    shapes = tuple(shape(width, cells) for _, _, width, cells in blocks)
    return Chain(tuple(forced_runs), shapes, tuple((top, left) for top, left, _, _ in blocks), size)
