"""Closes in on the longest path of one remainder, which settles the gaps of that remainder above it."""

from mazeproof._core.budget import Budget
from mazeproof._timed.engine.bounds.one_residue import OneResidue
from mazeproof._timed.engine.bounds.proof import BlockProof
from mazeproof._timed.engine.local_search.finder import PathFinder
from mazeproof._timed.length_set import LengthSet, at_least, highest, up_to
from mazeproof._timed.settings import Settings


class ResidueTop:
    """Gives `finder` longer paths of one remainder, and lowers `proof`'s bound on them."""

    def __init__(self, residue: int, proof: BlockProof, finder: PathFinder, settings: Settings) -> None:
        self.residue = residue
        self._proof = proof
        self._finder = finder
        self._lengths = proof.lengths & proof.by_residue[residue]
        self.tree = OneResidue(proof.block, self._lengths, self._longest_known(), settings)
        self._steps = self.tree.steps()

    def run(self, top: LengthSet, seconds: float, budget: Budget) -> None:
        """Work until each length in the set `top` is either passed or ruled out, or for about `seconds`."""
        tree, turn = self.tree, budget.part(seconds)
        tree.budget = budget
        tree.offer(self._longest_known())
        try:
            while up_to(at_least(top, len(tree.path) + 1), tree.upper) and not (
                tree.finished or turn.spent()
            ):
                next(self._steps, None)
        finally:
            if tree.path:
                self._finder.offer(tree.path)
            self._proof.limit_residue(self.residue, tree.upper, tree.certifier())

    def _longest_known(self) -> str:
        known = self._finder.paths()
        return known.path(highest(found)) if (found := known.lengths & self._lengths) else ""
