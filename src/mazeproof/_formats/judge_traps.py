"""Reads the judge's format of the traps game."""

import re

from mazeproof._core.errors import MazeError, PartError
from mazeproof._core.repair import above_output
from mazeproof._core.wording import counted, quoted
from mazeproof._formats.buffer import TIMED_HEADER, TextBuffer
from mazeproof._formats.drawn import fit_rows, locating, require_size
from mazeproof._formats.source import whole_text
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.odds import MAX_DIGITS, MAX_WEIGHT_BITS


def read(buffer: TextBuffer, header: list[int], end: int, health_override: int | None) -> TrapMaze:
    """Return the maze whose `header` ends at the position `end`."""
    height, width, k, health = header
    line = buffer.line(end)
    require_size(height, width, line)
    if k > MAX_WEIGHT_BITS:
        cause = f"k is {k}, and the limit is {MAX_WEIGHT_BITS} (2^{MAX_WEIGHT_BITS} weights)"
        raise MazeError(f"{cause}; a TOML file can give up to 26 letters their own chances", line=line)

    rest = above_output(buffer.text[end:] + whole_text(buffer.pieces))
    first_number = re.search(r"[-+]?[0-9]", rest)
    split = first_number.start() if first_number else len(rest)
    text = rest[:split]
    if "$" not in text and re.fullmatch(r"[.XD\s]*S[.XSD\s]*", text.upper()):
        cause = f"the map has no start ($); if it is a timed maze, its header is {TIMED_HEADER}"
        raise MazeError(f"{cause}, with no count of cases before it", line=line)
    rows = fit_rows(text, height, width, line, "the header", rest[split : split + 1])
    weights_line = line + (text if first_number else text.rstrip()).count("\n")
    weights = _weights(rest[split:], 2**k, weights_line)
    with locating(text, line):
        try:
            return TrapMaze(rows, health if health_override is None else health_override, weights=weights)
        except PartError as error:
            if error.part == "weights":
                raise MazeError(error.cause, line=weights_line) from None
            raise


def _weights(text: str, needed: int, first_line: int) -> list[int]:
    weights: list[int] = []
    for found in re.finditer(r"\S+", text):
        word = found[0]
        if not (word.isascii() and word.isdigit() and len(word) <= MAX_DIGITS):
            if len(weights) >= needed:
                cause = f"{quoted(word)} follows the weights, but a file holds one trap maze and no more"
            else:
                cause = f"a weight must be a non-negative whole number of up to {MAX_DIGITS} digits"
                cause += f", not {quoted(word)}"
            raise MazeError(cause, line=first_line + text.count("\n", 0, found.start()))
        weights.append(int(word))
    if len(weights) != needed:
        cause = f"{counted(needed, 'weight')} {'is' if needed == 1 else 'are'} needed (2^k)"
        cause += f" and {len(weights)} {'is' if len(weights) == 1 else 'are'} given"
        raise MazeError(cause, line=first_line + text.rstrip().count("\n"))
    return weights
