"""The checker's own view of a map: its blocks, and each block's junctions and corridors.

Nothing here is read from an answer. A cell is its index in the map. docs/certificates.md defines the terms.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazeproof._timed.maze import TimedMaze


class Corridor(NamedTuple):
    one: int
    other: int
    moves: int


@dataclass(frozen=True)
class Piece:
    """A block that every path crosses from `entry` to `exit`. With two cells it is one forced move."""

    maze: TimedMaze
    cells: set[int]
    entry: int
    exit: int

    def neighbours(self, cell: int) -> list[int]:
        return [near for _, near in self.maze._steps(cell) if near in self.cells]

    def colour(self, cell: int) -> int:
        """Return 0 for the entry's colour on a chessboard, and 1 for the other."""
        return (sum(divmod(cell, self.maze.width)) + sum(divmod(self.entry, self.maze.width))) % 2

    @cached_property
    def box(self) -> tuple[range, range]:
        """The rows and the columns that the piece spans."""
        width = self.maze.width
        columns = {cell % width for cell in self.cells}
        rows = range(min(self.cells) // width, max(self.cells) // width + 1)
        return rows, range(min(columns), max(columns) + 1)

    @cached_property
    def distance(self) -> int:
        """The fewest moves from the entry to the exit."""
        moves, before, wave = 0, set[int](), {self.entry}
        while self.exit not in wave:
            before, wave = wave, {near for cell in wave for near in self.neighbours(cell)} - before
            moves += 1
        return moves

    @cached_property
    def junctions(self) -> dict[int, int]:
        """The number of each junction, by its cell."""
        ends = (self.entry, self.exit)
        cells = sorted(cell for cell in self.cells if cell in ends or len(self.neighbours(cell)) != 2)
        return {cell: number for number, cell in enumerate(cells)}

    @cached_property
    def corridors(self) -> list[Corridor]:
        """The corridors in order, between junctions' numbers, and last the closing corridor."""
        corridors = []
        for first, number in self.junctions.items():
            for cell in self.neighbours(first):
                previous, moves = first, 1
                while cell not in self.junctions:
                    previous, cell, moves = cell, sum(self.neighbours(cell)) - previous, moves + 1
                if cell > first:
                    corridors.append(Corridor(number, self.junctions[cell], moves))
        return [*corridors, Corridor(self.junctions[self.entry], self.junctions[self.exit], 0)]

    @cached_property
    def around(self) -> list[dict[int, int]]:
        """For each junction, where each of its corridors leads."""
        around: list[dict[int, int]] = [{} for _ in self.junctions]
        for number, (one, other, _) in enumerate(self.corridors):
            around[one][number], around[other][number] = other, one
        return around


def split(maze: TimedMaze) -> list[Piece]:
    """Return the pieces from the start to the door; there are none if the door cannot be reached.

    In a depth-first tree, a cell begins a new block exactly when nothing below it touches a cell above its
    parent (Hopcroft and Tarjan).
    """
    marks = maze._cells
    start, door = marks.index("S"), marks.index("D")
    depth: dict[int, int] = {}  # in the order of the search
    parent: dict[int, int] = {}
    top_touched: dict[int, int] = {}
    pending = [(start, start)]
    while pending:
        cell, above = pending.pop()
        if cell not in depth:
            depth[cell], parent[cell] = depth.get(above, 0) + 1, above
            around = [near for _, near in maze._steps(cell) if marks[near] != "X"]
            top_touched[cell] = min((depth[near] for near in around if near in depth), default=1)
            pending += [(near, cell) for near in around if near not in depth]
    if door not in depth:
        return []
    for cell in reversed(depth):
        top_touched[parent[cell]] = min(top_touched[parent[cell]], top_touched[cell])

    head: dict[int, int] = {}
    members = defaultdict(set)
    for cell, above in parent.items():
        head[cell] = cell if top_touched[cell] >= depth[above] else head[above]
        members[head[cell]].add(cell)
    pieces = []
    while door != start:
        entry = parent[head[door]]
        pieces.append(Piece(maze, members[head[door]] | {entry}, entry, door))
        door = entry
    return pieces[::-1]
