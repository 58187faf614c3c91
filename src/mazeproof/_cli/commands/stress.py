"""Find an input on which a program is wrong, and shrink it.

The program reads judge input and prints its answers. It gets known hard cases first, then random ones from
tiny to full size. No shell is involved, and it runs with your own rights: run only programs that you trust.
The exit status is 1 if a fault was found, and 0 if not.
"""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import cast

from mazeproof._cli import options, status
from mazeproof._cli.shell import command_line
from mazeproof._cli.signals import on_termination
from mazeproof._core.budget import DEFAULT_SECONDS
from mazeproof._core.errors import Interrupted, MazeError
from mazeproof._core.files import require_free, write_whole
from mazeproof._core.wording import counted, printable
from mazeproof._setter.games import GAMES, cells_in
from mazeproof._setter.stress.fault import Fault
from mazeproof._setter.stress.search import StressResult, stress
from mazeproof._views.text.explain import explain
from mazeproof._views.text.terminal import fitted, wants_colour

EXAMPLE = """mazeproof stress timed -- ./solution
mazeproof stress traps --save failing.in --time-limit 2 -- python3 solution.py"""

_MOST_INPUT_LINES = 80
_MOST_OUTPUT_LINES = 12
_MOST_COLUMNS = 300
_SECONDS_BETWEEN_LOG_LINES = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s GAME [options] -- COMMAND..."
    add = parser.add_argument
    add("game", choices=GAMES, metavar="GAME", help="traps or timed")
    add("command", nargs="+", metavar="COMMAND", help="the program and its arguments, after --")
    add("--seed", type=options.whole, default=1, metavar="N", help="for the random inputs (default 1)")
    add("--save", metavar="FILE", help="keep the failing input in this file")
    add("--force", action="store_true", help="let --save replace a file")
    add("--time-limit", type=options.positive, metavar="S", help="for each run of the program (default 10)")
    add("--seconds", type=options.positive, metavar="S", help=f"for everything (default {DEFAULT_SECONDS:g})")
    add("--runs", type=options.positive_whole, metavar="N", help="the most inputs to try (default 2000)")
    add("--jobs", type=options.positive_whole, metavar="N", help="runs at once (default: one a core)")


def run(arguments: Namespace) -> int:
    words = _command_words(arguments)
    if arguments.save is not None:
        require_free(arguments.save, arguments.force)
    given = {
        name: value
        for name in ("seed", "time_limit", "seconds", "runs")
        if (value := getattr(arguments, name)) is not None
    }
    outcome = status.ANSWERED
    try:
        # The programs, in their own groups, hear neither `kill` nor a closed terminal: take both as Ctrl-C.
        with on_termination(signal.default_int_handler), _progress() as show:
            result = stress(arguments.game, words, jobs=arguments.jobs, progress=show, **given)
    except Interrupted as interrupt:
        result, outcome = cast("StressResult", interrupt.answer), status.INTERRUPTED
    if not result.runs:
        status.tell("stopped before any run had ended")
        return outcome
    if result.fault is None:
        print(f"No fault in {_extent(result)}. That is evidence, not proof; another --seed tries others.")
        return outcome

    try:
        # Saving comes first, so that a closed pipe cannot lose the input.
        if arguments.save is not None:
            write_whole(arguments.save, result.fault.input, arguments.force)
    finally:
        _print_fault(result, result.fault)
    flags = [f"--{name.replace('_', '-')} {str(value).removesuffix('.0')}" for name, value in given.items()]
    command = command_line(words)
    print("\nRepeat this search:\n  mazeproof stress", result.game, *flags, "--", printable(command))
    if arguments.save is not None:
        print(f"Run the saved input:\n  {printable(f'{command} < {command_line([arguments.save])}')}")
    return status.worst(outcome, status.FAULT_FOUND)


def _command_words(arguments: Namespace) -> list[str]:
    """Return all that follows the first `--`. The parser would drop a later one, as in `cargo run -- x`."""
    if "--" not in arguments.argv:
        return list(arguments.command)
    words: list[str] = arguments.argv[arguments.argv.index("--") + 1 :]
    if words[:1] != arguments.command[:1]:
        raise MazeError("put `--` just before the command, as in: mazeproof stress timed -- ./solution")
    return words


def _extent(result: StressResult) -> str:
    runs = counted(result.runs, "run")
    return runs if result.cases == result.runs else f"{runs} ({counted(result.cases, 'case')})"


def _size(fault: Fault) -> str:
    cells = counted(cells_in(fault.mazes), "cell")
    return cells if len(fault.mazes) == 1 else f"{len(fault.mazes)} cases, {cells}"


def _print_fault(result: StressResult, fault: Fault) -> None:
    print(f"{fault.kind.capitalize()}: {printable(fault.cause)}.")
    ending = f"shrunk to {_size(fault)}" if result.shrunk else f"shrinking was cut short at {_size(fault)}"
    print(f"Found in run {result.runs}; {ending}.")
    if fault.kind == "wrong answer" and len(fault.mazes) > 1 and result.shrunk:
        print("The fault needs more than one case: look for something that is not reset between them.")
    _print_part("Input", fault.input, _MOST_INPUT_LINES, "; --save keeps them all")
    _print_part("Expected output", fault.expected, _MOST_OUTPUT_LINES)
    _print_part("Its output", fault.output, _MOST_OUTPUT_LINES)
    if fault.errors.strip():
        last_lines = fault.errors.rstrip().splitlines()[-_MOST_OUTPUT_LINES:]
        _print_part("The end of its standard error", "\n".join(last_lines), _MOST_OUTPUT_LINES)
    print(f"\nThe answer{f' to case {fault.case}' if len(fault.mazes) > 1 else ''}, explained:")
    print(fitted(explain(fault.mazes[fault.case - 1], colour=wants_colour(sys.stdout)), sys.stdout))


def _print_part(heading: str, text: str, most: int, advice: str = "") -> None:
    """Print text without indentation, so that it can be copied."""
    lines = text.splitlines() or ["(nothing)"]
    print(f"\n{heading}:")
    for line in lines[:most]:
        print(printable(line[:_MOST_COLUMNS].expandtabs()) + "..." * (len(line) > _MOST_COLUMNS))
    if len(lines) > most:
        print(f"({counted(len(lines) - most, 'more line')}{advice})")


@contextmanager
def _progress() -> Iterator[Callable[[StressResult], None]]:
    """Give the `progress` argument: a live line on a terminal, and elsewhere a line now and then."""

    def words(result: StressResult) -> str:
        if result.fault is None:
            return f"no fault yet in {_extent(result)}"
        return f"{result.fault.kind} in run {result.runs}; shrinking it, now {_size(result.fault)}"

    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("starting") as line:
            yield lambda result: line.update(words(result))
        return
    due = monotonic() + _SECONDS_BETWEEN_LOG_LINES

    def log(result: StressResult) -> None:
        nonlocal due
        if monotonic() > due:
            due = monotonic() + _SECONDS_BETWEEN_LOG_LINES
            status.tell(words(result))

    yield log
