"""Times the drawing of solved 256×256 mazes, which should take under 2 s: python -m benchmarks.drawing."""

import argparse
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import duration, least_cpu_seconds, machine, print_table
from mazeproof import TimedAnswer, TimedMaze, TrapAnswer, show, solve
from mazeproof._timed.generators import generate
from mazeproof._timed.reasons import survey
from mazeproof._traps.generators import rooms

SUFFIXES = (".svg", ".png", ".html")


def answers(side: int) -> Iterator[tuple[str, TimedAnswer | TrapAnswer]]:
    """Yield an answer for each way of drawing: a long path, a chessboard, dead ends and a strategy."""
    maze = generate("r20", side)
    found = survey(maze)
    long = found.shortest + (found.upper - found.shortest) // 10 * 8
    for time in long, long + 1, found.upper:
        answer = solve(TimedMaze(maze.map, time))
        yield f"timed, {answer.reason['kind'] if answer.reason else answer} at T = {time}", answer
    yield "traps, 5 letters", solve(rooms(side, letters=5, health=3))


def row(name: str, answer: TimedAnswer | TrapAnswer, folder: Path) -> list[str]:
    cells = [name]
    for suffix in SUFFIXES:
        file = folder / f"maze{suffix}"
        seconds = least_cpu_seconds(partial(show, answer, file, force=True), repeats=3)
        cells.append(f"{duration(seconds)}, {file.stat().st_size / 1000:,.0f} kB")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=256, help="rows and columns (default %(default)s)")
    side = parser.parse_args().side
    with tempfile.TemporaryDirectory() as folder:
        rows = (row(name, answer, Path(folder)) for name, answer in answers(side))
        print_table(f"CPU time to draw a solved {side}×{side} maze ({machine()})", ["Maze", *SUFFIXES], rows)


if __name__ == "__main__":
    main()
