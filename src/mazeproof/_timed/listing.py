"""Lists the paths of one length, lazily and within limits."""

from collections.abc import Iterator
from time import monotonic

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._core.errors import OUT_OF_BUDGET, MazeError, OutOfReach, limit_passed
from mazeproof._core.wording import quoted
from mazeproof._timed.api import has_large_kernels
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import DEFAULT, Settings


def paths(
    maze: TimedMaze,
    *,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> Iterator[str]:
    """Yield each path of exactly `maze.time` moves once, in no promised order.

    Paths are found only as they are asked for, so taking two tells none, one and many apart. The listing ends
    only when it is proved that there are no more. If it has searched for `seconds` in all, or needs more than
    `memory` MiB, it raises `OutOfReach`. The time that the caller spends between paths does not count.

    >>> sorted(paths(TimedMaze(["S..", "...", "..D"], time=8)))
    ['DDRUURDD', 'RRDLLDRR']
    """
    if not isinstance(maze, TimedMaze):
        raise MazeError(f"only a TimedMaze has paths to list, not {quoted(maze)}")
    if maze.time is None:
        raise MazeError("the maze has no time: give the second at which the door opens")
    return find_paths(maze, maze.time, Budget(seconds, memory, threads))


def find_paths(maze: TimedMaze, time: int, budget: Budget, settings: Settings = DEFAULT) -> Iterator[str]:
    if has_large_kernels(settings):
        from mazeproof._timed.engine.frontier.enumeration import list_paths

        listing = list_paths(maze, time, budget, settings)
    else:
        from mazeproof._timed.plain import listing as plain_listing

        listing = plain_listing.list_paths(maze, time, budget)
    return _metered(listing, budget, budget.seconds_left())


def _metered(listing: Iterator[str], budget: Budget, seconds: float) -> Iterator[str]:
    """Run the budget's clock only while `listing` is at work."""
    limit = "time"
    try:
        while seconds > 0:
            budget.deadline = monotonic() + seconds
            if (path := next(listing, None)) is None:
                return
            seconds = budget.seconds_left()
            yield path
    except OUT_OF_BUDGET as error:
        limit = limit_passed(error)
    raise OutOfReach(f"the {limit} ran out while listing paths; there may be more")
