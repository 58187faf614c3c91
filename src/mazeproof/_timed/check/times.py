"""Checks what `times` printed: the longest path, the shortest length, and the certificate."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from mazeproof._budget import Budget
from mazeproof._errors import quoted
from mazeproof._report import Report, require
from mazeproof._timed.check import distances_from_start, replay
from mazeproof._timed.check.blocks import split
from mazeproof._timed.check.bounds import KINDS, colour_bound, crossings_of, totals_of
from mazeproof._timed.maze import TimedMaze


def check_times(maze: TimedMaze, record: Mapping[str, Any], budget: Budget) -> tuple[Report, dict[int, bool]]:
    """Return the report, and each T that has no evidence, with whether it is claimed to be feasible."""
    feasible, unknown = (_sorted_times(maze, record, key) for key in ("feasible", "unknown"))
    listed = {*feasible, *unknown}
    require(len(listed) == len(feasible) + len(unknown), "a T is listed as both feasible and unknown")
    _check_counts(record.get("counts"), feasible, listed)
    shortest = distances_from_start(maze).get(maze.door)
    longest, upper = max(feasible, default=None), max(listed, default=None)
    require(min(feasible, default=None) == shortest, _fault_in_shortest(shortest))
    for key, value in (("shortest", shortest), ("longest", longest), ("upper", upper)):
        claimed = record.get(key)
        require(
            type(claimed) is type(value) and claimed == value, f'"{key}" is {quoted(claimed)}, not {value}'
        )
    if longest is None or upper is None:
        require(not listed and record.get("path") is None, _fault_in_shortest(None))
        return Report("passed", ("walls cut the door off from the start",)), {}
    replay(maze, record.get("path"), longest)

    certificate = record.get("certificate")
    if certificate is None:
        certificate = {"kind": "block-colours", "upper": sum(map(colour_bound, split(maze))), "blocks": []}
    require(isinstance(certificate, Mapping), "the certificate must be an object")
    digits = f"{totals_of(crossings_of(maze, certificate, budget)):b}"
    allowed = {time for time, digit in enumerate(reversed(digits)) if digit == "1"}
    require(
        listed <= allowed, f"{min(listed - allowed, default=0)} is listed, but the certificate rules it out"
    )

    verified = [
        f"the shortest path has {shortest} moves",
        f"the path reaches the door at second {longest} and repeats no cell",
        f"by {KINDS[certificate['kind']]}, no path has more than {certificate['upper']} moves",
    ]
    unverified = []
    if searched := sorted(allowed - listed):
        unverified.append(f"that {_some(searched)} cannot be met; an exhausted search leaves no certificate")
    else:
        verified.append("every T that is not listed is impossible")
    if between := feasible[1:-1]:
        unverified.append(f"that {_some(between)} can be met; the answer holds only the longest path")
    if record.get("counts") is not None:
        unverified.append("the counts, which leave no certificate")
    unproved = dict.fromkeys(between, True) | dict.fromkeys(searched, False)
    # An "upper" that no certificate reaches is a NO that can be neither verified nor refuted.
    return Report(
        "passed" if upper == max(allowed) else "undecided", tuple(verified), tuple(unverified)
    ), unproved


def _sorted_times(maze: TimedMaze, record: Mapping[str, Any], key: str) -> list[int]:
    times: Any = record.get(key)
    require(
        isinstance(times, (list, tuple))
        and all(type(time) is int and 0 < time < len(maze._cells) for time in times)
        and all(earlier < later for earlier, later in pairwise(times)),
        f'"{key}" must be a rising list of seconds that the map has room for',
    )
    return list(times)


def _check_counts(counts: Any, feasible: list[int], listed: set[int]) -> None:
    if counts is None:
        return
    require(isinstance(counts, Mapping), '"counts" must be an object')
    require(
        all(isinstance(n, str) and n.isascii() and n.isdecimal() and n[0] != "0" for n in counts.values()),
        "each count must be a positive whole number, written as a string",
    )
    fault = "the counts must be for exactly the feasible T"
    require(set(map(str, feasible)) <= counts.keys() <= set(map(str, listed)), fault)


def _fault_in_shortest(shortest: int | None) -> str:
    if shortest is None:
        return "the door cannot be reached, but the answer gives a T or a path"
    return f"the shortest path has {shortest} moves, and that is not the first feasible T"


def _some(times: list[int]) -> str:
    more = f" and {len(times) - 5} more" if len(times) > 5 else ""
    return f"T = {', '.join(map(str, times[:5]))}{more}"
