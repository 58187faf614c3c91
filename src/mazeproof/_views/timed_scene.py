"""What to draw for a timed maze: its path, or the cells that a NO rests on."""

from collections.abc import Collection

from mazeproof._errors import counted
from mazeproof._timed.answer import Reason, TimedAnswer
from mazeproof._timed.check_blocks import split
from mazeproof._timed.maze import TimedMaze
from mazeproof._views import timed_words
from mazeproof._views.scene import Area, Route, Scene, cells_along, flood

_OF_THE_WHOLE_MAP = ("unreachable", "distance", "parity", "cells", "colours")


def puzzle(maze: TimedMaze) -> Scene:
    task = "Reach the door." if maze.time is None else f"Be on the door at exactly second {maze.time}."
    return Scene(maze, task, "Move one cell every second, and never enter a cell twice.")


def solution(answer: TimedAnswer) -> Scene:
    maze, reason = answer.maze, timed_words.plainest_reason(answer)
    areas: list[Area] = []
    routes: list[Route] = []
    if answer.path is not None:
        cells = cells_along(maze._cells.index("S"), answer.path, maze.width)
        routes = [Route("path", cells, f"the path, {counted(len(answer.path), 'move')}")]
    elif reason is not None and reason["kind"] in _OF_THE_WHOLE_MAP:
        areas, routes = _whole_map(maze, reason["kind"])
    else:
        areas = _block_by_block(maze, reason)
    areas = [area for area in areas if area.cells]
    return Scene(maze, timed_words.headline(answer), timed_words.why(answer), areas, routes)


def _whole_map(maze: TimedMaze, kind: str) -> tuple[list[Area], list[Route]]:
    before = flood(maze, maze._cells.index("S"))
    areas = [_useless(maze, before, "cut off from the start")]
    if kind in ("parity", "colours"):
        areas += _chessboard(maze, before)
    elif kind != "distance":
        areas.append(Area("reached", before, f"can be reached: {counted(len(before), 'cell')}"))
    if kind not in ("distance", "parity"):
        return areas, []
    cells = [maze._cells.index("D")]
    while before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    return areas, [Route("shortest", cells[::-1], f"a shortest path, {counted(len(cells) - 1, 'move')}")]


def _block_by_block(maze: TimedMaze, reason: Reason | None) -> list[Area]:
    pieces = split(maze)
    usable = {cell for piece in pieces for cell in piece.cells}
    areas = [_useless(maze, usable, "of no use to any path")]
    if reason is not None and reason["kind"] == "block-colours":
        areas += _chessboard(maze, usable)
    if reason is not None and reason["kind"] == "flow":
        marked = _flow_cells(maze, reason)
        return [
            *areas,
            Area("bottleneck", marked, f"bottleneck, two moves at most: {counted(len(marked), 'cell')}"),
        ]
    gates = {end for piece in pieces if len(piece.cells) > 2 for end in (piece.entry, piece.exit)}
    gates -= {maze._cells.index("S"), maze._cells.index("D")}
    return [*areas, Area("bottleneck", gates, "bottleneck: every path passes here")]


def _useless(maze: TimedMaze, usable: Collection[int], why: str) -> Area:
    cells = [cell for cell, mark in enumerate(maze._cells) if mark != "X" and cell not in usable]
    return Area("useless", cells, f"{why}: {counted(len(cells), 'cell')}")


def _chessboard(maze: TimedMaze, cells: Collection[int]) -> list[Area]:
    width, start_colour = maze.width, sum(maze.start) % 2
    light = {cell for cell in cells if (cell // width + cell % width) % 2 == start_colour}
    dark = set(cells) - light
    return [
        Area("light", light, f"light: {counted(len(light), 'cell')}"),
        Area("dark", dark, f"dark: {counted(len(dark), 'cell')}"),
    ]


def _flow_cells(maze: TimedMaze, reason: Reason) -> set[int]:
    return {
        row * maze.width + column
        for block in reason["blocks"]
        for row, marks in enumerate(block.get("bottleneck", ()), block["corner"][0])
        for column, mark in enumerate(marks, block["corner"][1])
        if mark == "#"
    }
