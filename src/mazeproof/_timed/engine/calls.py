"""The calls of `api.Calls`, answered with the kernels."""

from contextlib import suppress
from functools import partial

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET
from mazeproof._core.maze import grid_of
from mazeproof._native import proofs
from mazeproof._timed.engine.frontier.counting import count_one_length, count_paths, count_total
from mazeproof._timed.engine.listing import list_paths
from mazeproof._timed.engine.one_time import search_of, solve
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.plain.budgeted import plain_search
from mazeproof._timed.reasons import Survey
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.every_time import LengthSearch, settle_every_time
from mazeproof._timed.times import Times

__all__ = ["count_one_length", "count_paths", "count_total", "list_paths", "solve", "times"]


def times(maze: TimedMaze, count: bool, budget: Budget, settings: Settings) -> Times:
    counter = partial(count_paths, maze, settings=settings) if count else None
    return settle_every_time(maze, _search_for(maze, budget, settings), counter, budget)


def _search_for(maze: TimedMaze, budget: Budget, settings: Settings) -> LengthSearch | None:
    with suppress(*OUT_OF_BUDGET):
        return search_of(maze, budget, settings)
    # The blocks are past the limits, but a survey still gives true bounds.
    path, same, other = proofs.survey(grid_of(maze).cells, maze.width)
    upper = Survey(len(path), same, other, maze.door_anywhere).upper
    return plain_search(maze, path, upper, budget) if path else None
