import pytest

from mazeproof import MazeError
from mazeproof._timed.generators import FAMILIES, generate
from mazeproof._timed.reasons import survey

DIGESTS = {
    "r0": "7f2417531a3c",
    "r10": "efec211ff027",
    "r20": "104743e7760a",
    "r30": "af6d3c7a33b9",
    "rooms": "19601d379018",
    "maze": "cdb2bbfb09d7",
    "cave": "06d63cc8feae",
}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_seed_always_gives_the_same_maze(family):
    assert generate(family, 30, seed=1).digest[:12] == DIGESTS[family]
    assert generate(family, 30, seed=2).digest[:12] != DIGESTS[family]


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("height", "width"), [(6, 6), (7, 25), (26, 9)])
def test_the_door_can_be_reached_at_any_shape(family, height, width):
    maze = generate(family, height, width)
    assert (maze.height, maze.width, maze.time) == (height, width, None)
    assert survey(maze).shortest >= 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("caves", 9), "choose from r0"),
        (("cave", 0), "height must be from 1"),
        (("cave", 9, 2000), "width must be from 1"),
        (("cave", 9, 9, "one"), "seed must be a whole number"),
        (("maze", 2), "no 2×2 maze map"),
    ],
)
def test_what_cannot_be_drawn_is_refused(arguments, cause):
    with pytest.raises(MazeError, match=cause):
        generate(*arguments)
