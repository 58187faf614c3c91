"""How long a fill puzzle of each grade takes to make, and how many walls it has."""

import argparse
import time
from itertools import product
from statistics import median

from benchmarks.harness import duration, machine, print_table
from mazeproof import generate
from mazeproof._core.budget import Budget
from mazeproof._timed.puzzles.grade import GRADES, puzzle_grade


def row(side, grade, anywhere, seeds):
    seconds, walls = [], []
    for seed in seeds:
        began = time.process_time()
        maze = generate("timed", puzzle=grade, size=side, door_anywhere=anywhere, seed=seed)
        seconds.append(time.process_time() - began)
        walls.append("".join(maze.map).count("X") / side**2)
        assert puzzle_grade(maze, Budget()).name == grade
    door = "anywhere" if anywhere else "fixed"
    times = duration(median(seconds)), duration(max(seconds))
    return f"{side}×{side}", grade, door, *times, f"{min(walls):.0%} to {max(walls):.0%}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[6, 10, 15])
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("--count", type=int, default=10, help="of seeds")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    print_table(
        f"Making fill puzzles, {options.count} seeds each ({machine()}). CPU time.",
        ["Size", "Grade", "Door", "Median", "Slowest", "Walls"],
        (row(*case, seeds) for case in product(options.sides, GRADES, [False, True])),
    )


if __name__ == "__main__":
    main()
