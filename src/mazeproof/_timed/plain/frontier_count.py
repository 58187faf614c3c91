"""Counts paths in plain Python, for when there are no kernels. It suits maps up to about 10 wide.

The sweep passes the cells row by row, and chooses at each which edges to the right and down the path uses.
The chosen edges form pieces of path. A *state* gives each cell not yet passed at which a piece stops its
*mate*, the piece's other end. A cell that can take no more edges has the mate _FULL.
A door that is anywhere is one more cell, passed last, that lies beside all but the start.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._core.maze import grid_of
from mazeproof._timed.maze import TimedMaze, trusted_maze
from mazeproof._timed.reasons import survey
from mazeproof._timed.shared.limits import require_fit

_FULL = -1
_TERMINAL = -2  # the mate of the start and the door, and then of whatever cell leads to one
_BYTES_PER_STATE = 1500
_BYTES_PER_CELL = 100
_SECONDS_PER_CELL = 3e-7  # before the sweep begins

_State = frozenset[tuple[int, int]]


def count_plainly(maze: TimedMaze, budget: Budget) -> dict[int, int]:
    """Return the number of paths for each length that has any. Each count may raise OverBudgetError."""
    # A state's counts are packed in one integer, with this many bytes for each length. A cell has at most
    # two choices, and one of the cells may be the last, so no count exceeds floor * 2^floor.
    floor = _floor(maze)
    size = (floor + floor.bit_length()) // 8 + 1
    packed = _sweep(maze, budget, 8 * size)
    digits = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    by_length = (int.from_bytes(digits[at : at + size], "little") for at in range(0, len(digits), size))
    return {length: count for length, count in enumerate(by_length) if count}


def total_plainly(maze: TimedMaze, budget: Budget) -> int:
    """Return the number of paths of all lengths."""
    return _sweep(maze, budget, 0)


def one_length_plainly(maze: TimedMaze, time: int, budget: Budget) -> int:
    """Return the number of paths of `time` moves."""
    if time == _floor(maze) - 1:
        return _sweep(maze, budget, 0, covering=True)
    _require_room(maze, budget)
    if not maze.door_anywhere and time == survey(maze).shortest:
        return count_shortest(maze, budget)
    return count_plainly(maze, budget).get(time, 0)


def count_shortest(maze: TimedMaze, budget: Budget) -> int:
    """Return the number of shortest paths to the door. This needs no sweep, so the map may be wide."""
    grid = grid_of(maze)
    unseen, door = bytearray(map("X".__ne__, grid.cells)), grid.goal
    ways = {grid.start: 1}  # to each cell at one distance
    while ways and door not in ways:
        before, ways = ways, defaultdict(int)
        budget.require()
        for cell in before:
            unseen[cell] = False
        for cell, count in before.items():
            for _, there in grid.steps(cell):
                if unseen[there]:
                    ways[there] += count
    return ways.get(door, 0)


def _floor(maze: TimedMaze) -> int:
    return grid_of(maze).area - grid_of(maze).cells.count("X")


def _require_room(maze: TimedMaze, budget: Budget) -> None:
    area = grid_of(maze).area
    require_fit(budget, _BYTES_PER_CELL * area, _SECONDS_PER_CELL * area)


def _sweep(maze: TimedMaze, budget: Budget, bits: int, covering: bool = False) -> int:
    """Return the sum of 2^(bits * length) over all paths, or over those that cover every cell."""
    _require_room(maze, budget)
    if maze.width > maze.height:
        maze = trusted_maze(tuple(map("".join, zip(*maze.map, strict=True))))
    grid = grid_of(maze)
    cells, start = grid.cells, grid.start
    floor = [cell for cell, mark in enumerate(cells) if mark != "X"]
    door = len(cells) if maze.door_anywhere else grid.goal
    counts = {frozenset([(start, _TERMINAL), (door, _TERMINAL)]): 1}
    for passed, cell in enumerate(floor):
        ahead = [there for _, there in grid.steps(cell) if there > cell and cells[there] != "X"]
        if maze.door_anywhere and cell != start:
            ahead.append(door)
        most_states = budget.memory_bytes // (_BYTES_PER_STATE + (passed + maze.width) * max(1, bits) // 7)
        following: defaultdict[_State, int] = defaultdict(int)
        for state, packed in counts.items():
            budget.require()
            if len(counts) + len(following) > most_states:
                raise OverBudgetError("memory")
            for after, edges in _advance(state, cell, ahead, covering):
                following[after] += packed << edges * bits
        counts = following
    if maze.door_anywhere:  # The edge to that door is no move.
        return counts.get(frozenset([(door, _FULL)]), 0) >> bits
    return counts.get(frozenset(), 0)


def _advance(state: _State, cell: int, ahead: list[int], covering: bool) -> Iterator[tuple[_State, int]]:
    """Yield each state that passing `cell` can give, with the number of edges that it chose."""
    mates = dict(state)
    mate = mates.pop(cell, None)
    if mate == _FULL or (mate is None and not covering):
        yield frozenset(mates.items()), 0
    if mate == _FULL:
        return
    for chosen in combinations(ahead, 2 if mate is None else 1):
        ends = [mates.get(there, there) for there in chosen] + ([] if mate is None else [mate])
        closes_a_loop = ends[0] == chosen[1] if mate is None else mate == chosen[0]
        if _FULL not in ends and not closes_a_loop:
            after = mates | dict.fromkeys(chosen, _FULL) | {ends[0]: ends[1], ends[1]: ends[0]}
            after.pop(_TERMINAL, None)
            yield frozenset(after.items()), len(chosen)
