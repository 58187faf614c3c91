"""What a drawing shows, apart from how it is drawn. A cell is its index in the map."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, pairwise
from typing import Literal, NamedTuple

from mazeproof._core.maze import grid_of
from mazeproof._views.subject import Maze

AreaLook = Literal["light", "dark", "reached", "useless", "bottleneck"]
RouteLook = Literal["path", "shortest", "harmless", "harmful"]


class CellSet(Collection[int]):
    """Many cells of a map, at one byte for each cell of the map: 1 if it is among them, or else 0."""

    def __init__(self, flags: bytes | bytearray) -> None:
        self.flags = flags

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, int) and self.flags[cell] == 1

    def __iter__(self) -> Iterator[int]:
        return compress(count(), self.flags)

    def __len__(self) -> int:
        return self.flags.count(1)


class Area(NamedTuple):
    """Cells that matter to a reason. A later area covers an earlier one."""

    look: AreaLook
    cells: Collection[int]
    label: str


class Route(NamedTuple):
    """A winning path, a shortest path that does not win, or a branch of a strategy."""

    look: RouteLook
    cells: Sequence[int]
    label: str
    outcome: str = ""  # where a branch leads
    odds: str = ""  # a branch's chance at its fork
    depth: int = 0  # the forks before a branch


class Traces(NamedTuple):
    """Single moves, each as its two cells, drawn faintly under all else."""

    steps: Collection[tuple[int, int]] = ()
    label: str = ""


@dataclass(frozen=True)
class Scene:
    maze: Maze
    headline: str
    caption: str = ""
    areas: Sequence[Area] = ()
    routes: Sequence[Route] = ()
    traces: Traces = field(default_factory=Traces)


def wall_mark(maze: Maze) -> str:
    return "#" if maze.game == "traps" else "X"


def end_marks(maze: Maze) -> tuple[str, str]:
    """Return the marks of the start and of the goal."""
    return ("$", "@") if maze.game == "traps" else ("S", "D")


def steps_along(cells: Sequence[int]) -> set[tuple[int, int]]:
    """Return the single moves of a walk without their direction: each as its two cells, the lower first."""
    return {(min(step), max(step)) for step in pairwise(cells)}


def cells_marked(maze: Maze, mark: str) -> CellSet:
    return CellSet(grid_of(maze).cells.encode().translate(bytes(code == ord(mark) for code in range(256))))


def flood(maze: Maze, start: int) -> tuple[CellSet, Sequence[int]]:
    """Return the cells that `start` is connected to, and for each the cell before it on a shortest way."""
    marks, wall = grid_of(maze).cells, wall_mark(maze)
    reached, before, queue = bytearray(len(marks)), array("i", [start]) * len(marks), array("i", [start])
    reached[start] = 1
    for here in queue:
        for _, there in grid_of(maze).steps(here):
            if not reached[there] and marks[there] != wall:
                reached[there], before[there] = 1, here
                queue.append(there)
    return CellSet(reached), before
