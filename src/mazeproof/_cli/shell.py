"""Where cmd.exe differs from a POSIX shell: wildcards and quotes."""

import re
import sys
from argparse import Namespace
from glob import glob
from shlex import join

from mazeproof._core.errors import MazeError


def expand_wildcards(arguments: Namespace) -> None:
    """Do for the input files what Windows leaves to each program."""
    given = vars(arguments)
    if "files" in given:
        given["files"] = [file for pattern in given["files"] for file in _matches(pattern)]
    for name in given.keys() & {"file", "answers"}:
        given[name], *others = _matches(pattern := given[name])
        if others:
            raise MazeError(f"{len(others) + 1} files match, and this command takes one", pattern)


def _matches(pattern: str) -> list[str]:
    # No name on Windows holds a wildcard, but a long path begins with one.
    if not {"*", "?"} & set(pattern.removeprefix("\\\\?\\")):
        return [pattern]
    if files := sorted(glob(pattern.replace("[", "[[]"))):  # noqa: PTH207 (the pattern may be absolute)
        return files
    raise MazeError("no file matches", pattern)


def command_line(words: list[str]) -> str:
    """Return the line that gives a program these words, in this system's shell."""
    if sys.platform != "win32":
        return join(words)
    from subprocess import list2cmdline  # Few commands need it, and every command imports this file.

    line = list2cmdline(words)
    # Quotes do not hide all of these from cmd.exe, and a caret does so only outside quotes.
    return re.sub(r'["&|<>^%]', r"^\g<0>", line) if re.search("[&|<>^%]", line) else line
