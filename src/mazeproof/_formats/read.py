"""Recognises a maze file's format from its content, and reads it.

Each format's reader is imported only when it is needed, so that a judge's input loads only its own game.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from mazeproof._core.errors import MazeError
from mazeproof._core.grid import Cell
from mazeproof._core.repair import plain_text, unfenced_judge_input
from mazeproof._core.validate import require_whole
from mazeproof._core.wording import counted, quoted
from mazeproof._formats.buffer import TIMED_HEADER, TRAPS_HEADER, TextBuffer
from mazeproof._formats.source import File, Overrides, opened, whole_text

if TYPE_CHECKING:
    from mazeproof._games import Maze

_HEAD_CHARACTERS = 2**20  # how much heading or comment may come before the maze

# The first line that tells the format, with an example of each kind. Lines above it are passed over.
_FIRST_LINE = re.compile(
    r"""^[^\S\n]*+(?:
        (?P<judge>[-+]?[0-9][-+0-9.,;]*+(?:[^\S\n]++[-+0-9]|[^\S\n]*+\n))  # 4 4 5
      | (?P<toml>["']?[\w.-]++["']?[^\S\n]*+=)  # health = 2
      | (?P<movingai>(?i:type[^\S\n]++octile|(?:height|width)[^\S\n]++[0-9]))  # type octile
      | (?P<json>\{\s*")  # {"format": 1
      | [^\n\#]*?[^\s0-9\#][^\S\n]*+(?P<after_heading>[0-9]++[^\S\n]++[0-9]++[^\S\n]++[0-9])  # Input: 4 4 5
      | (?P<drawing>(?:(?i:[.XSD][.XSD\ ]*+)|(?=[^\n\#]*[$@])[.$@\#A-Z]++)[^\S\n]*+\n)  # S.X. or $A#@
    )""",
    re.MULTILINE | re.VERBOSE,
)


def load(
    file: File,
    *,
    case: int | None = None,
    time: int | None = None,
    health: int | None = None,
    start: Cell | None = None,
    door: Cell | str | None = None,
    fill: bool = False,
) -> Maze:
    """Return the maze in a file.

    Args:
        file: The path of a judge, TOML or Moving AI file, or "-" for standard input.
        case: Which of several mazes, counted from 1.
        time, health: Supply or override the file's value.
        start, door: The ends on a Moving AI map, each as (row, column). The door may be "anywhere".
        fill: Whether a path must cover every open cell.
    """
    with opened(file) as pieces:
        return _pick(read(pieces, Overrides(time, health, start, door, fill or None)), case)


def load_all(
    file: File,
    *,
    time: int | None = None,
    health: int | None = None,
    start: Cell | None = None,
    door: Cell | str | None = None,
    fill: bool = False,
) -> Iterator[Maze]:
    """Yield every maze in a file, reading no further ahead than it must.

    Args:
        file, time, health, start, door, fill: As for `load`.
    """
    with opened(file) as pieces:
        yield from read(pieces, Overrides(time, health, start, door, fill or None))


def loads(
    text: str,
    *,
    case: int | None = None,
    time: int | None = None,
    health: int | None = None,
    start: Cell | None = None,
    door: Cell | str | None = None,
    fill: bool = False,
) -> Maze:
    """Return the maze in a text.

    Args:
        text: What a maze file would hold.
        case, time, health, start, door, fill: As for `load`.

    >>> loads("1 3 2  S.D")
    TimedMaze(map=('S.D',), time=2, title=None)
    """
    if not isinstance(text, str):
        raise MazeError(f"loads takes text, not {quoted(text)}")
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    return _pick(read(iter([text]), Overrides(time, health, start, door, fill or None)), case)


def _pick(mazes: Iterator[Maze], case: int | None) -> Maze:
    """Return maze number `case`, or the only one."""
    if case is None:
        first_two = list(islice(mazes, 2))
        if not first_two:
            raise MazeError("there is no case")
        if len(first_two) > 1:
            raise MazeError("there are several cases; pick one with --case N (in Python, case=N)")
        return first_two[0]
    require_whole(case, "case", 1, 10**15)
    count = 0
    for count, maze in enumerate(mazes, 1):
        if count == case:
            return maze
    raise MazeError(f"there is no case {case}: the file has {counted(count, 'case')}")


def read(pieces: Iterator[str], overrides: Overrides) -> Iterator[Maze]:
    """Return the mazes of a text that comes in pieces."""
    head, found = _read_head(pieces)
    kind = str(found.lastgroup)
    line = 1 + found.string.count("\n", 0, found.start(kind))
    if kind == "toml":
        from mazeproof._formats import toml

        return iter([toml.read(head + whole_text(pieces), overrides)])
    if kind == "movingai":
        from mazeproof._formats import movingai

        return iter([movingai.read(plain_text(head + whole_text(pieces)), overrides)])
    if kind == "json":
        raise MazeError("this is JSON, as in saved answers, and not a maze", line=line)
    if kind == "drawing":
        raise MazeError(f"the map needs a header above it: {TIMED_HEADER}, or {TRAPS_HEADER}", line=line)
    rest = chain([plain_text(head)[found.start(kind) :]], map(plain_text, pieces))
    return _read_judge(TextBuffer(_unfenced(rest), line), line, overrides)


def _unfenced(pieces: Iterator[str]) -> Iterator[str]:
    """Pass the pieces on as they come. Only from a Markdown fence onward must the text be seen whole."""
    for piece in pieces:
        if fences := [piece.index(mark) for mark in "`~" if mark in piece]:
            yield piece[: min(fences)]
            piece = unfenced_judge_input(whole_text(chain([piece[min(fences) :]], pieces)))
        yield piece


def _read_head(pieces: Iterator[str]) -> tuple[str, re.Match[str]]:
    """Read until a line tells the format. Return the text so far, and that line's match."""
    head = ""
    for piece in pieces:
        head += piece
        if found := _FIRST_LINE.search(plain_text(head)):
            return head, found
        if len(head) > _HEAD_CHARACTERS:
            break
    if found := _FIRST_LINE.search(plain_text(head) + "\n"):
        return head, found
    if not head.strip():
        raise MazeError("there is no maze: the input is empty")
    if "\0" in head:
        raise MazeError("this is not a text file")
    cause = f"no maze was found: expected {TIMED_HEADER}, or {TRAPS_HEADER}, or TOML, or a Moving AI map"
    raise MazeError(cause, line=1 + head.count("\n", 0, len(head) - len(head.lstrip())))


def _read_judge(buffer: TextBuffer, line: int, overrides: Overrides) -> Iterator[Maze]:
    numbers, end = buffer.header()
    if any(len(number) > 15 for number in numbers):
        raise MazeError(f"{quoted(max(numbers, key=len))} is past the limit for a header", line=line)
    if len(numbers) == 3 or numbers[:3] == ["0"] * 3:
        from mazeproof._formats import judge_timed

        overrides.allow_only("a timed maze in the judge's format", "time", "door", "fill")
        return judge_timed.read(buffer, overrides)
    if len(numbers) == 4:
        from mazeproof._formats import judge_traps

        overrides.allow_only("a trap maze", "health")
        return iter([judge_traps.read(buffer, list(map(int, numbers)), end, overrides.health)])
    raise buffer.header_error(f"{TIMED_HEADER}, or {TRAPS_HEADER}")
