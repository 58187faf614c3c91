"""A part of a case's budget, for one stage of the search."""

from math import inf
from time import monotonic

from mazeproof._budget import Budget


def part_of(budget: Budget, seconds: float = inf, memory_bytes: int | None = None) -> Budget:
    """Return a budget that ends within `seconds`, and no later than `budget`."""
    part = Budget(threads=budget.threads)
    part.deadline = min(budget.deadline, monotonic() + seconds)
    part.memory_bytes = budget.memory_bytes if memory_bytes is None else max(0, memory_bytes)
    return part
