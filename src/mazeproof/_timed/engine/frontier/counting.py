"""The exact number of paths of each length.

Write a block's counts as a polynomial, with x^length for each path. A path of the maze picks one path in each
block, so the maze's polynomial is the product of the blocks'.
"""

from functools import cache
from math import inf
from sys import getsizeof

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OutOfReach, OverBudgetError
from mazeproof._core.maze import grid_of
from mazeproof._timed.engine.chain import chain_of
from mazeproof._timed.engine.frontier.polynomials import Polynomial, product
from mazeproof._timed.engine.frontier.sweep import memory_for_states, plan_sweep
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.settings import Settings
from mazeproof._timed.shared.limits import memory_beside

# The least that a sweep was seen to need for each unit of its own estimates. These refuse a hopeless map at
# once. A doubtful one is tried, and the kernel refuses it when it has measured what it needs.
_BYTES_PER_STATE = 16
_SECONDS_PER_STATE = 1e-8
_SECONDS_PER_WORD = 5e-11


def count_paths(maze: TimedMaze, budget: Budget, settings: Settings) -> Polynomial:
    """Return the number of paths for each length that has any, shortest first."""
    chain = chain_of(maze, budget)
    if chain is None:
        return {}
    # The largest block is the likeliest to be refused, so it goes first. Small ones are often alike.
    blocks = sorted(chain.blocks, key=lambda block: -grid_of(block).cells.count("."))
    budget = budget.part(memory_bytes=memory_beside(budget, chain.bytes_held))

    def count(block: TimedMaze) -> Polynomial:
        counts = _count_block(block, budget, settings)
        held = getsizeof(counts) + sum(map(getsizeof, counts.values()))
        budget.memory_bytes = max(0, budget.memory_bytes - held)
        return counts

    factors = map(cache(count) if settings.share_blocks else count, blocks)
    return product([{chain.forced: 1}, *factors], budget, settings)


def _count_block(block: TimedMaze, budget: Budget, settings: Settings) -> Polynomial:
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
