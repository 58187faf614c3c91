"""Seeded families of timed mazes.

A *layout* is a list of rows in which True is floor. It is drawn again until its largest connected area fills
a quarter of the map. The start and the door are then put far apart in that area.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from random import Random

from mazeproof._core.errors import MazeError
from mazeproof._core.grid import Cell
from mazeproof._core.validate import require_whole
from mazeproof._core.wording import quoted
from mazeproof._timed.maze import TimedMaze

MAX_SIDE = 1024
_MAX_DRAWN_CELLS = 3_000_000  # Asking for a maze that no draw gives must end in seconds.
_MAX_DRAWS = 10_000
_DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))

_Layout = list[list[bool]]


def generate(family: str, height: int, width: int | None = None, seed: int = 1) -> TimedMaze:
    """Return a maze of one of the `FAMILIES`, with no time. It is square unless `width` is given.

    >>> print(*generate("maze", 5, 9, seed=1).map, sep="\\n")
    DXS......
    .XXXXX.X.
    .......X.
    XXXX.XXX.
    .........
    """
    if not isinstance(family, str) or family not in FAMILIES:
        raise MazeError(f"{quoted(family)} is not a family of timed mazes: choose from {', '.join(FAMILIES)}")
    height = require_whole(height, "height", 1, MAX_SIDE)
    width = height if width is None else require_whole(width, "width", 1, MAX_SIDE)
    seed = require_whole(seed, "seed", -(2**64), 2**64)
    size = height if height == width else f"{height}x{width}"
    random = Random(f"{family}/{size}/{seed}")
    for _ in range(min(_MAX_DRAWS, _MAX_DRAWN_CELLS // (height * width))):
        layout = FAMILIES[family](random, height, width)
        area = _largest_area(layout)
        if len(area) >= max(4, height * width // 4):
            return _place_ends(random, layout, area)
    raise MazeError(
        f"no {height}×{width} {family} map was found with enough connected floor; try another size"
    )


def _scatter(walls: float, random: Random, height: int, width: int) -> _Layout:
    """Make each cell a wall with the chance `walls`."""
    return [[random.random() >= walls for _ in range(width)] for _ in range(height)]


def _rooms(random: Random, height: int, width: int) -> _Layout:
    """Draw a wall every 5 to 9 cells, with a gap in 85% of the walls between two rooms."""

    def wall_lines(side: int) -> list[int]:
        lines = [-1]
        while lines[-1] + 8 < side:
            lines.append(min(lines[-1] + random.randint(5, 9), side - 4))
        return [*lines, side]

    rows, columns = wall_lines(height), wall_lines(width)
    between = [column not in columns for column in range(width)]
    layout = [[False] * width if row in rows else between.copy() for row in range(height)]
    for (top, bottom), (left, right) in product(pairwise(rows), pairwise(columns)):
        if right < width and random.random() < 0.85:
            layout[random.randrange(top + 1, bottom)][right] = True
        if bottom < height and random.random() < 0.85:
            layout[bottom][random.randrange(left + 1, right)] = True
    return layout


def _corridors(random: Random, height: int, width: int) -> _Layout:
    """Dig a maze without loops, depth first, then knock through 15% of the walls between its corridors."""
    layout = [[False] * width for _ in range(height)]
    layout[0][0] = True
    trail = [(0, 0)]
    while trail:
        row, column = trail[-1]
        ahead = [(row + 2 * down, column + 2 * right) for down, right in _DIRECTIONS]
        if undug := [(r, c) for r, c in ahead if 0 <= r < height and 0 <= c < width and not layout[r][c]]:
            r, c = random.choice(undug)
            layout[(row + r) // 2][(column + c) // 2] = layout[r][c] = True
            trail.append((r, c))
        else:
            trail.pop()
    # An even side ends in a line of solid wall.
    for row, column in product(range(height - 1 + height % 2), range(width - 1 + width % 2)):
        if (row + column) % 2 and not layout[row][column] and random.random() < 0.15:
            layout[row][column] = True
    return layout


def _cave(random: Random, height: int, width: int) -> _Layout:
    """Scatter 42% walls, then four times give each cell the majority of the nine around it."""

    def sums_of_three(line: tuple[int, ...] | list[bool]) -> list[int]:
        return list(map(sum, zip([0, *line[:-1]], line, [*line[1:], 0], strict=True)))

    layout = _scatter(0.42, random, height, width)
    for _ in range(4):
        columns = map(sums_of_three, zip(*map(sums_of_three, layout), strict=True))
        layout = [[floor >= 5 for floor in row] for row in zip(*columns, strict=True)]
    return layout


# "r20" has 20% of its cells walled at random.
FAMILIES: dict[str, Callable[[Random, int, int], _Layout]] = {
    **{f"r{percent}": partial(_scatter, percent / 100) for percent in (0, 10, 20, 30)},
    "rooms": _rooms,
    "maze": _corridors,
    "cave": _cave,
}


def _flood(layout: _Layout, source: Cell, seen: set[Cell]) -> list[Cell]:
    """Return the cells that `source` reaches, nearest first, and add them to `seen`."""
    height, width = len(layout), len(layout[0])
    cells = [source]
    seen.add(source)
    for row, column in cells:
        for down, right in _DIRECTIONS:
            r, c = cell = row + down, column + right
            if 0 <= r < height and 0 <= c < width and layout[r][c] and cell not in seen:
                seen.add(cell)
                cells.append(cell)
    return cells


def _largest_area(layout: _Layout) -> list[Cell]:
    seen: set[Cell] = set()
    floor = ((row, column) for row, line in enumerate(layout) for column, free in enumerate(line) if free)
    return max((_flood(layout, cell, seen) for cell in floor if cell not in seen), key=len, default=[])


def _place_ends(random: Random, layout: _Layout, area: list[Cell]) -> TimedMaze:
    def far_from(cell: Cell) -> Cell:
        """Return one of the farthest 5% of cells."""
        return random.choice(_flood(layout, cell, set())[-max(1, len(area) // 20) :])

    start = far_from(random.choice(area))
    door = far_from(start)
    marks = [["." if free else "X" for free in line] for line in layout]
    marks[start[0]][start[1]], marks[door[0]][door[1]] = "S", "D"
    return TimedMaze(map("".join, marks))
