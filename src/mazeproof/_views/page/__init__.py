"""The playable page: one HTML file with its style, its script and the maze inside it."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from mazeproof._core.errors import MazeError
from mazeproof._core.maze import grid_of
from mazeproof._games import Answer, Maze
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze, prior_of
from mazeproof._traps.prior import Independent
from mazeproof._views.games import maze_of, scene_of
from mazeproof._views.phrases import percent, title_of
from mazeproof._views.picture.palette import trap_hue
from mazeproof._views.text import timed_words, trap_words

_FOLDER = Path(__file__).parent
# Each script comes after those that it imports.
_SCRIPTS = "grid game odds trap_solver trap_game timed_solver timed_game board panel main"

# Up to these sizes, which take in the judges', the page solves each situation itself.
_LIVE_OPEN_CELLS = 42
_LIVE_LETTERS = 8
_LIVE_STATES = 3**5 * 5 * 31 * 31  # what is known, times health, times cells


def page_of(shown: Maze | Answer) -> str:
    """Return the page for an answer, or for a bare maze a page without hints or a solution."""
    maze = maze_of(shown)
    rules, (name, maze_data, solution_data) = scene_of(maze), _GAMES[maze.game]
    data = maze_data(maze)
    if isinstance(shown, Answer):
        data["solution"] = solution_data(shown)
    style, script = _read("page.css"), _script()
    return Template(_read("page.html")).substitute(
        title=escape(title_of(maze) or name),
        task=escape(rules.headline),
        rules=escape(rules.caption),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        data=json.dumps({"game": maze.game, "map": maze.map, **data}).replace("<", "\\u003c"),
    )


def _trap_maze(maze: TrapMaze) -> dict[str, Any]:
    prior = prior_of(maze)
    # Large numbers go as text, which the script reads exactly.
    odds: dict[str, Any] = (
        {"chances": [list(map(str, chance.as_integer_ratio())) for chance in prior.chances]}
        if isinstance(prior, Independent)
        else {
            "worlds": list(prior.worlds),
            "weights": [weight if weight < 2**53 else str(weight) for weight in prior.weights],
        }
    )
    hues = {letter: trap_hue(letter) for letter in maze.letters}
    return {"health": maze.health, "letters": maze.letters, "hues": hues, "odds": odds}


def _timed_maze(maze: TimedMaze) -> dict[str, Any]:
    if maze.time is None:
        raise MazeError(
            "the maze has no time, so it cannot be played: give the second at which the door opens"
        )
    return {"time": maze.time}


def _trap_solution(answer: TrapAnswer) -> dict[str, Any]:
    maze = answer.maze
    states = 3 ** len(maze.letters) * maze.health * grid_of(maze).area
    return {
        "live": len(maze.letters) <= _LIVE_LETTERS and states <= _LIVE_STATES,
        "settled": answer.settled,
        "summary": f"{trap_words.headline(answer)} {trap_words.remark(answer)}".strip(),
        "chance": percent(answer.lower),
        "strategy": [leg.to_json() for leg in answer.strategy],
    }


def _timed_solution(answer: TimedAnswer) -> dict[str, Any]:
    cells = grid_of(answer.maze).cells
    return {
        "live": len(cells) - cells.count("X") <= _LIVE_OPEN_CELLS,
        "settled": answer.settled,
        "summary": f"{timed_words.headline(answer)} {timed_words.why(answer)}",
        "path": answer.path,
    }


# Each game's name, and what its script needs of a maze and of an answer.
_GAMES: dict[str, tuple[str, Callable[[Any], dict[str, Any]], Callable[[Any], dict[str, Any]]]] = {
    "traps": ("Hidden traps", _trap_maze, _trap_solution),
    "timed": ("The timed door", _timed_maze, _timed_solution),
}


def _script() -> str:
    """Join the modules into one. Their imports serve the linter and the reader."""
    joined = "\n".join(_read(f"{name}.js") for name in _SCRIPTS.split())
    return re.sub(r"^import [^;]*;\n", "", joined, flags=re.MULTILINE)


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """Return what lets `source`, and nothing else, run under the page's security policy."""
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
