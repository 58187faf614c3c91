"""The tree that branch-and-cut grows, and the certificate that is written from it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeproof._native import proofs
from mazeproof._timed.length_set import LengthSet, highest, up_to

Fixings = tuple[tuple[int, int], ...]  # (variable, 0 or 1)

_SCALES = (2, 24, 1680, 2**20, 2**28)  # The search uses the last; a certificate, the first that serves.


@dataclass(frozen=True)
class Weighting:
    """A multiplier for each junction, and then for each of the `cuts`. Any weighting proves some bound."""

    cuts: NDArray[np.int32]
    multipliers: NDArray[np.float64]

    def rounded(self, scale: int) -> NDArray[np.int64]:
        """Return the multipliers in whole units of 1 / scale."""
        return np.rint(self.multipliers * scale).astype(np.int64)

    def bound(self, pool: proofs.CutPool, fixings: Fixings, scale: int = _SCALES[-1]) -> int | None:
        """Return the bound that the rounded multipliers prove, exactly, for paths that obey `fixings`."""
        return pool.bound(self.cuts, self.rounded(scale), scale, fixings)


@dataclass(eq=False)
class Node:
    """No path that obeys `fixings` is longer than `bound`, as `weighting` proves if there is one.

    Its two children, if it was split, fix one more variable: to 0, and to 1.
    """

    fixings: Fixings
    bound: int
    weighting: Weighting | None = None
    children: tuple["Node", ...] = ()


def certificate(root: Node, pool: proofs.CutPool, possible: LengthSet, upper: int) -> dict[str, Any]:
    """Return the "cuts" and the "tree" which prove that no length in the set `possible` exceeds `upper`.

    Requires that every leaf's bound is at most `upper`, and that some length in `possible` is more.
    """
    places: dict[int, int] = {}  # where each cut that is used stands in the certificate

    def leaf(weighting: Weighting, fixings: Fixings) -> dict[str, Any]:
        for scale in _SCALES:
            bound = weighting.bound(pool, fixings, scale)
            if bound is not None and highest(up_to(possible, bound)) <= upper:
                break
        multipliers = weighting.rounded(scale).tolist()
        junctions = len(multipliers) - len(weighting.cuts)
        of_cuts = zip(weighting.cuts.tolist(), multipliers[junctions:], strict=True)
        return {
            "scale": scale,
            "junctions": multipliers[:junctions],
            "cuts": [[places.setdefault(cut, len(places)), weight] for cut, weight in of_cuts if weight],
        }

    tree: list[Any] = []
    pending = [root]
    while pending:
        node = pending.pop()
        if node.weighting is not None and node.bound <= upper:
            tree.append(leaf(node.weighting, node.fixings))
        else:
            without, within = node.children
            tree.append(within.fixings[-1][0])
            pending += [within, without]
    cuts = [
        {"inside": inside, "boundary": boundary, "odd" if odd else "visit": chosen}
        for odd, inside, boundary, chosen in map(pool.cut, places)
    ]
    return {"cuts": cuts, "tree": tree}
