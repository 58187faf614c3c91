"""Refuses, before it begins, a step that grows with the map and cannot stop halfway.

Such a step may pass the limits by a little, so that a small map is still answered under the tightest.
"""

from mazeproof._core.budget import Budget
from mazeproof._core.errors import Limit, OutOfReach, OverBudgetError

SPARE_BYTES = 8 * 2**20
SPARE_SECONDS = 0.3
_SPARE_TIMES, _BYTES_PER_TIME = 2**20, 100  # in an answer of `times`, and in its JSON


def require_fit(budget: Budget, size: float, seconds: float = 0) -> None:
    """Raise OverBudgetError unless a step of `size` bytes and so many `seconds` fits."""
    if size > budget.memory_bytes + SPARE_BYTES:
        raise OverBudgetError("memory")
    if seconds > budget.seconds_left() + SPARE_SECONDS:
        raise OverBudgetError("time")


def memory_beside(budget: Budget, size: int) -> int:
    """Return the bytes that are left for other work while the result of such a step is held."""
    return max(0, budget.memory_bytes - max(0, size - SPARE_BYTES))


def most_items(budget: Budget, size: int, seconds: float, beside: int = 0) -> tuple[int, Limit]:
    """Return how many items of this cost fit, with `beside` bytes more, and the limit that decides it."""
    by_memory = max(0, budget.memory_bytes + SPARE_BYTES - beside) // size
    by_time = int((budget.seconds_left() + SPARE_SECONDS) / seconds)
    return (by_time, "time") if by_time < by_memory else (by_memory, "memory")


def beside_list_of_times(budget: Budget, times: int) -> Budget:
    """Return the budget that a list of so many T leaves, or raise OutOfReach if it does not fit."""
    if (size := (times - _SPARE_TIMES) * _BYTES_PER_TIME) <= 0:
        return budget
    if size > budget.memory_bytes:
        raise OutOfReach(
            f"to list up to {times:,} values of T takes a memory of {size // 2**20 + 1} MiB or more"
        )
    rest = budget.part(memory_bytes=budget.memory_bytes - size)
    rest.progress = budget.progress
    return rest


def why_not_counted(limit: Limit, budget: Budget) -> str:
    allowed = "the time allowed" if limit == "time" else f"{budget.memory_bytes / 2**20:.7g} MiB of memory"
    return f"the map is too wide or too long to count its paths in {allowed}"
