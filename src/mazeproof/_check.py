"""Checks an answer against its maze, and on request settles the rest with the plain solver."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._core.errors import OUT_OF_BUDGET, MazeError
from mazeproof._core.record import FORMAT
from mazeproof._core.report import EvidenceError, Report, require
from mazeproof._core.wording import quoted
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.check import verdict as timed_check
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.check import claims as traps_check
from mazeproof._traps.maze import TrapMaze

if TYPE_CHECKING:
    from mazeproof._timed.times import Times

Record = Mapping[str, Any]


def check(
    maze: TrapMaze | TimedMaze,
    answer: "TrapAnswer | TimedAnswer | Times | Record",
    *,
    resolve: bool = False,
    strict: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
) -> Report:
    """Verify `answer`, or its JSON object, without trusting the solver that made it.

    The report says what was verified, and what the answer claims beyond its evidence.

    Args:
        maze: The maze that was answered.
        answer: What `solve` or `times` returned, or its JSON object.
        resolve: Whether the plain solver should settle the claims that have no evidence.
        strict: Whether a claim that is left unverified makes the report "undecided".
        seconds, memory: As for `solve`. Past them the report is "undecided".

    >>> check(TimedMaze("S.D", time=2), {"format": 1, "game": "traps"}).status
    'failed'
    """
    budget = Budget(seconds, memory)
    record = answer.to_json() if hasattr(answer, "to_json") else answer
    if not isinstance(maze, (TrapMaze, TimedMaze)) or not isinstance(record, Mapping):
        raise MazeError("check takes a maze, then an answer or its JSON object")
    if type(record.get("format")) is not int or record["format"] != FORMAT:
        raise MazeError(f"the answer's format is {quoted(record.get('format'))}; this version reads {FORMAT}")
    try:
        require(
            record.get("game") == maze.game, f"the maze is of the {maze.game} game, and the answer is not"
        )
        require(record.get("maze") == maze.digest, "the answer belongs to another maze")
        command = record.get("command")
        require(command in list(_CHECKS[maze.game]), f"{quoted(command)} is not a known command")
        report = _CHECKS[maze.game][str(command)](maze, record, resolve, budget)
        return replace(report, status="undecided") if strict and report and report.unverified else report
    except EvidenceError as fault:
        return Report("failed", fault=str(fault))
    except OUT_OF_BUDGET:
        return Report("undecided", (), ("the evidence; the checker ran out of time or memory",))


def _asked(record: Record, key: str, in_maze: int | None) -> int:
    """Return the health or time that the record answers for, which must be the maze's if it has one."""
    used: Any = record.get(key)
    require(type(used) is int and 0 <= used < 2**64, f'"{key}" must be a whole number, not {quoted(used)}')
    require(in_maze in (used, None), f"the answer is for {key} {used}, but the maze has {key} {in_maze}")
    return int(used)


def _check_traps(maze: TrapMaze, record: Record, resolve: bool, budget: Budget) -> Report:
    _asked(record, "health", maze.health)
    report = traps_check.check(maze, record, budget)
    if not (resolve and report.unverified):
        return report
    return _resolved(report, _resolve_traps(maze, Fraction(record["upper"]), budget))


def _resolve_traps(maze: TrapMaze, upper: Fraction, budget: Budget) -> Iterator[str]:
    from mazeproof._traps.plain.budgeted import best_chance

    best = best_chance(maze, budget)
    require(best <= upper, f"the plain solver finds a strategy that wins with chance {best}, above {upper}")
    yield f"the plain solver finds that the best chance is {best}"


def _check_timed(maze: TimedMaze, record: Record, resolve: bool, budget: Budget) -> Report:
    time = _asked(record, "time", maze.time)
    report, too_long = timed_check.check(maze, time, record, budget)
    if not (resolve and report.unverified):
        return report
    from mazeproof._timed.plain.resolve import resolve_answer

    return _resolved(report, resolve_answer(maze, record, too_long, budget))


def _check_times(maze: TimedMaze, record: Record, resolve: bool, budget: Budget) -> Report:
    from mazeproof._timed.check.feasible_times import check_times

    report, unproved = check_times(maze, record, budget)
    if not (resolve and report.unverified):
        return report
    from mazeproof._timed.plain.resolve import resolve_times

    return _resolved(report, resolve_times(maze, record, unproved, budget))


_CHECKS: dict[str, dict[str, Callable[[Any, Record, bool, Budget], Report]]] = {
    "traps": {"solve": _check_traps},
    "timed": {"solve": _check_timed, "times": _check_times},
}


def _resolved(report: Report, findings: Iterator[str]) -> Report:
    """Add the plain solver's findings to the report. It passes if the plain solver comes to its end."""
    try:
        for finding in findings:
            report = replace(report, verified=(*report.verified, finding))
    except OUT_OF_BUDGET:
        ran_out = "the plain solver ran out of time or memory before it could settle that"
        return Report("undecided", report.verified, (*report.unverified, ran_out))
    return Report("passed", report.verified)
