"""What a checker found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Report:
    """The outcome of `check`. It is true exactly when the status is "passed".

    Attributes:
        status: "passed" if the evidence holds, "failed" if it does not or the answer is wrong, and
            "undecided" for an UNKNOWN, a NO that could be neither verified nor refuted, or under
            `strict` any claim that is left unverified.
        verified, unverified: In words, what was shown, and what the answer claims beyond that.
        fault: Why it failed.
    """

    status: Literal["passed", "failed", "undecided"]
    verified: tuple[str, ...] = ()
    unverified: tuple[str, ...] = ()
    fault: str | None = None

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __str__(self) -> str:
        lines = [f"{self.status}: {self.fault}" if self.fault else self.status]
        lines += [f"  verified: {claim}" for claim in self.verified]
        lines += [f"  not verified: {claim}" for claim in self.unverified]
        return "\n".join(lines)


class EvidenceError(Exception):
    """A checker found a fault. It never leaves the library: `check` turns it into a failed report."""


def require(condition: object, fault: str) -> None:
    """Fail the check with `fault` unless `condition` holds."""
    if not condition:
        raise EvidenceError(fault)
