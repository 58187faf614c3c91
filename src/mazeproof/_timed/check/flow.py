"""Checks a flow bound, which counts the moves at a few marked cells and those that avoid them all."""

from collections.abc import Callable, Sequence

from mazeproof._core.report import require
from mazeproof._timed.check.blocks import Block


def flow_bounds(block: Block, drawing: Sequence[str]) -> Callable[[int], int]:
    """Return a function that bounds the moves from the entry to a cell of the block.

    At most two moves touch each marked cell, and only one touches an end. Count all other moves too.
    """
    rows, columns = block.box
    require([len(line) for line in drawing] == [len(columns)] * len(rows), "a bottleneck must fit its block")
    width = block.maze.width

    def is_marked(cell: int) -> bool:
        return drawing[cell // width - rows[0]][cell % width - columns[0]] == "#"

    marked = untouched = 0
    for cell in block.each_cell():
        if is_marked(cell):
            marked += 1
        else:
            untouched += sum(near > cell and not is_marked(near) for near in block.neighbours(cell))
    return lambda last: 2 * marked - is_marked(block.entry) - is_marked(last) + untouched
