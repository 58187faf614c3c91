"""Draws a scene in characters, with or without colour.

Cells lie a *pitch* apart, so that routes can run between them. A small map has room for arrows:

    ┌─◂─$─▸─┐
    ▾       ▾
    A   #   B
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import TextIO

from mazeproof._core.maze import grid_of
from mazeproof._views.scene import Scene, end_marks, wall_mark
from mazeproof._views.subject import Maze

_MOST_ROWS, _MOST_COLUMNS = 100, 110
_ROOMY_ROWS, _ROOMY_COLUMNS = 12, 18
_SPACED_COLUMNS = 52

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_LINES = " │││─┘┐┤─└┌├─┴┬┼"  # by the sum of the directions that a line leaves in
_ARROWS = {_UP: "▴", _DOWN: "▾", _LEFT: "◂", _RIGHT: "▸"}
_ASCII = str.maketrans("│─┘┐┤└┌├┴┬┼▴▾◂▸█×", "|-+++++++++^v<>#x")

_AREAS = {  # look: its mark and its style
    "light": ("o", "black on grey93"),
    "dark": ("*", "black on sky_blue2"),
    "reached": ("o", "dodger_blue1"),
    "useless": ("~", "grey50"),
    "bottleneck": ("!", "bold black on orange1"),
}
_BRANCH_STYLES = ("dodger_blue1", "dark_cyan", "dark_orange", "orchid", "gold3", "slate_blue1", "indian_red")
_END_STYLE = "bold reverse"
_WALL_STYLE = "bold grey50"
_FAINT = "dim"


def wants_colour(stream: TextIO) -> bool:
    """Return whether a person is watching `stream` and has not asked for plain text."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def fitted(text: str, stream: TextIO) -> str:
    """Return `text` with ASCII for its lines and arrows, if `stream` cannot carry those."""
    return text if (stream.encoding or "utf").lower().startswith("utf") else text.translate(_ASCII)


def painted(text: str, style: str, colour: bool) -> str:
    if not (colour and style and text.strip()):
        return text
    from rich.style import Style

    return Style.parse(style).render(text)


def route_style(number: int) -> str:
    return "bold " + _BRANCH_STYLES[number % len(_BRANCH_STYLES)]


def fits(maze: Maze) -> bool:
    """Return whether the map is small enough to be read as text."""
    return maze.height <= _MOST_ROWS and maze.width <= _MOST_COLUMNS


def text_map(scene: Scene, colour: bool) -> str:
    """Return the map with its rows and columns numbered, and a key to its marks."""
    canvas = _Canvas(scene.maze)
    canvas.draw_ground(scene)
    canvas.draw_routes(scene)
    margin = len(str(scene.maze.height - 1))
    lines = [" " * (margin + 4) + painted(canvas.ruler(), _FAINT, colour)]
    for y, row in enumerate(canvas.rows):
        number = "" if y % canvas.pitch_y else y // canvas.pitch_y
        marks = "".join(painted(mark, style, colour) for mark, style in row)
        lines.append(f"  {painted(f'{number:>{margin}}', _FAINT, colour)}  {marks}".rstrip())
    key = [f"  {painted(mark, style, colour)} {label}" for mark, style, label in canvas.key(scene)]
    return "\n".join([*lines, "", *key] if key else lines)


class _Canvas:
    """Rows of (character, style) pairs."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.roomy = maze.height <= _ROOMY_ROWS and maze.width <= _ROOMY_COLUMNS
        self.pitch_y = 2 if self.roomy else 1
        self.pitch_x = 4 if self.roomy else 2 if maze.width <= _SPACED_COLUMNS else 1
        y, x = self.spot(grid_of(maze).area - 1)
        self.rows = [[(" ", "")] * (x + 1) for _ in range(y + 1)]
        self.lowered = False

    def spot(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.maze.width)
        return row * self.pitch_y, column * self.pitch_x

    def put(self, cell: int, mark: str, style: str) -> None:
        y, x = self.spot(cell)
        self.rows[y][x] = mark, style

    def ruler(self) -> str:
        every = {4: 1, 2: 5, 1: 10}[self.pitch_x]
        numbers = range(0, self.maze.width, every)
        return "".join(f"{column:<{every * self.pitch_x}}" for column in numbers).rstrip()

    def draw_ground(self, scene: Scene) -> None:
        marks = grid_of(self.maze).cells
        styles = {wall_mark(self.maze): _WALL_STYLE, ".": _FAINT}
        styles |= dict.fromkeys(end_marks(self.maze), _END_STYLE)
        for cell, mark in enumerate(marks):
            self.put(cell, mark, styles.get(mark, ""))
        for area in scene.areas:
            for cell in area.cells:
                if marks[cell] == ".":
                    self.put(cell, *_AREAS[area.look])

    def draw_routes(self, scene: Scene) -> None:
        steps = [(step, _FAINT) for step in scene.traces.steps]
        for number, route in reversed(list(enumerate(scene.routes))):
            steps += [(step, route_style(number)) for step in pairwise(route.cells)]
        links: defaultdict[int, int] = defaultdict(int)
        for (here, there), style in steps:
            onward, back = self.direction(here, there), self.direction(there, here)
            self.draw_gap(here, there, onward, style)
            for cell, direction in (here, onward), (there, back):
                links[cell] |= direction
                self.draw_junction(cell, links[cell], style, keep_mark=self.roomy and bool(scene.areas))
        # Without rows between the cells, nothing else would show which traps a route steps on.
        if links and not self.roomy and self.maze.game == "traps":
            for cell, mark in enumerate(grid_of(self.maze).cells):
                if mark.isalpha() and cell not in links:
                    self.put(cell, mark.lower(), "")
                    self.lowered = True

    def direction(self, here: int, there: int) -> int:
        if abs(there - here) == self.maze.width:
            return _DOWN if there > here else _UP
        return _RIGHT if there > here else _LEFT

    def draw_gap(self, here: int, there: int, direction: int, style: str) -> None:
        (top, left), (bottom, right) = sorted([self.spot(here), self.spot(there)])
        gap = [(top, x) for x in range(left + 1, right)] + [(y, left) for y in range(top + 1, bottom)]
        for y, x in gap:
            self.rows[y][x] = _LINES[direction], style
        if self.roomy and style != _FAINT:
            y, x = gap[len(gap) // 2]
            self.rows[y][x] = _ARROWS[direction], style

    def draw_junction(self, cell: int, links: int, style: str, keep_mark: bool) -> None:
        mark = grid_of(self.maze).cells[cell]
        if mark == "." and not keep_mark:
            self.put(cell, _LINES[links], style)
        elif mark.isalpha() and self.maze.game == "traps":
            self.put(cell, mark, style)

    def key(self, scene: Scene) -> Iterator[tuple[str, str, str]]:
        for area in scene.areas:
            yield *_AREAS[area.look], area.label
        for route in scene.routes:
            if route.look == "shortest":
                yield "─", route_style(0), route.label
        if scene.traces.steps and not scene.routes:
            yield "─", _FAINT, scene.traces.label
        if self.lowered:
            yield "a-z", "", "traps that the plan never steps on"
