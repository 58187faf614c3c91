"""Ways to use and to read a playable page in a browser."""

from mazeproof import TimedMaze, TrapMaze

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
ROOM = TimedMaze(["S.X.", "..X.", "...D"], 7)
SURE_TRAPS = TrapMaze([".$.", "A#B", "A#B", ".@."], 2, harmful={"A": 1, "B": 0})


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def part(page, name):
    return page.locator(f"[data-part={name}]")


def read(page, name):
    return part(page, name).inner_text()


def press(page, keys):
    """Press keys, of which the capitals stand for the arrows, and return what the page then says."""
    for key in keys:
        page.keyboard.press(ARROWS.get(key, key))
    return read(page, "status")


def place(page):
    """Return the player's cell."""
    words = page.get_attribute(".board", "aria-label").strip(".").replace(",", "").split()
    return int(words[-3]), int(words[-1])


def centre(page, row, column, width):
    box = page.locator(".board").bounding_box()
    return box["x"] + (column + 0.5) * box["width"] / width, box["y"] + (row + 0.5) * box["width"] / width


def colour_at(page, row, column, width):
    """Return the colour near the corner of a cell."""
    return page.evaluate(
        """([row, column, width]) => new Promise((done) => requestAnimationFrame(() => {
          const canvas = document.querySelector("canvas");
          const [y, x] = [row + 0.15, column + 0.15].map((at) => (at * canvas.width) / width);
          const copy = new OffscreenCanvas(1, 1).getContext("2d");
          copy.drawImage(canvas, -Math.round(x), -Math.round(y));
          done([...copy.getImageData(0, 0, 1, 1).data]);
        }))""",
        [row, column, width],
    )
