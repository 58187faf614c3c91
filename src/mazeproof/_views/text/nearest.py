"""The times nearest to a maze's own at which the door can be reached."""

from collections.abc import Sequence

from mazeproof._core.budget import Budget
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.api import solve, times
from mazeproof._timed.maze import trusted_maze
from mazeproof._timed.times import in_words
from mazeproof._views.phrases import listed

_LONGEST_LIST = 160  # characters


def nearest_times(answer: TimedAnswer, budget: Budget) -> str:
    """Return what to try in place of the time of a NO, or "" if no time works."""
    maze, time, reason = answer.maze, answer.maze.time, answer.reason
    assert time is not None
    assert reason is not None
    if reason["kind"] == "unreachable":
        return ""
    # These two need not wait for the longest path, which is the hard part of `times`.
    if reason["kind"] == "distance":
        return _nearest([reason["shortest"]])
    if reason["kind"] == "parity" and not budget.spent():
        beside = {near: solve(trusted_maze(maze.map, near), budget) for near in (time - 1, time + 1)}
        working = [near for near, other in beside.items() if other.verdict == "YES"]
        if working and all(other.settled for other in beside.values()):
            return _nearest(working)
    if budget.spent():
        return "The limits left no time to look for the nearest time that works."

    found = times(maze, **budget.limits_left())
    gap = min(abs(other - time) for other in found.feasible)
    nearest = [other for other in found.feasible if abs(other - time) == gap]
    if any(0 < abs(other - time) <= gap for other in found.unknown):
        return f"The nearest time known to work is {nearest[0]}. Some that are no farther are not settled."
    everything = in_words(found.feasible)
    if found.unknown or len(found.feasible) == len(nearest) or len(everything) > _LONGEST_LIST:
        return _nearest(nearest)
    return f"{_nearest(nearest)} All that work: {everything}."


def _nearest(working: Sequence[int]) -> str:
    if len(working) == 1:
        return f"The nearest time that works is {working[0]}."
    return f"The nearest times that work are {listed(working)}."
