"""What is written reads back the same."""

from dataclasses import replace
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import timed_mazes, trap_mazes

from mazeproof import MazeError, TimedMaze, TrapMaze, dumps, loads
from mazeproof._core.files import write_whole


@given(timed_mazes() | trap_mazes(), st.none() | st.text())
@pytest.mark.slow
def test_toml_keeps_everything(maze, title):
    maze = replace(maze, title=title)
    assert loads(dumps(maze)) == maze


@given(timed_mazes() | trap_mazes())
def test_the_judges_format_keeps_the_game(maze):
    read_back = loads(dumps(maze, "judge"))
    assert read_back.digest == maze.digest
    assert dumps(read_back, "judge") == dumps(maze, "judge")


def test_the_judges_format_is_exact():
    maze = TrapMaze(".$. A#B .@.", 2, harmful={"A": 0.5, "B": 0.4})
    assert dumps(maze, "judge") == "3 3 2 2\n.$.\nA#B\n.@.\n3 3 2 2\n"


def test_huge_weights_survive_toml():
    maze = TrapMaze("$A@", 1, weights=[1, 10**90])
    assert loads(dumps(maze)) == maze


@pytest.mark.parametrize(
    ("mazes", "format", "cause"),
    [
        (TimedMaze("S.D"), "judge", "needs a time"),
        (TrapMaze("$Z@", 1, harmful=dict.fromkeys(ascii_uppercase, 0.5)), "judge", "use TOML"),
        ([TimedMaze("S.D", 2)] * 2, "toml", "exactly one maze"),
        (TimedMaze("S.D", 2), "yaml", "format must be"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(mazes, format, cause):
    with pytest.raises(MazeError, match=cause):
        dumps(mazes, format)


def test_a_file_is_replaced_only_by_force_and_leaves_no_draft(tmp_path):
    file = tmp_path / "kept.txt"
    write_whole(file, "first")
    with pytest.raises(MazeError, match="--force"):
        write_whole(file, "second")
    assert file.read_text() == "first"
    write_whole(file, b"third", force=True)
    assert (file.read_text(), list(tmp_path.iterdir())) == ("third", [file])
