"""Embeds a large map in an SVG as images, with one pixel for each cell."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from itertools import product

from mazeproof._views.picture.markup import element

_LONGEST_SIDE = 4096  # of one image; viewers refuse very long ones


def raster(pixels: bytearray, width: int, colours: Sequence[str]) -> str:
    """Return images of `pixels`, given row after row as indices into `colours` such as "#ff8000"."""
    height = len(pixels) // width
    palette = bytes.fromhex("".join(colours).replace("#", ""))
    images = []
    for top, left in product(range(0, height, _LONGEST_SIDE), range(0, width, _LONGEST_SIDE)):
        down, across = min(_LONGEST_SIDE, height - top), min(_LONGEST_SIDE, width - left)
        firsts = range(top * width + left, (top + down) * width, width)
        png = b64encode(_png([pixels[first : first + across] for first in firsts], palette)).decode()
        box = {"x": left, "y": top, "width": across, "height": down}
        images.append(element("image", **box, href=f"data:image/png;base64,{png}"))
    # Browsers keep the cells sharp by the style, and other viewers by the attribute.
    return element("g", "\n".join(images), image_rendering="optimizeSpeed", style="image-rendering:pixelated")


def _png(rows: list[bytearray], palette: bytes) -> bytes:
    chunks = [
        b"IHDR" + struct.pack(">II5B", len(rows[0]), len(rows), 8, 3, 0, 0, 0),  # 8 bits, into a palette
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(b"".join(b"\0" + row for row in rows)),  # Each row begins with "no filter".
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
