"""Timed maps of about two million cells. Each function returns the rows, and a time that needs a search."""

from random import Random

SIDE = 1413
LONG = 10**6


def with_ends(rows):
    return ["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "D"]


def walls():
    random = Random(0)
    rows = ["." + "".join(random.choices("....X", k=SIDE - 2)) + "." for _ in range(SIDE - 1)]
    return with_ends([*rows, "." * SIDE]), 1_400_000


def corridors():
    random = Random(0)
    rows = ["." * SIDE]
    for _ in range(SIDE // 2):
        rows += ["".join(random.choices([".X", "XX"], k=SIDE // 2)) + ".", "." * SIDE]
    return with_ends(rows), 800_000


def tiny_rings():
    """Each of these blocks needs a claim in the certificate."""
    count = LONG // 6
    return ["S" + "...." * count + "D", "X" + ".X.X" * count + "X", "X" + "...X" * count + "X"], 6 * count + 3


def varied_blocks():
    """A chain of small blocks, nearly all different."""
    random = Random(0)
    count = LONG // 18
    inner = [
        "".join("." + "".join(random.choices("..X", k=3)) + ".X" for _ in range(count)) for _ in range(4)
    ]
    top, bottom = "S" + "." * (6 * count - 1), ".....X" * (count - 1) + "....DX"
    return [top, *inner, bottom], 14 * count + 3


def nested_blocks():
    """Bands bent round one corner, each inside the box of the next, and joined at alternate ends."""

    def mark(row, column):
        band, place = divmod(max(row, column), 3)
        return "." if place < 2 or (row if band % 2 else column) == 0 else "X"

    return with_ends(["".join([mark(r, c) for c in range(SIDE - 1)]) for r in range(SIDE - 1)]), 1_000_000


HUGE = {
    "Nx2": lambda: (with_ends([".."] * LONG), 3 * LONG // 2),
    "2xN": lambda: (with_ends(["." * LONG] * 2), 3 * LONG // 2),
    "1xN": lambda: (["S" + "." * (2 * LONG - 2) + "D"], 2 * LONG - 1),
    "Nx1": lambda: (["S", *"." * (2 * LONG - 2), "D"], 2 * LONG - 1),
    "open": lambda: (with_ends(["." * SIDE] * SIDE), 3 * LONG // 2),
    "walls": walls,
    "corridors": corridors,
    "tiny blocks": lambda: (
        ["S" + "..." * (LONG // 3) + "D", "X" + "..X" * (LONG // 3) + "X"],
        3 * LONG // 2,
    ),
    "tiny rings": tiny_rings,
    "varied blocks": varied_blocks,
    "nested blocks": nested_blocks,
}
