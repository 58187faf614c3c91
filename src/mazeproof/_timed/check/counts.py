"""Checks what can be seen of counts of paths without counting them all again."""

from collections.abc import Mapping
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import reduce
from typing import Any

from mazeproof._core.budget import Budget
from mazeproof._core.report import require
from mazeproof._core.wording import quoted
from mazeproof._timed.check.facts import Facts


def check_counts(record: Mapping[str, Any], budget: Budget) -> None:
    """Require that the "counts" and "total" of `times` agree with each other and with its lists of T."""
    counts, total = record.get("counts"), record.get("total")
    if total is not None:
        require_count(total, '"total"')
        require(Decimal(total) >= len(record["feasible"]), '"total" is less than one for each feasible T')
        require(record["feasible"] or total == "0", '"total" is not 0, but no T is feasible')
    if counts is None:
        return
    require(isinstance(counts, Mapping), '"counts" must be an object')
    require(record.get("count_refusal") is None, "the counts are both given and said to be out of reach")
    for count in budget.paced(counts.values()):
        require_count(count, "each count")
        require(count != "0", "each count must be positive")
    feasible, unknown = (
        sum(str(time) in counts for time in budget.paced(record[key])) for key in ("feasible", "unknown")
    )
    fault = "the counts must be for exactly the feasible T"
    require(feasible == len(record["feasible"]) and feasible + unknown == len(counts), fault)
    if total is not None:
        add = Context(prec=MAX_PREC, Emax=MAX_EMAX).add
        added = reduce(add, map(Decimal, budget.paced(counts.values())), Decimal(0))
        require(added == Decimal(total), '"total" is not the sum of the counts')


def require_count(count: Any, name: str) -> None:
    is_digits = isinstance(count, str) and count.isascii() and count.isdecimal()
    require(is_digits and (count == "0" or count[0] != "0"), f"{name} must be a whole number in a string")


def require_shortest_count(count: str, facts: Facts) -> None:
    true = in_digits(facts.shortest_paths)
    require(count == true, f"the shortest paths are counted as {quoted(count)}, but there are {quoted(true)}")


def in_digits(count: int) -> str:
    return str(Decimal(count))  # `str` refuses an integer of thousands of digits.
