"""Fill puzzles: their grade, and the making of them."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from oracles import covering_paths, forced_moves, step

from mazeproof import TimedMaze
from mazeproof._core.budget import Budget
from mazeproof._timed.puzzles.grade import Grade, puzzle_grade


def walked_maze(random, anywhere):
    """Return the cells of a random walk in a small box, as a maze that has a covering path."""
    path = [(random.randrange(4), random.randrange(5))]
    while ahead := [
        (r, c)
        for r, c in (step(path[-1], m) for m in "UDLR")
        if 0 <= r < 4 and 0 <= c < 5 and (r, c) not in path
    ]:
        path.append(random.choice(ahead))
    del path[random.randint(2, 2 * len(path)) :]
    marks = dict.fromkeys(path, ".") | {path[0]: "S", path[-1]: "D"}
    rows = ["".join(marks.get((r, c), "X") for c in range(5)) for r in range(4)]
    return TimedMaze(rows, fill=True, door_anywhere=anywhere)


@pytest.mark.parametrize("anywhere", [False, True])
def test_the_grade_agrees_with_the_oracle(anywhere):
    seen = Counter()
    for seed in range(150):
        maze = walked_maze(Random(seed), anywhere)
        unique = len(list(islice(covering_paths(maze.map), 2))) == 1
        grade = puzzle_grade(maze, Budget())
        assert grade == ((forced_moves(maze.map), maze.time) if unique else None)
        seen[grade and grade.name] += 1
    assert min(seen[None], seen["easy"]) > 10


def test_half_is_medium():
    assert [Grade(forced, 10).name for forced in (10, 9, 5, 4)] == ["easy", "medium", "medium", "hard"]


def test_only_a_time_that_fills_makes_a_puzzle():
    grades = [puzzle_grade(TimedMaze(["S..", "D.."], time), Budget()) for time in (None, 3, 5)]
    assert grades == [None, None, (5, 5)]
