"""Orders for `generate`. Each makes one draw from a seed, and has the solver accept or reject it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random
from typing import Any, Literal

from mazeproof._core.budget import Budget
from mazeproof._core.errors import MazeError, OverBudgetError
from mazeproof._core.grid import rows_of
from mazeproof._core.maze import grid_of
from mazeproof._core.validate import require_whole
from mazeproof._setter import trap_inputs
from mazeproof._setter.routes import route_achieves
from mazeproof._setter.strict import HEALTHS, KINDS, ROWS
from mazeproof._solve import solve
from mazeproof._timed import generators as timed_families
from mazeproof._timed.api import count_paths, paths
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import survey
from mazeproof._traps import generators as trap_families
from mazeproof._traps.maze import TrapMaze

_MOST_MIXED_LETTERS = 12  # Each doubles the table of weights.
_FEW_CELLS = 64  # Up to here, every time can be tried at once.
_COUNTABLE_CELLS = 150  # Up to here, counting all paths takes milliseconds.

Wish = Literal["adaptive", "solvable", "unique", "hard-no"]


def _what_is_left(budget: Budget) -> dict[str, Any]:
    if budget.spent():
        raise OverBudgetError("time")
    return budget.limits_left()


def _settled(maze: Any, budget: Budget) -> Any:
    """Return the exact answer, or raise OverBudgetError."""
    answer = solve(maze, **_what_is_left(budget))
    if not answer.settled:
        raise OverBudgetError("time")
    return answer


@dataclass(frozen=True)
class TrapOrder:
    family: str
    height: int
    width: int
    letters: int
    health: int
    chance: tuple[Fraction, Fraction] | None
    adaptive: bool

    def attempt(self, seed: int, budget: Budget) -> TrapMaze | None:
        maze = self.draw(seed)
        if self.chance is None and not self.adaptive:
            return maze
        best = _settled(maze, budget).probability
        if self.chance and not self.chance[0] <= best <= self.chance[1]:
            return None
        return None if self.adaptive and route_achieves(maze, best, budget) else maze

    def draw(self, seed: int) -> TrapMaze:
        if self.family == "mixed":
            letters = require_whole(self.letters, "letters in the mixed family", 1, _MOST_MIXED_LETTERS)
            # Nobody wants a maze that is walled in or free of risk unasked. A small one is quick to try.
            small = max(self.height, self.width) in ROWS and letters in KINDS and self.health in HEALTHS
            draw = trap_inputs.doubtful if small and self.chance is None else trap_inputs.mixed
            return draw(Random(f"mixed/{seed}"), self.height, self.width, letters, self.health)
        if self.height != self.width:
            raise MazeError(f"a maze of the {self.family} family is square; the mixed family has any shape")
        return trap_families.FAMILIES[self.family](self.height, self.letters, self.health, seed)


@dataclass(frozen=True)
class TimedOrder:
    family: str
    height: int
    width: int
    time: int | None
    wish: Wish | None

    def attempt(self, seed: int, budget: Budget) -> TimedMaze | None:
        maze = timed_families.generate(self.family, self.height, self.width, seed)
        if self.wish == "unique" and grid_of(maze).area > _COUNTABLE_CELLS:
            maze = _with_one_shortest_path(maze, Random(f"walls/{seed}"))
        for time in self.times(maze, seed, budget):
            timed = TimedMaze(maze.map, time)
            if self.wish is None or self.meets_wish(timed, budget):
                return timed
        return None

    def meets_wish(self, maze: TimedMaze, budget: Budget) -> bool:
        if self.wish == "unique":
            return len(list(islice(paths(maze, **_what_is_left(budget)), 2))) == 1
        return bool(_settled(maze, budget).verdict == ("YES" if self.wish == "solvable" else "NO"))

    def times(self, maze: TimedMaze, seed: int, budget: Budget) -> Sequence[int]:
        """Return the times that are worth trying, best first."""
        found = survey(maze)
        unexplained = range(found.shortest, found.same + found.other, 2)
        if self.time is not None:
            return [self.time] if self.wish is None or self.time in unexplained else []
        if self.wish == "unique":
            if grid_of(maze).area > _COUNTABLE_CELLS:
                return [found.shortest]
            return [time for time, count in reversed(count_paths(maze, budget).items()) if count == 1]
        if self.wish == "hard-no":
            # The earliest NO is the most tempting, but on a large map also by far the hardest to prove.
            late = [time for time in (found.upper, found.upper + 2) if time in unexplained]
            return unexplained if grid_of(maze).area <= _FEW_CELLS else late
        if self.wish == "solvable":  # Times near the colours' bound are seldom met, and slow to refute.
            unexplained = unexplained[: len(unexplained) * 2 // 3 + 1]
        return [Random(f"time/{seed}").choice(unexplained)]


def _with_one_shortest_path(maze: TimedMaze, random: Random) -> TimedMaze:
    """Walk a shortest path, and wall up each other turning that is as short. A large map has many."""
    cells = list(grid_of(maze).cells)
    queue = [cells.index("D")]
    distance = {queue[0]: 0}
    for here in queue:
        for _, there in grid_of(maze).steps(here):
            if cells[there] != "X" and there not in distance:
                distance[there] = distance[here] + 1
                queue.append(there)
    here = cells.index("S")
    while distance[here]:
        nearer = [
            there for _, there in grid_of(maze).steps(here) if distance.get(there) == distance[here] - 1
        ]
        here = nearer.pop(random.randrange(len(nearer)))
        for other in nearer:
            cells[other] = "X"
    return TimedMaze(rows_of(cells, maze.width))
