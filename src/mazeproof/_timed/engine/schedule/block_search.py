"""The search in one block: which method runs when.

Lengths above the longest path found are the *top*: a longer path is sought while the bound is pushed down.
Missing lengths below it are *gaps*: flips fill nearly all, and the exact methods settle what is left.
"""

from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from mazeproof._core.budget import Budget
from mazeproof._timed.engine.bounds.proof import BlockProof
from mazeproof._timed.engine.local_search.finder import PathFinder
from mazeproof._timed.engine.local_search.paths_by_length import board_of
from mazeproof._timed.engine.local_search.rectangle import is_rectangle, rectangle_longest, rectangle_path
from mazeproof._timed.engine.schedule.exhaustive import Exhauster
from mazeproof._timed.length_set import LengthSet, at_least, has, highest, up_to
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.witnesses import ListedPaths, Paths

if TYPE_CHECKING:
    from mazeproof._timed.engine.schedule.longest_path import Pincer

_FIRST_EFFORT = 3  # sweeps of local search before the first linear program
_SIDE_SHARE = 0.15  # of a turn, for the gaps and the complete methods while the top is open
_FEW_GAPS = 50  # so few may well be true gaps, and get no more than their turn
_MOST_FILL_SECONDS = 1.0
_FIRST_PROGRAM_SECONDS = 1e-9  # times the square of the cells
_HIGHS_BYTES = 40 * 2**20  # the library itself, with NumPy
_PROGRAM_BYTES_PER_CELL = 4000


@dataclass(frozen=True)
class RectanglePaths:
    """The paths of a rectangle with no walls, which are built on demand."""

    block: TimedMaze
    lengths: LengthSet
    remembered_cells: int

    def path(self, length: int) -> str:
        return rectangle_path(self.block, length, self.remembered_cells)


class BlockSearch:
    """`found` is the set of lengths that have a path, and `possible` the set of those not ruled out."""

    def __init__(self, block: TimedMaze, budget: Budget, settings: Settings) -> None:
        self._settings = settings
        self.block = block
        self.proof = BlockProof(block, budget, settings)
        self.shortest = len(self.proof.shortest_path)
        self._known: Paths = ListedPaths((self.proof.shortest_path,))
        self._finder: PathFinder | None = None
        self._pincer: Pincer | None = None
        self._exhauster = Exhauster(block, self.shortest, settings)
        self._has_flow_bound = self._pincer_used = False
        self._turns_on_top = 0
        self._seconds_on_top = self._fill_seconds = 0.0
        if settings.rectangles and is_rectangle(block):
            self.proof.limit("strip", rectangle_longest(block), lambda: {"strip": True})
            self._known = RectanglePaths(block, self.proof.lengths, settings.remembered_cells)

    def paths(self) -> Paths:
        """Return a snapshot of the paths found."""
        return self._known if self._finder is None else self._finder.spectrum()

    @property
    def found(self) -> LengthSet:
        return self.paths().lengths

    @property
    def possible(self) -> LengthSet:
        return self.proof.lengths & ~self._exhauster.ruled_out

    @property
    def bytes_held(self) -> int:
        held = 0 if self._finder is None else PathFinder.bytes_needed(self.block)
        held += self._exhauster.bytes_held
        return held if self._pincer is None else held + self._program_bytes + self._pincer.bytes_grown

    @property
    def _program_bytes(self) -> int:
        return _PROGRAM_BYTES_PER_CELL * self.proof.cells

    def steer(self, length: int, budget: Budget) -> None:
        """Make a quick try for one length, or for the nearest below it that is possible."""
        if has(self.found, highest(up_to(self.possible, length))):
            return
        if (finder := self._open_finder(budget)) is None:
            return
        if 2 * length > self.proof.upper:
            self._bound_by_flow(budget)
        if length <= self.proof.upper:
            finder.steer(highest(up_to(self.possible, length)), budget.seconds_left() / 2)

    def work(self, wanted: LengthSet, seconds: float, budget: Budget) -> bool:
        """Work at settling a set of lengths for about `seconds`. Return False if memory allows nothing."""
        if (finder := self._open_finder(budget)) is None:
            return False
        self._bound_by_flow(budget)
        if top := at_least(self._open(wanted), finder.length):
            # Filling the gaps under a new longest path is worth more than the last moments at the top.
            left = budget.seconds_left()
            self._work_on_top(finder, top, seconds, budget.part(max(left / 2, left - self._fill_seconds)))
        if at_least(self._open(wanted), finder.length):
            seconds *= _SIDE_SHARE
        self._fill(finder, wanted, seconds, budget)
        self._exhaust(finder, wanted, seconds, budget.part(memory_bytes=self._room(budget)))

        if highest(self.possible) == finder.length:
            self._pincer = None
        if self.possible == self.found:
            self._known, self._finder = finder.spectrum(), None
        return True

    def _open(self, wanted: LengthSet) -> LengthSet:
        return wanted & self.possible & ~self.found

    def _room(self, budget: Budget) -> int:
        return budget.memory_bytes - self.bytes_held - _HIGHS_BYTES * (self._pincer is not None)

    def _open_finder(self, budget: Budget) -> PathFinder | None:
        if self._finder is None and PathFinder.bytes_needed(self.block) <= budget.memory_bytes:
            self._finder = PathFinder(self.block, settings=self._settings)
        return self._finder

    def _bound_by_flow(self, budget: Budget) -> None:
        if self._has_flow_bound or not self._settings.flow:
            return
        if cover := board_of(self.block).matching_cover(budget.seconds_left()):
            self._has_flow_bound = True
            self.proof.limit_by_cover(cover)

    def _work_on_top(self, finder: PathFinder, top: LengthSet, seconds: float, budget: Budget) -> None:
        began = monotonic()
        if not self._turns_on_top:
            finder.lengthen(highest(top), budget.seconds_left() / 2, _FIRST_EFFORT)
        elif pincer := self._open_pincer(finder, budget):
            pincer.run(top, seconds, budget)
            if pincer.finished or self._room(budget) < 0:
                self._pincer = None
        else:
            finder.lengthen(highest(top), min(seconds, budget.seconds_left()))
        self._turns_on_top += 1
        self._seconds_on_top += monotonic() - began

    def _open_pincer(self, finder: PathFinder, budget: Budget) -> "Pincer | None":
        fits = _HIGHS_BYTES + self._program_bytes < self._room(budget)
        in_time = _FIRST_PROGRAM_SECONDS * self.proof.cells**2 < budget.seconds_left()
        if self._settings.branch_and_cut and fits and in_time and not self._pincer_used:
            from mazeproof._timed.engine.schedule.longest_path import Pincer

            self._pincer, self._pincer_used = Pincer(self.proof, finder, self._settings), True
        return self._pincer

    def _fill(self, finder: PathFinder, wanted: LengthSet, seconds: float, budget: Budget) -> None:
        """Fill gaps, round after round, until two rounds have closed few."""
        began, poor_rounds = monotonic(), 0
        while (gaps := up_to(self._open(wanted), finder.length)) and poor_rounds < 2:
            many = gaps.bit_count() > _FEW_GAPS
            finder.fill(gaps, budget.seconds_left() if many else min(seconds / 4, budget.seconds_left()))
            poor_rounds += self._open(gaps).bit_count() > 0.75 * gaps.bit_count()
        self._fill_seconds = min(2 * (monotonic() - began), _MOST_FILL_SECONDS)

    def _exhaust(self, finder: PathFinder, wanted: LengthSet, seconds: float, budget: Budget) -> None:
        """Use the complete methods on the gaps, and on the top once a certificate looks out of reach."""

        def lengths(with_top: bool) -> LengthSet:
            return self._open(wanted) if with_top else up_to(self._open(wanted), finder.length)

        unprovable = self._turns_on_top > 1 and self._pincer is None
        if swept := lengths(unprovable or self._seconds_on_top > self._settings.certificate_head_start):
            for path in self._exhauster.sweep(swept, seconds, budget):
                finder.offer(path)
        for path in self._exhauster.search(lengths(unprovable), seconds / 4, budget):
            finder.offer(path)
