"""Timed maps with structure. Each shape returns its floor, as a set of (row, column).

`size` is about the longer side. An oracle's cost grows with a map's loops, so large shapes have few.
"""

from itertools import product

from oracles import STEPS, step


def box(top, left, height, width):
    return set(product(range(top, top + height), range(left, left + width)))


def beside(cell, floor):
    return [there for move in STEPS if (there := step(cell, move)) in floor]


def rectangle(random, size):
    return box(0, 0, random.randint(2, min(size, 4)), min(size, 6))


def strip(random, size):
    height = random.randint(1, 3 if size < 8 else 2)
    floor = box(0, 0, height, size if height == 3 else 3 * size - 4)
    return floor - set(random.sample(sorted(floor), random.randint(0, height - 1)))


def scattered(random, size):
    walls = random.uniform(0.05, 0.25) if size < 6 else random.uniform(0.27, 0.33)
    size = min(size, 9)
    return {
        cell for cell in sorted(box(0, 0, random.randint(size - 2, size), size)) if random.random() > walls
    }


def corridors(random, size):
    """A tree of corridors on a lattice, with a few more that close loops."""
    pitch = random.choice([2, 2, 3])
    side = max(2, (size + 1) // pitch)
    lattice = box(0, 0, random.randint(max(2, side - 1), side), side)
    edges = [(cell, there) for cell in sorted(lattice) for there in beside(cell, lattice) if cell < there]
    random.shuffle(edges)
    floor, parts, loops = set(), {cell: {cell} for cell in lattice}, random.randint(1, 7)
    for one, other in edges:
        if parts[one] is parts[other] and (loops := loops - 1) < 0:
            continue
        parts.update(dict.fromkeys(joined := parts[one] | parts[other], joined))
        down, right = other[0] - one[0], other[1] - one[1]
        floor |= box(pitch * one[0], pitch * one[1], 1 + pitch * down, 1 + pitch * right)
    return floor


def rooms(random, size):
    """Four small rooms, with a doorway in most of the walls between them."""
    heights, widths = ([random.randint(1, 2 + (size > 6)) for _ in range(2)] for _ in range(2))
    gap = 1 + size // 5
    tops, lefts = (0, heights[0] + gap), (0, widths[0] + gap)
    floor = set()
    for one, other in product(range(2), repeat=2):
        floor |= box(tops[one], lefts[other], heights[one], widths[other])
    for one in range(2):
        floor |= box(tops[one] + random.randrange(heights[one]), widths[0], 1, gap)
        if not one or random.random() < 0.8:
            floor |= box(heights[0], lefts[one] + random.randrange(widths[one]), gap, 1)
    return floor


def ring(top, left, height, width):
    return box(top, left, height, width) - box(top + 1, left + 1, height - 2, width - 2)


def rings(random, size):
    """Rings that cross, touch or lie inside one another."""
    floor = ring(0, 0, random.randint(max(2, size - 2), size), size)
    for _ in range(random.randint(0, 2)):
        top, left = random.randrange(size - 1), random.choice([0, random.randrange(size - 1)])
        floor |= ring(top, left, random.randint(2, size - top), random.randint(2, size - left))
    return floor


def chain(random, size):
    """Small blocks, often alike, that share a corner or are joined by a corridor."""
    kinds = [(random.choice([box, ring]), random.randint(2, 3), random.randint(2, 3)) for _ in range(2)]
    floor, top, left = set(), 0, 0
    for _ in range(max(2, size // 2)):
        shape, height, width = random.choice(kinds)
        link = random.choice([0, 2, 3])
        floor |= shape(top, left, height, width) | box(top + height - 1, left + width - 1, 1, link)
        top, left = top + height - 1, left + width - 1 + link
    return floor


def symmetric(random, size):
    """Half a map, and its mirror image or its half turn."""
    height, width = min(size, 5 if size < 8 else 7), min(size, 10)
    walls = 0.15 if size < 6 else 0.33
    half = {cell for cell in sorted(box(0, 0, height, (width + 1) // 2)) if random.random() > walls}
    turned = random.random() < 0.5
    return half | {(height - 1 - row if turned else row, width - 1 - column) for row, column in half}


SHAPES = [rectangle, strip, scattered, scattered, corridors, corridors, rooms, rings, chain, symmetric]


def ends(random, floor):
    """Return a start and a door: far apart, side by side, in dead ends, or anywhere."""
    cells = sorted(floor)
    start, door = random.sample(cells, 2)
    way = random.randrange(5)
    if way < 2:
        return cells[0], cells[-1]
    if way == 2:
        return start, random.choice(beside(start, floor) or [door])
    if way == 3 and len(tips := [cell for cell in cells if len(beside(cell, floor)) == 1]) > 1:
        return random.sample(tips, 2)
    return start, door


def draw_map(random, size):
    """Return the rows of a map. Some are padded with walls to just under or over the bitboard's 64 cells."""
    while len(floor := random.choice(SHAPES)(random, size)) < 2:
        pass
    marks = dict.fromkeys(floor, ".") | dict(zip(ends(random, floor), random.sample("SD", 2), strict=True))
    height, width = (max(line) + 1 for line in zip(*floor, strict=True))
    top = random.choice([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]) and max(
        0, 64 // width - height + random.randint(0, 1)
    )
    rows = [
        "".join([marks.get((row, column), "X") for column in range(width)]) for row in range(-top, height)
    ]
    return tuple(map("".join, zip(*rows, strict=True)) if random.random() < 0.5 else rows)
