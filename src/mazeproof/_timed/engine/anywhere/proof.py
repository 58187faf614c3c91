"""The evidence that limits the moves in and beyond each block, and the reasons that are made of it.

docs/certificates.md gives the format of the reasons.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from mazeproof._core.frozen import freeze
from mazeproof._core.maze import grid_of
from mazeproof._native import proofs
from mazeproof._timed.answer import BlockKind, Reason, reason_of
from mazeproof._timed.engine.anywhere.block_tree import BlockTree, Way
from mazeproof._timed.engine.bounds.proof import bottleneck_of, moves_by_cover
from mazeproof._timed.engine.gates import Gates
from mazeproof._timed.length_set import highest, progression, up_to
from mazeproof._timed.maze import TimedMaze

Evidence = Callable[[], dict[str, Any]]  # called only if a reason needs it, since it can be large

_KINDS: Sequence[BlockKind] = ("blocks", "block-colours", "flow", "branch-and-cut")  # the simplest first


def gates_of(ways: Iterable[Way], moves_in: Callable[[int], int]) -> dict[int, int]:
    """Return the most moves beyond each gate, given the most in and beyond each branch."""
    gates: dict[int, int] = {}
    for gate, moves, _, branch in ways:
        gates[gate] = max(gates.get(gate, 0), moves + (moves_in(branch) if branch >= 0 else 0))
    return gates


class BranchProof:
    """All that can be certified of one block. The moves beyond its gates may only fall from call to call."""

    def __init__(self, block: TimedMaze) -> None:
        self.block = block
        _, same, other = proofs.survey(grid_of(block).cells, block.width)
        self.cells = same + other
        self._entry_colour = sum(block.start)
        self._by_colours = 2 * min(same - 1, other), 2 * min(same, other) - 1  # to each colour
        self._cover = ""
        self._by_cover = self.cells
        self._by_tree: tuple[int, Evidence] | None = None

    @property
    def has_cover(self) -> bool:
        return bool(self._cover)

    def limit_by_cover(self, cover: str) -> None:
        self._cover, self._by_cover = cover, moves_by_cover(self.block, cover)

    def limit_by_tree(self, upper: int, evidence: Evidence) -> None:
        if self._by_tree is None or upper < self._by_tree[0]:
            self._by_tree = upper, evidence

    def moves_to(self, gate: int, by_flow: bool = True) -> int:
        """Return the most moves from the entry to a gate."""
        colour = (sum(divmod(gate, self.block.width)) + self._entry_colour) % 2
        return self._moves(colour, by_flow, by_flow and self._cover[gate : gate + 1] == "1")

    def _moves(self, colour: int, by_flow: bool, marked: bool = False) -> int:
        moves = self._by_colours[colour]
        if by_flow and self._cover:
            moves = min(moves, self._by_cover - marked)
        return moves - (moves - colour) % 2

    def _counted(self, gates: Gates, by_flow: bool) -> int:
        beyond = (self.moves_to(gate, by_flow) + moves for gate, moves in gates.items())
        return max(self._moves(0, by_flow), self._moves(1, by_flow), *beyond)

    def bound(self, gates: Gates, kind: BlockKind = _KINDS[-1]) -> tuple[int, Evidence | None]:
        """Return the most moves in and beyond the block that a reason of this kind allows, and why."""
        if kind == "blocks":
            return self.cells - 1 + max(gates.values(), default=0), None
        best: tuple[int, Evidence | None] = self._counted(gates, False), None
        if kind != "block-colours" and self._cover and (upper := self._counted(gates, True)) < best[0]:
            best = upper, lambda: {"bottleneck": bottleneck_of(self.block, self._cover)}
        if kind == "branch-and-cut" and self._by_tree and self._by_tree[0] < best[0]:
            best = self._by_tree
        return best


class OneParity:
    """What branch-and-cut sees of a block: the paths whose length has one parity.

    Every beginning of a path is a path, so no length passes the longest of these by more than one.
    """

    def __init__(self, proof: BranchProof, gates: Gates, parity: int) -> None:
        self._proof = proof
        self.block, self.cells = proof.block, proof.cells
        self.lengths = progression(parity, proof.bound(gates)[0])

    def limit(self, ground: str, upper: int, evidence: Evidence) -> None:
        if (lengths := up_to(self.lengths, upper)) != self.lengths:
            self._proof.limit_by_tree(highest(lengths) + 1, evidence)


def reason_against(time: int, tree: BlockTree, blocks: Sequence[BranchProof]) -> Reason | None:
    """Return the simplest certified reason why every path has fewer than `time` moves, if there is one."""
    return next(filter(None, (_reason(kind, time, tree, blocks) for kind in _KINDS)), None)


def _reason(kind: BlockKind, time: int, tree: BlockTree, blocks: Sequence[BranchProof]) -> Reason | None:
    uppers: list[int] = []
    claimed = []
    for branch, proof in zip(tree.branches, blocks, strict=True):
        upper, evidence = proof.bound(gates_of(branch.ways, uppers.__getitem__), kind)
        uppers.append(upper)
        if evidence:
            claimed.append((branch, upper, evidence))
    if (total := max(gates_of(tree.first_ways, uppers.__getitem__).values())) >= time:
        return None
    claims = [
        {
            "entry": branch.in_map(grid_of(branch.block).start),
            "first": branch.in_map(grid_of(branch.block).cells.index(".")),
            "corner": branch.corner,
            "upper": upper,
        }
        | evidence()
        for branch, upper, evidence in claimed
    ]
    return reason_of(kind, upper=total, blocks=freeze(claims))
