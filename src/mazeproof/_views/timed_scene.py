"""What to draw for a timed maze: its path, or the cells that a NO rests on."""

from collections.abc import Collection
from dataclasses import replace

from mazeproof._errors import counted
from mazeproof._grid import cells_along
from mazeproof._timed.answer import Reason, TimedAnswer
from mazeproof._timed.check.blocks import Piece, split
from mazeproof._timed.maze import TimedMaze
from mazeproof._views import timed_words
from mazeproof._views.scene import Area, Route, Scene, Traces, flood

_OF_THE_WHOLE_MAP = ("unreachable", "distance", "parity", "cells", "colours")
_WITH_THE_SHORTEST_PATH = ("distance", "parity", "residue")


def puzzle(maze: TimedMaze) -> Scene:
    task = "Reach the door." if maze.time is None else f"Be on the door at exactly second {maze.time}."
    return Scene(maze, task, "Move one cell every second, and never enter a cell twice.")


def solution(answer: TimedAnswer) -> Scene:
    maze, reason = answer.maze, timed_words.plainest_reason(answer)
    scene = Scene(maze, timed_words.headline(answer), timed_words.why(answer))
    if answer.path is not None:
        cells = cells_along(maze._cells.index("S"), answer.path, maze.width)
        return replace(scene, routes=[Route("path", cells, f"the path, {counted(len(answer.path), 'move')}")])
    kind = reason["kind"] if reason else None
    if kind in _OF_THE_WHOLE_MAP:
        areas = _whole_map(maze, kind)
    else:
        pieces = split(maze)
        usable = {cell for piece in pieces for cell in piece.cells}
        areas = [_useless(maze, usable, "of no use to any path")]
        if kind == "block-colours":
            areas += _chessboard(maze, usable)
        if reason and kind == "flow":
            bottleneck, traces = _flow(maze, reason, pieces)
            areas, scene = [*areas, bottleneck], replace(scene, traces=traces)
        else:
            areas.append(_gates(maze, pieces))
    routes = [_shortest(maze)] if kind in _WITH_THE_SHORTEST_PATH else []
    return replace(scene, areas=[area for area in areas if area.cells], routes=routes)


def _whole_map(maze: TimedMaze, kind: str) -> list[Area]:
    reached = flood(maze, maze._cells.index("S"))
    areas = [_useless(maze, reached, "cut off from the start")]
    if kind in ("parity", "colours"):
        return areas + _chessboard(maze, reached)
    if kind == "distance":
        return areas
    return [*areas, Area("reached", reached, f"can be reached: {counted(len(reached), 'cell')}")]


def _shortest(maze: TimedMaze) -> Route:
    before = flood(maze, maze._cells.index("S"))
    cells = [maze._cells.index("D")]
    while before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    return Route("shortest", cells[::-1], f"a shortest path, {counted(len(cells) - 1, 'move')}")


def _gates(maze: TimedMaze, pieces: list[Piece]) -> Area:
    """Return the cells by which a path enters and leaves each room."""
    gates = {end for piece in pieces if len(piece.cells) > 2 for end in (piece.entry, piece.exit)}
    gates -= {maze._cells.index("S"), maze._cells.index("D")}
    return Area("bottleneck", gates, "bottleneck: every path passes here")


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


def _flow(maze: TimedMaze, reason: Reason, pieces: list[Piece]) -> tuple[Area, Traces]:
    """Return the cells of a flow bound, and the moves beside them that it counts one by one."""
    marked = {
        row * maze.width + column
        for block in reason["blocks"]
        for row, marks in enumerate(block.get("bottleneck", ()), block["corner"][0])
        for column, mark in enumerate(marks, block["corner"][1])
        if mark == "#"
    }
    free = [
        (cell, near)
        for piece in pieces
        if not marked.isdisjoint(piece.cells - {piece.entry, piece.exit})
        for cell in piece.cells - marked
        for near in piece.neighbours(cell)
        if near > cell and near not in marked
    ]
    return (
        Area("bottleneck", marked, f"bottleneck, two moves at most: {counted(len(marked), 'cell')}"),
        Traces(free, f"avoids the bottleneck: {counted(len(free), 'move')}"),
    )
