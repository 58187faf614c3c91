"""The answer to a timed maze, with its evidence."""

from dataclasses import dataclass
from typing import Any, Literal

from mazeproof._core.frozen import FrozenMap, thaw
from mazeproof._core.notebook import DrawsItself
from mazeproof._core.record import record_head
from mazeproof._timed.maze import TimedMaze

# Why there is no path: "kind", and the data that the checker needs for that kind.
Reason = FrozenMap[str, Any]


@dataclass(frozen=True)
class TimedAnswer(DrawsItself):
    """Whether the player can be on the door at exactly `maze.time`.

    A YES has a `path` of that many moves, and a NO has a `reason`. An UNKNOWN ran out of time or memory;
    it has proved only that every path has from `shortest` to `upper` moves.
    """

    maze: TimedMaze
    verdict: Literal["YES", "NO", "UNKNOWN"]
    path: str | None = None
    reason: Reason | None = None
    shortest: int | None = None
    upper: int | None = None

    @property
    def settled(self) -> bool:
        """Whether the verdict is YES or NO."""
        return self.verdict != "UNKNOWN"

    def __str__(self) -> str:
        """Return the judge's output."""
        return self.verdict

    def to_json(self, file: str | None = None, case: int = 1) -> dict[str, Any]:
        """Return the object that `mazeproof solve --json` prints."""
        record = record_head("solve", "timed", file, case, self.maze.title, self.maze.digest)
        record |= {"time": self.maze.time, "answer": self.verdict}
        if self.verdict == "YES":
            return record | {"path": self.path}
        if self.verdict == "NO":
            return record | {"reason": thaw(self.reason)}
        return record | {"shortest": self.shortest, "upper": self.upper}
