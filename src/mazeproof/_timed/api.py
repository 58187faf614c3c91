"""Chooses how to answer a timed maze."""

from mazeproof import _native
from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, Interrupted, MazeError
from mazeproof._core.maze import grid_of
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import EXHAUSTED, simplest_reason, survey
from mazeproof._timed.settings import DEFAULT, Settings

if _native.missing("bitboard") is None:
    from mazeproof._native import bitboard


def solve(maze: TimedMaze, budget: Budget, settings: Settings = DEFAULT) -> TimedAnswer:
    """Return YES with a path, NO with the simplest true reason, or UNKNOWN if the budget runs out."""
    time = maze.time
    if time is None:
        raise MazeError("the maze has no time: give the second at which the door opens, as `time` or --time")
    cells = grid_of(maze).cells
    if settings.kernels and _native.available("bitboard") and len(cells) <= settings.bitboard_cells:
        shortest, same, other, finished, path = bitboard.solve(
            cells,
            maze.width,
            time,
            settings.bitboard_steps,
            settings.steps_before_table,
            settings.table_bits,
        )
        if path:
            return TimedAnswer(maze, "YES", path)
        if finished:
            return TimedAnswer(maze, "NO", None, simplest_reason(time, shortest, same, other) or EXHAUSTED)
    if not has_large_kernels(settings):
        return solve_plainly(maze, time, budget)
    from mazeproof._timed.engine.one_time import solve as solve_large

    return solve_large(maze, time, budget, settings)


def has_large_kernels(settings: Settings = DEFAULT) -> bool:
    return settings.kernels and all(map(_native.available, ("proofs", "paths", "frontier")))


def solve_plainly(maze: TimedMaze, time: int, budget: Budget) -> TimedAnswer:
    """Answer with Python alone."""
    from mazeproof._timed.plain.budgeted import find_path

    found = survey(maze)
    if reason := simplest_reason(time, *found):
        return TimedAnswer(maze, "NO", reason=reason)
    unsettled = TimedAnswer(maze, "UNKNOWN", shortest=found.shortest, upper=found.upper)
    try:
        path = find_path(maze, time, budget)
    except OUT_OF_BUDGET:
        return unsettled
    except KeyboardInterrupt:
        raise Interrupted(unsettled) from None
    return TimedAnswer(maze, "YES", path) if path else TimedAnswer(maze, "NO", reason=EXHAUSTED)
