"""What a drawing shows, apart from how it is drawn. A cell is its index in the map."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from mazeproof._views.subject import Maze

AreaLook = Literal["light", "dark", "reached", "useless", "bottleneck"]
RouteLook = Literal["path", "shortest", "harmless", "harmful"]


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


def flood(maze: Maze, start: int) -> dict[int, int]:
    """Return the cells that `start` is connected to, nearest first, each with the cell before it."""
    marks, wall = maze._cells, wall_mark(maze)
    before = {start: start}
    queue = [start]
    for here in queue:
        for _, there in maze._steps(here):
            if there not in before and marks[there] != wall:
                before[there] = here
                queue.append(there)
    return before
