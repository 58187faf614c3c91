"""Tells what a text is when its first telling line, such as a row of numbers, has misled the reader."""

import re

from mazeproof._core.errors import MazeError
from mazeproof._core.repair import SEPARATOR_LINE, above_output
from mazeproof._formats import lists

_OTHER_FORMATS = {
    r"(?m)^[ \t]*p[ \t]+[a-z]+[ \t]+[0-9]+[ \t]+[0-9]+": "this is a DIMACS graph, and only grids are read",
    r"(?m)^[ \t]*version[ \t]+[0-9.]+\s+[0-9]+[ \t]+.*\S(?:[ \t]+[0-9.]+){7}": (
        "this is a .scen file: it lists trips on a Moving AI map, as x,y. Give the .map file instead,"
        " with a trip's ends as --start ROW,COL and --door ROW,COL, which is y,x"
    ),
}
_NUMBER = r"[-+]?[0-9][0-9.]*+"
_MARK = r"[^0-9\s,;-]"
# A header of the judges' and the opening of its map, which has no digit. Either may be faulty.
_JUDGE_INPUT = rf"""(?x)
    (?:{_NUMBER}\s++)?(?:{_NUMBER}[\ \t,;]++){{2,3}}{_NUMBER}[\ \t]*+(?:\Z|\n\s*+[^0-9\n]*+(?:\n|\Z))
  | (?:{_NUMBER}[\s,;]++){{2,4}}{_NUMBER}\s*+(?:{_MARK}{{2}}|(?:{_MARK}\s++){{4}})
"""
# A line with three numbers or more, above one with none.
_MISTYPED_HEADER = r"(?:[0-9]++[^0-9\n]++){2}[0-9].*+\n\s*+[^0-9\n]++(?:\n|\Z)"


def refuse_other_formats(text: str) -> None:
    for pattern, cause in _OTHER_FORMATS.items():
        if found := re.compile(pattern).search(text, 0, 2**20):
            raise MazeError(cause, line=1 + text.count("\n", 0, found.start()))


def is_judge_input(text: str, start: int, names_terrain: bool) -> bool:
    """Return whether the numbers at `start` are meant as a judge's header, not as a grid's sizes or cells."""
    patterns = [_JUDGE_INPUT] if names_terrain else [_JUDGE_INPUT, _MISTYPED_HEADER]
    return not _is_within_a_grid(text, start) and any(re.compile(p).match(text, start) for p in patterns)


def is_no_case(text: str, start: int, names_terrain: bool) -> bool:
    """Return whether the `0 0 0` at `start` closes a judge's input with no case, and is no row of floor."""
    if names_terrain or _is_within_a_grid(text, start):
        return False
    if re.fullmatch(r"0\s+0\s+0[^0-9]*", above_output(text[start:])):
        return True
    cause = "these zeros would end a judge's input, but numbers follow; if this is a grid of digits,"
    line = 1 + text.count("\n", 0, start)
    raise MazeError(f"{cause} name its marks with --wall MARK or --floor MARK", line=line)


def _is_within_a_grid(text: str, start: int) -> bool:
    """Return whether `start` is in a list of rows, or follows cells: `S 0 0 0`."""
    if (opening := lists.opening(text)) is not None and opening <= start:
        return True
    return bool(re.fullmatch(r"\s*(?:-?\S[\s,;]+)+", text[:start].rstrip().rpartition("\n")[2] + " "))


def is_toml(text: str, names_terrain: bool) -> bool:
    """Return whether a text with an `=` but no map is meant as TOML, unlike `sep=;` or `grid = [[0, 1]]`."""
    if re.search(r"(?im)^[ \t]*(?:format|game|title|time|health|fill|door)[ \t]*=", text):
        return True
    return not (names_terrain or re.search(SEPARATOR_LINE, text) or lists.opening(text) is not None)
