"""What to draw for a timed maze: its path, or the cells that a NO rests on."""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import replace

from mazeproof._core.grid import each_cell_along
from mazeproof._core.maze import grid_of
from mazeproof._core.wording import counted
from mazeproof._timed.answer import Reason, TimedAnswer
from mazeproof._timed.check.blocks import Piece, split
from mazeproof._timed.maze import TimedMaze
from mazeproof._views.scene import Area, CellSet, Route, Scene, Traces, flood
from mazeproof._views.text import timed_words

_OF_THE_WHOLE_MAP = ("unreachable", "distance", "parity", "cells", "colours")
_WITH_THE_SHORTEST_PATH = ("distance", "parity", "residue")
_MOST_CELLS_SPLIT = 150_000  # open cells; finding the dead ends takes some 400 bytes for each


def puzzle(maze: TimedMaze) -> Scene:
    task = "Reach the door." if maze.time is None else f"Be on the door at exactly second {maze.time}."
    return Scene(maze, task, "Move one cell every second, and never enter a cell twice.")


def solution(answer: TimedAnswer) -> Scene:
    maze, reason = answer.maze, timed_words.plainest_reason(answer)
    scene = Scene(maze, timed_words.headline(answer), timed_words.why(answer))
    if answer.path is not None:
        cells = array("i", each_cell_along(grid_of(maze).start, answer.path, maze.width))
        return replace(scene, routes=[Route("path", cells, f"the path, {counted(len(answer.path), 'move')}")])
    kind = reason["kind"] if reason else None
    areas, routes = [], []
    if kind in _OF_THE_WHOLE_MAP or kind in _WITH_THE_SHORTEST_PATH:
        reached, before = flood(maze, grid_of(maze).start)
        routes = [_shortest(maze, before)] if kind in _WITH_THE_SHORTEST_PATH else []
    if kind in _OF_THE_WHOLE_MAP:
        areas = _whole_map(maze, kind, reached)
    elif grid_of(maze).area - grid_of(maze).cells.count("X") <= _MOST_CELLS_SPLIT:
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
    return replace(scene, areas=[area for area in areas if area.cells], routes=routes)


def _whole_map(maze: TimedMaze, kind: str, reached: CellSet) -> list[Area]:
    areas = [_useless(maze, reached, "cut off from the start")]
    if kind in ("parity", "colours"):
        return areas + _chessboard(maze, reached)
    if kind == "distance":
        return areas
    return [*areas, Area("reached", reached, f"can be reached: {counted(len(reached), 'cell')}")]


def _shortest(maze: TimedMaze, before: Sequence[int]) -> Route:
    cells = array("i", [grid_of(maze).goal])
    while before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    return Route("shortest", cells[::-1], f"a shortest path, {counted(len(cells) - 1, 'move')}")


def _gates(maze: TimedMaze, pieces: list[Piece]) -> Area:
    """Return the cells by which a path enters and leaves each room."""
    gates = {end for piece in pieces if len(piece.cells) > 2 for end in (piece.entry, piece.exit)}
    gates -= {grid_of(maze).start, grid_of(maze).goal}
    return Area("bottleneck", gates, "bottleneck: every path passes here")


def _useless(maze: TimedMaze, usable: Collection[int], why: str) -> Area:
    flags = bytearray(map("X".__ne__, grid_of(maze).cells))
    for cell in usable:
        flags[cell] = 0
    cells = CellSet(flags)
    return Area("useless", cells, f"{why}: {counted(len(cells), 'cell')}")


def _chessboard(maze: TimedMaze, cells: Collection[int]) -> list[Area]:
    width, start_colour = maze.width, sum(maze.start) % 2
    flags = bytearray(grid_of(maze).area), bytearray(grid_of(maze).area)
    for cell in cells:
        flags[(cell // width + cell % width + start_colour) % 2][cell] = 1
    light, dark = map(CellSet, flags)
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
