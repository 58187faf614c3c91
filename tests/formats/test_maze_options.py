"""Fill and the door anywhere, as parts of a maze."""

import pickle
from dataclasses import replace

import pytest

from mazeproof import MazeError, TimedMaze, dumps, loads

ROWS = ["S.X", "..D"]


@pytest.mark.parametrize("fill", [False, True])
@pytest.mark.parametrize("anywhere", [False, True])
def test_a_maze_keeps_its_options(fill, anywhere):
    maze = TimedMaze(ROWS, 4, fill=fill, door_anywhere=anywhere)
    assert (maze.fill, maze.door) == (fill, None if anywhere else (1, 2))
    assert maze == loads(dumps(maze)) == pickle.loads(pickle.dumps(maze)) == replace(maze) == eval(repr(maze))
    assert maze == loads("2 3 4 S.X ..D", fill=fill, door="anywhere" if anywhere else None)
    assert (maze == TimedMaze(ROWS, 4)) == (not fill and not anywhere)
    assert (maze.digest == TimedMaze(ROWS).digest) == (not anywhere)


def test_fill_replaces_the_time_of_a_file_and_the_other_way_round():
    assert loads("2 3 9 S.X ..D", fill=True).time == 4
    assert loads(dumps(TimedMaze(ROWS, fill=True)), time=3) == TimedMaze(ROWS, 3)


def test_a_time_that_contradicts_fill_is_refused():
    with pytest.raises(MazeError, match="the time is 3, but fill makes it 4"):
        loads("2 3 9 S.X ..D", time=3, fill=True)
    with pytest.raises(MazeError, match="line 2: the time is 3"):
        loads("fill = true\ntime = 3\nmap = 'S.D'")


def test_the_judges_format_cannot_hold_the_door_anywhere():
    with pytest.raises(MazeError, match="use TOML"):
        dumps(TimedMaze(ROWS, 2, door_anywhere=True), "judge")
