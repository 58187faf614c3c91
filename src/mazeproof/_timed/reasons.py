"""The simple reasons why no path of exactly the asked length exists. None of them needs a search."""

from functools import lru_cache
from typing import NamedTuple

from mazeproof._core.grid import MOVES
from mazeproof._timed.answer import Reason, reason_of
from mazeproof._timed.maze import TimedMaze

EXHAUSTED = reason_of("search")


class Survey(NamedTuple):
    """The part of a map that is connected to the start."""

    shortest: int  # moves to the door, or -1 if it cannot be reached
    same: int  # cells with the start's chessboard colour, the start included
    other: int  # cells with the other colour
    anywhere: bool = False  # whether any of them but the start may be the door

    @property
    def upper(self) -> int:
        """The greatest length that the colours allow."""
        if self.anywhere:
            return min(2 * self.same - 1, 2 * self.other)
        if self.shortest % 2:
            return 2 * min(self.same, self.other) - 1
        return 2 * min(self.same - 1, self.other)


def survey(maze: TimedMaze) -> Survey:
    return survey_with_path(maze)[0]


def survey_with_path(maze: TimedMaze) -> tuple[Survey, str]:
    """Return a survey and a shortest path, which is empty if the door cannot be reached.

    No limit stops this search, so it is tuned: `FlatGrid.flood` takes three times the time and memory.
    """
    wall = "X" * (maze.width + 1)  # A frame of walls spares every test for the map's edge.
    framed = f"{wall}{'X'.join(maze.map)}X{wall}".encode()
    entered_by = bytearray(framed.translate(bytes.maketrans(b".D", bytes(2))))  # a move's letter, or 0
    shifts = [(ord(move), down * len(wall) + right) for move, (down, right) in MOVES.items()]
    start = framed.index(b"S")
    if maze.door_anywhere:  # Any cell beside the start will do.
        door = next((start + shift for _, shift in shifts if not entered_by[start + shift]), None)
    else:
        door = framed.index(b"D")
    layer, depth, shortest, by_colour = [start], 0, -1, [0, 0]
    while layer:
        by_colour[depth % 2] += len(layer)
        if shortest < 0 and door and entered_by[door]:
            shortest = depth
        reached = []
        for here in layer:
            for move, shift in shifts:
                if not entered_by[here + shift]:
                    entered_by[here + shift] = move
                    reached.append(here + shift)
        layer, depth = reached, depth + 1
    cell, backwards, shift_of = door or start, bytearray(), dict(shifts)
    for _ in range(shortest):
        backwards.append(move := entered_by[cell])
        cell -= shift_of[move]
    return Survey(shortest, by_colour[0], by_colour[1], maze.door_anywhere), backwards[::-1].decode()


@lru_cache(maxsize=1024)
def simplest_reason(time: int, shortest: int, same: int, other: int, anywhere: bool = False) -> Reason | None:
    """Return the simplest reason that a survey gives against `time`. None does not promise a path.

    >>> simplest_reason(6, shortest=5, same=5, other=5)
    {'kind': 'parity', 'shortest': 5}
    """
    if shortest < 0:
        return reason_of("unreachable")
    if time < shortest:
        return reason_of("distance", shortest=shortest)
    if (time - shortest) % 2 and not anywhere:
        return reason_of("parity", shortest=shortest)
    if time >= same + other:
        return reason_of("cells", cells=same + other)
    if time > Survey(shortest, same, other, anywhere).upper:
        return reason_of("colours", same=same, other=other)
    return None
