"""Shares the work on a maze among its blocks.

A path's length is the forced moves plus a length from each block. So the totals that are *found* are the
sums of the lengths that the blocks have paths for, and those that are *possible* are the sums of the lengths
that they have not ruled out. In one *pass* each block gets a *turn*, and is asked only about lengths that
could settle a wanted total.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import inf

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, OverBudgetError
from mazeproof._timed.answer import Reason
from mazeproof._timed.engine.bounds.proof import reason_against, reason_for_all
from mazeproof._timed.engine.chain import SECONDS_PER_BLOCK, Chain
from mazeproof._timed.engine.schedule.block_search import BlockSearch
from mazeproof._timed.engine.schedule.phases import log
from mazeproof._timed.length_set import NO_LENGTHS, LengthSet, Sum, highest, up_to
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.limits import SPARE_SECONDS, memory_beside
from mazeproof._timed.shared.witnesses import JoinedPaths

LONGEST_TURN = 2.0  # seconds; turns double, so that an easy block never waits long for a hard one


class ChainSearch:
    """A `LengthSearch`. `found` and `possible` are the totals as they stood after the last pass.

    Making one raises OverBudgetError if there are too many blocks for the time.
    """

    def __init__(self, chain: Chain, budget: Budget, settings: Settings) -> None:
        self.chain = chain
        self._report = budget.report
        closing = 2 * SECONDS_PER_BLOCK * len(chain.blocks)  # The last pass must be added up too.
        self._budget = budget.part(budget.seconds_left() - closing, memory_beside(budget, chain.bytes_held))
        began = budget.now()

        def search_of(block: TimedMaze) -> BlockSearch:
            if budget.now() > max(began, self._budget.deadline) + SPARE_SECONDS:
                raise OverBudgetError("time")
            return BlockSearch(block, self._budget, settings)

        self._searches = list(map(cache(search_of) if settings.share_blocks else search_of, chain.blocks))
        self.proofs = [search.proof for search in self._searches]
        self._smallest_first = sorted(dict.fromkeys(self._searches), key=lambda search: search.proof.cells)
        self._turn = settings.first_turn
        self._add_up()

    @property
    def bytes_held(self) -> int:
        return self.chain.bytes_held + sum(search.bytes_held for search in self._smallest_first)

    def paths(self) -> JoinedPaths:
        """Return a snapshot of the paths found."""
        snapshots = {search: search.paths() for search in self._smallest_first}
        parts = tuple(snapshots[search] for search in self._searches)
        return JoinedPaths(self.chain.forced_runs, self.chain.forced, parts)

    def uncertified(self) -> LengthSet:
        """Return the totals that no certificate rules out, whatever the exhausted searches say."""
        return Sum([proof.lengths for proof in self.proofs]).totals << self.chain.forced

    def certificate(self) -> Reason | None:
        """Return the reason that rules out all that can be certified so far."""
        return reason_for_all(self.chain, self.proofs)

    def reason_against(self, time: int) -> Reason | None:
        """Return the simplest certified reason why no path has `time` moves, if there is one."""
        return reason_against(time, self.chain, self.proofs)

    def aim(self, time: int) -> None:
        """Make a quick try for one total: each block takes a share that is in proportion to its range."""
        spare = time - self.chain.forced - sum(search.shortest for search in self._searches)
        total_span = sum(search.proof.upper - search.shortest for search in self._searches)
        memory_left = self._budget.memory_bytes
        try:
            for search in sorted(self._searches, key=lambda search: search.proof.cells):
                if self._budget.spent() or spare <= 0 or total_span <= 0:
                    break
                span = search.proof.upper - search.shortest
                target = search.shortest + spare * span // total_span
                memory_left += search.bytes_held
                search.aim(target, self._budget.part(memory_bytes=memory_left))
                memory_left -= search.bytes_held
                spare -= highest(up_to(search.found, target)) - search.shortest
                total_span -= span
        except OUT_OF_BUDGET:
            return
        finally:
            self._add_up()

    def settle(self, wanted: Callable[[], LengthSet], seconds: float = inf) -> None:
        """Work until no total in the set `wanted()` is open, or until the time is up."""
        budget = self._budget.part(seconds)
        worked = True
        while worked and not budget.spent() and (unknown := wanted() & self.possible & ~self.found):
            try:
                worked = self._give_turns(unknown, budget)
            except OUT_OF_BUDGET:
                return
            finally:
                self._add_up()

    def _give_turns(self, unknown: LengthSet, budget: Budget) -> bool:
        """Give each block that matters a turn. Return False if memory lets none of them work."""
        log.debug("pass: %d open, turns of %.3f s", unknown.bit_count(), self._turn)
        useful: dict[BlockSearch, LengthSet] = defaultdict(lambda: NO_LENGTHS)
        shares = self._possible.useful(unknown >> self.chain.forced)
        for search, lengths in zip(self._searches, shares, strict=True):
            useful[search] |= lengths
        worked = False
        held = sum(search.bytes_held for search in self._smallest_first)
        for search in self._smallest_first:
            if (wanted := useful[search] & ~search.found) and not budget.spent():
                held -= search.bytes_held
                own = budget.part(memory_bytes=budget.memory_bytes - held)
                worked |= search.take_turn(wanted, self._turn, own)
                held += search.bytes_held
        self._turn = min(2 * self._turn, LONGEST_TURN)
        return worked

    def _add_up(self) -> None:
        self._possible = Sum([search.possible for search in self._searches])
        self.possible = self._possible.totals << self.chain.forced
        self.found = Sum([search.found for search in self._searches]).totals << self.chain.forced
        self._report(highest(self.found), highest(self.possible))
