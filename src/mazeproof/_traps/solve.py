"""Solves a trap maze."""

from mazeproof._budget import Budget
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze


def solve(maze: TrapMaze, budget: Budget) -> TrapAnswer:
    """Return the best chance and a strategy that achieves it, or the bounds proved within `budget`."""
    from mazeproof._traps import plain_play

    return plain_play.solve(maze, budget)
