"""Closes in on a block's longest path from both sides, on two cores if there are two.

Branch-and-cut lowers the bound. Its solutions show the finder where a long path should run, and the finder's
paths let it prune.
"""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import monotonic

from mazeproof._budget import Budget
from mazeproof._timed.bounds.branch_and_cut import BranchAndCut
from mazeproof._timed.bounds.proof import BlockProof
from mazeproof._timed.lengths import highest, up_to
from mazeproof._timed.paths.finder import PathFinder

_LONGEST_STEP = 0.5  # seconds; HiGHS cannot hear Ctrl-C sooner
_CELLS_FOR_A_THREAD = 500
_LENGTHEN_EVERY = 3
_FOLLOW_EFFORT = 3
_LENGTHEN_EFFORT = 5
_HEAD_START = 4e-5  # seconds a cell: about what one try costs the finder, which small blocks seldom need
_FINDER_SHARE = 0.35  # of the time, when there is one thread


class Pincer:
    def __init__(self, proof: BlockProof, finder: PathFinder) -> None:
        self._proof = proof
        self._finder = finder
        self._tree = BranchAndCut(proof.block, proof.lengths, finder.longest)
        self._followed = 0
        self._lead = -_HEAD_START * proof.cells  # seconds that the finder is owed
        self._tries = 0

    @property
    def finished(self) -> bool:
        """Whether branch-and-cut has done all that it can."""
        return self._tree.finished

    @property
    def bytes_grown(self) -> int:
        return self._tree.bytes_grown

    def run(self, top: int, turn: float, budget: Budget) -> None:
        """Work until each length in `top` is either reached or ruled out, or for `turn` seconds."""
        deadline = monotonic() + turn

        def goal() -> int:
            return highest(up_to(top, self._tree.upper))

        def seconds() -> float:
            if self._tree.finished or goal() <= self._finder.length:
                return 0
            return max(0, min(deadline - monotonic(), budget.seconds_left()))

        try:
            if budget.threads > 1 and self._proof.cells >= _CELLS_FOR_A_THREAD:
                stop = Event()

                def lower_bound() -> None:
                    try:
                        while not stop.is_set() and seconds():
                            self._tree.step(min(_LONGEST_STEP, budget.seconds_left()))
                    finally:
                        stop.set()
                        self._finder.interrupt()

                with ThreadPoolExecutor(1) as pool:
                    lowering = pool.submit(lower_bound)
                    try:
                        while not stop.is_set() and seconds():
                            self._improve(goal(), budget.seconds_left())
                    finally:
                        stop.set()
                lowering.result()
            else:
                while seconds():
                    began = monotonic()
                    if self._lead > 0:
                        self._improve(goal(), budget.seconds_left())
                        self._lead -= (monotonic() - began) * (1 - _FINDER_SHARE)
                    else:
                        self._tree.step(min(_LONGEST_STEP, budget.seconds_left()))
                        self._lead += (monotonic() - began) * _FINDER_SHARE
                        self._take_path()
        finally:
            self._take_path()
            self._proof.limit("tree", self._tree.upper, self._tree.certifier())

    def _take_path(self) -> None:
        if len(self._tree.path) > self._finder.length:
            self._finder.offer(self._tree.path)

    def _improve(self, goal: int, seconds: float) -> None:
        self._take_path()
        self._tries += 1
        if self._tree.solved > self._followed and self._tries % _LENGTHEN_EVERY:
            self._followed = self._tree.solved
            self._finder.follow(self._tree.flow().tolist(), goal, seconds, _FOLLOW_EFFORT)
        else:
            self._finder.lengthen(goal, seconds, _LENGTHEN_EFFORT)
        self._tree.offer(self._finder.longest)
