"""The search in one block: which method runs when.

Lengths above the longest path found are the *top*: a longer path is sought while the bound is pushed down.
Missing lengths below it are *gaps*: flips fill nearly all, and the exact methods settle what is left.
"""

from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from mazeproof._budget import Budget
from mazeproof._native import paths
from mazeproof._timed.bounds.proof import BlockProof
from mazeproof._timed.exhaust import Exhauster
from mazeproof._timed.lengths import has, highest, up_to
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.paths.finder import PathFinder
from mazeproof._timed.paths.rectangle import is_rectangle, rectangle_longest, rectangle_path
from mazeproof._timed.stage_budget import part_of
from mazeproof._timed.witnesses import ListedPaths, Paths

if TYPE_CHECKING:
    from mazeproof._timed.bounds.pincer import Pincer

_FIRST_EFFORT = 3  # sweeps of local search before the first linear program
_HIGHS_BYTES = 40 * 2**20  # the library itself, with NumPy
_PROGRAM_BYTES_PER_CELL = 4000
_CERTIFICATE_HEAD_START = (
    2.0  # seconds that branch-and-cut has at the top before a method that leaves no proof
)


@dataclass(frozen=True)
class RectanglePaths:
    block: TimedMaze
    lengths: int

    def path(self, length: int) -> str:
        return rectangle_path(self.block, length)


class BlockSearch:
    """`found` is the set of lengths that have a path, and `possible` the set of those not ruled out."""

    def __init__(self, block: TimedMaze) -> None:
        self.block = block
        self.proof = BlockProof(block)
        self.shortest = len(self.proof.shortest_path)
        self._known: Paths = ListedPaths((self.proof.shortest_path,))
        self._finder: PathFinder | None = None
        self._pincer: Pincer | None = None
        self._exhauster = Exhauster(block, self.shortest)
        self._flow_tried = self._pincer_tried = False
        self._seconds_on_top = self._seconds_on_gaps = self._fill_seconds = 0.0
        if is_rectangle(block):
            self.proof.limit("strip", rectangle_longest(block), lambda: {"strip": True})
            self._known = RectanglePaths(block, self.proof.lengths)

    def paths(self) -> Paths:
        """Return a snapshot of the paths found."""
        return self._known if self._finder is None else self._finder.spectrum()

    @property
    def found(self) -> int:
        return self.paths().lengths

    @property
    def possible(self) -> int:
        return self.proof.lengths & ~self._exhauster.ruled_out

    @property
    def bytes_held(self) -> int:
        held = 0 if self._finder is None else PathFinder.bytes_needed(self.block)
        return held if self._pincer is None else held + self._program_bytes + self._pincer.bytes_grown

    @property
    def _program_bytes(self) -> int:
        return _PROGRAM_BYTES_PER_CELL * self.proof.cells

    def steer(self, length: int, budget: Budget) -> None:
        """Make a quick try for one length, or for the nearest below it that is possible."""
        if has(self.found, highest(up_to(self.possible, length))) or not (
            finder := self._open_finder(budget)
        ):
            return
        if 2 * length > self.proof.upper:
            self._bound_by_flow(budget)
        if length <= self.proof.upper:
            finder.steer(highest(up_to(self.possible, length)), budget.seconds_left() / 2)

    def work(self, wanted: int, seconds: float, budget: Budget) -> bool:
        """Work at settling a set of lengths for about `seconds`. Return False if memory allows nothing."""
        if (finder := self._open_finder(budget)) is None:
            return False
        self._bound_by_flow(budget)
        if top := self._open(wanted) >> finder.length << finder.length:
            began = monotonic()
            # The gaps under a new longest path are worth more than the last moments at the top.
            left = budget.seconds_left()
            self._work_on_top(finder, top, min(seconds, max(left / 8, left - 2 * self._fill_seconds)), budget)
            self._seconds_on_top += monotonic() - began
        if gaps := up_to(self._open(wanted), finder.length):
            began = monotonic()
            self._work_on_gaps(finder, gaps, seconds / 4 if top else seconds, budget)
            self._seconds_on_gaps += monotonic() - began
        if self._pincer is not None and highest(self.possible) == finder.length:
            self._pincer = None
        if self.possible == self.found:
            self._known, self._finder = finder.spectrum(), None
        return True

    def _open(self, wanted: int) -> int:
        return wanted & self.possible & ~self.found

    def _open_finder(self, budget: Budget) -> PathFinder | None:
        if self._finder is None and PathFinder.bytes_needed(self.block) <= budget.memory_bytes:
            self._finder = PathFinder(self.block)
        return self._finder

    def _bound_by_flow(self, budget: Budget) -> None:
        if self._flow_tried:
            return
        cells, width = self.block._cells, self.block.width
        cover = paths.Board(cells, width).matching_cover(budget.seconds_left())
        if cover is not None:
            self._flow_tried = True
            self.proof.limit_by_cover(cover)

    def _work_on_top(self, finder: PathFinder, top: int, seconds: float, budget: Budget) -> None:
        goal, deadline = highest(top), monotonic() + seconds
        if not self._pincer_tried:
            finder.lengthen(goal, budget.seconds_left() / 2, _FIRST_EFFORT)
            if finder.length >= goal:
                return
            self._pincer_tried = True
            if self.bytes_held + _HIGHS_BYTES + self._program_bytes < budget.memory_bytes:
                from mazeproof._timed.bounds.pincer import Pincer

                self._pincer = Pincer(self.proof, finder)
            if self.proof.cells > 5000:
                return
        if self._pincer is not None:
            self._pincer.run(top, deadline, budget)
            if self._pincer.finished or self.bytes_held + _HIGHS_BYTES > budget.memory_bytes:
                self._pincer = None
        else:
            finder.lengthen(goal, seconds / 2)
        spare = self._seconds_on_top - (0 if self._pincer is None else _CERTIFICATE_HEAD_START)
        if spare > 0 and (top := self._open(top) >> finder.length << finder.length):
            share = 0.5 if self._pincer is None else 0.02
            self._exhaust(finder, top, share * seconds, spare / 4, budget)

    def _work_on_gaps(self, finder: PathFinder, gaps: int, seconds: float, budget: Budget) -> None:
        began = monotonic()
        before = gaps.bit_count()
        while gaps and not budget.spent():
            count = gaps.bit_count()
            limit = seconds if self._seconds_on_gaps else budget.seconds_left()
            finder.fill(gaps, min(limit, budget.seconds_left()))
            gaps = self._open(gaps)
            if gaps.bit_count() > 0.75 * count:
                break
        if gaps.bit_count() < 0.75 * before:
            self._fill_seconds = min(monotonic() - began, 0.5)
        if gaps:
            self._exhaust(finder, gaps, seconds / 2, max(seconds, self._seconds_on_gaps), budget)

    def _exhaust(
        self, finder: PathFinder, lengths: int, seconds: float, at_a_stretch: float, budget: Budget
    ) -> None:
        room = budget.memory_bytes - self.bytes_held
        for path in self._exhauster.settle(lengths, seconds, part_of(budget, at_a_stretch, room)):
            finder.offer(path)
