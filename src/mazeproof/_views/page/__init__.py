"""The playable page: one HTML file with its style, its script and the maze inside it."""

import json
from html import escape
from string import Template

from mazeproof._games import Answer, Maze
from mazeproof._views.page.assets import FOLDER, hash_of, read, script_of
from mazeproof._views.page.level import level_of
from mazeproof._views.page.rules import RULES


def page_of(shown: Maze | Answer) -> str:
    """Return the page for an answer, or for a bare maze a page without hints or a solution."""
    level = level_of(shown)
    style, script = read("base.css") + read("level.css"), script_of(FOLDER / "main.js")
    return Template(read("page.html")).substitute(
        title=escape(level["title"] or RULES[level["game"]].name),
        style=style,
        style_hash=hash_of(style),
        script=script,
        script_hash=hash_of(script),
        data=json.dumps([level]).replace("<", "\\u003c"),
    )
