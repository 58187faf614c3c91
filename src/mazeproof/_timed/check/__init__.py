"""Replays a path, or derives a reason for NO afresh from the map. It shares no code with the solvers."""

from collections.abc import Callable, Mapping
from typing import Any

from mazeproof._budget import Budget
from mazeproof._errors import quoted
from mazeproof._report import Report, require
from mazeproof._timed.maze import TimedMaze

_STEP = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

Distances = dict[tuple[int, int], int]  # from the start, for every cell that is connected to it


def check(maze: TimedMaze, time: int, record: Mapping[str, Any], budget: Budget) -> Report:
    """Verify the record's answer for `time`. Raises EvidenceError on a fault."""
    verdict = record.get("answer")
    require(
        verdict in ("YES", "NO", "UNKNOWN"), f'"answer" must be YES, NO or UNKNOWN, not {quoted(verdict)}'
    )
    if verdict == "UNKNOWN":
        return Report("undecided", (), ("anything, since the answer is UNKNOWN",))
    if verdict == "YES":
        replay(maze, record.get("path"), time)
        return Report("passed", (f"YES: the path reaches the door at second {time} and repeats no cell",))

    reason: Any = record.get("reason")
    require(isinstance(reason, Mapping), "a NO needs a reason")
    kind = reason.get("kind")
    if kind == "search":
        claim = f"that no path has {time} moves; an exhausted search leaves no certificate"
        return Report("undecided", (), (claim,))
    if not (isinstance(kind, str) and kind in _DERIVATIONS):
        from mazeproof._timed.check.bounds import verify_no

        return Report("passed", ("NO: " + verify_no(maze, time, reason, budget),))
    distances = distances_from_start(maze)
    if kind != "unreachable":
        require(maze.door in distances, f"the reason is {kind}, but the door cannot be reached at all")
    return Report("passed", ("NO: " + _DERIVATIONS[kind](maze, time, reason, distances),))


def replay(maze: TimedMaze, path: Any, time: int) -> None:
    """Require that `path` leads from the start to the door in exactly `time` legal moves."""
    require(isinstance(path, str) and set(path) <= _STEP.keys(), "the path must be moves U, D, L and R")
    require(len(path) == time, f"the path has {len(path)} moves, not {time}")
    row, column = maze.start
    sunk = {maze.start}
    for count, move in enumerate(path, 1):
        row, column = row + _STEP[move][0], column + _STEP[move][1]
        require(0 <= row < maze.height and 0 <= column < maze.width, f"move {count} leaves the map")
        require(maze.map[row][column] != "X", f"move {count} walks into the wall at {row},{column}")
        require((row, column) not in sunk, f"move {count} enters {row},{column} a second time")
        sunk.add((row, column))
    require((row, column) == maze.door, f"the path ends at {row},{column}, not on the door")


def distances_from_start(maze: TimedMaze) -> Distances:
    height, width = maze.height, maze.width
    distances = {maze.start: 0}
    queue = [maze.start]
    for here in queue:
        for down, right in _STEP.values():
            row, column = there = here[0] + down, here[1] + right
            if (
                0 <= row < height
                and 0 <= column < width
                and maze.map[row][column] != "X"
                and there not in distances
            ):
                distances[there] = distances[here] + 1
                queue.append(there)
    return distances


def _require_fact(reason: Mapping[str, Any], key: str, true_value: int) -> None:
    claimed = reason.get(key)
    fault = f'the reason gives "{key}" as {quoted(claimed)}, but it is {true_value}'
    require(type(claimed) is int and claimed == true_value, fault)


def _unreachable(maze: TimedMaze, time: int, reason: Mapping[str, Any], distances: Distances) -> str:
    require(maze.door not in distances, "the door is said to be unreachable, but it can be reached")
    return "walls cut the door off from the start"


def _distance(maze: TimedMaze, time: int, reason: Mapping[str, Any], distances: Distances) -> str:
    shortest = distances[maze.door]
    require(time < shortest, f"the door is said to be too far, but a path of {shortest} moves reaches it")
    _require_fact(reason, "shortest", shortest)
    return f"the shortest path has {shortest} moves, which is more than {time}"


def _parity(maze: TimedMaze, time: int, reason: Mapping[str, Any], distances: Distances) -> str:
    shortest = distances[maze.door]
    require((time - shortest) % 2, f"parity is said to forbid {time} moves, but it allows them")
    _require_fact(reason, "shortest", shortest)
    return f"every path to the door has an {'odd' if shortest % 2 else 'even'} length, and {time} is not"


def _cells(maze: TimedMaze, time: int, reason: Mapping[str, Any], distances: Distances) -> str:
    cells = len(distances)
    require(cells <= time, f"cells are said to be too few, but {cells} are enough for {time} moves")
    _require_fact(reason, "cells", cells)
    return f"{time} moves need {time + 1} cells, and only {cells} can be reached"


def _colours(maze: TimedMaze, time: int, reason: Mapping[str, Any], distances: Distances) -> str:
    other = sum(distance % 2 for distance in distances.values())
    same = len(distances) - other
    same_needed, other_needed = time // 2 + 1, (time + 1) // 2
    require(same < same_needed or other < other_needed, f"the colours do not forbid {time} moves")
    _require_fact(reason, "same", same)
    _require_fact(reason, "other", other)
    return (
        f"{time} moves need {same_needed} cells of the start's colour and {other_needed} of the other, "
        f"and only {same} and {other} can be reached"
    )


_DERIVATIONS: dict[str, Callable[[TimedMaze, int, Mapping[str, Any], Distances], str]] = {
    "unreachable": _unreachable,
    "distance": _distance,
    "parity": _parity,
    "cells": _cells,
    "colours": _colours,
}
