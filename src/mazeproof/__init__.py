"""Exact answers, with evidence, for two grid-maze games.

>>> import mazeproof
>>> maze = mazeproof.TrapMaze([".$.", "A#B", "A#B", ".@."], health=2, harmful={"A": 0.5, "B": 0.4})
>>> answer = mazeproof.solve(maze)
>>> answer.probability, mazeproof.check(maze, answer).status
(Fraction(4, 5), 'passed')

The names in `__all__` are the whole public interface. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

_HOMES = {
    "Departure": "_setter.validate",
    "Fault": "_setter.stress.fault",
    "Interrupted": "_core.errors",
    "Leg": "_traps.answer",
    "MazeError": "_core.errors",
    "OutOfReach": "_core.errors",
    "Report": "_core.report",
    "Situation": "_traps.situation",
    "StressResult": "_setter.stress.search",
    "TimedAnswer": "_timed.answer",
    "TimedMaze": "_timed.maze",
    "Times": "_timed.times",
    "TrapAnswer": "_traps.answer",
    "TrapMaze": "_traps.maze",
    "Validation": "_setter.validate",
    "batch": "_batch.api",
    "best_move": "_traps.analysis",
    "chance_by_health": "_traps.analysis",
    "check": "_check",
    "clairvoyant_chance": "_traps.analysis",
    "draw": "_views.show",
    "dumps": "_formats.write",
    "explain": "_views.text.explain",
    "export": "_setter.package.export",
    "generate": "_setter.generate",
    "load": "_formats.read",
    "load_all": "_formats.read",
    "load_answers": "_formats.answers",
    "loads": "_formats.read",
    "move_values": "_traps.analysis",
    "paths": "_timed.listing",
    "policy_value": "_traps.analysis",
    "show": "_views.show",
    "solve": "_solve",
    "stress": "_setter.stress.search",
    "times": "_timed.find_times",
    "validate": "_setter.validate",
}

__all__ = list(_HOMES)

if TYPE_CHECKING:
    from mazeproof._batch.api import batch as batch
    from mazeproof._check import check as check
    from mazeproof._core.errors import Interrupted as Interrupted
    from mazeproof._core.errors import MazeError as MazeError
    from mazeproof._core.errors import OutOfReach as OutOfReach
    from mazeproof._core.report import Report as Report
    from mazeproof._formats.answers import load_answers as load_answers
    from mazeproof._formats.read import load as load
    from mazeproof._formats.read import load_all as load_all
    from mazeproof._formats.read import loads as loads
    from mazeproof._formats.write import dumps as dumps
    from mazeproof._setter.generate import generate as generate
    from mazeproof._setter.package.export import export as export
    from mazeproof._setter.stress.fault import Fault as Fault
    from mazeproof._setter.stress.search import StressResult as StressResult
    from mazeproof._setter.stress.search import stress as stress
    from mazeproof._setter.validate import Departure as Departure
    from mazeproof._setter.validate import Validation as Validation
    from mazeproof._setter.validate import validate as validate
    from mazeproof._solve import solve as solve
    from mazeproof._timed.answer import TimedAnswer as TimedAnswer
    from mazeproof._timed.find_times import times as times
    from mazeproof._timed.listing import paths as paths
    from mazeproof._timed.maze import TimedMaze as TimedMaze
    from mazeproof._timed.times import Times as Times
    from mazeproof._traps.analysis import best_move as best_move
    from mazeproof._traps.analysis import chance_by_health as chance_by_health
    from mazeproof._traps.analysis import clairvoyant_chance as clairvoyant_chance
    from mazeproof._traps.analysis import move_values as move_values
    from mazeproof._traps.analysis import policy_value as policy_value
    from mazeproof._traps.answer import Leg as Leg
    from mazeproof._traps.answer import TrapAnswer as TrapAnswer
    from mazeproof._traps.maze import TrapMaze as TrapMaze
    from mazeproof._traps.situation import Situation as Situation
    from mazeproof._views.show import draw as draw
    from mazeproof._views.show import show as show
    from mazeproof._views.text.explain import explain as explain
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
