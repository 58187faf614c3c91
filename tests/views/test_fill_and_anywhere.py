"""Words and pictures speak of covering every cell, and of no door where there is none."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazeproof import TimedMaze, draw, explain, solve, times
from mazeproof._timed.obstacles import obstacles_of


def words(maze):
    return " ".join(explain(maze).split())


def test_a_cover_is_called_one_and_its_free_end_is_marked():
    maze = TimedMaze(["S..", "XX."], fill=True, door_anywhere=True)
    assert words(maze).startswith("YES: a path can cover every cell.")
    assert "covers all 4 open cells. It ends on 1,2." in words(maze)
    assert re.search(r"1  X   X   ●\n", explain(maze))
    assert "end of the path" in draw(maze)
    assert "end of the path" not in draw(TimedMaze(["S..", "XXD"], fill=True))
    assert "Cover every cell, and end anywhere." in draw(maze, puzzle=True)


@pytest.mark.parametrize(
    ("drawing", "anywhere", "said"),
    [
        ("S. .D", False, "To cover all 4 open cells takes 3 moves."),
        ("S. .D", False, "The longest path has 2 moves, and leaves 1 cell out."),
        ("S.X..", True, "walls cut 2 of those cells off"),
        ("..S...", True, "Even the best choice holds only 4."),
        ("SX.", True, "no open cell beside it"),
    ],
)
def test_a_failed_cover_is_explained_with_the_mazes_own_numbers(drawing, anywhere, said):
    assert said in words(TimedMaze(drawing, fill=True, door_anywhere=anywhere))


@settings(max_examples=40)
@given(st.permutations("S" + "X" * 7 + "." * 17), st.sampled_from([None, 0, 1]))
def test_with_the_door_anywhere_no_door_is_named_and_the_cells_drawn_are_those_counted(cells, beyond):
    rows = ["".join(cells[first : first + 5]) for first in range(0, 25, 5)]
    longest = times(TimedMaze(rows, door_anywhere=True)).longest or 0
    time = None if beyond is None else longest + beyond
    answer = solve(TimedMaze(rows, time, fill=time is None, door_anywhere=True))
    assert not re.search(r"\bdoor\b", explain(answer) + draw(answer))
    if answer.reason and longest:
        assert f"The longest path has {longest} move" in words(answer)
    if answer.reason and answer.reason["kind"] == "blocks":
        assert len(obstacles_of(answer.maze, answer.reason).usable) == answer.reason["upper"] + 1
