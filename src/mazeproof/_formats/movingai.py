"""Reads a Moving AI `.map` file as a timed maze."""

import re

from mazeproof._core.errors import MazeError
from mazeproof._core.grid import Cell, rows_of
from mazeproof._core.repair import unfenced_map
from mazeproof._core.validate import require_marks
from mazeproof._core.wording import quoted
from mazeproof._formats.drawn import fit_rows, locating, require_size
from mazeproof._formats.source import Overrides
from mazeproof._timed.maze import TimedMaze

_LAND, _WATER, _WALLS = ".GS", "W", "@OT"
_TERRAINS = _LAND + _WATER + _WALLS


def read(text: str, overrides: Overrides) -> TimedMaze:
    overrides.allow_only("a Moving AI map", "time", "start", "door", "fill")
    header = re.search(r"(?:\b(?:height|width)\s+[0-9]{1,15}\s+){2}map\b", text, re.IGNORECASE | re.ASCII)
    size = dict(re.findall(r"(\w+)\s+([0-9]+)", header[0].lower())) if header else {}
    if header is None or len(size) < 2:
        raise MazeError(
            "a Moving AI map begins with the lines `type octile`, `height H`, `width W`, `map`", line=1
        )
    height, width = int(size["height"]), int(size["width"])
    line = 1 + text.count("\n", 0, header.end())
    require_size(height, width, line)

    drawing = unfenced_map(text[header.end() :])
    terrain = "".join(fit_rows(drawing, height, width, line, "the header"))
    with locating(drawing, line):
        legend = "a Moving AI map has . G S floor, W water and @ O T walls"
        require_marks(terrain, _TERRAINS + _TERRAINS.lower(), legend)
    terrain = terrain.upper()
    if overrides.start is None or overrides.door is None:
        raise MazeError("a Moving AI map has no start or door: give --start ROW,COL and --door ROW,COL")
    start = _index("start", overrides.start, height, width)
    ends, anywhere = [("start", "S", start)], overrides.door == "anywhere"
    if not anywhere:
        ends.append(("door", "D", _index("door", overrides.door, height, width)))

    floor = _WATER if terrain[start] == _WATER else _LAND
    cells = list(terrain.translate({ord(mark): "." if mark in floor else "X" for mark in _TERRAINS}))
    for name, mark, index in ends:
        if cells[index] != ".":
            place = "the start" if cells[index] == "S" else _obstacle(terrain[index])
            row, column = divmod(index, width)
            raise MazeError(f"the {name} {row},{column} is on {place} (cells are ROW,COL, counted from 0)")
        cells[index] = mark
    return TimedMaze(
        rows_of(cells, width), overrides.time, fill=overrides.fill or False, door_anywhere=anywhere
    )


def _index(name: str, cell: Cell | str, height: int, width: int) -> int:
    if not (isinstance(cell, (tuple, list)) and [type(part) for part in cell] == [int, int]):
        raise MazeError(f"the {name} must be a row and a column, not {quoted(cell)}")
    row, column = cell
    if not (0 <= row < height and 0 <= column < width):
        raise MazeError(
            f"the {name} {row},{column} is off the map, whose last cell is {height - 1},{width - 1}"
        )
    return row * width + column


def _obstacle(terrain: str) -> str:
    if terrain in _LAND:
        return "land, but a trip that starts on water stays on water"
    return "water, which is a wall to a trip that starts on land" if terrain == _WATER else "a wall"
