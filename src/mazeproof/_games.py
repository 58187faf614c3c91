"""The types that cover both games. Importing this loads both, which a judge's input has no need of."""

from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze

Maze = TrapMaze | TimedMaze
Answer = TrapAnswer | TimedAnswer
