"""Gives an answer a certificate for its upper bound, and only one that the checker accepts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mazeproof._core.budget import Budget
from mazeproof._core.errors import OutOfReach
from mazeproof._core.report import EvidenceError
from mazeproof._traps.answer import TrapAnswer
from mazeproof._traps.certificate import Row, certificate_of
from mazeproof._traps.check.upper_bound import proved_bound
from mazeproof._traps.plain.prover import all_rows


def with_certificate(answer: TrapAnswer, proofs: Iterable[list[Row]], budget: Budget) -> TrapAnswer:
    """Take the first of `proofs` that holds, or else the plain prover's. May raise OverBudgetError.

    The engine's proofs fall short only where moves differ by less than doubles can show.
    """
    maze = answer.maze
    if answer.upper == 1:
        return replace(answer, certificate=certificate_of([], maze.letters))
    budget.require()
    beside_engine = budget.part(memory_bytes=budget.memory_bytes // 4 + 2**24)
    for rows in proofs:
        certificate = certificate_of(beside_engine.paced(rows), maze.letters)
        rows.clear()
        with suppress(EvidenceError):
            if proved_bound(maze, certificate, beside_engine) <= answer.upper:
                return replace(answer, certificate=certificate)
    certificate = certificate_of(all_rows(maze, budget), maze.letters)
    if not answer.lower <= (best := proved_bound(maze, certificate, budget)) <= answer.upper:
        raise OutOfReach(
            f"the solver says {answer.upper} and the checker {best}. This is a fault in mazeproof: "
            "please report it, with the maze"
        )
    return replace(answer, certificate=certificate)
