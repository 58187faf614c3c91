"""Lays out a picture: the words on top, then the map with its legend on the right."""

from html import escape
from math import ceil
from typing import NamedTuple

from mazeproof._views.phrases import title_of
from mazeproof._views.picture import palette, routes
from mazeproof._views.picture.layout import MapLayout
from mazeproof._views.picture.legend import Legend
from mazeproof._views.picture.markup import FONTS, element, moved, runs_right_to_left, text, wrapped
from mazeproof._views.picture.tags import tags
from mazeproof._views.scene import Scene

_MARGIN = 24
_RULER = 20
_GAP = 32
_NARROWEST, _LONGEST_LINE = 470, 860


class Picture(NamedTuple):
    svg: str
    width: int
    height: int
    pitch: int  # the side of a cell


def picture_of(scene: Scene) -> Picture:
    layout = MapLayout(scene)
    legend = Legend(layout)
    inner = max(_NARROWEST, _RULER + layout.width + _GAP + legend.width)
    words, words_height = _words(scene, min(inner, _LONGEST_LINE))
    left, top = _MARGIN + _RULER, _MARGIN + words_height + _RULER + 6
    width, height = ceil(inner + 2 * _MARGIN), ceil(top + max(layout.height, legend.height) + _MARGIN)
    shifts = routes.shifts(layout, scene.routes)
    layers = [
        *layout.ground(),
        *layout.rulers(),
        *routes.lines(layout, shifts),
        *layout.marks(shifts),
        *tags(layout, scene.routes, shifts),
    ]
    parts = [
        element("title", escape(title_of(scene.maze) or scene.headline)),
        element("desc", escape(f"{scene.headline} {scene.caption}".strip())),
        element("rect", width=width, height=height, fill=palette.PAPER),
        moved(words, _MARGIN, _MARGIN),
        moved("\n".join(filter(None, layers)), left, top),
        moved("\n".join(legend.parts), left + layout.width + _GAP, top),
    ]
    svg = element(
        "svg",
        "\n".join(["", *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        font_family=FONTS,
    )
    return Picture(svg + "\n", width, height, layout.pitch)


def _words(scene: Scene, width: float) -> tuple[str, int]:
    """Return the title, the headline and the caption, and their height."""
    paragraphs = [
        (title_of(scene.maze), 22, palette.INK, True),
        (scene.headline, 15, palette.INK, True),
        (scene.caption, 14, palette.MUTED, False),
    ]
    lines, y = [], 0
    for words, size, fill, bold in paragraphs:
        for line in wrapped(words, width, size, bold):
            if runs_right_to_left(words):  # Unlike the attribute `direction`, an isolate works in a PNG too.
                isolated = f"\N{RIGHT-TO-LEFT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"
                lines.append(text(isolated, (width, y + size / 2), size, fill, bold, anchor="end"))
            else:
                lines.append(text(line, (0, y + size / 2), size, fill, bold))
            y += size + 6
        y += 4 * bool(words)
    return "\n".join(lines), y
