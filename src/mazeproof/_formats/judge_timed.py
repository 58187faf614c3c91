"""Reads the judge's format of the timed game, one case at a time."""

import re
from collections.abc import Iterator

from mazeproof._core.errors import MazeError
from mazeproof._core.grid import MAX_CELLS
from mazeproof._core.repair import output_heading
from mazeproof._core.validate import require_whole
from mazeproof._formats.buffer import TIMED_HEADER, TRAPS_HEADER, TextBuffer
from mazeproof._formats.drawn import fit_rows, locating, require_size, timed_maze
from mazeproof._formats.source import Overrides
from mazeproof._timed.maze import CLEAN_CELLS, MAX_TIME, TimedMaze, trusted_maze

# "2 2 3 S. .D": three whole numbers, and all up to the next digit.
_CASE = re.compile(r"\s*([0-9]{1,15})\s+([0-9]{1,15})\s+([0-9]{1,15})(?![.,]?[0-9])([^0-9]*)")
_LONGEST_QUICK_MAP = 2**16  # characters; splitting a longer one could make a million strings


def read(buffer: TextBuffer, overrides: Overrides) -> Iterator[TimedMaze]:
    """Yield each case as soon as the text after it shows that its map has ended."""
    time_override, as_drawn = overrides.time, not overrides.changes_the_map
    if time_override is not None:
        time_override = require_whole(time_override, "time", 0, MAX_TIME)
    number = 1
    while True:
        found = _CASE.match(buffer.text, buffer.at)
        if not (found and found[4]):  # The header may be cut off by the buffer's edge.
            numbers, _ = buffer.header()
            found = _CASE.match(buffer.text, buffer.at)
            if not (numbers or buffer.text[buffer.at :].strip()):
                return
            if not found:
                raise buffer.header_error(f"the header of case {number}, {TIMED_HEADER}")
        height, width, time = int(found[1]), int(found[2]), int(found[3])
        if not 0 < height * width <= MAX_CELLS:
            if height == width == time == 0:
                _warn_of_unread_cases(buffer, found.end())
                return
            require_size(height, width, buffer.line(found.start(1)))
        if found.end() == len(buffer.text) and buffer.refill():
            continue

        time = time if time_override is None else time_override
        rows = found[4].split() if len(found[4]) <= _LONGEST_QUICK_MAP else []
        fits = width > 1 and len(rows) == height and set(map(len, rows)) == {width}
        if fits and as_drawn and CLEAN_CELLS.fullmatch("".join(rows)):
            maze = trusted_maze(tuple(rows), time)
        else:
            heading = output_heading(buffer.text, *found.span(4))
            maze = _untidy_maze(buffer, found, heading, number, time, overrides)
            if heading is not None:
                yield maze
                return
        buffer.at = found.end()
        number += 1
        yield maze


def _untidy_maze(
    buffer: TextBuffer,
    found: re.Match[str],
    heading: int | None,
    number: int,
    time: int,
    overrides: Overrides,
) -> TimedMaze:
    text, stopper = found[4], buffer.text[found.end() : found.end() + 1]
    if heading is not None:
        text, stopper = buffer.text[found.start(4) : heading], ""
    if stopper and not text.strip(" "):
        raise buffer.header_error(f"the header of case {number}, {TIMED_HEADER}")
    line = buffer.line(found.start(4))
    if "$" in text and overrides.start is None and not overrides.names_terrain:
        raise MazeError(f"the map has a $ as in traps, whose header is {TRAPS_HEADER}", line=line)
    rows = fit_rows(text, int(found[1]), int(found[2]), line, f"case {number}", stopper)
    with locating(text, line):
        return timed_maze(rows, overrides, time)


def _warn_of_unread_cases(buffer: TextBuffer, position: int) -> None:
    if (found := _CASE.match(buffer.text, position)) and int(found[1]):
        import logging

        message = "line %d: more cases follow the closing `0 0 0`; like the judge, mazeproof stops there."
        logging.getLogger("mazeproof").warning(message, buffer.line(position))
