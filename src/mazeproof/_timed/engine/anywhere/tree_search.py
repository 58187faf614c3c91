"""Shares the search for the longest path among a tree of blocks.

Every beginning of a path is a path, so the lengths that are found, and those that are possible, run from 1 up
to a bound. In one *pass* each block that could raise the one or lower the other gets a *turn*, after all the
blocks beyond it.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET
from mazeproof._core.maze import grid_of
from mazeproof._timed.answer import Reason
from mazeproof._timed.engine.anywhere.block_tree import SECONDS_PER_BLOCK, BlockTree, Way
from mazeproof._timed.engine.anywhere.branch_search import BranchSearch, Goal
from mazeproof._timed.engine.anywhere.proof import gates_of, reason_against
from mazeproof._timed.engine.gates import Gates
from mazeproof._timed.engine.schedule.chain_search import LONGEST_TURN
from mazeproof._timed.engine.schedule.exhaustive import ExhaustiveSearch
from mazeproof._timed.engine.schedule.phases import Top, log
from mazeproof._timed.length_set import LengthSet, has, highest, lowest, only, progression
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.limits import memory_beside
from mazeproof._timed.shared.witnesses import Beginnings

_SIDE_SHARE = 0.5  # of a turn, for each exhaustive method


class _Onward(NamedTuple):
    """The longest known path from a block's entry."""

    length: int = 0
    route: str = ""  # its moves in the block
    way: Way | None = None  # by which it goes on


class TreeSearch:
    """A `LengthSearch` for a start that has a move. `found` and `possible` stand as after the last pass."""

    def __init__(self, tree: BlockTree, budget: Budget, settings: Settings) -> None:
        self._tree = tree
        self._settings = settings
        self._report = budget.report
        closing = SECONDS_PER_BLOCK * len(tree.branches)
        self._budget = budget.part(budget.seconds_left() - closing, memory_beside(budget, tree.bytes_held))
        self._searches: list[BranchSearch] = []
        for branch in tree.branches:
            self._searches.append(BranchSearch(branch.block, self._gates(branch.ways), settings))
        self._onward = [_Onward()] * len(tree.branches)
        self._exhaustive = ExhaustiveSearch(tree.maze, 1, settings)
        self._searched = ""  # the longest path that the exhaustive methods have found
        self._turn = settings.first_turn
        self._add_up()

    @property
    def bytes_held(self) -> int:
        return self._tree.bytes_held + self._bytes_searching()

    def paths(self) -> Beginnings:
        """Return a snapshot of the paths found."""
        legs = []
        way: Way | None = self._first_way
        while way is not None:
            legs.append(self._tree.moves_to(way.last, way.moves))
            _, route, way = self._onward[way.branch] if way.branch >= 0 else _Onward()
            legs.append(route)
        return Beginnings(max("".join(legs), self._searched, key=len))

    def certificate(self) -> Reason | None:
        """Return the reason that rules out all that can be certified so far."""
        return self.reason_against(self._certified + 1)

    def reason_against(self, time: int) -> Reason | None:
        """Return the simplest certified reason why no path has `time` moves, if there is one."""
        return reason_against(time, self._tree, [search.proof for search in self._searches])

    def settle(self, wanted: Callable[[], LengthSet], seconds: float = inf) -> None:
        """Work until no length in the set `wanted()` is open, or until the time is up."""
        budget = self._budget.part(seconds)
        worked = True
        while worked and not budget.spent() and (unknown := wanted() & self.possible & ~self.found):
            try:
                worked = self._give_turns(lowest(unknown), highest(unknown), budget)
            except OUT_OF_BUDGET:
                return
            finally:
                self._add_up()

    def _give_turns(self, least: int, enough: int, budget: Budget) -> bool:
        """Seek a path of `least` to `enough` moves. Return False if memory lets no block work."""
        log.debug("pass: %d open, turns of %.3f s", enough - least + 1, self._turn)
        worked = unprovable = False
        held = self._bytes_searching()
        shares = self._shares(least)
        for branch, search, share in zip(self._tree.branches, self._searches, shares, strict=True):
            if budget.spent():
                break
            held -= search.bytes_held
            search.lower_gates(self._gates(branch.ways))
            goal = Goal(share, enough - branch.depth)
            if search.is_open(goal):
                worked |= search.take_turn(
                    goal, self._turn, budget.part(memory_bytes=budget.memory_bytes - held)
                )
            if search.is_open(goal):
                unprovable |= search.top in (Top.POSTPONED, Top.ENDED)
            else:
                search.release()
            held += search.bytes_held
        if unprovable:
            self._exhaust(least, budget.part(memory_bytes=budget.memory_bytes - held))
        self._turn = min(2 * self._turn, LONGEST_TURN)
        return worked

    def _shares(self, least: int) -> list[int]:
        """Return the fewest moves in and beyond each block of a path of `least` moves that enters it."""
        shares = {way.branch: least - way.moves for way in self._tree.first_ways}
        for number in reversed(range(len(self._searches))):
            for way in self._tree.branches[number].ways:
                shares[way.branch] = (
                    shares[number] - self._searches[number].proof.moves_to(way.gate) - way.moves
                )
        return [shares[number] for number in range(len(self._searches))]

    def _exhaust(self, length: int, budget: Budget) -> None:
        """Give the exhaustive methods a turn on the whole map. They leave no certificate."""
        settings, exhaustive = self._settings, self._exhaustive
        for allowed, method in (settings.sweeps, exhaustive.sweep), (settings.depth_first, exhaustive.search):
            if allowed and len(self._searched) < length and not has(exhaustive.ruled_out, length):
                self._searched = max(
                    [self._searched, *method(only(length), _SIDE_SHARE * self._turn, budget)], key=len
                )

    def _gates(self, ways: Iterable[Way]) -> Gates:
        return gates_of(ways, lambda number: self._searches[number].upper)

    def _bytes_searching(self) -> int:
        return self._exhaustive.bytes_held + sum(search.bytes_held for search in self._searches)

    def _length_by(self, way: Way) -> int:
        return way.moves + (self._onward[way.branch].length if way.branch >= 0 else 0)

    def _add_up(self) -> None:
        tree = self._tree
        first_ways = [tree.deepest, *tree.first_ways]
        for number, (branch, search) in enumerate(zip(tree.branches, self._searches, strict=True)):
            search.lower_gates(self._gates(branch.ways))
            if routes := search.routes:
                choices = [_Onward(len(route), route, None) for route in routes.values()]
                for way in branch.ways:
                    if route := routes.get(way.gate):
                        choices.append(_Onward(len(route) + self._length_by(way), route, way))
                self._onward[number] = max(choices, key=lambda choice: choice.length)
                # The blocks before it may have had no turn yet.
                row, column = branch.in_map(grid_of(branch.block).start)
                first_ways.append(
                    tree.deepest._replace(
                        moves=branch.depth, last=row * tree.maze.width + column, branch=number
                    )
                )
        self._first_way = max(first_ways, key=self._length_by)
        self._certified = upper = max(self._gates(tree.first_ways).values())
        if ruled_out := self._exhaustive.ruled_out:
            upper = min(upper, lowest(ruled_out) - 1)
        self.found = progression(1, max(self._length_by(self._first_way), len(self._searched)), 1)
        self.possible = progression(1, upper, 1)
        self._report(highest(self.found), upper)
