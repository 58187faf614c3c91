"""Turns a picture into pixels."""

from pathlib import Path

from resvg_py import svg_to_bytes

from mazeproof._core.errors import MazeError
from mazeproof._views.picture.svg import Picture

_FONTS = Path(__file__).parent / "fonts"  # so that text appears on a machine that has none
_MOST_PIXELS = 200_000_000
_LARGE_PITCH, _MOST_DOUBLED_PIXELS = 40, 4_000_000


def png_of(picture: Picture) -> bytes:
    """Return the picture at twice its size, or more if a cell would have fewer than four pixels a side."""
    zoom = 4 if picture.pitch == 1 else 2
    if picture.pitch >= _LARGE_PITCH and picture.width * picture.height > _MOST_DOUBLED_PIXELS:
        zoom = 1  # Only a proof by dozens of cases is so large with such cells.
    if picture.width * picture.height * zoom**2 > _MOST_PIXELS:
        raise MazeError(f"the map is too long for a PNG of {_MOST_PIXELS:,} pixels, the limit; write an SVG")
    return svg_to_bytes(
        svg_string=picture.svg,
        zoom=zoom,
        font_files=[str(file) for file in sorted(_FONTS.glob("*.ttf"))],
        skip_system_fonts=picture.svg.isascii(),  # Only a title in another script needs them.
    )
