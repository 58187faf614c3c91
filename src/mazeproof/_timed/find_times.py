"""Finds every feasible T of a maze, and on request counts the paths of each."""

from contextlib import suppress
from typing import TYPE_CHECKING

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget, Progress
from mazeproof._core.errors import OUT_OF_BUDGET, Interrupted, MazeError, OutOfReach
from mazeproof._core.frozen import FrozenMap
from mazeproof._core.maze import grid_of
from mazeproof._timed.api import has_large_kernels
from mazeproof._timed.engine.frontier.counting import count_paths
from mazeproof._timed.length_set import each_member, highest, set_of
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.each_time import PlainSearch
from mazeproof._timed.reasons import Survey, survey_with_path
from mazeproof._timed.room import memory_beside
from mazeproof._timed.settings import DEFAULT, Settings
from mazeproof._timed.times import Times

if TYPE_CHECKING:
    from mazeproof._timed.engine.schedule.chain_search import ChainSearch

_SECONDS_BEFORE_COUNTING = 1.0  # all the search that a map gets if its count is then refused


def times(
    maze: TimedMaze,
    *,
    count: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Times:
    """Return every T for which a path of exactly T moves exists; with `count`, also how many each has.

    The maze's own `time` plays no part. The limits are those of `solve`: what they leave open is listed in
    the answer's `unknown`, and Ctrl-C raises `Interrupted`.

    >>> found = times(TimedMaze(["S..", "...", "..D"]), count=True)
    >>> found.feasible, found.counts[6], len(found.path(8))
    ((4, 6, 8), 4, 8)
    """
    if not isinstance(maze, TimedMaze):
        raise MazeError("times takes a timed maze")
    return find_times(maze, count, Budget(seconds, memory, threads, progress))


def find_times(maze: TimedMaze, count: bool, budget: Budget, settings: Settings = DEFAULT) -> Times:
    search = _search_for(maze, budget, settings)
    if search is None:
        return Times(maze, (), counts=FrozenMap({}) if count else None)
    counts = None
    refusal = "the count was interrupted" if count else None
    candidates = -1  # every T

    def answer() -> Times:
        paths = search.paths()
        unknown = search.possible & candidates & ~paths.lengths
        feasible = tuple(each_member(paths.lengths))
        return Times(
            maze, feasible, tuple(each_member(unknown)), search.certificate(), counts, refusal, paths
        )

    try:
        if count:
            search.settle(lambda: candidates, min(_SECONDS_BEFORE_COUNTING, budget.seconds_left() / 10))
            rest = budget.part(memory_bytes=memory_beside(budget, search.bytes_held))
            try:
                counts, refusal = FrozenMap(count_paths(maze, rest, settings, budget.memory_bytes)), None
            except OutOfReach as error:
                refusal = str(error)
                return answer()
            candidates = set_of(counts)
        # Lengths past the longest stay wanted even after a count, for the sake of their certificate.
        search.settle(lambda: candidates | -1 << highest(search.found))
    except KeyboardInterrupt:
        raise Interrupted(answer()) from None
    return answer()


def _search_for(maze: TimedMaze, budget: Budget, settings: Settings) -> "ChainSearch | PlainSearch | None":
    """Return None if the door cannot be reached."""
    if not has_large_kernels(settings):
        surveyed, path = survey_with_path(maze)
        return PlainSearch(maze, path, surveyed.upper, budget) if path else None
    from mazeproof._native import proofs
    from mazeproof._timed.engine.chain import chain_of
    from mazeproof._timed.engine.schedule.chain_search import ChainSearch

    with suppress(*OUT_OF_BUDGET):
        chain = chain_of(maze, budget)
        return None if chain is None else ChainSearch(chain, budget, settings)
    # The blocks are past the limits, but a survey still gives true bounds.
    path, same, other = proofs.survey(grid_of(maze).cells, maze.width)
    return PlainSearch(maze, path, Survey(len(path), same, other).upper, budget)
