"""Shares the search for the longest path among a tree of blocks.

Every beginning of a path is a path, so the lengths that are found, and those that are possible, run from 1 up
to a bound. In one *pass* each block that could raise the one or lower the other gets a *turn*, after all the
blocks beyond it.
"""

from collections.abc import Callable, Iterable
from math import inf

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET
from mazeproof._core.maze import grid_of
from mazeproof._timed.answer import Reason
from mazeproof._timed.engine.anywhere.block_tree import SECONDS_PER_BLOCK, BlockTree, Way
from mazeproof._timed.engine.anywhere.branch_search import BranchSearch
from mazeproof._timed.engine.anywhere.proof import gates_of, reason_against
from mazeproof._timed.engine.schedule.chain_search import LONGEST_TURN
from mazeproof._timed.engine.schedule.exhaustive import ExhaustiveSearch
from mazeproof._timed.engine.schedule.phases import Top, log
from mazeproof._timed.length_set import LengthSet, highest, lowest, only, progression
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.limits import memory_beside
from mazeproof._timed.shared.witnesses import Beginnings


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
            _, route, way = self._best[way.branch] if way.branch >= 0 else (0, "", None)
            legs.append(route)
        return Beginnings(max("".join(legs), self._searched, key=len))

    def certificate(self) -> Reason | None:
        """Return the reason that rules out all that can be certified so far."""
        return self.reason_against(self._certified + 1)

    def reason_against(self, time: int) -> Reason | None:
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
        for branch, search, own_least in zip(
            self._tree.branches, self._searches, self._shares(least), strict=True
        ):
            if budget.spent():
                break
            held -= search.bytes_held
            search.lower_gates(self._gates(branch.ways))
            if search.is_open(own_least, enough - branch.depth):
                own = budget.part(memory_bytes=budget.memory_bytes - held)
                worked |= search.take_turn(own_least, enough - branch.depth, self._turn, own)
                unprovable |= search.is_open(own_least, enough - branch.depth) and search.top in (
                    Top.POSTPONED,
                    Top.ENDED,
                )
            held += search.bytes_held
        if unprovable:
            self._exhaust(least, budget.part(memory_bytes=budget.memory_bytes - held))
        self._turn = min(2 * self._turn, LONGEST_TURN)
        return worked

    def _shares(self, least: int) -> list[int]:
        """Return the fewest moves in and beyond each block of a path of `least` moves that enters it."""
        shares = [0] * len(self._searches)
        for way in self._tree.first_ways:
            if way.branch >= 0:
                shares[way.branch] = least - way.moves
        for number in reversed(range(len(shares))):
            for way in self._tree.branches[number].ways:
                if way.branch >= 0:
                    shares[way.branch] = (
                        shares[number] - self._searches[number].proof.moves_to(way.gate) - way.moves
                    )
        return shares

    def _exhaust(self, length: int, budget: Budget) -> None:
        """Give the exhaustive methods a turn on the whole map. They leave no certificate."""
        if self._settings.sweeps:
            self._searched = next(self._exhaustive.sweep(only(length), self._turn, budget), self._searched)
        if (
            len(self._searched) < length
            and not self._exhaustive.ruled_out & only(length)
            and self._settings.depth_first
        ):
            self._searched = next(self._exhaustive.search(only(length), self._turn, budget), self._searched)

    def _gates(self, ways: Iterable[Way]) -> dict[int, int]:
        return gates_of(ways, lambda number: self._searches[number].upper)

    def _bytes_searching(self) -> int:
        return self._exhaustive.bytes_held + sum(search.bytes_held for search in self._searches)

    def _add_up(self) -> None:
        # For each block, its longest known path: the length, the moves in the block, and the way on.
        best: list[tuple[int, str, Way | None]] = []

        def length_by(way: Way) -> int:
            return way.moves + (best[way.branch][0] if way.branch >= 0 else 0)

        first_ways = [self._tree.deepest, *self._tree.first_ways]
        for number, (branch, search) in enumerate(zip(self._tree.branches, self._searches, strict=True)):
            search.lower_gates(self._gates(branch.ways))
            routes = search.routes
            paths = [
                (len(routes[way.gate]) + length_by(way), routes[way.gate], way)
                for way in branch.ways
                if way.gate in routes
            ]
            paths_within = [(len(route), route, None) for route in ("", *routes.values())]
            best.append(max([*paths, *paths_within], key=lambda path: path[0]))
            if routes:
                row, column = branch.in_map(grid_of(branch.block).start)
                first_ways.append(Way(0, branch.depth, row * self._tree.maze.width + column, number))
        self._best, self._first_way = best, max(first_ways, key=length_by)
        self._certified = upper = max(self._gates(self._tree.first_ways).values())
        if ruled_out := self._exhaustive.ruled_out:
            upper = min(upper, lowest(ruled_out) - 1)
        self.found = progression(1, max(length_by(self._first_way), len(self._searched)), 1)
        self.possible = progression(1, upper, 1)
        self._report(highest(self.found), upper)
