"""The times nearest to a maze's own at which the door can be reached."""

from mazeproof._budget import Budget
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import survey
from mazeproof._timed.solve import solve
from mazeproof._views.phrases import listed


def nearest_times(answer: TimedAnswer, budget: Budget) -> str:
    """Return a sentence on the nearest times that work, for a NO."""
    maze, time = answer.maze, answer.maze.time
    assert time is not None
    found = survey(maze)
    if found.shortest < 0:
        return ""
    candidates = sorted(range(found.shortest, found.upper + 1, 2), key=lambda other: abs(other - time))
    working: list[int] = []
    for other in candidates:
        if working and abs(other - time) > abs(working[0] - time):
            break
        verdict = solve(TimedMaze._trusted(maze.map, other), budget).verdict
        if verdict == "UNKNOWN":
            return "The nearest time that works was not found within the limits."
        if verdict == "YES":
            working.append(other)
    if len(working) == 1:
        return f"The nearest time that works is {working[0]}."
    return f"The nearest times that work are {listed(working)}."
