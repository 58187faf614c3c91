"""The flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from typing import Any

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS
from mazeproof._core.grid import Cell
from mazeproof._core.wording import quoted
from mazeproof._formats.source import Overrides

_DEFAULT = " (default %(default)g)"


def add_maze_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the maze")
    group.add_argument("--case", type=positive_whole, metavar="N", help="only this case, counted from 1")
    group.add_argument("--time", type=whole, metavar="T", help="supply or override a timed maze's time")
    group.add_argument("--health", type=positive_whole, metavar="H", help="supply or override the health")
    group.add_argument("--start", type=cell, metavar="ROW,COL", help="the start on a Moving AI map")
    group.add_argument(
        "--door", type=_door, metavar="ROW,COL", help="the door on a Moving AI map; or anywhere"
    )
    group.add_argument("--fill", action="store_const", const=True, help="the path must cover every open cell")


def overrides(arguments: Namespace) -> Overrides:
    return Overrides(*(getattr(arguments, name) for name in Overrides._fields))


def add_limit_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("limits on each case").add_argument
    add("--seconds", type=positive, default=DEFAULT_SECONDS, metavar="S", help="wall time" + _DEFAULT)
    add("--memory", type=positive, default=DEFAULT_MEMORY, metavar="MIB", help="memory" + _DEFAULT)
    add("--threads", type=positive_whole, metavar="N", help="threads (default: one a core)")


def limits(arguments: Namespace) -> dict[str, Any]:
    """Return the limits as the library's keyword arguments."""
    return {"seconds": arguments.seconds, "memory": arguments.memory, "threads": arguments.threads}


def whole(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 100):
        raise ArgumentTypeError(f"expected a whole number, not {quoted(text)}")
    return int(text)


def positive_whole(text: str) -> int:
    if not (text.isdecimal() and whole(text) > 0):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {quoted(text)}")
    return int(text)


def positive(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ArgumentTypeError(f"expected a number above 0, not {quoted(text)}")


def _door(text: str) -> Cell | str:
    return text if text == "anywhere" else cell(text)


def cell(text: str) -> Cell:
    parts = [part.strip() for part in text.strip("()").split(",")]
    if len(parts) != 2 or not all(part.isdecimal() for part in parts):
        raise ArgumentTypeError(f"expected ROW,COL such as 0,3, not {quoted(text)}")
    return whole(parts[0]), whole(parts[1])
