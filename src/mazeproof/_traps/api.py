"""The one place that chooses between the engine and the plain solver."""

from mazeproof import _native
from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, Interrupted
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.engine.settings import DEFAULTS, Settings
from mazeproof._traps.maze import TrapMaze


def solve(maze: TrapMaze, budget: Budget, settings: Settings = DEFAULTS) -> TrapAnswer:
    """Return the best chance and a strategy that achieves it, or the bounds proved within `budget`."""
    if not _native.available("traps"):
        from mazeproof._traps.plain import budgeted

        return budgeted.solve(maze, budget)

    from mazeproof._traps.engine.anytime import AnytimeSearch

    search = AnytimeSearch(maze, budget, settings)
    try:
        search.close()
    except OUT_OF_BUDGET:
        pass
    except KeyboardInterrupt as interruption:
        interruption.__traceback__ = None  # Its frames would keep all the search's memory alive.
        raise Interrupted(search.answer) from None
    return search.answer
