"""What a view is asked to show: a maze, which it may have to solve, or an answer."""

from mazeproof._core.errors import MazeError
from mazeproof._core.wording import quoted
from mazeproof._solve import solve
from mazeproof._timed.answer import TimedAnswer
from mazeproof._timed.maze import TimedMaze
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.maze import TrapMaze

Maze = TrapMaze | TimedMaze
Answer = TrapAnswer | TimedAnswer


def maze_of(subject: Maze | Answer) -> Maze:
    if isinstance(subject, Answer):
        return subject.maze
    if isinstance(subject, Maze):
        return subject
    raise MazeError(f"expected a maze or an answer from `solve`, not {quoted(subject)}; `load` reads a file")


def answer_of(subject: Maze | Answer, seconds: float, memory: float, threads: int | None) -> Answer:
    if isinstance(subject, Answer):
        return subject
    return solve(maze_of(subject), seconds=seconds, memory=memory, threads=threads)
