"""Solves a trap maze, with the kernel if it is there."""

from mazeproof import _native
from mazeproof._budget import Budget, OverBudgetError
from mazeproof._errors import Interrupted
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.settings import DEFAULTS, Settings


def solve(maze: TrapMaze, budget: Budget, settings: Settings = DEFAULTS) -> TrapAnswer:
    """Return the best chance and a strategy that achieves it, or the bounds proved within `budget`."""
    if not _native.available("traps"):
        from mazeproof._traps import plain_play

        return plain_play.solve(maze, budget)

    from mazeproof._traps.bounds import Bounds

    bounds = Bounds(maze, budget, settings)
    try:
        bounds.close()
    except (OverBudgetError, MemoryError):
        pass
    except KeyboardInterrupt as interruption:
        interruption.__traceback__ = None  # Its frames would keep all the search's memory alive.
        raise Interrupted(bounds.answer) from None
    return bounds.answer
