"""Cells, moves and maps, as both games use them.

A *cell* is a (row, column) pair, counted from 0 at the top left. Its *index* is row * width + column.
A *map* is a tuple of equally long strings, one for each row.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from io import StringIO
from itertools import accumulate, chain

from mazeproof._errors import PartError, counted, quoted
from mazeproof._notebook import DrawsItself

Cell = tuple[int, int]

MOVES: dict[str, Cell] = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
MAX_CELLS = 2**21
SPACES_ARE_NOT_FLOOR = "spaces cannot stand for floor: write . for each floor cell"

_FEW_ROWS = 1000
_MOST_SHARED_ROWS = 2**15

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
    lines = _lines_of(drawing)
    rows = tuple(filter(None, squeezed_lines(lines)))
    if not rows:
        raise PartError("the map is empty", "map")
    size = sum(map(len, rows))
    if size > MAX_CELLS:
        raise PartError(f"the map has {size} cells, and the limit is {MAX_CELLS}", "map")
    if size < sum(map(len, lines)):
        _refuse_spaces_for_floor(lines)
    # On a lone line, spaces part either single cells or whole rows.
    if len(rows) == 1 and re.search(r"\S\S", line := " ".join(lines)):
        rows = tuple(each_row(str, (word[0] for word in re.finditer(r"\S+", line))))
    if len(set(map(len, rows))) > 1:
        [(usual, _)] = Counter(map(len, rows)).most_common(1)
        odd = next(number for number, row in enumerate(rows) if len(row) != usual)
        cause = f"row {odd} of the map has {counted(len(rows[odd]), 'cell')} where others have {usual}"
        raise PartError(cause, "map", odd * usual)
    return rows


def _lines_of(drawing: str | Iterable[str]) -> list[str]:
    if isinstance(drawing, str):
        lines = each_row(plain_text, chain.from_iterable(map(str.splitlines, StringIO(drawing))))
        # Spaces after the last line break only indent the closing quotes.
        return lines[:-1] if drawing.endswith((" ", "\t")) and lines[-1].isspace() else lines
    lines = list(drawing) if isinstance(drawing, Iterable) else [drawing]
    if not all(issubclass(kind, str) for kind in set(map(type, lines))):
        raise PartError("the map must be text, or a list of rows of text", "map")
    return lines if plain_text(whole := "".join(lines)) == whole else each_row(plain_text, lines)


def _refuse_spaces_for_floor(lines: list[str]) -> None:
    """Refuse rows that are equally long counting spaces, if a column holds both a space and a cell."""
    for trim in lambda line: line.rstrip("\r\n"), str.rstrip:
        widths = {len(trim(line)) for line in lines if line.strip()}
        if len(widths) > 1:
            continue
        [width], first, cells_above = widths, None, 0
        for line in lines:
            if len(row := trim(line)) == width:
                shape = bytes(map(str.isspace, row))
                if shape != (first := first or shape):
                    raise PartError(SPACES_ARE_NOT_FLOOR, "map", 0 if any(first) else cells_above)
                cells_above += shape.count(0)


def each_row(change: Callable[[str], str], rows: Iterable[str]) -> list[str]:
    """Return `change` of each row. Equal rows share one string, which saves most of a narrow map's memory."""
    few = isinstance(rows, (list, tuple)) and len(rows) <= _FEW_ROWS
    return list(map(change if few else lru_cache(_MOST_SHARED_ROWS)(change), rows))


def squeezed_lines(lines: Iterable[str]) -> list[str]:
    """Return each line without its spaces."""
    # Plain spaces go first, or a whole map on one line would be split into a million strings.
    return each_row(lambda line: "".join(line.replace(" ", "").split()), lines)


def rows_of(cells: Sequence[str], width: int) -> list[str]:
    """Cut the cells of a map, given row after row, into its rows."""
    text = cells if isinstance(cells, str) else "".join(cells)
    rows = (text[first : first + width] for first in range(0, len(text), width))
    return list(rows) if len(text) <= _FEW_ROWS * width else each_row(str, rows)


def upper_rows(rows: tuple[str, ...], cells: str) -> tuple[str, ...]:
    """Return in capitals the `rows` that hold these `cells`."""
    return rows if cells == cells.upper() else tuple(each_row(str.upper, rows))


def cells_along(start: int, moves: str, width: int) -> list[int]:
    """Return the indices of a walk's cells, its first included."""
    return list(each_cell_along(start, moves, width))


def each_cell_along(start: int, moves: str, width: int) -> Iterator[int]:
    offsets = {move: down * width + right for move, (down, right) in MOVES.items()}
    return accumulate(map(offsets.__getitem__, moves), initial=start)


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
