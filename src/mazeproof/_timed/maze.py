"""A maze of the timed game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from mazeproof._core.grid import Cell, FlatGrid, Marks
from mazeproof._core.maze import BaseMaze, digest_of
from mazeproof._core.rows import clean_rows, upper_rows
from mazeproof._core.validate import require_marks, require_one, require_title, require_whole

MAX_TIME = 10**15
MARKS = Marks(start="S", goal="D", wall="X")


@dataclass(frozen=True, init=False)
class TimedMaze(BaseMaze):
    """A map of `.` floor, `X` walls, one start `S` and one door `D`, and the second at which the door opens.

    Args:
        map: A drawing with one line for each row, or a list of rows.
        time: The number of moves that a path must have. `times` does not need it.
        title: A name to show with the maze.

    >>> maze = TimedMaze(["S.X.", "..X.", "...D"], time=5)
    >>> maze.start, maze.door
    ((0, 0), (2, 3))
    """

    game: ClassVar[Literal["timed"]] = "timed"
    _MARKS: ClassVar[Marks] = MARKS

    map: tuple[str, ...]
    time: int | None
    title: str | None

    def __init__(self, map: str | Iterable[str], time: int | None = None, title: str | None = None) -> None:
        rows = clean_rows(map)
        cells = "".join(rows)
        require_marks(cells, ".XSDxsd", "a timed map has . floor, X wall, S start and D door")
        rows, cells = upper_rows(rows, cells), cells.upper()
        require_one(cells, "S", "start")
        require_one(cells, "D", "door")
        time = None if time is None else require_whole(time, "time", 0, MAX_TIME)
        grid = FlatGrid(cells, len(rows[0]), MARKS)
        self.__dict__.update(map=rows, time=time, title=require_title(title), _grid=grid)

    @property
    def start(self) -> Cell:
        """The cell marked `S`."""
        return self._grid.find("S")

    @property
    def door(self) -> Cell:
        """The cell marked `D`."""
        return self._grid.find("D")

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the map. The time and the title play no part."""
        return digest_of("timed", *self.map)


def trusted_maze(rows: tuple[str, ...], time: int | None = None) -> TimedMaze:
    """Make a maze of rows that are known to be clean, at a fraction of the cost."""
    maze = object.__new__(TimedMaze)
    maze.__dict__.update(map=rows, time=time, title=None, _grid=FlatGrid("".join(rows), len(rows[0]), MARKS))
    return maze
