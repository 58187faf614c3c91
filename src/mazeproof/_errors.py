"""The exceptions that the library raises, and the wording that its messages share."""

import os
import re

# Controls, line breaks, overrides of direction, and what XML forbids. They are listed because Python's own
# idea of printable leaves out joiners, direction marks and every character newer than its tables.
_NOT_TEXT = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff\ufffe\uffff]"
_END_EMBEDDING, _END_ISOLATE = "\u202c", "\u2069"
_DIRECTION_ENDS = {
    **dict.fromkeys("\u202a\u202b", _END_EMBEDDING),
    **dict.fromkeys("\u2066\u2067\u2068", _END_ISOLATE),
}


class MazeError(ValueError):
    """Bad input: a malformed maze, file, saved answer or argument, or one past a stated limit.

    `cause` says what is wrong. `file` and `line` (counted from 1) say where, when that is known.
    """

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class PartError(MazeError):
    """A fault in one part of a maze, which a reader can turn into a line of its file.

    `part` is the name of the maze's argument. `index` is a cell of the map, or a key or position in
    the chances.
    """

    def __init__(self, cause: str, part: str, index: int | str | None = None) -> None:
        super().__init__(cause)
        self.args = (cause, part, index)
        self.part = part
        self.index = index


class OutOfReach(RuntimeError):  # noqa: N818
    """A call that has no bounds to fall back on ran out of time or memory. The message says which."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search. `answer` holds what it had proved by then."""

    def __init__(self, answer: object) -> None:
        super().__init__(answer)
        self.answer = answer


def path_name(file: object) -> str:
    """Return the name of a file or folder that is given by its path."""
    name = os.fspath(file) if isinstance(file, os.PathLike) else file
    if not isinstance(name, str) or not name or "\0" in name:
        raise MazeError(f"a file or folder must be given by its path, not as {quoted(file)}")
    return name


def quoted(value: object) -> str:
    """Return a user's value as it should stand in a message: escaped, and cut if long."""
    try:
        text = str(value) if type(value).__name__ == "Decimal" else repr(value)  # as TOML had it
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 40 else text[:37] + "..."


def printable(text: str) -> str:
    """Escape what a terminal would obey rather than show, so that a title or a file's name stays text.

    A change of direction that `text` leaves open is closed, so that it cannot reach what follows.
    """
    if text.isprintable():
        return text
    ends: list[str] = []
    for mark in text:
        if mark in _DIRECTION_ENDS:
            ends.append(_DIRECTION_ENDS[mark])
        elif ends and mark == ends[-1]:
            ends.pop()
    return re.sub(_NOT_TEXT, lambda found: ascii(found[0])[1:-1], text) + "".join(reversed(ends))


def counted(number: int, noun: str) -> str:
    """Return "1 cell" or "2 cells"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
