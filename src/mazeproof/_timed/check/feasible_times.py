"""Checks what `times` printed: the longest path, the shortest length, and the certificate."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, compress, count, islice, repeat
from operator import lt
from typing import Any, cast

from mazeproof._core.budget import Budget
from mazeproof._core.maze import grid_of
from mazeproof._core.report import EvidenceError, Report, require
from mazeproof._core.wording import counted, quoted
from mazeproof._timed.check.bounds import KINDS, colour_crossings, crossings_of, totals_of, upper_of
from mazeproof._timed.check.counts import check_counts, require_shortest_count
from mazeproof._timed.check.facts import Facts
from mazeproof._timed.check.verdict import cut_off, replay, replayed
from mazeproof._timed.maze import TimedMaze


def check_times(
    maze: TimedMaze, record: Mapping[str, Any], budget: Budget
) -> tuple[Report, Iterator[tuple[int, bool]]]:
    """Return the report, and each T that has no evidence, with whether it is claimed to be feasible."""
    used = record.get("time")
    require(used is None or (type(used) is int and used >= 0), '"time" must be a whole number or null')
    feasible, unknown = (_sorted_times(maze, record, key) for key in ("feasible", "unknown"))
    listed = bytearray(grid_of(maze).area)
    for time in budget.paced(chain(feasible, unknown)):
        listed[time] = True
    require(listed.count(True) == len(feasible) + len(unknown), "a T is listed as both feasible and unknown")
    check_counts(record, budget)
    facts = Facts(maze, budget)
    shortest = facts.reach.shortest
    longest, upper = max(feasible[-1:], default=None), max([*feasible[-1:], *unknown[-1:]], default=None)
    require(min(feasible[:1], default=None) == shortest, _fault_in_shortest(shortest))
    for key, value in (("shortest", shortest), ("longest", longest), ("upper", upper)):
        claimed = record.get(key)
        require(
            type(claimed) is type(value) and claimed == value, f'"{key}" is {quoted(claimed)}, not {value}'
        )
    certificate, counts = record.get("certificate"), record.get("counts")
    if longest is None or upper is None:
        require(not unknown and record.get("path") is None, _fault_in_shortest(None))
        require(certificate is None, "the door cannot be reached, so no certificate about blocks can hold")
        return Report("passed", (cut_off(facts.reach),)), iter(())
    replay(maze, record.get("path"), longest, budget)
    if counts is not None:
        require_shortest_count(counts[str(shortest)], facts)

    require(certificate is None or isinstance(certificate, Mapping), "the certificate must be an object")
    kind = "block-colours" if certificate is None else certificate.get("kind")
    crossings = (
        colour_crossings(maze, budget) if certificate is None else crossings_of(maze, certificate, budget)
    )
    allowed = f"{totals_of(crossings, budget):b}"[::-1].ljust(len(listed), "0")
    for time in budget.paced(compress(count(), listed)):
        if allowed[time] == "0":
            raise EvidenceError(f"{time} is listed, but the certificate rules it out")
    searched = array(
        "i", (time for time, digit in enumerate(budget.paced(allowed)) if digit == "1" and not listed[time])
    )

    verified = [
        f"the shortest path has {counted(feasible[0], 'move')}",
        replayed(maze, longest),
        f"by {KINDS[kind]}, no path has more than {upper_of(crossings)} moves",
    ]
    unverified = []
    if searched:
        unverified.append(f"that {_some(searched)} cannot be met; an exhausted search leaves no certificate")
    else:
        verified.append("every T that is not listed is impossible")
    between = feasible[1:-1]
    if maze.door_anywhere:
        require(len(feasible) == longest, "a T below the longest is not listed, but the path passes it")
        verified.append("every shorter T is met by a beginning of that path")
        between = ()
    if between:
        unverified.append(f"that {_some(between)} can be met; the answer holds only the longest path")
    if counts is not None or record.get("total") is not None:
        unverified.append("the counts, which leave no certificate")
    doubted = searched[:1] if maze.door_anywhere else searched  # A longer path would begin with that one.
    unproved = chain(zip(between, repeat(True)), zip(doubted, repeat(False)))
    # An "upper" that no certificate reaches is a NO that can be neither verified nor refuted.
    return Report(
        "passed" if upper == allowed.rindex("1") else "undecided", tuple(verified), tuple(unverified)
    ), unproved


def _sorted_times(maze: TimedMaze, record: Mapping[str, Any], key: str) -> Sequence[int]:
    times: Any = record.get(key)
    require(
        isinstance(times, (list, tuple))
        and set(map(type, times)) <= {int}
        and all(map(lt, times, islice(times, 1, None)))
        and (not times or (times[0] > 0 and times[-1] < grid_of(maze).area)),
        f'"{key}" must be a rising list of seconds that the map has room for',
    )
    return cast("Sequence[int]", times)


def _fault_in_shortest(shortest: int | None) -> str:
    if shortest is None:
        return "the door cannot be reached, but the answer gives a T or a path"
    return f"the shortest path has {shortest} moves, and that is not the first feasible T"


def _some(times: Sequence[int]) -> str:
    more = f" and {len(times) - 5} more" if len(times) > 5 else ""
    return f"T = {', '.join(map(str, times[:5]))}{more}"
