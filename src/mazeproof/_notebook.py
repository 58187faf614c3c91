"""Lets Jupyter draw mazes and answers. The views are imported only when it asks."""

from typing import Any


class DrawsItself:
    """A maze draws itself as a puzzle, so that looking at one never starts a search. An answer draws all."""

    def _repr_svg_(self: Any) -> str:
        from mazeproof._views.show import draw

        return draw(self, puzzle=not hasattr(self, "maze"))
