"""The odds in a branches, against playing the strategy once in every world."""

from fractions import Fraction

import oracles
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import trap_mazes

from mazeproof import Leg, TrapAnswer, TrapMaze, explain, solve
from mazeproof._traps.strategy.branches import branches_of


def played(maze, branches):
    """Return the chances of beginning each branch alive, and of being alive at its end."""
    marks = "".join(maze.map)
    entered, alive = [0] * len(branches), [0] * len(branches)
    for harmful, chance in oracles.worlds(maze):
        branch, health = branches[0], maze.health
        while branch:
            index = next(index for index, other in enumerate(branches) if other is branch)
            entered[index] += chance
            assert branch.health in (None, health)
            health -= sum(marks[cell] in harmful for cell in branch.cells[1:])
            if health <= 0:
                break
            alive[index] += chance
            branch = branch.children and branch.children[marks[branch.cells[-1]] in harmful]
    return entered, alive


@settings(max_examples=200)
@given(trap_mazes(max_letters=4))
@pytest.mark.slow
def test_every_branch_has_the_odds_that_play_gives(maze):
    answer = solve(maze)
    branches = branches_of(answer, most_forks=100)
    assert sum(branch.finished for branch in branches if not branch.ways_on) == answer.probability
    if branches:
        entered, alive = played(maze, branches)
        assert entered == [branch.entered for branch in branches]
        for branch, chance in zip(branches, alive, strict=True):
            assert sum(child.odds for child in branch.children) == bool(branch.children)
            assert branch.finished <= chance
            assert branch.ways_on or branch.finished == chance


@given(trap_mazes(max_letters=4), st.integers(0, 2))
@pytest.mark.slow
def test_folding_keeps_the_top_of_the_plan(maze, forks):
    answer = solve(maze)
    whole, folded = branches_of(answer, 100), branches_of(answer, forks)
    assert len(folded) == min(len(whole), 2 * forks + 1)
    assert {(branch.moves, branch.entered) for branch in folded} <= {(b.moves, b.entered) for b in whole}


def test_a_strategy_with_millions_of_branches_is_folded():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    row = "$" + "".join(f"{letter}." for letter in letters) + "@"
    maze = TrapMaze([row, "." * len(row)], 1000, harmful=dict.fromkeys(letters, 0.5))
    legs = [Leg("R", 1, 2)]
    for later in range(3, 53, 2):
        legs += [Leg("RR", later, later + 1), Leg("DRUR", later, later + 1)]
    legs += [Leg("RR"), Leg("DRUR")]
    words = explain(TrapAnswer(maze, Fraction(1), Fraction(1), tuple(legs)), seconds=1)
    assert "More forks follow" in words
    assert "the folded forks 100%" in " ".join(words.split())
    assert len(words.splitlines()) < 70


def test_giving_up_on_one_side_is_no_fork():
    maze = TrapMaze(["$AB@"], 2, harmful={"A": 0.5, "B": 0.25})
    legs = (Leg("R", 1, None), Leg("RR"))
    (branch,) = branches_of(TrapAnswer(maze, Fraction(1, 2), Fraction(1), legs), 8)
    assert (branch.moves, branch.crossed, branch.finished) == ("RRR", "AB", Fraction(1, 2))
    assert not branch.needs_all_harmless


def test_a_choice_between_equal_ways_is_no_fork():
    (branch,) = branches_of(solve(TrapMaze(["$ABCD@"], 3, harmful=dict.fromkeys("ABCD", 0.5))), 8)
    assert (branch.moves, branch.crossed, branch.finished) == ("RRRRR", "ABCD", Fraction(11, 16))
