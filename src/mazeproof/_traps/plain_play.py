"""Runs the plain solver under a budget, and writes its best play down as a strategy."""

from fractions import Fraction
from functools import cache

from mazeproof._budget import Budget, OverBudgetError
from mazeproof._errors import Interrupted
from mazeproof._traps.answer import Leg, TrapAnswer
from mazeproof._traps.maze import TrapMaze
from mazeproof._traps.plain import Solver, State

_BYTES_PER_ENTRY = 250  # a dict slot, its key and its value


class _BudgetedSolver(Solver):
    def __init__(self, maze: TrapMaze, budget: Budget) -> None:
        prior, total = maze._prior, maze._prior.total
        weigh = cache(lambda harmless, harmful: int(prior.chance(harmless, harmful) * total))
        super().__init__(list(maze.map), maze.letters, weigh)
        self.maze = maze
        self.budget = budget

    def reach(self, cell: int, harmless: int) -> tuple[int, list[int]]:
        self.budget.require((len(self.best) + len(self.reaches)) * _BYTES_PER_ENTRY)
        return super().reach(cell, harmless)

    def moves_to(self, target: int, state: State) -> str:
        cell, _, harmless, _ = state
        before = self.walk(cell, harmless)
        moves = []
        while target != cell:
            moves += [move for move, there in self.maze._steps(before[target]) if there == target]
            target = before[target]
        return "".join(reversed(moves))

    def leg_from(self, state: State) -> tuple[str, list[State]]:
        """Return the moves up to an exit or to a letter that is survived either way, and its outcomes."""
        moves = ""
        while self.cells[state[0]] != "@":
            target = self.play(state)[1]
            moves += self.moves_to(target, state)
            forks = [after for after in self.outcomes(state, target) if self.play(after)[0]]
            if len(forks) == 2:
                return moves, forks
            (state,) = forks
        return moves, []

    def strategy(self) -> tuple[Leg, ...]:
        legs = {}
        waiting = [(self.cells.index("$"), self.maze.health, 0, 0)]
        while waiting:
            if (state := waiting.pop()) not in legs:
                legs[state] = self.leg_from(state)
                waiting += legs[state][1]
        # Every fork teaches a letter, so this order puts each leg before those that follow it.
        order = sorted(legs, key=lambda state: (state[2] | state[3]).bit_count())
        number = {state: index for index, state in enumerate(order)}
        return tuple(Leg(legs[state][0], *map(number.get, legs[state][1])) for state in order)


def solve(maze: TrapMaze, budget: Budget) -> TrapAnswer:
    """Return the exact answer, or the bounds 0 and 1 if the budget runs out first."""
    unsettled = TrapAnswer(maze, Fraction(0), Fraction(1), ())
    try:
        solver = _BudgetedSolver(maze, budget)
        chance = solver.chance(maze.health)
        return TrapAnswer(maze, chance, chance, solver.strategy() if chance else ())
    except (OverBudgetError, MemoryError):
        return unsettled
    except KeyboardInterrupt:
        raise Interrupted(unsettled) from None
