"""Proposes simpler inputs, all of them legal.

A *pass* yields the variants of an input that are simpler in one respect, boldest first. `complexity` falls
with every variant that is kept, so shrinking ends.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from random import Random

from mazeproof._core.grid import rows_of
from mazeproof._core.maze import grid_of
from mazeproof._setter import timed_inputs, trap_inputs
from mazeproof._setter.games import Input, Maze, cells_in
from mazeproof._setter.strict import LETTERS, SIDES
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.maze import TrapMaze

SMALL = 24  # cells, few enough to trace by hand
_FRESH_MAZES = 400


def complexity(mazes: Input) -> tuple[int, ...]:
    """Return a key by which simpler inputs come first."""
    cells = "".join(grid_of(maze).cells for maze in mazes)
    marks = sum(map(str.isalpha, cells)), len(cells) - cells.count(".")
    maze = mazes[0]
    if isinstance(maze, TrapMaze):
        weights = maze.weights or ()
        return len(cells), len(weights), maze.health, *marks, sum(weights)
    return len(cells), sum(maze.time or 0 for maze in mazes if isinstance(maze, TimedMaze)), *marks


def _stretches(length: int) -> Iterator[range]:
    """Yield stretches of range(length) to take out: halves, then quarters, and so on down to each one."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from (range(first, min(first + size, length)) for first in range(0, length, size)[::-1])


def _fewer_cases(mazes: Input) -> Iterator[Input]:
    for gone in _stretches(len(mazes)):
        yield mazes[: gone.start] + mazes[gone.stop :]


def _in_each_case(variants: Callable[[Maze], Iterator[Maze]], mazes: Input) -> Iterator[Input]:
    for place, maze in enumerate(mazes):
        for variant in variants(maze):
            yield (*mazes[:place], variant, *mazes[place + 1 :])


def _redrawn(maze: Maze, cells: Sequence[str], width: int) -> Maze:
    rows = rows_of(cells, width)
    if isinstance(maze, TrapMaze):
        return TrapMaze(rows, maze.health, weights=maze.weights)
    return TimedMaze(rows, maze.time)


def _cropped(maze: Maze, rows: Sequence[int], columns: Sequence[int]) -> Maze:
    """Keep some rows and columns. A start, door or last exit that is lost moves to the nearest cell."""
    kept = list(product(rows, columns))
    cells = [maze.map[row][column] for row, column in kept]
    ends = "$@" if isinstance(maze, TrapMaze) else "SD"
    for end in ends:
        if end in grid_of(maze).cells and end not in cells:
            top, left = grid_of(maze).find(end)
            free = [place for place, mark in enumerate(cells) if mark not in ends] or [0]
            nearest = min(free, key=lambda place: abs(kept[place][0] - top) + abs(kept[place][1] - left))
            if end != "@" or cells[nearest] != "$":
                cells[nearest] = end
    return _redrawn(maze, cells, len(columns))


def _smaller_maps(maze: Maze) -> Iterator[Maze]:
    rows, columns = range(maze.height), range(maze.width)
    crops = [([row for row in rows if row not in gone], list(columns)) for gone in _stretches(len(rows))]
    crops += [(list(rows), [c for c in columns if c not in gone]) for gone in _stretches(len(columns))]
    for crop in sorted(crops, key=lambda crop: len(crop[0]) * len(crop[1])):
        if isinstance(maze, TrapMaze):
            yield _cropped(maze, *crop)
        elif min(map(len, crop)) >= SIDES[0]:
            # A path across the lost cells is shorter by the width of the cut, or at most by all of them.
            smaller, time = _cropped(maze, *crop), maze.time or 1
            lost = grid_of(maze).area - grid_of(smaller).area
            for less in sorted({0, 1, 2, 3, lost - 1, lost, lost + 1}):
                if less < time:
                    yield TimedMaze(smaller.map, time - less)


def _lower_numbers(maze: Maze) -> Iterator[Maze]:
    if isinstance(maze, TimedMaze):
        yield from (TimedMaze(maze.map, time) for time in range(1, maze.time or 1))
        return
    yield from _fewer_letters(maze)
    yield from (TrapMaze(maze.map, health, weights=maze.weights) for health in range(1, maze.health))


def _fewer_letters(maze: TrapMaze) -> Iterator[TrapMaze]:
    """Take one letter out of the weights. Its cells become floor, walls or another letter."""
    weights = maze.weights or ()
    letters = LETTERS[: len(weights).bit_length() - 1]
    for bit, letter in reversed(list(enumerate(letters)) if len(letters) > 1 else []):
        worlds = [world for world in range(len(weights)) if not world >> bit & 1]
        # The larger of the two weights stands in for their sum, which might pass the judge's limit.
        merged = [max(weights[world], weights[world | 1 << bit]) for world in worlds]
        for mark in ".#" + letters[:-1]:
            renaming = str.maketrans(letter + letters[bit + 1 :], mark + letters[bit:-1])
            yield TrapMaze([row.translate(renaming) for row in maze.map], maze.health, weights=merged)


def _plainer_cells(maze: Maze) -> Iterator[Maze]:
    kept, plain = ("$", ".#") if isinstance(maze, TrapMaze) else ("SD", ".")
    for stretch, mark in product(_stretches(grid_of(maze).area), plain):
        cells = [
            mark if place in stretch and old not in kept else old
            for place, old in enumerate(grid_of(maze).cells)
        ]
        yield _redrawn(maze, cells, maze.width)


def _plainer_weights(maze: Maze) -> Iterator[Maze]:
    if isinstance(maze, TrapMaze) and (weights := maze.weights):
        tables = [[-(-weight * top // max(weights)) for weight in weights] for top in (1, 3, 9, 99, 9999)]
        for stretch, most in product(_stretches(len(weights)), (0, 1)):
            tables.append([min(old, most) if place in stretch else old for place, old in enumerate(weights)])
        yield from (TrapMaze(maze.map, maze.health, weights=table) for table in tables if any(table))


def _fresh_start(mazes: Input) -> Iterator[Input]:
    """Offer unrelated small mazes: a fault may show on one, though no single cut leads there."""
    if cells_in(mazes) <= SMALL:
        return
    random = Random("fresh start")
    fresh: Iterator[Maze]
    if isinstance(mazes[0], TrapMaze):
        fresh = trap_inputs.random_cases(random, [4, 5, 6])
    else:
        fresh = iter(lambda: timed_inputs.random_maze(random, SIDES[-1], SMALL), None)
    yield from islice(((maze,) for maze in fresh if cells_in((maze,)) <= SMALL), _FRESH_MAZES)


PASSES: list[Callable[[Input], Iterator[Input]]] = [
    _fewer_cases,
    *(
        partial(_in_each_case, variants)
        for variants in (_smaller_maps, _lower_numbers, _plainer_weights, _plainer_cells)
    ),
    _fresh_start,
]
