"""Lets Jupyter draw mazes and answers."""

from collections.abc import Callable
from typing import Any

# The top of the package sets this hook, so that the model need not import the views.
draw: Callable[..., str] | None = None

# A notebook keeps every picture inside its file, and a browser stalls on a huge one.
_MOST_CELLS, _LONGEST_SIDE = 512 * 512, 1024


class DrawsItself:
    """A maze draws itself as a puzzle, so that looking at one never starts a search. An answer draws all."""

    def _repr_svg_(self: Any) -> str | None:
        if draw is None or _is_huge(getattr(self, "maze", self)):
            return None
        return draw(self, puzzle=not hasattr(self, "maze"))

    def _repr_pretty_(self: Any, printer: Any, cycle: bool) -> None:
        """Give the text that Jupyter stores beside a picture, or shows in place of one."""
        maze = getattr(self, "maze", self)
        if not _is_huge(maze):
            printer.text(repr(self))
            return
        name = type(self).__name__ + ("" if maze is self else f" {self}")
        printer.text(
            f"<{name}: {maze.height}×{maze.width} is too large to draw here; mazeproof.show draws it>"
        )


def _is_huge(maze: Any) -> bool:
    return bool(maze.height * maze.width > _MOST_CELLS or max(maze.height, maze.width) > _LONGEST_SIDE)
