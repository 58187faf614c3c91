"""The checker accepts exactly the true evidence."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings
from mazes import timed_mazes
from oracles import all_paths, path_counts

from mazeproof import MazeError, TimedMaze, TrapMaze, check, solve

MAZE = TimedMaze("S.X. ..X. ...D", 5)
RECORD = solve(MAZE).to_json()


@settings(max_examples=20)
@given(timed_mazes(3, 3))
def test_of_all_move_strings_only_the_paths_pass(maze):
    record = solve(maze).to_json() | {"answer": "YES"}
    for time in range(5):
        moves = map("".join, product("UDLR", repeat=time))
        asked = replace(maze, time=time)
        passed = {path for path in moves if check(asked, record | {"time": time, "path": path})}
        assert passed == {path for path in all_paths(maze.map) if len(path) == time}


@given(timed_mazes(4, 4))
def test_no_reason_passes_for_a_time_that_works(maze):
    untimed = replace(maze, time=None)
    records = [solve(replace(maze, time=time)).to_json() for time in range(18)]
    for record, time in product(records, path_counts(maze.map)):
        if record["answer"] == "NO":
            assert not check(untimed, record | {"time": time})
            assert check(untimed, record | {"time": time}, resolve=True).status == "failed"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"path": "URDRR"}, "move 1 leaves the map"),
        ({"path": "RRDDR"}, "move 2 walks into the wall at 0,2"),
        ({"path": "RLDDR"}, "move 2 enters 0,0 a second time"),
        ({"path": "RDLDR"}, "ends at 2,1"),
        ({"path": "DDRR"}, "4 moves, not 5"),
        ({"path": list("DDRRR")}, "must be moves"),
        ({"time": 7, "path": "RDLDRRR"}, "for time 7, but the maze has time 5"),
        ({"time": "5"}, "whole number"),
        ({"answer": "yes"}, "must be YES, NO or UNKNOWN"),
        ({"answer": "NO"}, "needs a reason"),
        ({"answer": "NO", "reason": {"kind": "magic"}}, "not a known kind"),
        ({"answer": "NO", "reason": {"kind": "unreachable"}}, "can be reached"),
        ({"answer": "NO", "reason": {"kind": "distance", "shortest": 7}}, "a path of 5 moves"),
        ({"maze": TimedMaze("S... ..X. ...D").digest}, "another maze"),
        ({"game": "traps"}, "timed game"),
    ],
)
def test_tampering_is_named(change, fault):
    report = check(MAZE, RECORD | change)
    assert report.status == "failed"
    assert fault in report.fault


@pytest.mark.parametrize(("drawing", "time"), [("SXD ...", 2), ("S.D", 3), ("S.D", 4), (".S. ... .D.", 8)])
def test_a_true_reason_with_a_false_figure_fails(drawing, time):
    maze = TimedMaze(drawing, time)
    record = solve(maze).to_json()
    assert check(maze, record)
    for key in record["reason"].keys() - {"kind"}:
        changed = record | {"reason": record["reason"] | {key: record["reason"][key] + 2}}
        assert f'"{key}"' in check(maze, changed).fault


def test_an_exhausted_search_is_undecided_until_it_is_resolved():
    maze = TimedMaze("S.D..", 4)
    record = solve(maze).to_json() | {"reason": {"kind": "search"}}
    assert check(maze, record).status == "undecided"
    assert "no certificate" in check(maze, record).unverified[0]
    assert check(maze, record, resolve=True).status == "passed"
    assert check(maze, record, resolve=True, seconds=1e-9).status == "undecided"


@pytest.mark.parametrize("limit", ["seconds", "memory"])
def test_a_certificate_that_does_not_fit_the_limits_is_undecided(limit):
    maze = TimedMaze("S.D" + "." * 70, 4)
    assert check(maze, solve(maze)).status == "passed"
    assert check(maze, solve(maze), **{limit: 1e-9}).status == "undecided"


def test_an_unknown_is_undecided():
    assert check(MAZE, RECORD | {"answer": "UNKNOWN"}).status == "undecided"


def test_an_answer_to_the_other_game_fails():
    assert check(TrapMaze("$@", 1), RECORD).status == "failed"


def test_a_later_format_is_refused_rather_than_judged():
    with pytest.raises(MazeError, match="format is 2"):
        check(MAZE, RECORD | {"format": 2})
