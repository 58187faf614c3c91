"""What a breadth-first search of the checker's own shows of a map."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._timed.maze import TimedMaze

_WALL = ord("X")


class Reach(NamedTuple):
    """The cells that are connected to the start."""

    shortest: int | None  # None if the door is not among them
    same: int  # how many have the start's chessboard colour
    other: int
    anywhere: bool  # whether any of them but the start may be the door

    @property
    def cells(self) -> int:
        return self.same + self.other

    @property
    def upper(self) -> int:
        """The most moves that the colours allow."""
        if self.shortest is None:
            return 0
        by_parity = 2 * min(self.same - 1, self.other), 2 * min(self.same, self.other) - 1
        return max(by_parity) if self.anywhere else by_parity[self.shortest % 2]


class Facts:
    """What the checker works out from a map. Each part is worked out only if a claim needs it."""

    def __init__(self, maze: TimedMaze, budget: Budget) -> None:
        self._maze = maze
        self._budget = budget

    @cached_property
    def reach(self) -> Reach:
        marks, stride = self._framed()
        door, anywhere = marks.find(b"D"), self._maze.door_anywhere
        shortest, by_colour = None, [0, 0]
        for distance, wave in self._waves(marks, stride):
            by_colour[distance % 2] += len(wave)
            if shortest is None and (distance > 0 if anywhere else marks[door] == _WALL):
                shortest = distance
        return Reach(shortest, by_colour[0], by_colour[1], anywhere)

    @cached_property
    def shortest_paths(self) -> int:
        """How many paths have the shortest length."""
        marks, stride = self._framed()
        door = marks.find(b"D")
        ways: dict[int, int] = {}
        for distance, wave in self._waves(marks, stride):
            self._budget.require(len(wave) * distance // 2)  # A count gains under two bits a move.
            ways = {
                cell: sum(ways.get(cell + step, 0) for step in (-stride, stride, -1, 1)) or 1 for cell in wave
            }
            if self._maze.door_anywhere and distance > 0:
                return len(wave)
            if door in ways:
                return ways[door]
        return 0

    @cached_property
    def most_loops(self) -> int:
        """No more independent loops than this can be reached: the edges beyond those of a spanning tree."""
        marks, stride = self._framed()
        floor = int(marks.translate(bytes.maketrans(b"X.SD", b"0111")), 2)
        return (floor & floor >> 1).bit_count() + (floor & floor >> stride).bit_count() - self.reach.cells + 1

    def _framed(self) -> tuple[bytearray, int]:
        """Return the map in a frame of walls, which spares every test for its edge, and a row's length."""
        stride = self._maze.width + 1
        return bytearray("X" * stride + "X".join(self._maze.map) + "X" * (stride + 1), "ascii"), stride

    def _waves(self, marks: bytearray, stride: int) -> Iterator[tuple[int, list[int]]]:
        """Yield each distance from the start with its cells, having walled them up in `marks`."""
        wave = [marks.index(b"S")]
        marks[wave[0]] = _WALL
        distance = 0
        while wave:
            yield distance, wave
            if distance % 16 == 15:
                self._budget.require()
            before, wave, distance = wave, [], distance + 1
            for here in before:
                for there in here - stride, here + stride, here - 1, here + 1:
                    if marks[there] != _WALL:
                        marks[there] = _WALL
                        wave.append(there)
