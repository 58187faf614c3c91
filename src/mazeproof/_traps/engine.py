"""Drives the kernel on one maze, and makes its results exact."""

from math import inf
from typing import NamedTuple

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._native import traps as kernel
from mazeproof._traps.answer import Leg
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.scales import scale_of
from mazeproof._traps.situation import Spot

_ANY_WORK = 2**62
_GLANCE = 2000  # so much work solves most small mazes, before any set-up could pay
_CELLS_PER_WORK = 64
_BYTES_PER_CHOICE = 1000  # in the kernel and here, with its share of the strategy and of its JSON
_CHOICES_IN_ANY_MEMORY = 50_000
_FEW_WAYS = 2**22  # cells times sets of letters: up to this, listing the ways out always pays
_BATCH = 20_000  # choices between looks at the clock


class Restriction(NamedTuple):
    """A smaller game, quicker to solve.

    The player may make only the `probes` likeliest probes (0 allows all), and gives up on knowing more than
    `harmful` harmful letters.
    """

    probes: int
    harmful: int


WHOLE_GAME = Restriction(probes=0, harmful=26)


class PickedPlan(NamedTuple):
    mass: int  # of the worlds that it wins
    choices: kernel.Plan
    picks: list[int]  # for each state, the choice to play


class Play(NamedTuple):
    mass: int  # of the worlds that the strategy wins
    strategy: tuple[Leg, ...]


class Engine:
    """Searches share what they learn. Methods raise OverBudgetError if time is up, or a plan is too large."""

    def __init__(self, maze: TrapMaze, budget: Budget) -> None:
        self.budget = budget
        self.scale = scale_of(maze)
        self.start = Spot(maze._cells.index("$"), maze.health, *self.scale.certain)
        self.glance = _GLANCE + len(maze._cells) // _CELLS_PER_WORK
        self._kernel = self.scale.engine(maze, budget)
        self._prepared = False
        if len(maze._cells) << len(maze.letters) <= _FEW_WAYS:
            self.prepare_for_long_search()
            self.glance *= 4  # No set-up is left to wait for it.

    def loss(self, spot: Spot, game: Restriction, limit: float, work: int = _ANY_WORK) -> float | None:
        """Return the loss if below `limit`, else a lower bound that is not; None if that takes more work."""
        loss = self._kernel.loss(spot, game, limit, min(work, _ANY_WORK), self.budget.seconds_left())
        if loss is None:
            self.watch_clock()
        return loss

    def prepare_for_long_search(self) -> None:
        if not self._prepared:
            self._prepared = True
            self._kernel.prepare(self.start.health, self.budget.seconds_left())

    def best_plan(self, spot: Spot) -> PickedPlan:
        """Search the whole game from `spot` to the end, and return best play."""
        if self.loss(spot, WHOLE_GAME, inf, self.glance) is None:
            self.prepare_for_long_search()
            self.loss(spot, WHOLE_GAME, inf)
        return self.exact_plan(spot)

    def exact_plan(self, spot: Spot) -> PickedPlan:
        """Return best play in the whole game, which must have been searched."""
        choices = self._choices(spot, WHOLE_GAME, kernel.Ties.BOUND)
        plan, masses = self._compare(choices)
        if self._ceilings_hold(choices, masses):
            return plan
        return self._compare(self._choices(spot, WHOLE_GAME, kernel.Ties.KEEP))[0]

    def rough_plan(self, spot: Spot, game: Restriction) -> PickedPlan:
        """Return play that is best up to rounding in `game`, which must be the last one searched."""
        return self._compare(self._choices(spot, game, kernel.Ties.IGNORE))[0]

    def play(self, spot: Spot, plan: PickedPlan) -> Play:
        """Return the strategy that follows a plan for `spot`. It wins at least the plan's mass."""
        written = self._kernel.strategy(spot, plan.choices, plan.picks, self.budget.seconds_left())
        if written is None:
            raise OverBudgetError
        legs, wins = written
        return Play(sum(self.scale.masses(wins)), tuple(Leg(*leg) for leg in legs))

    def clairvoyant_mass(self) -> int:
        """Return the mass of the worlds that a player wins who knows every letter from the start."""
        search, mass = self._kernel.clairvoyant(self.start), 0
        while not search.done:
            self.watch_clock()
            mass += sum(self.scale.masses(search.more_wins(_BATCH, self.budget.seconds_left())))
        return mass

    def _choices(self, spot: Spot, game: Restriction, ties: kernel.Ties) -> kernel.Plan:
        most = _CHOICES_IN_ANY_MEMORY
        if game == WHOLE_GAME:
            most = max(most, self.budget.memory_bytes // 4 // _BYTES_PER_CHOICE)
        plan = self._kernel.plan(spot, game, ties, most, self.budget.seconds_left())
        if plan is None:
            raise OverBudgetError
        return plan

    def _compare(self, plan: kernel.Plan) -> tuple[PickedPlan, list[int]]:
        """Pick each state's best choice, and of equal ones the simplest. Also return each state's mass."""
        mass, size, picks = [0] * plan.states, [0] * plan.states, [-1] * plan.states
        choices = plan.choices()
        for first in range(0, len(choices), _BATCH):
            if first:
                self.watch_clock()
            batch = choices[first : first + _BATCH]
            wins = iter(self.scale.masses([won for *_, won in batch if won]))
            for index, (state, harmless, harmful, won) in enumerate(batch, first):
                worth = next(wins) if won else mass[harmless] + mass[harmful]
                steps = 1 + size[harmless] + size[harmful]
                if picks[state] < 0 or (worth, -steps) > (mass[state], -size[state]):
                    mass[state], size[state], picks[state] = worth, steps, index
        return PickedPlan(mass[plan.first_state], plan, picks), mass

    def _ceilings_hold(self, plan: kernel.Plan, mass: list[int]) -> bool:
        ceilings = plan.ceilings()
        possible = self.scale.masses([known for _, known, _, _ in ceilings])
        easier_possible = self.scale.masses([known for _, _, _, known in ceilings])
        return all(
            mass[state] * easier_total == mass[easier] * total
            for (state, _, easier, _), total, easier_total in zip(
                ceilings, possible, easier_possible, strict=True
            )
        )

    def watch_clock(self) -> None:
        if self.budget.spent():
            raise OverBudgetError
