"""Branch-and-cut for the longest path that leaves one remainder.

In a corridor maze the first and the last corridor fix a path's length modulo 4. The longest path of one
remainder may be far shorter than that of the other, and the lengths between them then have no path.
"""

from collections.abc import Generator

import numpy as np

from mazeproof._timed.engine.bounds.branch_and_cut import BranchAndCut
from mazeproof._timed.engine.bounds.tree import Fixings, Node


class OneResidue(BranchAndCut):
    """All of `possible`, and each path given but "", must leave one remainder by the block's modulus.

    It splits on the corridors at the two ends until a node's walks all leave that remainder, or none does.
    """

    def _explore(self, node: Node) -> Generator[None, None, list[Node]]:
        closed, undecided = self._at_the_ends(node.fixings)
        modulus, remainders = self._lp.graph.residues(closed)
        if node.bound % modulus not in remainders:
            node.bound = -1
            return []
        if len(remainders) == 1 or not undecided:
            return (yield from super()._explore(node))
        # A corridor that is the only way to some remainder parts the cases soonest.
        corridor = min(undecided, key=lambda corridor: len(self._lp.graph.residues([*closed, corridor])[1]))
        node.children = tuple(Node((*node.fixings, (corridor, side)), node.bound) for side in (0, 1))
        return list(node.children)

    def _at_the_ends(self, fixings: Fixings) -> tuple[list[int], list[int]]:
        """Return the corridors at the ends that the fixings close, and those that leave a choice."""
        fixed, ends = dict(fixings), self._lp.ends
        closed, undecided = [], []
        for end in ends[-1]:
            corridors = np.flatnonzero((ends[:-1] == end).any(axis=1)).tolist()
            taken = any(fixed.get(corridor) for corridor in corridors)
            closed += [corridor for corridor in corridors if not fixed.get(corridor, not taken)]
            if len(left := [corridor for corridor in corridors if corridor not in closed]) > 1:
                undecided += [corridor for corridor in left if corridor not in fixed]
        return closed, undecided
