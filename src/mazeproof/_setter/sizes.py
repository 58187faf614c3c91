"""The greatest sizes of a problem: the judge's, or those of a setter's own variant."""

from math import sqrt
from typing import NamedTuple

from mazeproof._core.errors import MazeError
from mazeproof._core.validate import require_whole
from mazeproof._games import Maze
from mazeproof._setter import strict
from mazeproof._setter.games import Game
from mazeproof._timed.generators import MAX_SIDE
from mazeproof._traps.maze import MAX_HEALTH, TrapMaze
from mazeproof._traps.odds import MAX_WEIGHT_BITS

_MOST_DRAWN_CELLS = 40_000

Size = int | tuple[int, int]


class Sizes(NamedTuple):
    rows: int
    columns: int
    letters: int = strict.KINDS[-1]
    health: int = strict.HEALTHS[-1]
    time: int = strict.TIMES[-1]

    def allow(self, maze: Maze) -> bool:
        if maze.height > self.rows or maze.width > self.columns:
            return False
        if isinstance(maze, TrapMaze):
            return maze.health <= self.health and len(maze.weights or ()) <= 2**self.letters
        return (maze.time or 0) <= self.time

    def for_drawing(self) -> "Sizes":
        """Return the sizes of random maps. Drawing one cannot stop halfway, so it must not take long."""
        scale = min(1, sqrt(_MOST_DRAWN_CELLS / (self.rows * self.columns)))
        return self._replace(rows=int(self.rows * scale), columns=int(self.columns * scale))

    def exceed(self, other: "Sizes") -> bool:
        return any(own > limit for own, limit in zip(self, other, strict=True))


JUDGES = {
    "traps": Sizes(strict.ROWS[-1], strict.COLUMNS[-1]),
    "timed": Sizes(strict.SIDES[-1], strict.SIDES[-1]),
}
# The statement of traps stops at 29 columns, but the judge's own tests have this shape too.
WIDE = 25, 30


def sizes_of(game: Game, size: Size | None, letters: int | None, health: int | None) -> Sizes:
    """Return the judge's sizes, with those that are given in their place."""
    sizes = JUDGES[game]
    if size is not None:
        rows, columns = sides_of(size, strict.SIDES[0] if game == "timed" else 1)
        sizes = sizes._replace(rows=rows, columns=columns, time=rows * columns)
    if letters is not None:
        sizes = sizes._replace(letters=require_whole(letters, "letters", 1, MAX_WEIGHT_BITS))
    if health is not None:
        sizes = sizes._replace(health=require_whole(health, "health", 1, MAX_HEALTH))
    return sizes


def sides_of(size: Size, least: int = 1) -> tuple[int, int]:
    sides = size if isinstance(size, (tuple, list)) and len(size) == 2 else (size, size)
    height, width = (require_whole(side, "a side", least, MAX_SIDE) for side in sides)
    if height * width == 1:
        raise MazeError("a maze needs more than one cell")
    return height, width
