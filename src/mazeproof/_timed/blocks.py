"""The chain of blocks that every path runs through.

A *block* is a largest set of four or more cells that no single cell cuts in two. A path cannot return to a
block that it has left, so it crosses the same blocks in the same order, whatever its length. Between them
its moves are forced: a *link*. All other cells are useless.

    S..X..      aa-Xbb      a, b: blocks
    ..X...      aaX-bb      =: a link
    X.XX..      X=XXbb      -: useless
    X....D      X===bb

A block is itself a maze: cropped, with every other cell walled, and with its own start and door.
"""

from dataclasses import dataclass

from mazeproof._grid import Cell
from mazeproof._native import proofs
from mazeproof._timed.maze import TimedMaze


@dataclass(frozen=True)
class Chain:
    """Every path is `links[0]`, a path of `blocks[0]`, `links[1]`, and so on. A link may be empty.

    `corners[i]` is the cell of the whole map at the top left of `blocks[i]`.
    """

    links: tuple[str, ...]
    blocks: tuple[TimedMaze, ...]
    corners: tuple[Cell, ...]

    @property
    def forced(self) -> int:
        """The number of moves outside the blocks."""
        return sum(map(len, self.links))


def chain_of(maze: TimedMaze) -> Chain | None:
    """Return the chain from the start to the door, or None if the door cannot be reached.

    >>> chain = chain_of(TimedMaze(["S..X..", "..X...", "X.XX..", "X....D"]))
    >>> chain.links, [block.map for block in chain.blocks]
    (('', 'DDRRR', ''), [('S.', '.D'), ('..', '..', '..', 'SD')])
    """
    found = proofs.chain(maze._cells, maze.width)
    if found is None:
        return None
    links, blocks = found
    return Chain(
        tuple(links),
        tuple(TimedMaze._trusted(tuple(rows)) for _, _, rows in blocks),
        tuple((top, left) for top, left, _ in blocks),
    )
