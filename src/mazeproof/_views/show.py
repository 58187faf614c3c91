"""Pictures and the playable page."""

import os
from collections.abc import Callable
from pathlib import Path

from mazeproof._core.budget import DEFAULT_MEMORY, DEFAULT_SECONDS, Budget
from mazeproof._core.errors import MazeError
from mazeproof._core.files import require_free, write_whole
from mazeproof._core.validate import path_name
from mazeproof._games import Answer, Maze
from mazeproof._views.games import answer_of, maze_of, scene_of
from mazeproof._views.page import page_of
from mazeproof._views.picture.svg import picture_of


def draw(
    subject: Maze | Answer,
    *,
    puzzle: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_MEMORY,
    threads: int | None = None,
) -> str:
    """Return the text of an SVG picture of a maze with its solution, or with the reason why it has none.

    Args:
        subject: A maze, which is solved first, or an answer.
        puzzle: Solve nothing, and give nothing away.
        seconds, memory, threads: As for `solve`.

    >>> from mazeproof import TimedMaze
    >>> "the path, 2 moves" in draw(TimedMaze(["S.", ".D"], time=2))
    True
    """
    return _svg(maze_of(subject) if puzzle else answer_of(subject, Budget(seconds, memory, threads)))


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

    Args:
        file: Where to write. It is never left half written.
        force: Replace a file that exists.
        subject, puzzle, seconds, memory, threads: As for `draw`.
    """
    require_writable(file, force)
    shown = maze_of(subject) if puzzle else answer_of(subject, Budget(seconds, memory, threads))
    write_whole(file, WRITERS[Path(file).suffix.lower()](shown), force)


def require_writable(file: str | os.PathLike[str], force: bool) -> None:
    """Refuse a file that `show` could not write, before any long work is done for it."""
    if Path(path_name(file)).suffix.lower() not in WRITERS:
        raise MazeError("the name must end in .svg, .png or .html, to say what to write", os.fspath(file))
    require_free(file, force)


def _svg(shown: Maze | Answer) -> str:
    return picture_of(scene_of(shown)).svg


def _png(shown: Maze | Answer) -> bytes:
    from mazeproof._views.picture.png import png_of

    return png_of(picture_of(scene_of(shown)))


WRITERS: dict[str, Callable[[Maze | Answer], str | bytes]] = {".svg": _svg, ".png": _png, ".html": page_of}
