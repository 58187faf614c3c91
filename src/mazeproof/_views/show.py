"""Pictures and the playable page."""

import os
from collections.abc import Callable
from pathlib import Path

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS
from mazeproof._core.errors import MazeError
from mazeproof._core.files import require_free, write_whole
from mazeproof._core.validate import path_name
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.strategy.branches import plan_of
from mazeproof._views import timed_scene, trap_scene
from mazeproof._views.picture.svg import picture_of
from mazeproof._views.scene import Scene
from mazeproof._views.subject import Answer, Maze, answer_of, maze_of

# More than nine branches could not be told apart, and among the traces of later ones seven are enough.
_MOST_FORKS, _FORKS_OF_A_FOLDED_PLAN = 4, 3


def draw(
    subject: Maze | Answer,
    *,
    puzzle: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> str:
    """Return the text of an SVG picture of a maze with its solution, or with the reason why it has none.

    `subject` is a maze, which is solved first within the limits of `solve`, or an answer.
    With `puzzle`, nothing is solved and nothing is given away.

    >>> from mazeproof import TimedMaze
    >>> "the path, 2 moves" in draw(TimedMaze(["S.", ".D"], time=2))
    True
    """
    shown = maze_of(subject) if puzzle else answer_of(subject, seconds, memory, threads)
    return _svg(shown)


def show(
    subject: Maze | Answer,
    file: str | os.PathLike[str],
    *,
    puzzle: bool = False,
    force: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> None:
    """Write a picture (`.svg`, `.png`) or a playable page (`.html`), as the name of `file` says.

    The other arguments are those of `draw`. A file that exists is replaced only with `force`, and none is
    ever left half written.
    """
    require_writable(file, force)
    shown = maze_of(subject) if puzzle else answer_of(subject, seconds, memory, threads)
    write_whole(file, _WRITERS[Path(file).suffix.lower()](shown), force)


def require_writable(file: str | os.PathLike[str], force: bool) -> None:
    """Refuse a file that `show` could not write, before any long work is done for it."""
    if Path(path_name(file)).suffix.lower() not in _WRITERS:
        raise MazeError("the name must end in .svg, .png or .html, to say what to write", os.fspath(file))
    require_free(file, force)


def _scene_of(shown: Maze | Answer) -> Scene:
    if isinstance(shown, Maze):
        return trap_scene.puzzle(shown) if isinstance(shown, TrapMaze) else timed_scene.puzzle(shown)
    if isinstance(shown, TrapAnswer):
        plan = plan_of(shown, _MOST_FORKS)
        folded = any(branch.folded for branch in plan)
        return trap_scene.solution(shown, plan_of(shown, _FORKS_OF_A_FOLDED_PLAN) if folded else plan)
    return timed_scene.solution(shown)


def _svg(shown: Maze | Answer) -> str:
    return picture_of(_scene_of(shown)).svg


def _png(shown: Maze | Answer) -> bytes:
    from mazeproof._views.picture.png import png_of

    return png_of(picture_of(_scene_of(shown)))


def _html(shown: Maze | Answer) -> str:
    from mazeproof._views.page import page_of

    return page_of(shown)


_WRITERS: dict[str, Callable[[Maze | Answer], str | bytes]] = {".svg": _svg, ".png": _png, ".html": _html}
