"""The choices that a strategy passed over, against each world played out and each step valued alone."""

from collections import Counter
from fractions import Fraction

import oracles
import pytest
from hypothesis import given, settings
from mazes import trap_mazes

from mazeproof import Situation, TrapMaze, explain, move_values, solve
from mazeproof._core.budget import Budget
from mazeproof._traps.rejected import decisions
from mazeproof._traps.strategy.branches import branches_of


def beginnings(maze, branch, world, chance, health, seen):
    """Yield each branch that the player of a world begins, with what that player then knows."""
    marks = "".join(maze.map)
    yield branch, (health, "".join(seen - set(world)), "".join(seen & set(world))), world, chance
    stepped = [marks[cell] for cell in branch.cells[1:] if marks[cell].isalpha()]
    health -= sum(letter in world for letter in stepped)
    if health > 0 and branch.children:
        child = branch.children[stepped[-1] in world]
        yield from beginnings(maze, child, world, chance, health, seen | set(stepped))


def choice_values(maze, start, players):
    """Return the value of each trap that may be harmful and can be met first."""
    risky = {letter for _, world, _ in players for letter in world}
    chances, total = Counter(), sum(chance for *_, chance in players)
    for known, _, chance in players:
        chances[known] += chance / total
    cells, values, queue = oracles.open_cells(maze.map, "#"), {}, [start]
    for here in queue:
        for move in "UDLR":
            there = oracles.step(here, move)
            if there not in cells or there in queue or cells[there] == "@":
                continue
            if cells[there] not in risky:
                queue.append(there)
                continue
            safe = cells[here] if cells[here].isalpha() and cells[here] not in risky else ""
            values[there] = sum(
                chance * move_values(maze, Situation(here, health, harmless + safe, harmful))[move]
                for (health, harmless, harmful), chance in chances.items()
            )
    return values


@settings(max_examples=150)
@given(trap_mazes(max_letters=4))
@pytest.mark.slow
def test_the_rejected_choice_is_the_best_of_the_others(maze):
    branches = branches_of(solve(maze), most_forks=100)
    if not branches:
        return
    worlds = [(world, chance) for world, chance in oracles.worlds(maze) if chance]
    begun = [one for world in worlds for one in beginnings(maze, branches[0], *world, maze.health, set())]
    marks = "".join(maze.map)
    for branch, taken, rejected in decisions(maze, branches[0], Budget()):
        wins = sum(later.finished for later in branch.subtree() if not later.ways_on) / branch.entered
        assert wins == (taken.value if taken else 1)
        if taken:
            players = [player for other, *player in begun if other is branch]
            values = choice_values(maze, divmod(branch.cells[0], maze.width), players)
            others = [
                value
                for (row, column), value in values.items()
                if (maze.map[row][column], value) != (marks[taken.cell], wins)
            ]
            assert (rejected and rejected.value) == max(others, default=None)
            assert rejected is None or values[divmod(rejected.cell, maze.width)] == rejected.value


@pytest.mark.parametrize(
    ("rows", "chance", "words"),
    [
        (["@A$B@"], Fraction(3, 4), "Trying B at 0,3 would win 25%."),
        (["@A$B@"], Fraction(500_001, 10**6), "Trying B at 0,3 would win very slightly less."),
        (["@A$#B"], Fraction(1, 4), "There is no other choice."),
    ],
)
def test_explain_weighs_the_choice(rows, chance, words):
    text = " ".join(explain(TrapMaze(rows, 1, harmful={"A": 0.5, "B": chance})).split())
    assert f"At the start: trying A at 0,1 wins 50%. {words}" in text
