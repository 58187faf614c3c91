"""Recognises a maze file's format from its content, and reads it.

Each format's reader is imported only when it is needed, so that a judge's input loads only its own game.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from mazeproof._core.errors import MazeError
from mazeproof._core.repair import plain_text, unfenced_judge_input
from mazeproof._core.wording import quoted
from mazeproof._formats.buffer import TIMED_HEADER, TRAPS_HEADER, TextBuffer
from mazeproof._formats.source import Overrides, whole_text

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


def read(pieces: Iterator[str], overrides: Overrides) -> Iterator[Maze]:
    """Return the mazes of a text that comes in pieces."""
    head, found = _read_head(pieces)
    if found is None or found.lastgroup == "drawing":
        return _read_grid(head, pieces, overrides)
    kind = str(found.lastgroup)
    start = found.start(kind)
    line = 1 + found.string.count("\n", 0, start)
    if kind == "toml":
        return _read_keys(head + whole_text(pieces), overrides)
    if kind == "movingai":
        from mazeproof._formats import movingai

        return iter([movingai.read(plain_text(head + whole_text(pieces)), overrides)])
    if kind == "json":
        raise MazeError("this is JSON, as in saved answers, and not a maze or an array of rows", line=line)
    if overrides.changes_the_map and not _suit_the_judges_format(overrides):
        return _read_grid(head, pieces, overrides)
    return _read_numbers(head, start, line, pieces, overrides)


def _read_keys(text: str, overrides: Overrides) -> Iterator[Maze]:
    """Read a text that has an `=` near its top: TOML, unless it is a grid."""
    if not re.search(r"""(?im)^[ \t]*["']?map["']?[ \t]*=""", plain_text(text)):
        from mazeproof._formats import misread

        if not misread.is_toml(plain_text(text), overrides.names_terrain):
            return _read_grid(text, iter(()), overrides)
    from mazeproof._formats import toml

    return iter([toml.read(text, overrides)])


def _suit_the_judges_format(overrides: Overrides) -> bool:
    """Return whether each named mark is one character, and neither a digit nor a space."""
    from mazeproof._timed.legend import Legend

    marks = Legend(overrides.wall, overrides.floor, overrides.start, overrides.door).marks
    return all(re.fullmatch(r"[^0-9\s`~]", mark) for mark in marks)


def _read_numbers(
    head: str, start: int, line: int, pieces: Iterator[str], overrides: Overrides
) -> Iterator[Maze]:
    """Read a text that opens with numbers: a judge's input if its first case is one, or else a grid."""
    seen: list[str] | None = [head]

    def noted(piece: str) -> str:
        if seen is not None:
            seen.append(piece)
        return plain_text(piece)

    buffer = TextBuffer(_unfenced(chain([plain_text(head)[start:]], map(noted, pieces))), line)
    try:
        mazes = _read_judge(buffer, line, overrides)
        first = next(mazes, None)
    except MazeError:
        from mazeproof._formats import misread

        head = "".join(seen or ())
        misread.refuse_other_formats(text := plain_text(head))
        if misread.is_judge_input(text, start, overrides.names_terrain):
            raise
        return _read_grid(head, pieces, overrides)
    if first is None:  # The text opens with `0 0 0`, which may also be a row of floor.
        from mazeproof._formats import misread

        text = "".join(seen or ()) + whole_text(pieces)
        if misread.is_no_case(plain_text(text), start, overrides.names_terrain):
            return iter(())
        return _read_grid(text, pieces, overrides)
    seen = None
    return chain([first], mazes)


def _read_grid(head: str, pieces: Iterator[str], overrides: Overrides) -> Iterator[Maze]:
    from mazeproof._formats import grid, misread

    if "\0" in head:
        raise MazeError("this is not a text file")
    misread.refuse_other_formats(plain_text(head))
    return grid.read(head + whole_text(pieces), overrides)


def _unfenced(pieces: Iterator[str]) -> Iterator[str]:
    """Pass the pieces on as they come. Only from a Markdown fence onward must the text be seen whole."""
    for piece in pieces:
        if fences := [piece.index(mark) for mark in "`~" if mark in piece]:
            yield piece[: min(fences)]
            piece = unfenced_judge_input(whole_text(chain([piece[min(fences) :]], pieces)))
        yield piece


def _read_head(pieces: Iterator[str]) -> tuple[str, re.Match[str] | None]:
    """Read until a line tells the format. Return the text so far, and that line's match, if any."""
    head = ""
    for piece in pieces:
        head += piece
        if found := _FIRST_LINE.search(plain_text(head)):
            return head, found
        if len(head) > _HEAD_CHARACTERS:
            break
    if not head.strip():
        raise MazeError("there is no maze: the input is empty")
    return head, _FIRST_LINE.search(plain_text(head) + "\n")


def _read_judge(buffer: TextBuffer, line: int, overrides: Overrides) -> Iterator[Maze]:
    numbers, end = buffer.header()
    if any(len(number) > 15 for number in numbers):
        raise MazeError(f"{quoted(max(numbers, key=len))} is past the limit for a header", line=line)
    if len(numbers) == 3 or numbers[:3] == ["0"] * 3:
        from mazeproof._formats import judge_timed

        overrides.allow_only("timed", "a timed maze in the judge's format")
        return judge_timed.read(buffer, overrides)
    if len(numbers) == 4:
        from mazeproof._formats import judge_traps

        overrides.allow_only("traps", "a trap maze")
        return iter([judge_traps.read(buffer, list(map(int, numbers)), end, overrides.health)])
    raise buffer.header_error(f"{TIMED_HEADER}, or {TRAPS_HEADER}")
