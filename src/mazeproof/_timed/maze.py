"""A maze of the timed game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal

from mazeproof._core.errors import PartError
from mazeproof._core.grid import Cell, FlatGrid, Marks, rows_of
from mazeproof._core.maze import BaseMaze, digest_of
from mazeproof._core.rows import clean_rows, upper_rows
from mazeproof._core.validate import require_marks, require_one, require_switch, require_title, require_whole

MAX_TIME = 10**15
MARKS = Marks(start="S", goal="D", wall="X")


@dataclass(frozen=True, init=False, repr=False)
class TimedMaze(BaseMaze):
    """A map of `.` floor, `X` walls, one start `S` and one door `D`, and the second at which the door opens.

    Args:
        map: A drawing with one line for each row, or a list of rows.
        time: The number of moves that a path must have. `times` does not need it.
        title: A name to show with the maze.
        fill: Whether a path must cover every open cell. `time` is then the number of open cells less one.
        door_anywhere: Whether a path may end on any cell, after at least one move. A `D` is then floor.

    >>> maze = TimedMaze(["S.X.", "..X.", "...D"], time=5)
    >>> maze.start, maze.door
    ((0, 0), (2, 3))
    """

    game: ClassVar[Literal["timed"]] = "timed"
    _MARKS: ClassVar[Marks] = MARKS

    map: tuple[str, ...]
    time: int | None
    title: str | None
    fill: bool = field(default=False, kw_only=True)
    door_anywhere: bool = field(default=False, kw_only=True)

    def __init__(
        self,
        map: str | Iterable[str],
        time: int | None = None,
        title: str | None = None,
        *,
        fill: bool = False,
        door_anywhere: bool = False,
    ) -> None:
        fill, door_anywhere = require_switch(fill, "fill"), require_switch(door_anywhere, "door_anywhere")
        rows = clean_rows(map)
        cells = "".join(rows)
        require_marks(cells, ".XSDxsd", "a timed map has . floor, X wall, S start and D door")
        rows, cells = upper_rows(rows, cells), cells.upper()
        require_one(cells, "S", "start")
        if door_anywhere:
            cells = cells.replace("D", ".")
            rows = tuple(rows_of(cells, len(rows[0])))
        else:
            require_one(cells, "D", "door")
        time = None if time is None else require_whole(time, "time", 0, MAX_TIME)
        self.__dict__.update(
            map=rows,
            time=_time_to_fill(cells, time) if fill else time,
            title=require_title(title),
            fill=fill,
            door_anywhere=door_anywhere,
            _grid=FlatGrid(cells, len(rows[0]), MARKS),
        )

    def __repr__(self) -> str:
        switches = "".join(f", {name}=True" for name in ("fill", "door_anywhere") if getattr(self, name))
        return (
            f"{type(self).__qualname__}(map={self.map!r}, time={self.time}, title={self.title!r}{switches})"
        )

    @property
    def start(self) -> Cell:
        """The cell marked `S`."""
        return self._grid.find("S")

    # `Any` stands for None, so that code for mazes with a door need not rule None out for its type checker.
    @property
    def door(self) -> Cell | Any:
        """The cell marked `D`, or None with the door anywhere."""
        return None if self.door_anywhere else self._grid.find("D")

    @property
    def _has_judges_size(self) -> bool:
        return max(self.height, self.width) <= 6

    @cached_property
    def digest(self) -> str:
        """A fingerprint of the map, which has no `D` with the door anywhere. Time and title play no part."""
        return digest_of("timed", *self.map)


def _time_to_fill(cells: str, given: int | None) -> int:
    time = len(cells) - cells.count("X") - 1
    if given not in (None, time):
        raise PartError(f"the time is {given}, but fill makes it {time}; give only one of the two", "time")
    return time


def trusted_maze(rows: tuple[str, ...], time: int | None = None) -> TimedMaze:
    """Make a maze of rows known to be clean, at a fraction of the cost. With no `D`, the door is anywhere."""
    maze, cells = object.__new__(TimedMaze), "".join(rows)
    maze.__dict__.update(map=rows, time=time, title=None, _grid=FlatGrid(cells, len(rows[0]), MARKS))
    if "D" not in cells:
        maze.__dict__["door_anywhere"] = True
    return maze
