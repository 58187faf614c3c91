import time
from itertools import islice

import pytest
from hypothesis import given
from mazes import timed_mazes
from oracles import all_paths

from mazeproof import MazeError, OutOfReach, TimedMaze, TrapMaze, _native, paths
from mazeproof._budget import Budget
from mazeproof._timed.frontier import listing
from mazeproof._timed.frontier.counts import count_paths
from mazeproof._timed.frontier.lengths import LengthSweep
from mazeproof._timed.generators import generate

pytestmark = pytest.mark.kernel

# What to patch so that each hand-over between methods happens on small maps.
ROUTES = {
    "as it comes": [],
    "search, then table": [(listing, "_EARLY_PATHS", 2)],
    "solver, then table": [
        (listing, "_BRIEF_CELLS", 40),
        (listing, "_QUICK_SWEEP_SECONDS", -1),
        (listing, "_GUIDED_CELLS", 40),
    ],
    "solver, then search": [
        (listing, "_BRIEF_CELLS", 40),
        (listing, "_QUICK_SWEEP_SECONDS", -1),
        (listing, "_GUIDED_CELLS", 40),
        (LengthSweep, "fits", lambda sweep, budget: False),
    ],
    "no kernels": [(_native, "available", lambda kernel: False)],
}


@pytest.fixture(params=ROUTES)
def route(request, monkeypatch):
    for patch in ROUTES[request.param]:
        monkeypatch.setattr(*patch)


@pytest.mark.usefixtures("route")
@given(timed_mazes(4, 5))
def test_each_path_is_listed_once(maze):
    everything = sorted(all_paths(maze.map))
    for length in {maze.time, *map(len, everything)}:
        assert sorted(paths(TimedMaze(maze.map, length))) == [
            path for path in everything if len(path) == length
        ]


@pytest.mark.parametrize("maze", [generate("maze", 31), generate("r20", 12), generate("rooms", 12)])
def test_none_one_or_many_agrees_with_the_counts(maze):
    counts = count_paths(maze, Budget())
    for length in range(min(counts) - 2, max(counts) + 5):
        assert len(set(islice(paths(TimedMaze(maze.map, length)), 2))) == min(2, counts.get(length, 0))


def test_a_map_too_wide_to_count_is_still_listed():
    found = set(islice(paths(TimedMaze(["S" + "." * 39, *["." * 40] * 38, "." * 39 + "D"], 500)), 150))
    assert len(found) == 150
    assert set(map(len, found)) == {500}


@pytest.mark.usefixtures("route")
def test_a_listing_that_runs_out_of_time_says_so():
    maze = TimedMaze(["S" + "." * 8, *["." * 9] * 7, "." * 8 + "D"], 50)
    with pytest.raises(OutOfReach, match="time ran out"):
        list(paths(maze, seconds=0.05))


def test_the_callers_time_does_not_count(monkeypatch):
    listed = paths(TimedMaze(["S.", ".D"], 2), seconds=60)
    first = next(listed)
    for module in "mazeproof._budget", "mazeproof._timed.listing":
        monkeypatch.setattr(f"{module}.monotonic", lambda: time.monotonic() + 3600)
    assert sorted([first, *listed]) == ["DR", "RD"]


def test_a_huge_time_has_no_paths():
    assert list(paths(TimedMaze(["S.", ".D"], 10**15))) == []


@pytest.mark.parametrize(
    ("maze", "limits", "cause"),
    [
        (TimedMaze(["SD"]), {}, "no time"),
        (TrapMaze(["$A@"], 1, harmful={"A": 0.5}), {}, "only a TimedMaze"),
        (TimedMaze(["SD"], 1), {"seconds": 0}, "seconds"),
    ],
)
def test_bad_arguments_are_refused_before_the_first_path_is_asked_for(maze, limits, cause):
    with pytest.raises(MazeError, match=cause):
        paths(maze, **limits)
