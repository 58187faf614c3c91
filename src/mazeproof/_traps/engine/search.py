"""Drives the kernel on one maze, and makes its results exact."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._core.maze import grid_of
from mazeproof._native import traps as kernel
from mazeproof._traps.answer import Leg
from mazeproof._traps.certificate import Row
from mazeproof._traps.engine.exact_weights import Knowledge, exact_weights_of
from mazeproof._traps.engine.settings import DEFAULTS, Settings
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.situation import PackedSituation

_ANY_WORK = 2**62
_CELLS_PER_WORK = 64
_BYTES_PER_CHOICE = 1000  # in the kernel and here, with its share of the strategy and of its JSON
_RESTRICTED_CHOICES = 50_000  # a larger plan for a lower bound is not worth valuing

# Bytes that a search may take however low its limit is.
_FREE_MAP_BYTES, _FREE_CACHE_BYTES, _FREE_PLAN_BYTES = 32 * 2**20, 2**18, 16 * 2**20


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

    def __init__(self, maze: TrapMaze, budget: Budget, settings: Settings = DEFAULTS) -> None:
        self.budget = budget
        self._settings = settings
        self.weights = exact_weights_of(maze, settings, budget)
        self.start = PackedSituation(grid_of(maze).start, maze.health, *self.weights.certain)
        self.quick_work = settings.quick_work + grid_of(maze).area // _CELLS_PER_WORK
        shared, each_thread = _map_bytes(grid_of(maze).cells)
        room = budget.memory_bytes + _FREE_MAP_BYTES - shared - self.weights.bytes
        if room < each_thread:
            raise OverBudgetError("memory")
        threads = min(budget.threads, max(1, room // 2 // each_thread))
        room = min(room - threads * each_thread, budget.memory_bytes)
        self._plan_bytes = room // 4 + _FREE_PLAN_BYTES
        limits = max(room, _FREE_CACHE_BYTES), threads, budget.seconds_left()
        self._kernel = self.weights.engine(maze, limits)
        self._prepared = False
        if grid_of(maze).area << len(maze.letters) <= settings.early_tables:
            self.prepare_for_long_search()
            self.quick_work *= 4  # Making the tables no longer waits on this search, so it may be longer.

    def loss(
        self, situation: PackedSituation, game: Restriction, limit: float, work: int = _ANY_WORK
    ) -> float | None:
        """Return the loss if below `limit`, else a lower bound that is not; None if that takes more work."""
        loss = self._kernel.loss(situation, game, limit, min(work, _ANY_WORK), self.budget.seconds_left())
        if loss is None:
            self.budget.require()
        return loss

    def prepare_for_long_search(self) -> None:
        if not self._prepared:
            self._prepared = True
            self._kernel.prepare(self.start.health, self.budget.seconds_left())

    def best_plan(self, situation: PackedSituation) -> PickedPlan:
        """Search the whole game from `situation` to the end, and return best play."""
        if self.loss(situation, WHOLE_GAME, inf, self.quick_work) is None:
            self.prepare_for_long_search()
            self.loss(situation, WHOLE_GAME, inf)
        return self.exact_plan(situation)

    def exact_plan(self, situation: PackedSituation) -> PickedPlan:
        """Return best play in the whole game, which must have been searched."""
        if self._settings.ceilings:
            choices = self._choices(situation, WHOLE_GAME, kernel.Ties.BOUND)
            plan, masses = self._compare(choices)
            if self._ceilings_hold(choices, masses):
                return plan
        return self._compare(self._choices(situation, WHOLE_GAME, kernel.Ties.KEEP))[0]

    def rough_plan(self, situation: PackedSituation, game: Restriction) -> PickedPlan:
        """Return play that is best up to rounding in `game`, which must be the last one searched."""
        return self._compare(self._choices(situation, game, kernel.Ties.IGNORE))[0]

    def play(self, situation: PackedSituation, plan: PickedPlan) -> Play:
        """Return the strategy that follows a plan for `situation`. It wins at least the plan's mass."""
        legs, wins = self._kernel.strategy(
            situation, plan.choices, plan.picks, self._plan_bytes, self.budget.seconds_left()
        )
        return Play(self._total_mass(wins), tuple(Leg(*leg) for leg in legs))

    def proofs(self, loss: float) -> Iterator[list[Row]]:
        """Yield the rows of a certificate for `loss`, and then of one that relies less on rounding."""
        self.prepare_for_long_search()
        for work in dict.fromkeys([self._settings.generalising_work, 0]):
            yield list(
                self._kernel.prove(self.start, loss, work, self._plan_bytes, self.budget.seconds_left())
            )

    def clairvoyant_mass(self) -> int:
        """Return the mass of the worlds that a player wins who knows every letter from the start."""
        search, mass = self._kernel.clairvoyant(self.start), 0
        while not search.done:
            self.budget.require()
            mass += self._total_mass(search.more_wins(self._settings.batch, self.budget.seconds_left()))
        return mass

    def _total_mass(self, sets: Sequence[Knowledge]) -> int:
        mass = 0
        for first in range(0, len(sets), self._settings.batch):
            if first:
                self.budget.require()
            mass += sum(self.weights.masses(sets[first : first + self._settings.batch]))
        return mass

    def _choices(self, situation: PackedSituation, game: Restriction, ties: kernel.Ties) -> kernel.Plan:
        most = self._settings.most_choices if game == WHOLE_GAME else _RESTRICTED_CHOICES
        most = min(most, self._plan_bytes // _BYTES_PER_CHOICE)
        return self._kernel.plan(situation, game, ties, most, self.budget.seconds_left())

    def _compare(self, plan: kernel.Plan) -> tuple[PickedPlan, list[int]]:
        """Pick each state's best choice, and of equal ones the simplest. Also return each state's mass."""
        mass, size, picks = [0] * plan.states, [0] * plan.states, [-1] * plan.states
        choices = plan.choices()
        for first in range(0, len(choices), self._settings.batch):
            if first:
                self.budget.require()
            batch = choices[first : first + self._settings.batch]
            wins = iter(self.weights.masses([won for *_, won in batch if won]))
            for index, (state, harmless, harmful, won) in enumerate(batch, first):
                worth = next(wins) if won else mass[harmless] + mass[harmful]
                steps = 1 + size[harmless] + size[harmful]
                if picks[state] < 0 or (worth, -steps) > (mass[state], -size[state]):
                    mass[state], size[state], picks[state] = worth, steps, index
        return PickedPlan(mass[plan.first_state], plan, picks), mass

    def _ceilings_hold(self, plan: kernel.Plan, mass: list[int]) -> bool:
        ceilings = plan.ceilings()
        possible = self.weights.masses([known for _, known, _, _ in ceilings])
        easier_possible = self.weights.masses([known for _, _, _, known in ceilings])
        return all(
            mass[state] * easier_total == mass[easier] * total
            for (state, _, easier, _), total, easier_total in zip(
                ceilings, possible, easier_possible, strict=True
            )
        )


def _map_bytes(cells: str) -> tuple[int, int]:
    """Return the most that the kernel's graphs of a map take: once, and then for each thread."""
    floor = cells.count(".") + cells.count("@") + 1
    traps = len(cells) - floor - cells.count("#")
    nodes = traps + min(floor, 3 * traps + 1)
    arcs = min(8 * traps, 4 * (traps + floor))
    return 23 * len(cells) + 96 * nodes + 32 * arcs, 32 * nodes
