"""Builds and calls trap_oracle.cpp, which takes up to 512 worlds whose weights total less than 2^378."""

import ctypes
import subprocess
from array import array
from fractions import Fraction
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from oracles import STEPS

SHIFTS = range(5 * 63, -1, -63)


@cache
def library():
    with TemporaryDirectory() as folder:
        source = Path(__file__).with_suffix(".cpp")
        subprocess.run(["c++", "-O2", "-shared", "-fPIC", source, "-o", f"{folder}/oracle.so"], check=True)
        return ctypes.CDLL(f"{folder}/oracle.so")


def weighted_worlds(maze):
    """Return the weight of each possible world, as a mask of harmful letters with bit 0 for A."""
    if maze.scenarios is not None:
        pairs = [(sum(1 << ord(letter) - 65 for letter in set(world)), w) for world, w in maze.scenarios]
    elif maze.weights is not None:
        pairs = list(enumerate(maze.weights))
    else:
        pairs = [(0, 1)]
        for letter, chance in maze.harmful.items():
            options = (0, chance.denominator - chance.numerator), (1 << ord(letter) - 65, chance.numerator)
            pairs = [(world | bit, w * share) for bit, share in options if share for world, w in pairs]
    return [(world, weight) for world, weight in pairs if weight]


def best_chance(maze, health=None, first_move=None):
    """Return the best chance, with another health or after a given move if they are named."""
    width = maze.width + 1
    cells = "#" * (width + 1) + "#".join(maze.map) + "#" * (width + 1)
    down, right = STEPS.get(first_move, (0, 0))
    worlds, weights = zip(*weighted_worlds(maze), strict=True)
    assert len(worlds) <= 512
    assert sum(weights) < 2**378
    digits = array("Q", [weight >> shift & 2**63 - 1 for weight in weights for shift in SHIFTS])
    won = (ctypes.c_uint64 * len(SHIFTS))()
    first = cells.index("$") + down * width + right
    masks = array("I", worlds).tobytes()
    library().weight_won(
        cells.encode(), width, first, health or maze.health, len(worlds), masks, digits.tobytes(), won
    )
    return Fraction(sum(digit << shift for digit, shift in zip(won, SHIFTS, strict=True)), sum(weights))
