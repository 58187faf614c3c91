"""Answers one T on a map of any size, doing only the work that this T needs."""

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, Interrupted
from mazeproof._core.maze import grid_of
from mazeproof._native import proofs
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.engine.bounds.proof import reason_against
from mazeproof._timed.engine.chain import chain_of
from mazeproof._timed.engine.schedule.chain_search import ChainSearch
from mazeproof._timed.length_set import LengthSet, at_least, has, highest, only
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import EXHAUSTED, Survey, simplest_reason
from mazeproof._timed.settings import DEFAULT, Settings

_SECONDS_FOR_A_CERTIFICATE = 2.0


def solve(maze: TimedMaze, time: int, budget: Budget, settings: Settings = DEFAULT) -> TimedAnswer:
    """Return YES with a path, NO with the simplest reason found, or UNKNOWN if the budget runs out."""
    shortest_path, same, other = proofs.survey(grid_of(maze).cells, maze.width)
    shortest = len(shortest_path) or -1
    if reason := simplest_reason(time, shortest, same, other):
        return TimedAnswer(maze, "NO", reason=reason)
    if time == shortest:
        return TimedAnswer(maze, "YES", shortest_path)
    surveyed = TimedAnswer(maze, "UNKNOWN", shortest=shortest, upper=Survey(shortest, same, other).upper)
    try:
        chain = chain_of(maze, budget)
        assert chain is not None
        search = ChainSearch(chain, budget, settings)
    except OUT_OF_BUDGET:
        return surveyed
    except KeyboardInterrupt:
        raise Interrupted(surveyed) from None

    def wanted() -> LengthSet:
        # While no path is long enough, ask whether any is: a bound that says no has a certificate.
        too_short = highest(search.found) < time and has(search.possible, time)
        return at_least(search.possible, time) if too_short else only(time)

    def answer() -> TimedAnswer:
        if has(search.found, time):
            return TimedAnswer(maze, "YES", search.paths().path(time))
        if has(search.possible, time):
            return TimedAnswer(maze, "UNKNOWN", shortest=shortest, upper=highest(search.possible))
        return TimedAnswer(maze, "NO", reason=reason_against(time, chain, search.proofs) or EXHAUSTED)

    try:
        if settings.aim and has(search.possible, time):
            search.aim(time)
        search.settle(wanted)
        if highest(search.found) < time and has(search.uncertified(), time):
            # If a search alone ruled this T out, a bound may still certify that.
            search.settle(lambda: at_least(search.possible, time), _SECONDS_FOR_A_CERTIFICATE)
    except KeyboardInterrupt:
        raise Interrupted(answer()) from None
    return answer()
