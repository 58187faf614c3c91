"""Answers one T on a map of up to 64 cells, by depth-first search on a bitboard."""

from mazeproof import _native
from mazeproof._core.maze import grid_of
from mazeproof._timed.answer import TimedAnswer, verdict_of
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import EXHAUSTED, simplest_reason
from mazeproof._timed.settings import Settings

if _native.missing("bitboard") is None:
    from mazeproof._native import bitboard


def solve_small(maze: TimedMaze, time: int, settings: Settings) -> TimedAnswer | None:
    """Return None if the map is too large, or is not settled in some milliseconds."""
    cells = grid_of(maze).cells
    if not _native.available("bitboard") or len(cells) > settings.bitboard_cells or maze.door_anywhere:
        return None
    shortest, same, other, finished, path = bitboard.solve(
        cells, maze.width, time, settings.bitboard_steps, settings.steps_before_table, settings.table_bits
    )
    if path:
        return verdict_of(maze, path)
    if finished:
        return verdict_of(maze, None, simplest_reason(time, shortest, same, other) or EXHAUSTED)
    return None
