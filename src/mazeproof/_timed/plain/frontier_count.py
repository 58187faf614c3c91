"""Counts paths by length in plain Python, for when there are no kernels. It suits maps up to about 10 wide.

The sweep passes the cells row by row, and chooses at each which edges to the right and down the path uses.
The chosen edges form pieces of path. A *state* gives each cell not yet passed at which a piece stops its
*mate*, the piece's other end. A cell that can take no more edges has the mate _FULL.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OverBudgetError
from mazeproof._core.maze import grid_of
from mazeproof._timed.maze import TimedMaze, trusted_maze
from mazeproof._timed.shared.limits import require_fit

_FULL = -1
_TERMINAL = -2  # the mate of the start and the door, and then of whatever cell leads to one
_BYTES_PER_STATE = 1500
_BYTES_PER_CELL = 100
_SECONDS_PER_CELL = 3e-7  # before the sweep begins

_State = frozenset[tuple[int, int]]


def count_plainly(maze: TimedMaze, budget: Budget) -> dict[int, int]:
    """Return the number of paths for each length that has any, or raise OverBudgetError."""
    area = maze.height * maze.width
    require_fit(budget, _BYTES_PER_CELL * area, _SECONDS_PER_CELL * area)
    if maze.width > maze.height:
        maze = trusted_maze(tuple(map("".join, zip(*maze.map, strict=True))))
    grid = grid_of(maze)
    cells = grid.cells
    floor = [cell for cell, mark in enumerate(cells) if mark != "X"]
    # A state's counts are packed in one integer, with this many bytes for each length. A cell has at most
    # two choices, so no count exceeds 2^len(floor).
    size = len(floor) // 8 + 1
    bits = 8 * size
    counts = {frozenset((cells.index(mark), _TERMINAL) for mark in "SD"): 1}
    for passed, cell in enumerate(floor):
        ahead = [there for _, there in grid.steps(cell) if there > cell and cells[there] != "X"]
        most_states = budget.memory_bytes // (_BYTES_PER_STATE + (passed + maze.width) * bits // 7)
        following: defaultdict[_State, int] = defaultdict(int)
        for state, packed in counts.items():
            budget.require()
            if len(counts) + len(following) > most_states:
                raise OverBudgetError("memory")
            for after, edges in _advance(state, cell, ahead):
                following[after] += packed << edges * bits
        counts = following
    packed = counts.get(frozenset(), 0)
    digits = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    by_length = (int.from_bytes(digits[at : at + size], "little") for at in range(0, len(digits), size))
    return {length: count for length, count in enumerate(by_length) if count}


def _advance(state: _State, cell: int, ahead: list[int]) -> Iterator[tuple[_State, int]]:
    """Yield each state that passing `cell` can give, with the number of edges that it chose."""
    mates = dict(state)
    mate = mates.pop(cell, None)
    if mate is None or mate == _FULL:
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
