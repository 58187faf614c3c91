"""The key beside the map."""

from mazeproof._core.maze import grid_of
from mazeproof._traps.maze import TrapMaze
from mazeproof._views.picture import palette
from mazeproof._views.picture.board import Board, crosses, diamonds, fork, goal, start
from mazeproof._views.picture.markup import element, moved, square, text, width_of
from mazeproof._views.picture.routes import band, stroke
from mazeproof._views.picture.tags import badge
from mazeproof._views.scene import Area, Route, Scene
from mazeproof._views.subject import Maze
from mazeproof._views.text import trap_words

_TEXT, _ROW, _SYMBOL = 13, 26, 20
_MIDDLE = _SYMBOL / 2, 0.0  # of a symbol
_INDENT = 14
_LETTERS_A_ROW, _LETTER_COLUMN = 4, 74


class Legend:
    """Rows of a symbol and its meaning, from the top down. `width` and `height` grow as rows are added."""

    def __init__(self, board: Board, scene: Scene) -> None:
        self.parts: list[str] = []
        self.width = self.height = 0.0
        maze = scene.maze
        if isinstance(maze, TrapMaze):
            self._add_branches(scene)
            self._add_letters(board, maze)
        else:
            for route in scene.routes:
                self._add(_path_symbol(route), route.label)
            for area in scene.areas:
                self._add(_area_symbol(area), area.label)
            self._add_traces(scene)
        self._add(start(board.start_mark, _MIDDLE, _SYMBOL), "start")
        if board.goal_mark in grid_of(maze).cells:
            self._add(goal(board.goal_mark, _MIDDLE, _SYMBOL), _goal_label(maze))
        if board.has_walls:
            self._add(square(_MIDDLE, _SYMBOL - 2, fill=board.wall_fill), "wall")

    def _add(self, symbol: str, label: str) -> None:
        self._put(symbol, label, 0, _SYMBOL + 8)
        self.height += _ROW

    def _put(
        self, symbol: str, label: str, x: float, gap: float, fill: str = palette.INK, bold: bool = False
    ) -> None:
        words = text(label, (gap, 0), _TEXT, fill, bold)
        self.parts.append(moved(symbol + words, x, self.height + _SYMBOL / 2))
        self.width = max(self.width, x + gap + width_of(label, _TEXT, bold))

    def _add_branches(self, scene: Scene) -> None:
        for index, (route, colour) in enumerate(zip(scene.routes, palette.BRANCHES, strict=False)):
            line = stroke("M20 0h28", colour, 3, dashed=route.look == "harmful")
            x = route.depth * _INDENT
            self._put(line + badge(index, _MIDDLE), route.label, x, 56, bold=True)
            self.height += 17
            self._put("", route.outcome, x, 56, palette.MUTED)
            self.height += _ROW
        if len(scene.routes) > 1:
            self._add(fork("?", _MIDDLE, _SYMBOL - 1), "a fork in the plan")
        self._add_traces(scene)
        self.height += 10 * bool(scene.routes)

    def _add_traces(self, scene: Scene) -> None:
        if scene.traces.steps:
            self._add(band(f"M4 0h{_SYMBOL - 8}", 8), scene.traces.label)

    def _add_letters(self, board: Board, maze: TrapMaze) -> None:
        if not maze.letters:
            return
        self._put("", "Chance of being harmful", 0, 0, bold=True)
        for index, (letter, chance) in enumerate(trap_words.harmful_chances(maze).items()):
            self.height += 24 * (index % _LETTERS_A_ROW == 0)
            tile = _tile(board.tint(letter)) + text(letter, _MIDDLE, 12, bold=True, anchor="middle")
            self._put(tile, chance, index % _LETTERS_A_ROW * _LETTER_COLUMN, _SYMBOL + 5)
        self.height += _ROW + 10


def _goal_label(maze: Maze) -> str:
    if isinstance(maze, TrapMaze):
        return "exit"
    return "door" if maze.time is None else f"door, open at second {maze.time}"


def _tile(fill: str) -> str:
    return square(_MIDDLE, _SYMBOL - 2, fill=fill, stroke=palette.INK, stroke_opacity=0.35)


def _area_symbol(area: Area) -> str:
    if area.look == "bottleneck":
        return diamonds([_MIDDLE], 28)
    return _tile(palette.AREAS[area.look]) + (crosses([_MIDDLE], 28) if area.look == "useless" else "")


def _path_symbol(route: Route) -> str:
    if route.look == "shortest":
        return stroke(f"M0 0h{_SYMBOL}", palette.SHORTEST, 3, dashed=True)
    return "".join(
        element("rect", x=x, y=-4, width=2, height=8, fill=palette.along_path(x / (_SYMBOL - 2)))
        for x in range(0, _SYMBOL, 2)
    )
