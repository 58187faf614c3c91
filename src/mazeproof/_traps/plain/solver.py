"""The traps game (SDOI2011 "Maze Exploration") in plain Python. Run this file on judge input.

A *world* is the set of letters that are harmful, as a bit mask, and has a weight.
The player *knows* two sets of letters, `harmless` and `harmful`.
A cell is *free* if it is floor or a trap known to be harmless. Walking on free cells costs nothing.

Memoising single steps goes wrong, because a player can walk in a circle: a state would wait for its own
value. So we memoise whole *moves*: walk over free cells, then take one step onto a trap that is not free.
Each move teaches a letter or costs health, so no state can come back. From a harmful trap a move is one
single step, since the trap may touch several free regions; coming back to it would cost health again.

A state's *mass* is the total weight of the worlds that best play wins from there, among those that agree
with what is known. Stepping on a new letter splits these worlds in two, so that move is worth the mass of
the harmless branch plus that of the harmful one. Nothing is divided until the end, so all is exact.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
State = tuple[int, int, int, int]  # cell, health, harmless letters, harmful letters
Weigh = Callable[[int, int], int]  # the weight of the worlds that agree with (harmless, harmful)


class Solver:
    """Best play in one maze. Cells are numbered row by row. `letters[i]` is the letter of bit i."""

    def __init__(self, rows: Sequence[str], letters: str, weigh: Weigh) -> None:
        self.width = len(rows[0])
        self.cells = "".join(rows)
        self.bits = [1 << letters.index(mark) if mark.isalpha() else 0 for mark in self.each(self.cells)]
        self.neighbours = [self.beside(cell) for cell in self.each(range(len(self.cells)))]
        self.weigh = weigh
        self.reaches: dict[tuple[int, int], tuple[int, list[int]]] = {}
        self.best: dict[State, tuple[int, int]] = {}  # state: its mass, and the cell to head for

    def each(self, items: Iterable[Item]) -> Iterable[Item]:
        """Every long loop goes through here, so that a subclass can set a time limit."""
        return items

    def beside(self, cell: int) -> list[int]:
        """Return the cells one step from `cell`."""
        near = [cell - self.width, cell + self.width]
        near += [cell - 1] if cell % self.width else []
        near += [cell + 1] if (cell + 1) % self.width else []
        return [other for other in near if 0 <= other < len(self.cells) and self.cells[other] != "#"]

    def walk(self, cell: int, harmless: int) -> dict[int, int]:
        """Return every cell that a move from a free cell can reach, each with the cell before it."""
        before = {cell: cell}
        queue = [cell]
        for here in self.each(queue):
            for there in self.neighbours[here]:
                if there not in before:
                    before[there] = here
                    if not self.bits[there] & ~harmless:
                        queue.append(there)
        return before

    def reach(self, cell: int, harmless: int) -> tuple[int, list[int]]:
        """Return a cell that stands for all with the same moves as `cell`, and the cells to head for."""
        if self.bits[cell] & ~harmless:
            return cell, self.neighbours[cell]
        if (cell, harmless) not in self.reaches:
            reached = self.walk(cell, harmless)
            exits = [there for there in self.each(reached) if self.cells[there] == "@"]
            moves = cell, exits[:1] or [there for there in self.each(reached) if self.bits[there] & ~harmless]
            for there in self.each(reached):
                if not self.bits[there] & ~harmless:
                    self.reaches[there, harmless] = moves
        return self.reaches[cell, harmless]

    def outcomes(self, state: State, target: int) -> list[State]:
        """Return what can follow a move to `target`: for a new letter, harmless and then harmful."""
        _, health, harmless, harmful = state
        bit = self.bits[target]
        if not bit & ~harmless:
            return [(target, health, harmless, harmful)]
        hurt = target, health - 1, harmless, harmful | bit
        return [hurt] if bit & harmful else [(target, health, harmless | bit, harmful), hurt]

    def known(self, state: State) -> tuple[State, tuple[int, int] | None]:
        """Return the state that stands for `state`, and what `play` gives if that needs no more search."""
        cell, health, harmless, harmful = state
        possible = self.weigh(harmless, harmful) if health else 0
        if possible == 0:
            return state, (0, -1)
        if self.cells[cell] == "@":
            return state, (possible, cell)
        state = self.reach(cell, harmless)[0], health, harmless, harmful
        return state, self.best.get(state)

    def search(self, state: State) -> Iterator[State]:
        """Fill in `best[state]`. Yield each later state whose own search must come first."""
        cell, _, harmless, harmful = state
        best = 0, -1
        for target in self.each(self.reach(cell, harmless)[1]):
            mass = 0
            for outcome in self.outcomes(state, target):
                later, found = self.known(outcome)
                if found is None:
                    yield later
                    found = self.best[later]
                mass += found[0]
            if mass > best[0]:
                best = mass, target
            if mass == self.weigh(harmless, harmful):
                break
        self.best[state] = best

    def play(self, state: State) -> tuple[int, int]:
        """Return the mass of `state`, and the cell that best play heads for (-1 if all is lost)."""
        state, found = self.known(state)
        # A stack rather than recursion, since play can go deeper than Python's recursion limit.
        searches = [] if found else [self.search(state)]
        while searches:
            if later := next(searches[-1], None):
                searches.append(self.search(later))
            else:
                searches.pop()
        return found or self.best[state]

    def chance(self, health: int) -> Fraction:
        """Return the best chance of leaving alive."""
        if "@" not in self.cells:
            return Fraction(0)
        return Fraction(self.play((self.cells.index("$"), health, 0, 0))[0], self.weigh(0, 0))


def main() -> None:
    """Read one maze in the judge's format and print the best chance."""
    words = sys.stdin.read().split()
    height, _, kinds, health = map(int, words[:4])
    rows = words[4 : 4 + height]
    weights = [int(word) for word in words[4 + height :]]

    @cache
    def weigh(harmless: int, harmful: int) -> int:
        known = harmless | harmful
        return sum(weight for world, weight in enumerate(weights) if world & known == harmful)

    chance = Solver(rows, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[:kinds], weigh).chance(health)
    thousandths = int(chance * 1000 + Fraction(1, 2))  # Exact ties round up.
    print(f"{thousandths // 1000}.{thousandths % 1000:03}")


if __name__ == "__main__":
    main()
