"""The complete methods: given time they settle any length of a block, but they leave no certificate."""

from collections.abc import Iterator
from time import monotonic

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET
from mazeproof._core.maze import grid_of
from mazeproof._timed.engine.frontier.depth_first import PathSearch
from mazeproof._timed.engine.frontier.sweep import LengthSweep
from mazeproof._timed.length_set import (
    NO_LENGTHS,
    LengthSet,
    at_least,
    each_member,
    has,
    highest,
    lowest,
    only,
    set_of,
    up_to,
)
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import DEFAULT, Settings

_PLANNING_SECONDS_PER_CELL = 1e-5  # what it costs a sweep to estimate its own cost
_OVERDRAFT = 2  # times the savings, since an estimate is rough
_REPLAN_AFTER = 8  # times the savings; by then the band may have shrunk
_HIGH_BAND_SPEED_UP = 10  # a guess, since a sweep's estimate ignores its least length


class Exhauster:
    """Each method yields paths for some of a set of lengths, and adds others to the set `ruled_out`."""

    def __init__(self, block: TimedMaze, shortest: int, settings: Settings = DEFAULT) -> None:
        self._settings = settings
        self.ruled_out = NO_LENGTHS
        self._block = block
        self._shortest = shortest
        self._search: tuple[int, PathSearch] | None = None
        self._savings = 0.0
        self._savings_needed: dict[str, float] = {}  # for each band that was too costly

    @property
    def bytes_held(self) -> int:
        return 0 if self._search is None else self._search[1].bytes_held

    def search(self, lengths: LengthSet, seconds: float, budget: Budget) -> Iterator[str]:
        """Go on with the depth-first search, shortest length first."""
        budget = budget.part(seconds)
        while self._settings.depth_first and lengths and not budget.spent():
            if self._search is None or not has(lengths, self._search[0]):
                self._search = None
                try:
                    self._search = lowest(lengths), PathSearch(self._block, lowest(lengths), budget=budget)
                except OUT_OF_BUDGET:
                    return
            length, search = self._search
            if path := search.next_path(budget.seconds_left()):
                yield path
            elif search.exhausted:
                self.ruled_out |= only(length)
            else:
                return
            lengths &= ~only(length)
            self._search = None

    def sweep(self, lengths: LengthSet, seconds: float, budget: Budget) -> Iterator[str]:
        """Sweep a frontier across the block. That cannot be resumed, so `seconds` are saved up for it.

        If all the lengths cost too much, a band may not: near the shortest length few cells matter, and
        near the longest few states do.
        """
        if not self._settings.sweeps:
            return
        self._savings += seconds
        planning = _PLANNING_SECONDS_PER_CELL * grid_of(self._block).area
        low = up_to(lengths, 2 * lowest(lengths) - self._shortest)
        high = at_least(lengths, max(highest(lengths) - self._settings.high_band, 2 * self._shortest))
        whole = lengths if self._settings.sweep_all else NO_LENGTHS
        for name, band in (f"from {lowest(low)}", low), ("all", whole), ("high", high):
            band &= lengths
            needed = self._savings_needed.get(name, planning if name in ("all", "high") else 0)
            if not band or budget.spent() or self._savings <= needed:
                continue
            began = monotonic()
            if (found := self._sweep_band(name, band, budget)) is not None:
                self.ruled_out |= band & ~set_of(found)
                lengths &= ~band
                yield from found.values()
            self._savings -= monotonic() - began

    def _sweep_band(self, name: str, band: LengthSet, budget: Budget) -> dict[int, str] | None:
        """Return a path for each length that has one, or else note what savings another try needs."""
        try:
            sweep = LengthSweep(self._block, lowest(band), highest(band), budget, self._settings)
        except OUT_OF_BUDGET:
            self._savings_needed[name] = _REPLAN_AFTER * self._savings
            return None
        estimate = sweep.seconds / (_HIGH_BAND_SPEED_UP if name == "high" else 1)
        if estimate >= self._savings:
            self._savings_needed[name] = min(estimate, _REPLAN_AFTER * self._savings)
            return None
        if (found := sweep.paths(each_member(band), budget.part(_OVERDRAFT * self._savings))) is None:
            self._savings_needed[name] = (_OVERDRAFT + 1) * self._savings
        return found
