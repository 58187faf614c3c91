"""The complete methods: given time they settle any length of a block, but they leave no certificate."""

from collections.abc import Iterator
from time import monotonic

from mazeproof._budget import Budget
from mazeproof._timed.frontier.lengths import LengthSweep
from mazeproof._timed.frontier.search import PathSearch
from mazeproof._timed.lengths import highest, lowest, members, set_of, up_to
from mazeproof._timed.maze import TimedMaze

_PLANNING_SECONDS_PER_CELL = 1e-5  # what it costs a sweep to estimate its own cost
_HOPE = 30  # how much quicker than its estimate a sweep of the top lengths may well be


class Exhauster:
    """`ruled_out` is the set of lengths that it has shown to have no path."""

    def __init__(self, block: TimedMaze, shortest: int) -> None:
        self.ruled_out = 0
        self._block = block
        self._shortest = shortest
        self._search: tuple[int, PathSearch] | None = None
        self._stretch_needed: dict[str, float] = {}  # a band is not swept again with less time than this

    def settle(self, lengths: int, seconds: float, stretch: Budget) -> Iterator[str]:
        """Rule out some of `lengths`, and yield paths for others.

        The depth-first search can be resumed, and gets `seconds`. A sweep cannot, and may use all `stretch`.
        """
        for band in ("all", "low", "high"):
            part = self._band(band, lengths)
            if part and (found := self._sweep(band, part, stretch)) is not None:
                yield from found.values()
                self.ruled_out |= part & ~set_of(found)
                lengths &= ~part

        deadline = monotonic() + seconds
        while lengths and (left := min(deadline - monotonic(), stretch.seconds_left() + seconds)) > 0:
            length = lowest(lengths)
            if self._search is None or not lengths >> self._search[0] & 1:
                self._search = length, PathSearch(self._block, length)
            length, search = self._search
            if path := search.next_path(left):
                yield path
            elif search.exhausted:
                self.ruled_out |= 1 << length
            else:
                return
            lengths &= ~(1 << length)
            self._search = None

    def _band(self, band: str, lengths: int) -> int:
        """Near the shortest length few cells matter, and near the longest few states do."""
        if band == "low":
            return up_to(lengths, self._shortest + 2 * (lowest(lengths) - self._shortest) if lengths else 0)
        if band == "high":
            least = max(0, highest(lengths) - 40)
            return lengths >> least << least if least > 2 * self._shortest else 0
        return lengths

    def _sweep(self, band: str, lengths: int, stretch: Budget) -> dict[int, str] | None:
        seconds = stretch.seconds_left()
        planning = 0 if band == "low" else _PLANNING_SECONDS_PER_CELL * len(self._block._cells)
        key = f"{band} {lowest(lengths) if band == 'low' else 0}"
        if seconds <= max(planning, self._stretch_needed.get(key, 0)):
            return None
        sweep = LengthSweep(self._block, lowest(lengths), highest(lengths))
        estimate = sweep.seconds / (_HOPE if band == "high" else 1)
        found = sweep.paths(members(lengths), stretch) if estimate < seconds else None
        if found is None:
            self._stretch_needed[key] = max(2 * seconds, min(estimate, 8 * seconds))
        return found
