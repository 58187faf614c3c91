"""Puts a changed maze into the text of its file, and leaves all the rest of that text as it is.

Each way of doing so is a guess at where the maze stands. The caller reads the result back before trusting it.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, Item, Table, Trivia

from mazeproof._core.errors import MazeError
from mazeproof._core.repair import plain_text
from mazeproof._formats.write import dumps, judge_case
from mazeproof._games import Maze
from mazeproof._timed.maze import TimedMaze

# The numbers of a judge's header, which a map follows.
_HEADER = re.compile(r"(?<!\d)\d++(?:\s++\d++){2,3}(?=\s*+[^\s\d])")
_MARK = r"""[^\s,;\[\]"']"""  # a character of a grid that parts no cells


def revisions(text: str, case: int, old: Maze, new: Maze) -> Iterator[str]:
    """Yield `text` with `new` in place of `old`, its case number `case`, in each format that it may have."""
    with suppress(TOMLKitError):
        yield _revised_toml(text, old, new)
    if header := next(islice(_HEADER.finditer(text), case - 1, None), None):
        with suppress(MazeError):  # The judge's format may not hold the new maze.
            yield text[: header.start()] + judge_case(new).rstrip() + text[_end_of(old, text, header.end()) :]
    if (old.game, old.height, old.width) == (new.game, new.height, new.width):
        yield from (_revised_cells(text, cell, old, new) for cell in (_MARK, f"{_MARK}+"))
    for wall in "X#":  # a bare grid of another size
        before, after = ("\n".join(maze.map).replace("X", wall) for maze in (old, new))
        if before in text:
            yield text.replace(before, after)


def has_judge_header(text: str) -> bool:
    return bool(_HEADER.search(text))


def _revised_toml(text: str, old: Maze, new: Maze) -> str:
    """Change only the keys whose meaning has changed."""
    document, fresh = tomlkit.parse(text), dumps(new)
    before, after = tomllib.loads(dumps(old)), tomllib.loads(fresh)
    _revise_table(document, before, after, tomlkit.parse(fresh), document)
    return document.as_string()


def _revise_table(
    table: Any, before: dict[str, Any], after: dict[str, Any], fresh: Any, document: tomlkit.TOMLDocument
) -> None:
    spelt = {key.lower(): key for key in table}  # The reader takes keys in either case.
    for key in before | after:
        own = spelt.get(key.lower(), key)
        from_a_flag = key in ("time", "health", "door") and own not in table
        if before.get(key) == after.get(key) and not from_a_flag:
            continue
        if key == "harmful" and key in after and own in table:
            _revise_table(table[own], before[key], after[key], fresh[key], document)
            continue
        if own in table and (key not in after or isinstance(after[key], list)):
            _keep_comments(table.item(own), document)
            del table[own]
        if key in after:
            table[own] = fresh.item(key)


def _keep_comments(item: Item, document: tomlkit.TOMLDocument) -> None:
    """Move the comments of a value that is about to go to the end of the file."""
    # Of the values that can go, only a title may hold a # that begins no comment.
    inner = item.as_string() if isinstance(item, (Table, AoT, list)) else ""
    for comment in filter(None, [item.trivia.comment, *re.findall(r"#.*", inner)]):
        document.add(Comment(Trivia(comment=comment)))


def _revised_cells(text: str, cell: str, old: Maze, new: Maze) -> str:
    """Repaint the grid that ends `text`, with the marks that it uses most for each kind of cell."""
    before, after = "".join(old.map), "".join(new.map)
    pieces = re.split(f"({cell})", text)  # Every other piece is a cell.
    places = range(1, len(pieces), 2)[-len(before) :]
    uses = Counter(zip(before, map(pieces.__getitem__, places), strict=False))
    marks = dict(sorted(uses, key=uses.__getitem__))
    for place, was, kind in zip(places, before, after, strict=False):
        if kind != was:
            pieces[place] = marks.get(kind, kind)
    return "".join(pieces)


def _end_of(maze: Maze, text: str, end: int) -> int:
    """Return where a case of the judge's format ends, given the `end` of its header."""
    cells = maze.height * maze.width
    while cells > 0 and end < len(text):
        cells -= len(plain_text(text[end]).strip())
        end += 1
    weights = None if isinstance(maze, TimedMaze) else re.compile(r"(?:\s*+\d++)*+").match(text, end)
    return weights.end() if weights else end
