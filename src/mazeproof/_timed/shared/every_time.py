"""Drives a search until every T is settled, and on request counts the paths of each."""

from collections.abc import Callable
from typing import Protocol

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, Interrupted, OutOfReach, limit_passed
from mazeproof._core.frozen import FrozenMap
from mazeproof._timed.answer import Reason
from mazeproof._timed.length_set import EVERY_LENGTH, LengthSet, at_least, each_member, highest, set_of
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.shared.limits import memory_beside, why_not_counted
from mazeproof._timed.shared.witnesses import Paths
from mazeproof._timed.times import Times

# All the search that a map gets if its count is then refused: so many seconds, or this share of the time.
_SECONDS_BEFORE_COUNTING = 1.0
_SHARE_BEFORE_COUNTING = 0.1

INTERRUPTED = "the count was interrupted"


class LengthSearch(Protocol):
    """The lengths `found` have a path. `settle` works until each wanted one is found or not `possible`."""

    found: LengthSet
    possible: LengthSet

    @property
    def bytes_held(self) -> int: ...
    def settle(self, wanted: Callable[[], LengthSet], seconds: float = ...) -> None: ...
    def paths(self) -> Paths: ...
    def certificate(self) -> Reason | None: ...


def seconds_beside_count(budget: Budget) -> float:
    return min(_SECONDS_BEFORE_COUNTING, _SHARE_BEFORE_COUNTING * budget.seconds_left())


def settle_every_time(
    maze: TimedMaze,
    search: LengthSearch | None,
    counter: Callable[[Budget], dict[int, int]] | None,
    budget: Budget,
) -> Times:
    """`search` is None if the door cannot be reached, and `counter` is None if no counts are wanted."""
    if search is None:
        return Times(maze, (), counts=FrozenMap({}), total=0) if counter else Times(maze, ())
    counts = None
    refusal = INTERRUPTED if counter else None
    candidates = EVERY_LENGTH

    def answer() -> Times:
        paths = search.paths()
        feasible = tuple(each_member(paths.lengths))
        unknown = tuple(each_member(search.possible & candidates & ~paths.lengths))
        total = None if counts is None else sum(counts.values())
        return Times(maze, feasible, unknown, search.certificate(), counts, refusal, paths, total=total)

    try:
        if counter:
            search.settle(lambda: candidates, seconds_beside_count(budget))
            rest = budget.part(memory_bytes=memory_beside(budget, search.bytes_held))
            try:
                counts, refusal = FrozenMap(counter(rest)), None
            except OutOfReach as error:
                refusal = str(error)
            except OUT_OF_BUDGET as error:
                refusal = why_not_counted(limit_passed(error), budget)
            if counts is None:
                return answer()
            candidates = set_of(counts)
        # Lengths past the longest stay wanted even after a count, for the sake of their certificate.
        search.settle(lambda: candidates | at_least(EVERY_LENGTH, highest(search.found)))
    except KeyboardInterrupt:
        raise Interrupted(answer()) from None
    return answer()
