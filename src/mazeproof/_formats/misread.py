"""Tells what a text is when its first telling line, such as a row of numbers, has misled the reader."""

import re

from mazeproof._core.errors import MazeError
from mazeproof._core.repair import SEPARATOR_LINE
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


def refuse_other_formats(text: str) -> None:
    for pattern, cause in _OTHER_FORMATS.items():
        if found := re.compile(pattern).search(text, 0, 2**20):
            raise MazeError(cause, line=1 + text.count("\n", 0, found.start()))


def is_judge_input(text: str, start: int) -> bool:
    """Return whether the numbers at `start` are meant as a judge's header, not as a grid's sizes or cells."""
    above = text[:start]
    in_a_grid = re.search(r"(?m)^[ \t]*(?:\S[ \t,;]+)+\Z|^[ \t]*(?:-?\S[ \t,;]+){2,}\S\s*\Z", above)
    in_a_list = (opening := lists.opening(text)) is not None and opening <= start
    return not (in_a_grid or in_a_list) and bool(re.compile(_JUDGE_INPUT).match(text, start))


def is_toml(text: str, marks_are_named: bool) -> bool:
    """Return whether a text with an `=` but no map is meant as TOML, unlike `sep=;` or `grid = [[0, 1]]`."""
    return not (marks_are_named or re.search(SEPARATOR_LINE, text) or lists.opening(text) is not None)
