"""The checker's own view of a map: its blocks, and each block's junctions and corridors.

Nothing here is read from an answer. A cell is its index in the map. docs/certificates.md defines the terms.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._core.maze import grid_of
from mazeproof._timed.maze import TimedMaze

_BYTES_PER_MAP_CELL = 36  # in the arrays that find the blocks
_BYTES_PER_BLOCK_CELL = 130  # in its set, while that grows
_BYTES_PER_JUNCTION = 700  # with its corridors


class Corridor(NamedTuple):
    one: int
    other: int
    moves: int


@dataclass(frozen=True)
class Block:
    """Every path crosses it from `entry` to `exit`. Here a forced move is a block too, of two cells."""

    maze: TimedMaze
    cells: set[int]
    entry: int
    exit: int
    budget: Budget

    def require_fit(self, more_bytes: int) -> None:
        """Raise OverBudgetError if the time is up, or if `more_bytes` do not fit beside the block."""
        junctions = len(vars(self).get("junctions", ()))
        held = grid_of(self.maze).area * _BYTES_PER_MAP_CELL + len(self.cells) * _BYTES_PER_BLOCK_CELL
        self.budget.require(held + junctions * _BYTES_PER_JUNCTION + more_bytes)

    def each_cell(self) -> Iterator[int]:
        return self.budget.paced(self.cells)

    def neighbours(self, cell: int) -> list[int]:
        return [near for near in _beside(cell, self.maze.width) if near in self.cells]

    def colour(self, cell: int) -> int:
        """Return 0 for the entry's colour on a chessboard, and 1 for the other."""
        return (sum(divmod(cell, self.maze.width)) + sum(divmod(self.entry, self.maze.width))) % 2

    @cached_property
    def box(self) -> tuple[range, range]:
        """The rows and the columns that the block spans."""
        width = self.maze.width
        rows = range(min(self.cells) // width, max(self.cells) // width + 1)
        left, right = (pick(cell % width for cell in self.each_cell()) for pick in (min, max))
        return rows, range(left, right + 1)

    @cached_property
    def distance(self) -> int:
        """The fewest moves from the entry to the exit."""
        moves, before, wave = 0, set[int](), {self.entry}
        while self.exit not in wave:
            self.budget.require()
            before, wave = wave, {near for cell in wave for near in self.neighbours(cell)} - before
            moves += 1
        return moves

    @cached_property
    def junctions(self) -> dict[int, int]:
        """The number of each junction, by its cell."""
        ends = (self.entry, self.exit)
        cells = array(
            "i", (cell for cell in self.each_cell() if cell in ends or len(self.neighbours(cell)) != 2)
        )
        self.require_fit(len(cells) * _BYTES_PER_JUNCTION)
        return {cell: number for number, cell in enumerate(self.budget.paced(sorted(cells)))}

    @cached_property
    def corridors(self) -> list[Corridor]:
        """The corridors in order, between junctions' numbers, and last the closing corridor."""
        corridors = []
        for first, number in self.junctions.items():
            self.budget.require()
            for cell in self.neighbours(first):
                previous, moves = first, 1
                while cell not in self.junctions:
                    self.budget.require()
                    previous, cell, moves = cell, sum(self.neighbours(cell)) - previous, moves + 1
                if cell > first:
                    corridors.append(Corridor(number, self.junctions[cell], moves))
        return [*corridors, Corridor(self.junctions[self.entry], self.junctions[self.exit], 0)]

    @cached_property
    def around(self) -> list[dict[int, int]]:
        """For each junction, where each of its corridors leads."""
        around: list[dict[int, int]] = [{} for _ in self.budget.paced(self.junctions)]
        for number, (one, other, _) in enumerate(self.budget.paced(self.corridors)):
            around[one][number], around[other][number] = other, one
        return around


def split(maze: TimedMaze) -> list[Block]:
    """Return all the blocks at once, with no limits."""
    return list(blocks_of(maze, Budget(inf, inf)))


def blocks_of(maze: TimedMaze, budget: Budget) -> Iterator[Block]:
    """Yield the blocks from the start to the door; there are none if the door cannot be reached.

    In a depth-first tree, a cell begins a new block exactly when nothing below it touches a cell above its
    parent (Hopcroft and Tarjan).
    """
    grid = grid_of(maze)
    held = grid.area * _BYTES_PER_MAP_CELL
    budget.require(held)
    start, door = grid.start, grid.goal
    order, depth, parent, top_touched = _depth_first(maze, start, budget)
    if not depth[door]:
        return
    for cell in budget.paced(reversed(order)):
        if top_touched[cell] < top_touched[parent[cell]]:
            top_touched[parent[cell]] = top_touched[cell]

    # A block's cells, but for its entry, form a linked list from its head.
    head, following = array("i", [0]) * grid.area, array("i", [-1]) * grid.area
    for cell in budget.paced(order):
        above = parent[cell]
        if top_touched[cell] >= depth[above]:
            head[cell] = cell
        else:
            head[cell] = first = head[above]
            following[cell], following[first] = following[first], cell
    exits = array("i", [door])
    for cell in budget.paced(exits):
        if (entry := parent[head[cell]]) != start:
            exits.append(entry)
    for last in reversed(exits):
        cell = head[last]
        entry = parent[cell]
        cells = {entry}
        while cell >= 0:
            cells.add(cell)
            cell = following[cell]
            if len(cells) % 1024 == 2:
                budget.require(held + len(cells) * _BYTES_PER_BLOCK_CELL)
        yield Block(maze, cells, entry, last, budget)


def _depth_first(maze: TimedMaze, start: int, budget: Budget) -> tuple["array[int]", ...]:
    """Return the cells in the order of a search, and each one's depth, parent and least depth beside it."""
    marks, width = grid_of(maze).cells, maze.width
    size = len(marks)
    depth, parent, top_touched = (array("i", [0]) * size for _ in range(3))
    order, pending = array("i"), array("i", [-1, start])
    parent[start] = start
    for cell in budget.paced(iter(pending.pop, -1)):
        if depth[cell]:
            continue
        order.append(cell)
        top = depth[cell] = depth[parent[cell]] + 1
        for near in _beside(cell, width):
            if 0 <= near < size and marks[near] != "X":
                if not depth[near]:
                    parent[near] = cell  # The last to find a cell is the first to go there.
                    pending.append(near)
                elif depth[near] < top:
                    top = depth[near]
        top_touched[cell] = top
    return order, depth, parent, top_touched


def _beside(cell: int, width: int) -> tuple[int, int, int, int]:
    """Return the cells above, below, left and right. One that is off the map has no index of the map."""
    column = cell % width
    return cell - width, cell + width, cell - 1 if column else -1, cell + 1 if column + 1 < width else -1
