from dataclasses import replace
from fractions import Fraction

import pytest

from mazeproof import MazeError, solve
from mazeproof._traps.generators import FAMILIES, rooms

pytestmark = pytest.mark.kernel


@pytest.mark.parametrize(
    ("family", "digest"),
    [
        ("rooms", "435a173eb247c3f16ccc0f17cbafc691"),
        ("patches", "fb9afedb2f140ad47ec71c3478d810b5"),
        ("scatter", "4b6e4e66929ebbe98c399ef354479da2"),
    ],
)
def test_a_seed_always_gives_the_same_maze(family, digest):
    assert FAMILIES[family](31, 12, 5, seed=1).digest == digest
    assert FAMILIES[family](31, 12, 5, seed=2).digest != digest


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("side", [12, 13, 14, 15])
def test_the_exit_can_be_reached_but_not_by_running_through(family, side):
    maze = FAMILIES[family](side, letters=4, health=2)
    assert (maze.height, maze.width) == (side, side)
    assert solve(replace(maze, harmful=dict.fromkeys("ABCD", 0))).probability == 1
    assert solve(replace(maze, harmful=dict.fromkeys("ABCD", 1))).probability == 0
    assert all(Fraction(3, 20) <= chance <= Fraction(12, 20) for chance in maze.harmful.values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"side": 3}, "larger side"), ({"letters": 27}, "letters must be"), ({"side": "9"}, "whole number")],
)
def test_an_impossible_request_is_refused(arguments, cause):
    with pytest.raises(MazeError, match=cause):
        rooms(**arguments)
