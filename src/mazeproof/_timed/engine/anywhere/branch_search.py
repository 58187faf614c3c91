"""The search in one block of the tree, for the path that is longest together with the moves beyond it.

It counts each gate at its upper bound, so what a path *promises* may be more than the blocks beyond can keep.
When one of those bounds falls, the search begins again from its best path.
"""

from math import inf
from typing import TYPE_CHECKING, NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._core.maze import grid_of
from mazeproof._timed.engine.anywhere.proof import BranchProof, OneParity
from mazeproof._timed.engine.gates import MOVE_BEYOND, Gates
from mazeproof._timed.engine.local_search.finder import PathFinder
from mazeproof._timed.engine.local_search.paths_by_length import board_of
from mazeproof._timed.engine.schedule.block_search import (
    FIRST_EFFORT,
    HIGHS_BYTES,
    PROGRAM_BYTES_PER_CELL,
    may_branch_and_cut,
)
from mazeproof._timed.engine.schedule.phases import Phase, Top, log
from mazeproof._timed.length_set import LengthSet, highest, progression
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings

if TYPE_CHECKING:
    from mazeproof._timed.engine.schedule.longest_path import LongestPathSolver


class Goal(NamedTuple):
    """The moves in and beyond a block that are of interest."""

    least: int  # fewer could settle nothing
    enough: int  # more are not asked for


class BranchSearch:
    """`routes` holds the longest known moves from the entry to some cells. No path has more than `upper`."""

    def __init__(self, block: TimedMaze, gates: Gates, settings: Settings) -> None:
        self._settings = settings
        self._gates = gates
        self._finder: PathFinder | None = None
        self._solvers: dict[int, LongestPathSolver] = {}  # by parity
        self.block = block
        self.proof = BranchProof(block)
        self.routes: dict[int, str] = {}
        self.top = Top.UNTRIED
        self.upper = self.proof.bound(gates)[0]

    @property
    def bytes_held(self) -> int:
        held = 0 if self._finder is None else PathFinder.bytes_needed(self.block)
        program = PROGRAM_BYTES_PER_CELL * self.proof.cells
        return held + sum(program + solver.tree.bytes_grown for solver in self._solvers.values())

    def lower_gates(self, gates: Gates) -> None:
        """Take note of the present bounds on the moves beyond the gates."""
        if gates != self._gates:
            self._gates, self._solvers = gates, {}
            if self.top is not Top.UNTRIED:
                self.top = Top.CLIMBED
        self.upper = self.proof.bound(gates)[0]

    def release(self) -> None:
        """Let go of the finder and the programs. The routes and the proof stay."""
        self._finder, self._solvers = None, {}

    def is_open(self, goal: Goal) -> bool:
        """Whether a path may have the least moves, and none yet promises enough, or all that it can."""
        return self.upper >= goal.least and len(self._best()) < min(self.upper, goal.enough)

    def take_turn(self, goal: Goal, seconds: float, budget: Budget) -> bool:
        """Work for about `seconds` while `is_open`. Return False if memory allows nothing."""
        if self._finder is None and PathFinder.bytes_needed(self.block) > budget.memory_bytes:
            return False
        turn = budget.part(seconds)
        self._bound_by_flow(budget)
        while self.is_open(goal):
            # To rule out one length is to rule out all above it, so only its parity needs a program.
            wanted, most = max(goal.least, len(self._best()) + 1), min(self.upper, goal.enough)
            if self.top is Top.UNTRIED:
                self._lengthen(most, budget.seconds_left() / 2, FIRST_EFFORT, budget)
                self.top = Top.CLIMBED
                break
            if not self._may_prove(wanted % 2, budget):
                self._lengthen(most, turn.seconds_left(), inf, budget)
                break
            self._prove(progression(wanted, most + 1), turn.seconds_left(), budget)
            if turn.spent():
                break
        return True

    def _lengthen(self, most: int, seconds: float, effort: float, budget: Budget) -> None:
        # A climb on a huge block is dear to begin again, so it keeps its old gates unless one misleads it.
        finder = self._finder
        if finder is None or finder.length > len(self._best()):
            finder = self._current_finder(budget)
        try:
            finder.lengthen(most, seconds, effort)
        finally:
            self._note(Phase.LOCAL_SEARCH, finder.longest)

    def _may_prove(self, parity: int, budget: Budget) -> bool:
        if self.top is not Top.ENDED:
            memory_left = budget.memory_bytes - self.bytes_held
            fits = parity in self._solvers or may_branch_and_cut(
                self.proof.cells, memory_left, budget, self._settings
            )
            self.top = Top.PROVING if fits else Top.POSTPONED
        return self.top is Top.PROVING

    def _prove(self, lengths: LengthSet, seconds: float, budget: Budget) -> None:
        """Run branch-and-cut on a set of lengths of one parity."""
        from mazeproof._timed.engine.schedule.longest_path import LongestPathSolver  # loads HiGHS

        finder, parity = self._current_finder(budget), highest(lengths) % 2
        if parity not in self._solvers:
            proof = OneParity(self.proof, self._gates, parity)
            self._solvers[parity] = LongestPathSolver(proof, finder, self._settings)
        solver = self._solvers[parity]
        try:
            solver.run(lengths, seconds, budget)
        finally:
            self._note(Phase.BRANCH_AND_CUT, finder.longest)
        gave_up = solver.tree.finished and solver.tree.upper > finder.length
        if gave_up or self.bytes_held + HIGHS_BYTES > budget.memory_bytes:
            self._solvers, self.top = {}, Top.ENDED

    def _current_finder(self, budget: Budget) -> PathFinder:
        if self._finder is None or self._finder.gates != self._gates:
            self._finder = None  # The next takes its place in the memory.
            self._finder = PathFinder(self.block, budget, settings=self._settings, gates=self._gates)
            self._finder.offer(self._best())
        return self._finder

    def _best(self) -> str:
        """Return the path that promises most, with a mark for each move beyond the block."""
        paths = (moves + MOVE_BEYOND * self._gates.get(last, 0) for last, moves in self.routes.items())
        return max(paths, key=len, default="")

    def _note(self, phase: Phase, path: str) -> None:
        moves, width = path.rstrip(MOVE_BEYOND), self.block.width
        down, right = moves.count("D") - moves.count("U"), moves.count("R") - moves.count("L")
        last = grid_of(self.block).start + down * width + right
        self.routes[last] = max(self.routes.get(last, ""), moves, key=len)
        self.upper = self.proof.bound(self._gates)[0]
        log.debug(
            "%dx%d block: %s, longest %d to %d", self.block.height, width, phase.value, len(path), self.upper
        )

    def _bound_by_flow(self, budget: Budget) -> None:
        if not self._settings.flow or self.proof.has_cover:
            return
        if cover := board_of(self.block, gates=self._gates).matching_cover(budget.seconds_left()):
            self.proof.limit_by_cover(cover)
            self.upper = self.proof.bound(self._gates)[0]
