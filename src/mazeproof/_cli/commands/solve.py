"""Print the judge's answer to each maze.

For traps that is the best chance of leaving alive, to three decimals; for timed it is YES or NO, or a count.
A case that is not settled within the limits prints UNKNOWN, and its bounds go to standard error.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from mazeproof._cli.answering import add_answering_options, answer_all, proving
from mazeproof._cli.progress import bounds_in_words
from mazeproof._solve import solve

EXAMPLE = """mazeproof solve examples/timed_sample.in
mazeproof solve --count examples/timed_sample.in
mazeproof solve --json --health 3 examples/two_corridors.toml > answers.jsonl"""

_PROVED: dict[str, Callable[[Any], str]] = {
    "traps": lambda answer: bounds_in_words(answer.lower, answer.upper),
    "timed": lambda answer: (
        f"every path has from {answer.shortest} to {answer.upper} moves"
        if answer.verdict == "UNKNOWN"
        else f"the answer is {answer.verdict}, but {answer.count_refusal}"
    ),
}
_UNPROVED: dict[str, Callable[[Any], str | None]] = {
    "traps": lambda answer: None if answer.certificate else "its upper bound",
    "timed": lambda answer: "this NO" if answer.reason and answer.reason["kind"] == "search" else None,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="maze files; - or none reads standard input")
    parser.add_argument("--prove", action="store_true", help="seek a certificate for the whole answer")
    parser.add_argument("--count", action="store_true", help="timed: print the number of paths of T moves")
    add_answering_options(parser)


def run(arguments: Namespace) -> int:
    work = proving(solve, arguments)
    work = partial(work, count=True) if arguments.count else work
    return answer_all(arguments.files or ["-"], arguments, work, what_is_proved, what_is_unproved)


def what_is_unproved(answer: Any) -> str | None:
    return _UNPROVED[answer.maze.game](answer)


def what_is_proved(answer: Any) -> str:
    return _PROVED[answer.maze.game](answer)
