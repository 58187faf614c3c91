"""Seeded trap levels as people draw them, with 26 letters. Every way out has at least `health` traps."""

from fractions import Fraction
from random import Random
from string import ascii_uppercase

from mazeproof import TrapMaze


def corridor(random: Random, health: int) -> list[str]:
    """One corridor, three cells wide, with each letter across it twice."""
    stripes = "".join(random.sample(ascii_uppercase * 2, 52))
    return [f".{stripes}."] * 3


def rooms(random: Random, health: int) -> list[str]:
    """A row of rooms, with a few doors in each wall."""
    letters, count = _shuffled(random), max(health, 6)
    walls = ["#".join(letters[wall::count]) for wall in range(count)]
    height = max(map(len, walls))
    return [
        "..".join(["", *doors, ""])
        for doors in zip(*(wall.ljust(height, "#") for wall in walls), strict=True)
    ]


def parallel(random: Random, health: int) -> list[str]:
    """Two to four corridors side by side, whose traps are as thick as the health requires."""
    letters, count = _shuffled(random), random.randint(2, 4)
    thickness = -(-health // (26 // count))
    lanes = [".".join(letter * thickness for letter in letters[lane::count]) for lane in range(count)]
    width = len(lanes[0])
    return [f".{row}." for lane in lanes for row in (lane.ljust(width, "."), "#" * width)][:-1]


def dead_ends(random: Random, health: int) -> list[str]:
    """A corridor that forks at its end. Dead ends along it tell of the letters past the fork."""
    letters = "".join(_shuffled(random))
    trunk, upper, lower = ".".join(letters[:18]), letters[18:22], letters[22:]
    hints = ["#"] * len(trunk)
    for place in random.sample(range(1, len(trunk) - 1, 2), 3):
        hints[place] = random.choice(upper + lower)
    return [f".{''.join(hints)}#.{upper}.", f".{trunk}..####.", f"#{'#' * len(trunk)}#.{lower}."]


def tree(random: Random, health: int) -> list[str]:
    """A maze with no loops, 40 traps and three exits."""
    side = 19
    while True:
        ways, waiting = {(0, 0): []}, [(0, 0)]
        while waiting:
            row, column = cell = waiting[-1] if random.random() < 0.8 else random.choice(waiting)
            beside = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
            if fresh := [new for new in beside if new not in ways and 0 <= min(new) <= max(new) < side]:
                waiting.append(new := random.choice(fresh))
                between = (row + new[0]) // 2, (column + new[1]) // 2
                ways[between], ways[new] = [*ways[cell], between], [*ways[cell], between, new]
            else:
                waiting.remove(cell)
        exits = [(side - 1, side - 1), (0, side - 1), (side - 1, 0)]
        on_a_way = sorted({cell for end in exits for cell in ways[end]} - set(exits))
        cells = random.sample(on_a_way, 30) + random.sample(sorted(ways), 10)
        marks = dict(zip(cells, _shuffled(random) + _shuffled(random), strict=False)) | dict.fromkeys(
            exits, "@"
        )
        if all(sum(marks.get(cell, ".").isalpha() for cell in ways[end]) >= health for end in exits):
            return [
                "".join(
                    marks.get((row, column), ".") if (row, column) in ways else "#" for column in range(side)
                )
                for row in range(side)
            ]


LEVELS = {draw.__name__.replace("_", " "): draw for draw in (corridor, rooms, parallel, dead_ends, tree)}


def level(family: str, health: int, seed: int) -> TrapMaze:
    random = Random(f"{family} {health} {seed}")
    rows = LEVELS[family](random, health)
    rows[0], rows[-1] = "$" + rows[0][1:], rows[-1][:-1] + "@"
    chances = {letter: Fraction(random.randint(3, 12), 20) for letter in ascii_uppercase}
    return TrapMaze(rows, health, harmful=chances)


def _shuffled(random: Random) -> list[str]:
    return random.sample(ascii_uppercase, 26)
