"""Print the judge's answer to each maze.

For traps that is the best chance of leaving alive, to three decimals; for timed it is YES or NO.
A case that is not settled within the limits prints UNKNOWN, and its bounds go to standard error.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from mazeproof._cli.answering import add_answering_options, answer_all
from mazeproof._cli.progress import bounds_in_words
from mazeproof._solve import solve

EXAMPLE = """mazeproof solve examples/timed_sample.in
mazeproof solve --json --health 3 examples/two_corridors.toml > answers.jsonl"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="maze files; - or none reads standard input")
    add_answering_options(parser)


def run(arguments: Namespace) -> int:
    return answer_all(arguments.files or ["-"], arguments, solve, what_is_proved)


def what_is_proved(answer: Any) -> str:
    if answer.maze.game == "traps":
        return bounds_in_words(answer.lower, answer.upper)
    return f"every path has from {answer.shortest} to {answer.upper} moves"
