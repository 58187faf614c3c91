"""The cases that a command line names."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mazeproof._cli import options, status
from mazeproof._core.errors import MazeError
from mazeproof._formats.read import load, load_all
from mazeproof._formats.source import shown_name

if TYPE_CHECKING:
    from mazeproof._games import Maze


class Case(NamedTuple):
    file: str
    number: int
    maze: Maze

    def __str__(self) -> str:
        return f"{shown_name(self.file)}, case {self.number}"

    def blame(self, error: MazeError) -> MazeError:
        """Return `error`, which this case caused, with the file's name."""
        return MazeError(error.cause, shown_name(self.file))


def each_case(files: list[str], arguments: Namespace) -> Iterator[Case | MazeError]:
    """Yield the cases of every file in order. A fault ends its own file only, and is yielded in its place."""
    for file in files:
        try:
            if arguments.case is not None:
                yield one_case(file, arguments)
                continue
            _prompt_at_terminal(file)
            for number, maze in enumerate(load_all(file, **options.overrides(arguments)._asdict()), 1):
                yield Case(file, number, maze)
        except MazeError as error:
            yield error


def one_case(file: str, arguments: Namespace) -> Case:
    """Return the case that --case picks, or the file's only one."""
    _prompt_at_terminal(file)
    maze = load(file, case=arguments.case, **options.overrides(arguments)._asdict())
    return Case(file, arguments.case or 1, maze)


def _prompt_at_terminal(file: str) -> None:
    if file == "-" and sys.stdin is not None and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        status.tell(f"reading a maze from the keyboard; end it with {end}")
