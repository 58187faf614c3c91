"""Tells a grid from what stands around it: a title, the empty margins of a sheet, labels and rules.

Whatever is taken out of the text is left as blank lines, so that every row keeps its line number.
"""

import logging
import re
from itertools import chain, islice

from mazeproof._core.cells import Row, separator_of
from mazeproof._core.errors import MazeError, PartError
from mazeproof._core.wording import quoted
from mazeproof._timed.legend import Legend

_MOST_PROSE_LINES = 100
_FEW_MARKS = 2  # unnamed ones; in a map with more, one more is no surprise


def without_prose(text: str, legend: Legend) -> str:
    """Blank a title or comments above the grid: lines with a foreign word, and not of the grid's shape."""
    lines = list(islice(re.finditer(r".*\S.*", text), _MOST_PROSE_LINES))
    last = text[text.rfind("\n", 0, len(text.rstrip())) + 1 :].partition("\n")[0]
    separator = separator_of([last], legend.marks)
    own_letters = set("".join([last, *legend.marks, "xsd"]).lower())

    def shape(line: str) -> object:
        if separator:  # A spreadsheet pads its title with empty cells.
            return line.count(separator), line != last and bool(re.fullmatch(r"[^,;\t]{3,}[,;\t]*", line))
        return len(line.split()) if " " in last.strip() else (len(line.strip()), " " in line.strip())

    end = 0
    for found in lines[:-1]:
        words = re.findall(r"[^\W\d_]{2,}", found[0].lower())
        has_foreign_word = any(len(set(word) - own_letters) >= 2 for word in words)
        underlines = end > 0 and re.fullmatch(r"\s*(?:-{3,}|={3,})\s*", found[0])
        if not (has_foreign_word or underlines) or shape(found[0]) == shape(last):
            break
        end = found.end()
    if end and separator and (gap := re.compile(rf"\s*\n({separator}+) *\n").match(text, end)):
        cause = "this empty row may be floor, or only a gap below the title; remove the title, and any gap"
        raise MazeError(cause, line=1 + text.count("\n", 0, gap.start(1)))
    return blanked(text, end)


def blanked(text: str, end: int) -> str:
    return "\n" * text.count("\n", 0, end) + text[end:]


def without_margins(by_line: list[Row], legend: Legend) -> list[Row]:
    """Drop the empty cells around a sheet that has a mark for floor, and no empty cell inside."""
    if not any(row and not (row[0] and row[-1]) for row in by_line):
        return by_line
    kinds = legend.kinds(set(chain.from_iterable(by_line)))
    if kinds.pop("") != "." or not {".", None}.intersection(kinds.values()):
        return by_line
    used = [number for number, row in enumerate(by_line) if any(row)]
    left, right = (filled := [at for at, mark in enumerate(by_line[used[0]]) if mark])[0], filled[-1] + 1
    inside = [row for row in by_line[used[0] : used[-1] + 1] if row]
    if all(sum(map(bool, row)) == sum(map(bool, row[left:right])) == right - left for row in inside):
        return [row[left:right] if any(row) else [] for row in by_line]
    return by_line


def refuse_numbered_rows(rows: list[Row]) -> None:
    """Refuse the labels that a data frame saves around its cells, which --wall alone would make floor."""
    top, left = list(rows[0]), [row[0] for row in rows]
    if min(len(top), len(left)) > 2 and all(
        labels == ["", *map(str, range(len(labels) - 1))] for labels in (top, left)
    ):
        raise PartError("the first row and column only number the others; save the grid without them", "map")


def refuse_numbers_below(text: str, legend: Legend) -> None:
    """Refuse a last line such as `0 3` below rows of characters, whose space would be taken for floor."""
    above, _, last = text.rstrip().rpartition("\n")
    is_numbers = re.fullmatch(r"\s*[0-9]+(?: +[0-9]+)+", last)
    if is_numbers and above.strip() and not re.search(r"[0-9]|\S +\S", above) and " " not in legend.marks:
        cause = f"{quoted(last.strip())} follows the map, but is no row of it; remove it"
        raise MazeError(f"{cause}, and give any end as --start or --door", line=2 + above.count("\n"))


def warn_of_unnamed_marks(rows: list[Row], legend: Legend) -> None:
    """Warn where --wall or --floor alone has given a kind to marks that are probably not meant to have it."""
    if legend.other_kind is None:
        return
    ends = {rows[end[0]][end[1]] for end in legend.ends.values() if isinstance(end, tuple)}
    marks = set(chain.from_iterable(rows))
    unnamed = legend.unnamed(marks) - ends
    if "|" in unnamed and any({mark for row in rows for mark in row[at::2]} == {"|"} for at in (0, 1)):
        doubt = "each | is read as a cell; if it only parts the cells, write a comma in its place"
    elif len(unnamed) > 1 and legend.other_kind == "." and "X" not in legend.kinds(marks).values():
        doubt = f"no cell has the wall's mark, so {' and '.join(map(quoted, sorted(unnamed)[:2]))} are floor"
    else:
        doubt = _labels(rows, legend, ends)
    if doubt:
        logging.getLogger("mazeproof").warning("%s.", doubt)


def _labels(rows: list[Row], legend: Legend, ends: set[str]) -> str:
    """Describe an outer row or column that has marks of its own, if there is one.

    It may be a title, a heading or a frame, but it may also be a shore, so it is not refused.
    """
    if min(len(rows), len(rows[0])) < 2:
        return ""
    edges = {
        "first row": (rows[0], (row for row in rows if row != rows[0])),
        "last row": (rows[-1], (row for row in rows if row != rows[-1])),
        "first column": ([row[0] for row in rows], (row[1:] for row in rows)),
    }
    for name, (edge, rest) in edges.items():
        if not (strays := legend.unnamed(set(edge)) - ends):
            continue
        inside = set(chain.from_iterable(rest))
        strays -= inside
        # Walls around a map do no harm, unless they are a word, which shifts the rows below it.
        matters = "." in legend.kinds(inside).values() if legend.other_kind == "." else len(strays) > 2
        is_mostly_strays = 2 * sum(mark in strays for mark in edge) >= len(edge)
        if matters and is_mostly_strays and len(legend.unnamed(inside) - ends) <= _FEW_MARKS:
            shown = ("" if isinstance(rows[0], str) else ",").join(edge[:40])
            kind = "floor" if legend.other_kind == "." else "walls"
            return (
                f"the grid's {name}, {quoted(shown)}, has marks that are found nowhere else, and they are"
                f" read as {kind}. If it is a title, labels or a frame, remove it; if not, name every mark"
            )
    return ""
