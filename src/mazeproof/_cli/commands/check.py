"""Verify saved answers without trusting the solver.

It replays paths and strategies, verifies certificates and derives each reason for NO afresh, then says
what it could not show. Exit status: 0 passed, 1 a fault was found, 3 some case is undecided.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from mazeproof._check import check
from mazeproof._cli import options, status
from mazeproof._core.errors import MazeError
from mazeproof._core.report import Report
from mazeproof._core.wording import counted, printable, quoted
from mazeproof._formats.answers import numbered_records
from mazeproof._formats.read import load_all
from mazeproof._formats.recognise import read
from mazeproof._formats.source import Overrides, opened, shown_name, whole_text
from mazeproof._games import Maze

EXAMPLE = """mazeproof check examples/timed_sample.in answers.jsonl
mazeproof solve --json examples/traps_sample.in | mazeproof check examples/traps_sample.in - --strict"""

_STATUS = {"passed": status.ANSWERED, "failed": status.FAULT_FOUND, "undecided": status.NOT_SETTLED}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the maze file; - reads standard input")
    parser.add_argument("answers", metavar="ANSWERS", help="what --json printed; - reads standard input")
    parser.add_argument("--resolve", action="store_true", help="settle the rest with the plain solver")
    parser.add_argument("--strict", action="store_true", help="exit 3 if any claim is left unverified")
    options.add_maze_options(parser)
    options.add_limit_options(parser)


def run(arguments: Namespace) -> int:
    if arguments.file == arguments.answers == "-":
        raise MazeError("the maze and the answers cannot both come from standard input")
    mazes = _Mazes(arguments.file)
    tally: Counter[str] = Counter()
    hints: set[str] = set()
    for line, record in _records_for(arguments):
        try:
            report = _check_record(mazes, record, arguments)
        except MazeError as error:
            raise (
                error if error.file else MazeError(error.cause, shown_name(arguments.answers), line)
            ) from None
        print(f"case {record['case']}{_changes(record, arguments)}: {report}", flush=True)
        tally[report.status] += 1
        hints.update(_hint(claim, arguments.resolve) for claim in report.unverified)
    if not tally:
        wanted = "answer" if arguments.case is None else f"answer for case {arguments.case}"
        raise MazeError(f"there is no {wanted} to check", shown_name(arguments.answers))

    outcomes = ", ".join(f"{tally[name]} {name}" for name in _STATUS if tally[name])
    print(f"{counted(tally.total(), 'answer')}: {outcomes}")
    if arguments.case is None and (unanswered := mazes.count_unanswered()):
        print(f"not checked: {counted(unanswered, 'case')} of the file with no answer")
    for hint in sorted(filter(None, hints)):
        status.tell(hint)
    return status.worst(*(_STATUS[name] for name in tally))


def _hint(claim: str, resolved: bool) -> str:
    """Say what could verify a claim that was not, going by its words."""
    if "ran out of" in claim:
        return "where time or memory ran out, try more --seconds or --memory"
    if resolved:
        return ""
    if claim.startswith(("the count", "the total")):
        return "to verify a count, add --resolve, which counts again"
    if claim.endswith("UNKNOWN"):
        return "to settle an UNKNOWN, answer again with more --seconds or --memory"
    return "for what was not verified, answer again with --prove, or add --resolve here"


def _records_for(arguments: Namespace) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the answers to check. If they are to several files, and one is FILE, only those to FILE."""

    def names_file(record: dict[str, Any]) -> bool:
        return _is_same_file(str(record.get("file")), arguments.file)

    records = numbered_records(arguments.answers)
    opening = list(islice(records, 1))
    # Most often the first answer names the file, and then no answer is read twice.
    by_name = any(names_file(record) for _, record in opening)
    if not by_name and Path(arguments.answers).is_file():
        by_name = any(names_file(record) for _, record in records)
        records = islice(numbered_records(arguments.answers), 1, None)
    elif not by_name:
        opening += records
        by_name = any(names_file(record) for _, record in opening)
    others = 0
    for line, record in chain(opening, records):
        if by_name and not names_file(record):
            others += 1
        elif arguments.case in (None, record.get("case")):
            yield line, record
    if others:
        print(f"not checked: {counted(others, 'answer')} to other files")


@lru_cache(maxsize=16)
def _is_same_file(one: str, other: str) -> bool:
    try:
        return one == other or Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def _check_record(mazes: "_Mazes", record: dict[str, Any], arguments: Namespace) -> Report:
    number = record.get("case")
    if type(number) is not int or number < 1:
        raise MazeError(f'"case" must be a whole number from 1 up, not {quoted(number)}')
    maze = mazes.case(number, _overrides(record, options.overrides(arguments)))
    if maze is None:
        return Report("failed", fault="the file has no such case, so the answer belongs to another maze")
    return check(
        maze,
        record,
        resolve=arguments.resolve,
        strict=arguments.strict,
        seconds=arguments.seconds,
        memory=arguments.memory,
    )


def _changes(record: dict[str, Any], arguments: Namespace) -> str:
    """Say which flags changed the file's own question, so that no one takes the answer for the file's."""
    flags = options.as_flags(_overrides(record, options.overrides(arguments)))
    return printable(f", read with {flags}") if flags else ""


def _overrides(record: dict[str, Any], flags: Overrides) -> Overrides:
    """Return the flags of this run, completed by those with which the answer was made."""
    saved = record.get("options", {})
    if not isinstance(saved, dict):
        raise MazeError(f'"options" must be an object, not {quoted(saved)}')
    return flags._replace(
        **{name: saved.get(name) for name, value in flags._asdict().items() if value is None}
    )


class _Mazes:
    """The cases of a file. Answers in the file's own order cost one pass over it."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._text: str | None = None
        if not Path(file).is_file():
            with opened(file) as pieces:
                self._text = whole_text(pieces)
        self._overrides: Overrides | None = None
        self._ahead: Iterator[Maze] = iter(())
        self._number = 0
        self._maze: Maze | None = None
        self._answered = bytearray()

    def case(self, number: int, overrides: Overrides) -> Maze | None:
        if number < self._number or overrides != self._overrides:
            self._overrides, self._ahead, self._number = overrides, self._read(overrides), 0
        while self._number < number:
            if (maze := next(self._ahead, None)) is None:
                return None
            self._maze, self._number = maze, self._number + 1
        self._answered += bytes(max(0, number - len(self._answered)))
        self._answered[number - 1] = True
        return self._maze

    def count_unanswered(self) -> int:
        return self._number + sum(1 for _ in self._ahead) - sum(self._answered)

    def _read(self, overrides: Overrides) -> Iterator[Maze]:
        if self._text is None:
            yield from load_all(self._file, **overrides._asdict())
            return
        try:
            yield from read(iter([self._text]), overrides)
        except MazeError as error:
            raise MazeError(error.cause, shown_name(self._file), error.line) from None
