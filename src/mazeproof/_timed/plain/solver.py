"""The timed game (HDU 1010 "Tempter of the Bone") in plain Python. Run this file on judge input.

The method is depth-first search: extend the path by one cell, and step back when it cannot be finished.
All the skill is in seeing that early. With `left` moves still to make, there are five ways to see it:

1. parity: every move changes the colour of a chessboard, so the door's colour fixes whether `left` is odd;
2. distance: the door is more than `left` moves away even with no walls;
3. cell count: fewer than `left` cells are unused;
4. flood fill: the door can no longer be reached, or fewer than `left` cells can;
5. colours: the path takes the two colours in turn, so it needs half of its cells in each.

The first three are the classic ones, and take seconds on a hard 6×6 maze. The last two make it instant.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator

Cell = tuple[int, int]

PRUNINGS = ("parity", "distance", "cell count", "flood fill", "colours")
ANYWHERE = (-1, -1)  # the door of a map that has no D: the path may end on any cell


def beside(cell: Cell) -> list[Cell]:
    """Return the four cells around `cell`."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


class Search:
    """The search in one maze, with the first `prunings` of PRUNINGS switched on."""

    def __init__(self, rows: list[str], prunings: int = len(PRUNINGS)) -> None:
        marks = {(row, column): mark for row, text in enumerate(rows) for column, mark in enumerate(text)}
        self.start = next(cell for cell in marks if marks[cell] == "S")
        self.door = next((cell for cell in marks if marks[cell] == "D"), ANYWHERE)
        self.unused = {cell for cell in marks if marks[cell] in ".D"}
        self.prunings = prunings

    def flood(self, head: Cell) -> set[Cell]:
        """Return the unused cells that can be reached from `head`. No path goes on past the door."""
        reached = set()
        queue = [head]
        for here in queue:
            for there in beside(here):
                if there in self.unused and there not in reached:
                    reached.add(there)
                    if there != self.door:
                        queue.append(there)
        return reached

    def objections(self, head: Cell, left: int) -> Iterator[bool]:
        """Yield, for each pruning in turn, whether it rules out `left` more moves from `head`."""
        anywhere = self.door == ANYWHERE
        distance = left if anywhere else abs(head[0] - self.door[0]) + abs(head[1] - self.door[1])
        yield (left - distance) % 2 == 1
        yield distance > left
        yield len(self.unused) < left
        reached = self.flood(head)
        yield not (anywhere or self.door in reached) or len(reached) < left
        same_colour = sum((sum(cell) - sum(head)) % 2 == 0 for cell in reached)
        yield same_colour < left // 2 or len(reached) - same_colour < (left + 1) // 2

    def can_go_on(self, head: Cell, left: int) -> bool:
        """Return whether a path that has come to `head` is worth extending."""
        if head == self.door or left <= 0:
            return False
        objections = self.objections(head, left)
        return not any(next(objections) for _ in range(self.prunings))

    def paths(self, time: int) -> Iterator[list[Cell]]:
        """Yield the cells of each path of exactly `time` moves."""
        # A stack rather than recursion, since a path can be longer than Python's recursion limit.
        path = [self.start]
        untried = [beside(self.start) if self.can_go_on(self.start, time) else []]
        while path:
            if not untried[-1]:
                untried.pop()
                self.unused.add(path.pop())
            elif (cell := untried[-1].pop()) in self.unused:
                left = time - len(path)
                path.append(cell)
                if self.door in (cell, ANYWHERE) and left == 0:
                    yield path.copy()
                self.unused.remove(cell)
                untried.append(beside(cell) if self.can_go_on(cell, left) else [])

    def find_path(self, time: int) -> list[Cell] | None:
        """Return the first such path, or None if there is none."""
        return next(self.paths(time), None)


def main() -> None:
    """Read mazes in the judge's format and print YES or NO for each."""
    words = iter(sys.stdin.read().split())
    for first in words:
        height, _, time = int(first), int(next(words)), int(next(words))
        if height == 0:
            break
        rows = [next(words) for _ in range(height)]
        print("YES" if Search(rows).find_path(time) else "NO")


if __name__ == "__main__":
    main()
