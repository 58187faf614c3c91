"""Answers every case of some files and prints the results: the loop of `solve` and `times`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from mazeproof._cli import options, status
from mazeproof._cli.cases import Case, each_case
from mazeproof._cli.progress import Watcher
from mazeproof._errors import Interrupted, MazeError


class Answer(Protocol):
    """Its `str` is the plain output."""

    @property
    def settled(self) -> bool: ...

    def to_json(self, file: str | None, case: int) -> dict[str, Any]: ...


SomeAnswer = TypeVar("SomeAnswer", bound=Answer)


def add_answering_options(parser: ArgumentParser) -> None:
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="one JSON object a line, with the evidence")
    style.add_argument("--table", action="store_true", help="label each answer with its file and title")
    options.add_maze_options(parser)
    options.add_limit_options(parser)


def answer_all(
    files: list[str],
    arguments: Namespace,
    work: Callable[..., SomeAnswer],
    what_is_proved: Callable[[SomeAnswer], str],
) -> int:
    """Print `work(maze, seconds=, memory=, threads=, progress=)` for each case; return the exit status.

    `what_is_proved` describes an answer that is not settled.
    """
    work = partial(work, **options.limits(arguments))
    line_for = _formatter(files, arguments)
    watched = sys.stderr.isatty()
    outcome = status.ANSWERED
    for case in each_case(files, arguments):
        answer = case if isinstance(case, MazeError) else _attempt(work, case, watched)
        if isinstance(answer, MazeError):
            status.tell(answer)
            outcome = status.worst(outcome, status.BAD_INPUT)
            continue
        assert isinstance(case, Case)
        interrupted = isinstance(answer, Interrupted)
        if interrupted:
            answer = answer.answer
        sys.stdout.write("UNKNOWN\n" if answer is None else line_for(case, answer) + "\n")
        sys.stdout.flush()
        if answer is None or not answer.settled:
            proved = "nothing was proved yet" if answer is None else what_is_proved(answer)
            status.tell(
                f"{case}: {'interrupted' if interrupted else 'not settled within the limits'}; {proved}"
            )
            outcome = status.worst(outcome, status.NOT_SETTLED)
        if interrupted:
            return status.INTERRUPTED
    return outcome


def _attempt(work: Callable[..., Any], case: Case, watched: bool) -> Any:
    """Return the answer to a case, or the MazeError or Interrupted that came in its place."""
    try:
        if not watched:
            return work(case.maze)
        with Watcher(case) as progress:
            return work(case.maze, progress=progress)
    except MazeError as error:
        return case.blame(error)
    except KeyboardInterrupt as interrupt:
        return interrupt if isinstance(interrupt, Interrupted) else Interrupted(None)


def _formatter(files: list[str], arguments: Namespace) -> Callable[[Case, Answer], str]:
    if arguments.json:
        # `check` needs the flags that changed the maze, to read the file in the same way.
        given = {
            name: value for name, value in options.overrides(arguments)._asdict().items() if value is not None
        }
        extra = {"options": given} if given else {}
        return lambda case, answer: json.dumps(answer.to_json(case.file, case.number) | extra)
    if arguments.table:
        return partial(_table_row, max(len(status.printable(file)) for file in files))
    return lambda case, answer: str(answer)


def _table_row(file_width: int, case: Case, answer: Answer) -> str:
    first, *more = str(answer).split("\n")
    file, title = status.printable(case.file), status.printable(case.maze.title or "")
    row = f"{file:{file_width}}  case {case.number:<3} {first:7}  {title}".rstrip()
    return "\n".join([row, *(f"    {line}" for line in more)])
