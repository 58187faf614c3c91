"""The exact number of paths of each length.

Write a block's counts as a polynomial, with x^length for each path. A path of the maze picks one path in each
block, so the maze's polynomial is the product of the blocks'.
"""

from functools import cache
from math import inf
from sys import getsizeof

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OUT_OF_BUDGET, OutOfReach, OverBudgetError, limit_passed
from mazeproof._core.maze import grid_of
from mazeproof._timed.api import has_large_kernels
from mazeproof._timed.engine.frontier.polynomials import Polynomial, product
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.room import memory_beside
from mazeproof._timed.settings import DEFAULT, Settings

# The least that a sweep was seen to need for each unit of its own estimates. These refuse a hopeless map at
# once. A doubtful one is tried, and the kernel refuses it when it has measured what it needs.
_BYTES_PER_STATE = 16
_SECONDS_PER_STATE = 1e-8
_SECONDS_PER_WORD = 5e-11


def count_paths(
    maze: TimedMaze, budget: Budget, settings: Settings = DEFAULT, limit: int | None = None
) -> dict[int, int]:
    """Return the number of paths for each length that has any, shortest first, or raise `OutOfReach`.

    `limit` is the user's limit of memory, for that message, if `budget` has only a part of it.

    >>> count_paths(TimedMaze(["S..", "...", "..D"]), Budget())
    {4: 6, 6: 4, 8: 2}
    """
    try:
        if has_large_kernels(settings):
            return _count_by_blocks(maze, budget, settings)
        from mazeproof._timed.plain.counts import count_plainly

        return count_plainly(maze, budget)
    except OUT_OF_BUDGET as error:
        memory = f"{(limit or budget.memory_bytes) / 2**20:.7g} MiB of memory"
        allowed = "the time allowed" if limit_passed(error) == "time" else memory
        raise OutOfReach(f"the map is too wide or too long to count its paths in {allowed}") from None


def _count_by_blocks(maze: TimedMaze, budget: Budget, settings: Settings) -> Polynomial:
    from mazeproof._timed.engine.chain import chain_of

    chain = chain_of(maze, budget)
    if chain is None:
        return {}
    # The largest block is the likeliest to be refused, so it goes first. Small ones are often alike.
    blocks = sorted(chain.blocks, key=lambda block: -grid_of(block).cells.count("."))
    budget = budget.part(memory_bytes=memory_beside(budget, chain.bytes_held))

    def count(block: TimedMaze) -> Polynomial:
        counts = _count_block(block, budget, settings)
        budget.memory_bytes = max(
            0, budget.memory_bytes - getsizeof(counts) - sum(map(getsizeof, counts.values()))
        )
        return counts

    factors = map(cache(count) if settings.share_blocks else count, blocks)
    return product([{chain.forced: 1}, *factors], budget, settings)


def _count_block(block: TimedMaze, budget: Budget, settings: Settings) -> Polynomial:
    from mazeproof._timed.engine.frontier.sweep import memory_for_states, plan_sweep

    sweep = plan_sweep(block, grid_of(block).area, budget, settings)
    memory = memory_for_states(sweep, budget)
    if sweep.states == inf:
        raise OutOfReach("the map is too wide to count its paths, with any amount of time and memory")
    if sweep.states * _BYTES_PER_STATE > memory:
        raise OverBudgetError("memory")
    least_seconds = sweep.states * _SECONDS_PER_STATE + sweep.words * _SECONDS_PER_WORD / budget.threads
    if least_seconds > budget.seconds_left():
        raise OverBudgetError("time")
    pairs = sweep.count(budget.seconds_left(), memory, budget.threads)
    return {length: count for length, digits in pairs if (count := int.from_bytes(digits, "little"))}
