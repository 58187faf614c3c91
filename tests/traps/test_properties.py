"""What must hold of any trap maze, on mazes too large for the oracle."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import symmetries, trap_mazes
from oracles import worlds

from mazeproof import TrapMaze, solve

pytestmark = pytest.mark.kernel

LARGER = trap_mazes(max_height=8, max_width=8, max_letters=5, max_health=4)


def as_scenarios(maze, rename=lambda text: text):
    scenarios = [("".join(sorted(rename("".join(harmful)))), chance) for harmful, chance in worlds(maze)]
    return TrapMaze([rename(row) for row in maze.map], maze.health, scenarios=scenarios)


@settings(max_examples=50)
@given(LARGER)
def test_rotating_and_mirroring_change_nothing(maze):
    assert len({solve(replace(maze, map=rows)).probability for rows in symmetries(maze.map)}) == 1


@given(LARGER, st.permutations("ABCQZ"))
def test_renaming_letters_changes_nothing(maze, names):
    renamed = as_scenarios(maze, lambda text: text.translate(str.maketrans("ABCDE", "".join(names))))
    assert solve(renamed).probability == solve(maze).probability


@given(LARGER)
def test_more_health_never_hurts(maze):
    assert solve(replace(maze, health=maze.health + 1)).probability >= solve(maze).probability


@given(LARGER)
def test_the_digest_does_not_depend_on_how_the_odds_are_given(maze):
    assert as_scenarios(maze).digest == maze.digest


@given(st.data())
def test_the_digest_tells_different_odds_apart(data):
    tables = st.lists(st.integers(0, 2), min_size=4, max_size=4).filter(any)
    one, other = (TrapMaze("$AB@", 1, weights=data.draw(tables)) for _ in range(2))
    assert (one.digest == other.digest) == (dict(worlds(one)) == dict(worlds(other)))
