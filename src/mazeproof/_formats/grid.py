"""Reads a file that holds only a grid as a timed maze. Its sizes may stand above it, in either order."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from mazeproof._core.cells import Row, plain_marks, require_few_cells, separator_of, split_lines
from mazeproof._core.errors import MazeError, PartError
from mazeproof._core.grid import each_row
from mazeproof._core.repair import without_grid_headings
from mazeproof._core.rows import require_rectangle
from mazeproof._core.wording import counted
from mazeproof._formats import lists, surroundings
from mazeproof._formats.buffer import TIMED_HEADER, TRAPS_HEADER
from mazeproof._formats.drawn import difference, locating, timed_maze
from mazeproof._formats.source import Overrides
from mazeproof._formats.surroundings import blanked
from mazeproof._timed.legend import Legend
from mazeproof._timed.maze import TimedMaze

_SIZE, _GAP, _END = r"([1-9][0-9]{0,6})", r"[ \t,;]+", r"[ \t,;]*(?=\n)"
_JUDGE_HEADER = rf"\s*{_SIZE}{_GAP}{_SIZE}{_GAP}([0-9]{{1,15}}){_END}"  # 3 4 7
_SIZES = rf"\s*{_SIZE}(?:[\s,;]+| ?[x\u00d7] ?){_SIZE}{_END}"  # 3 4, or 3x4
_SIZES_ON_THE_ONE_LINE = rf"\s*{_SIZE}[ \t]+{_SIZE}(?=[ \t].*\s*\Z)"  # 3 4 S..X .... X..D
_SIDE = rf"\s*{_SIZE}{_END}"  # 4, above a square


class _Grid(NamedTuple):
    rows: list[Row]
    by_line: list[Row]  # with an empty row for each blank line
    first_line: int = 1
    time: int | None = None
    sized: bool = False

    @property
    def shape(self) -> tuple[int, int] | None:
        """The numbers of rows and columns, if there is a rectangle."""
        return (len(self.rows), len(self.rows[0])) if len(set(map(len, self.rows))) == 1 else None

    def line_of(self, row: int) -> int:
        filled = [number for number, marks in enumerate(self.by_line, self.first_line) if marks]
        return filled[row] if len(filled) == len(self.rows) > 0 else self.first_line


def read(text: str, overrides: Overrides) -> Iterator[TimedMaze]:
    legend = Legend(overrides.wall, overrides.floor, overrides.start, overrides.door)
    with locating("", 1):
        require_few_cells(text.count("\n") // 4)
    text = without_grid_headings(plain_marks(text), tildes_are_marks="~" in legend.marks) + "\n"
    if not any(mark in "[]{}()" for mark in legend.marks) and (opening := lists.opening(text)) is not None:
        line = 1 + text.count("\n", 0, opening)
        with locating("", line):
            grids = [_Grid(lists.rows(text[opening:], legend.marks), [], line)]
    else:
        if not legend.marks:
            _refuse_what_is_no_grid(text)
        grids = _sized_grids(surroundings.without_prose(text, legend), legend)
    overrides.allow_only("timed", "a grid")
    for grid in grids:
        with _locating(grid):
            require_rectangle(grid.rows)
            surroundings.refuse_numbered_rows(grid.rows)
            maze = timed_maze(grid.rows, overrides, grid.time)
        if not grid.sized:
            surroundings.warn_of_unnamed_marks(grid.rows, legend)
        yield maze


@contextmanager
def _locating(grid: _Grid) -> Iterator[None]:
    try:
        yield
    except PartError as error:
        row, cells_above = 0, error.index if isinstance(error.index, int) else 0
        while row < len(grid.rows) - 1 and cells_above >= len(grid.rows[row]):
            row, cells_above = row + 1, cells_above - len(grid.rows[row])
        raise MazeError(error.cause, line=grid.line_of(row)) from None


def _refuse_what_is_no_grid(text: str) -> None:
    sample = text.lstrip()[: 2**12]
    line = 1 + text.count("\n", 0, len(text) - len(text.lstrip()))
    if re.fullmatch(r"[0-9\s]*[.#@A-Za-z\s]*\$[.#@A-Za-z\s]*[0-9\s]*", sample):
        cause = f"a trap map needs a header above it: {TRAPS_HEADER}"
        raise MazeError(f"{cause}; if $ is the start of a timed maze, add --start '$'", line=line)
    letters = set(re.findall("[a-z]", sample.lower()))
    if not sample or (
        len(letters) > 5 and not re.search(r"(?m)^[^\S\n]*[.#XSD0-9]{2}|[,;\t]\S|\. \.", sample)
    ):
        cause = f"no maze was found: expected {TIMED_HEADER}, or {TRAPS_HEADER}, or TOML, or a Moving AI map"
        raise MazeError(f"{cause}, or a grid whose marks --wall or --floor names", line=line)


def _grid(
    text: str, legend: Legend, first_line: int = 1, time: int | None = None, sized: bool = False
) -> _Grid:
    lines = each_row(str, (line[1] for line in re.finditer(r"(.*)\n", text)))
    with locating(text, first_line):
        by_line = split_lines(lines, legend.marks, separator_of(lines, legend.marks), sized)
    by_line = surroundings.without_margins(by_line, legend)
    return _Grid(list(filter(None, by_line)), by_line, first_line, time, sized)


def _sized_grids(text: str, legend: Legend) -> list[_Grid]:
    """Return the grid of `text` without the sizes above it, or the grids below several headers."""
    if found := re.match(_JUDGE_HEADER, text):
        grids = _cases(text, _JUDGE_HEADER, legend)
        if grids and not _is_a_row(found, text, grids[0], legend):
            return grids
    for pattern in _SIZES, _SIZES_ON_THE_ONE_LINE, _SIDE:
        if (found_here := re.match(pattern, text)) and (grid := _fitted(found_here, text, legend)):
            return [_grid(text, legend) if _is_a_row(found_here, text, grid, legend) else grid]
    if found_here := re.match(_SIZES, text):
        grids = _cases(text, _SIZES, legend) or _cases(text, _SIZES, legend, swapped=True)
        if grids and not _is_a_row(found_here, text, grids[0], legend):
            return grids

    found = found or re.match(_SIZES, text) or re.match(_SIZES_ON_THE_ONE_LINE, text)
    below = blanked(text, found.end() if found else 0)
    surroundings.refuse_numbers_below(below, legend)
    if found:
        may_be_marks = re.search("[0-9]", below) or all(map(legend.kind_of_named, found.groups()))
        if below.strip() and not (may_be_marks and _grid(text, legend, sized=True).shape):
            _refuse_misfit(found, _grid(below, legend))
    return [_grid(text, legend)]


def _fitted(sizes: re.Match[str], text: str, legend: Legend) -> _Grid | None:
    """Return the grid below `sizes`, if it has them."""
    grid = _grid(blanked(text, sizes.end()), legend, sized=True)
    one, other = int(sizes[1]), int(sizes.groups()[-1])
    if grid.shape in ((one, other), (other, one)):
        return grid
    if grid.shape != (1, one * other) or len(sizes.groups()) == 1:
        return None
    if one != other:
        cause = f"the cells are all on one line, so the grid may have {one} rows or {other}"
        raise MazeError(f"{cause}; put each row on its own line", line=grid.line_of(0))
    return grid._replace(rows=[grid.rows[0][first : first + one] for first in range(0, one * one, one)])


def _cases(text: str, pattern: str, legend: Legend, swapped: bool = False) -> list[_Grid]:
    """Return the grids of a text in which each has a header and one row a line, or none if it is not that.

    A header of zeros may close the text.
    """
    grids, at, line = [], 0, 1
    header = re.compile(pattern)
    while found := header.match(text, at):
        height, width, *time = map(int, found.groups())
        height, width = (width, height) if swapped else (height, width)
        if not (body := re.compile(rf"(?:\n++.*+){{{height}}}").match(text, found.end())):
            return []
        line += found[0].count("\n")
        grids.append(_grid(body[0] + "\n", legend, line, time[0] if time else None, sized=True))
        if grids[-1].shape != (height, width):
            return []
        at, line = body.end(), line + body[0].count("\n")
    return grids if text[at:].split() in ([], ["0"] * header.groups) else []


def _is_a_row(sizes: re.Match[str], text: str, below: _Grid, legend: Legend) -> bool:
    """Return whether numbers that could be the sizes of the grid below them are its first row.

    They are if they are as many as its columns, and could be marks of it. In this 3x2 grid, `2 2` could not
    be: with `--wall 1 --door 2`, the door is already there.

        2 2
        0 1
        0 2
    """
    whole = _grid(text, legend, sized=True)
    if not whole.shape:
        return False
    marks = set(chain.from_iterable(below.rows))

    def could_be_a_mark(mark: str) -> bool:
        if (kind := legend.kind_of_named(mark)) in legend.ends:
            return mark not in marks and whole.rows[0].count(mark) == 1
        return kind is not None or mark in marks

    return all(map(could_be_a_mark, whole.rows[0][: len(sizes.groups())]))


def _refuse_misfit(sizes: re.Match[str], grid: _Grid) -> None:
    with _locating(grid):
        require_rectangle(grid.rows)
    one, other = int(sizes[1]), int(sizes[2])
    height, width = len(grid.rows), len(grid.rows[0])
    line = 1 + sizes.string.count("\n", 0, sizes.start(1))
    cause = f"the sizes are {one} and {other}, but the map has {counted(height, 'row')} of {width}"
    note = difference(height * width, one * other) if height * width != one * other else ""
    if (height, width) == (other, one):
        note = "rows and columns look swapped"
    raise MazeError(f"{cause} ({note})" if note else cause, line=line)
