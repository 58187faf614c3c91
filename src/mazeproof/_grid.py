"""Cells, moves and maps, as both games use them.

A *cell* is a (row, column) pair, counted from 0 at the top left. Its *index* is row * width + column.
A *map* is a tuple of equally long strings, one for each row.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from mazeproof._errors import PartError, counted, quoted
from mazeproof._notebook import DrawsItself

Cell = tuple[int, int]

MOVES: dict[str, Cell] = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
MAX_CELLS = 2**21

# Unicode's own normal forms would also turn a stray "™" into the two traps T and M.
_TYPOGRAPHY: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys([0xA0, 0x2002, 0x2003, 0x2009, 0x202F, 0x3000], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]),  # invisible
    0x1A: " ",  # the end-of-file mark of old judge data
    0x2026: "...",
    0x3002: ".",
}


def plain_text(text: str) -> str:
    """Undo what word processors and input methods do to typed text.

    >>> plain_text("S\\N{HORIZONTAL ELLIPSIS}\\N{FULLWIDTH LATIN CAPITAL LETTER D}")
    'S...D'
    """
    return text if text.isascii() and "\x1a" not in text else text.translate(_TYPOGRAPHY)


def clean_rows(drawing: str | Iterable[str]) -> tuple[str, ...]:
    """Return the rows of a drawn map without blank lines and spaces, if they form a rectangle."""
    lines = drawing.splitlines() if isinstance(drawing, str) else drawing
    lines = list(lines) if isinstance(lines, Iterable) else [lines]
    if not all(isinstance(line, str) for line in lines):
        raise PartError("the map must be text, or a list of rows of text", "map")
    words_by_line = [words for line in lines if (words := plain_text(line).split())]
    if not words_by_line:
        raise PartError("the map is empty", "map")
    # On a lone line, spaces part either single cells or whole rows.
    all_on_one_line = len(words_by_line) == 1 and max(map(len, words_by_line[0])) > 1
    rows = tuple(words_by_line[0] if all_on_one_line else map("".join, words_by_line))
    widths = [len(row) for row in rows]
    if sum(widths) > MAX_CELLS:
        raise PartError(f"the map has {sum(widths)} cells, and the limit is {MAX_CELLS}", "map")
    if len(set(widths)) > 1:
        usual = max(dict.fromkeys(widths), key=widths.count)
        odd = next(number for number, width in enumerate(widths) if width != usual)
        cause = f"row {odd} of the map has {counted(widths[odd], 'cell')} where others have {usual}"
        raise PartError(cause, "map", sum(widths[:odd]))
    return rows


def rows_of(cells: Sequence[str], width: int) -> list[str]:
    """Cut the cells of a map, given row after row, into its rows."""
    return ["".join(cells[first : first + width]) for first in range(0, len(cells), width)]


def cells_along(start: int, moves: str, width: int) -> list[int]:
    """Return the indices of a walk's cells, its first included."""
    offsets = {move: down * width + right for move, (down, right) in MOVES.items()}
    return list(accumulate(map(offsets.__getitem__, moves), initial=start))


def require_marks(cells: str, allowed: str, legend: str) -> None:
    """Refuse a map that holds any character outside `allowed`."""
    if strays := set(cells).difference(allowed):
        index = min(map(cells.index, strays))
        raise PartError(f"{quoted(cells[index])} is not a cell: {legend}", "map", index)


def require_one(cells: str, mark: str, name: str) -> None:
    """Refuse a map that does not hold `mark` exactly once."""
    first = cells.find(mark)
    if first < 0:
        raise PartError(f"the map has no {name} ({mark})", "map")
    if (second := cells.find(mark, first + 1)) >= 0:
        raise PartError(f"a second {name} ({mark}); the map must have exactly one", "map", second)


def require_whole(value: object, name: str, least: int, most: int) -> int:
    """Return `value` if it is a whole number from `least` to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise PartError(f"{name} must be a whole number, not {quoted(value)}", name)
    number: int = value.__index__()
    if not least <= number <= most:
        raise PartError(f"{name} must be from {least} to {most}, not {quoted(number)}", name)
    return number


def require_title(title: object) -> str | None:
    """Return `title` if it is text that a file can hold, or None."""
    if title is None or (isinstance(title, str) and not any("\ud800" <= c <= "\udfff" for c in title)):
        return title
    raise PartError(f"the title must be text, not {quoted(title)}", "title")


def digest_of(*parts: str) -> str:
    """Return a short, stable fingerprint of some text. Saved answers hold it, so it must never change."""
    from hashlib import sha256

    return sha256("\n".join(parts).encode()).hexdigest()[:32]


class Grid(DrawsItself):
    """What the mazes of both games share: a map, and where its cells lie."""

    map: tuple[str, ...]

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.map)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.map[0])

    @cached_property
    def _cells(self) -> str:
        """The map as one string, row after row."""
        return "".join(self.map)

    def _find(self, mark: str) -> Cell:
        return divmod(self._cells.index(mark), self.width)

    def _steps(self, index: int) -> Iterator[tuple[str, int]]:
        """Yield each move that stays on the map from the cell `index`, with the index that it reaches."""
        width = self.width
        if index >= width:
            yield "U", index - width
        if index + width < len(self._cells):
            yield "D", index + width
        if index % width:
            yield "L", index - 1
        if (index + 1) % width:
            yield "R", index + 1
