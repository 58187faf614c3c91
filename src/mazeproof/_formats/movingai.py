"""Reads a Moving AI `.map` file as a timed maze."""

import re

from mazeproof._core.errors import MazeError
from mazeproof._core.grid import ANYWHERE, rows_of
from mazeproof._core.repair import unfenced_map
from mazeproof._core.validate import require_marks
from mazeproof._formats.drawn import fit_rows, locating, require_size, timed_maze
from mazeproof._formats.source import Overrides
from mazeproof._timed.legend import Legend
from mazeproof._timed.maze import TimedMaze

_LAND, _WATER, _WALLS = ".GS", "W", "@OT#"
_TERRAINS = _LAND + _WATER + _WALLS


def read(text: str, overrides: Overrides) -> TimedMaze:
    overrides.allow_only("timed", "a Moving AI map")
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
    rows = fit_rows(drawing, height, width, line, "the header")
    legend = Legend(overrides.wall, overrides.floor, overrides.start, overrides.door)
    with locating(drawing, line):
        usual = _usual_kinds("".join(rows), width, legend)
        if overrides.start is None or overrides.door is None:
            raise MazeError("a Moving AI map has no start or door: give --start ROW,COL and --door ROW,COL")
        cells = legend.translate(rows, usual)
        ends_placed = Overrides(
            overrides.time, door=ANYWHERE if legend.anywhere else None, fill=overrides.fill
        )
        return timed_maze(rows_of(cells, width), ends_placed)


def _usual_kinds(terrain: str, width: int, legend: Legend) -> dict[str, str]:
    """Return what each terrain is to this trip, which depends on where it starts."""
    start, door = (legend.index_of(end, len(terrain), width) for end in "SD")
    by_water = (str(legend.ends["S"]) if start is None else terrain[start]).upper() == _WATER
    if not legend.names_terrain:
        known = _TERRAINS + "".join(legend.marks)
        key = "a Moving AI map has . G S floor, W water and @ O T walls"
        require_marks(terrain, known + known.lower(), key)
        if door is not None and terrain[door].upper() in (_LAND if by_water else _WATER):
            place = (
                "land, but a trip that starts on water stays on water"
                if by_water
                else "water, which is a wall to a trip that starts on land"
            )
            cause = f"the door {door // width},{door % width} is on {place}"
            raise MazeError(f"{cause} (cells are ROW,COL, counted from 0)")
    floor = _WATER if by_water else _LAND
    return {mark: "." if mark.upper() in floor else "X" for mark in _TERRAINS + _TERRAINS.lower()}
