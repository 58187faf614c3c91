"""Reads a Moving AI `.map` file as a timed maze."""

import re

from mazeproof._errors import MazeError, quoted
from mazeproof._formats.drawn import fit_rows, locating, require_size
from mazeproof._formats.source import Overrides
from mazeproof._grid import require_marks, rows_of
from mazeproof._timed.maze import TimedMaze

_FLOOR, _WALLS = ".GS", "@OTW"


def read(text: str, overrides: Overrides) -> TimedMaze:
    overrides.allow_only("a Moving AI map", "time", "start", "door")
    header = re.search(r"(?:\b(?:height|width)\s+[0-9]{1,15}\s+){2}map\b", text, re.IGNORECASE | re.ASCII)
    size = dict(re.findall(r"(\w+)\s+([0-9]+)", header[0].lower())) if header else {}
    if header is None or len(size) < 2:
        raise MazeError(
            "a Moving AI map begins with the lines `type octile`, `height H`, `width W`, `map`", line=1
        )
    height, width = int(size["height"]), int(size["width"])
    line = 1 + text.count("\n", 0, header.end())
    require_size(height, width, line)

    drawing = text[header.end() :]
    terrain = "".join(fit_rows(drawing, height, width, line, "the header"))
    with locating(drawing, line):
        allowed = _FLOOR + _WALLS
        require_marks(terrain, allowed + allowed.lower(), "a Moving AI map has . G S floor and @ O T W walls")
    cells = list(terrain.upper().translate(str.maketrans(allowed, "." * len(_FLOOR) + "X" * len(_WALLS))))
    if overrides.start is None or overrides.door is None:
        raise MazeError("a Moving AI map has no start or door: give --start ROW,COL and --door ROW,COL")
    for name, mark, cell in ("start", "S", overrides.start), ("door", "D", overrides.door):
        if not (isinstance(cell, (tuple, list)) and [type(part) for part in cell] == [int, int]):
            raise MazeError(f"the {name} must be a row and a column, not {quoted(cell)}")
        row, column = cell
        if not (0 <= row < height and 0 <= column < width):
            raise MazeError(
                f"the {name} {row},{column} is off the map, whose last cell is {height - 1},{width - 1}"
            )
        if cells[row * width + column] != ".":
            place = "the start" if cells[row * width + column] == "S" else "a wall"
            raise MazeError(f"the {name} {row},{column} is on {place} (cells are ROW,COL, counted from 0)")
        cells[row * width + column] = mark
    return TimedMaze(rows_of(cells, width), overrides.time)
