"""The playable page: one HTML file with its style, its script and its levels inside it."""

import json
from collections.abc import Sequence
from html import escape
from string import Template

from mazeproof._games import Answer, Maze
from mazeproof._views.page.assets import FOLDER, hash_of, read, script_of
from mazeproof._views.page.level import level_of
from mazeproof._views.page.rules import RULES


def page_of(shown: Maze | Answer) -> str:
    """Return the page for an answer, or for a bare maze a page without hints or a solution."""
    return pack_of([shown])


def pack_of(shown: Sequence[Maze | Answer]) -> str:
    """Return a page with a menu of levels, or with no menu if there is only one."""
    first, *others = levels = list(map(level_of, shown))
    title = f"{len(levels)} mazes" if others else first["title"] or RULES[first["game"]].name
    style = "".join(map(read, ["base.css", "level.css", "pack.css"]))
    script = script_of(FOLDER / "main.js")
    return Template(read("page.html")).substitute(
        title=escape(title),
        style=style,
        style_hash=hash_of(style),
        script=script,
        script_hash=hash_of(script),
        data=json.dumps(levels, separators=(",", ":")).replace("<", "\\u003c"),
    )
