"""Finds the reasons that count cells, colours and corridors, with no kernels."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from mazeproof._core.budget import Budget
from mazeproof._core.frozen import freeze
from mazeproof._core.maze import grid_of
from mazeproof._timed.answer import BlockKind, Reason, reason_of
from mazeproof._timed.check.block_tree import Beyond, bound_from_start, counted_bound, first_cell, most_moves
from mazeproof._timed.check.blocks import Block, blocks_of
from mazeproof._timed.check.bounds import Crossing, evident_crossing, residues_of, totals_of, upper_of
from mazeproof._timed.maze import TimedMaze
from mazeproof._timed.reasons import simplest_reason, survey

Evidence = dict[str, Any]
Finder = Callable[[Block], Evidence]

_BYTES_PER_CELL = 600  # for the blocks of a map, or for the matching of one


def counting_reason(maze: TimedMaze, time: int, budget: Budget) -> Reason | None:
    """Return the simplest reason against `time` that needs neither cases nor a linear program, if any.

    >>> counting_reason(TimedMaze(["S.D.."]), 4, Budget())
    {'kind': 'blocks', 'upper': 2, 'blocks': ()}
    """
    if reason := simplest_reason(time, *survey(maze)):
        return reason
    budget.require(grid_of(maze).area * _BYTES_PER_CELL)
    return (_by_tree if maze.door_anywhere else _by_chain)(maze, time, budget)


def _by_chain(maze: TimedMaze, time: int, budget: Budget) -> Reason | None:
    blocks = list(blocks_of(maze, budget))
    if (upper := sum(len(block.cells) - 1 for block in blocks)) < time:
        return reason_of("blocks", upper=upper, blocks=())
    by_colours = [evident_crossing(block, "block-colours", {}) for block in blocks]

    @cache
    def useful(find: Finder, number: int) -> Evidence:
        block = blocks[number]
        evidence = find(block) if len(block.cells) > 2 else {}
        tighter = evidence and _lengths(evident_crossing(block, "", evidence)) < _lengths(by_colours[number])
        return evidence if tighter else {}

    for kind, finders in _KINDS:
        crossings, claims = by_colours.copy(), []
        for number, block in enumerate(blocks):
            if evidence := {key: value for find in finders for key, value in useful(find, number).items()}:
                crossings[number] = evident_crossing(block, kind, evidence)
                claims.append(_claim(block, crossings[number].upper, evidence))
        if not totals_of(Counter(crossings), budget) >> time & 1:
            return reason_of(kind, upper=upper_of(Counter(crossings)), blocks=freeze(claims))
    return None


def _by_tree(maze: TimedMaze, time: int, budget: Budget) -> Reason | None:
    kind: BlockKind
    for kind in "blocks", "block-colours":
        if (upper := most_moves(maze, kind, (), budget)) < time:
            return reason_of(kind, upper=upper, blocks=())
    claims = []

    def bound_of(block: Block, gates: Beyond) -> int:
        by_colours, evidence = counted_bound(block, gates, {}), _bottleneck(block)
        if (by_flow := counted_bound(block, gates, evidence)) < by_colours:
            claims.append(_claim(block, by_flow, {"first": first_cell(block)} | evidence))
        return by_flow

    upper = bound_from_start(maze, bound_of, budget)
    return reason_of("flow", upper=upper, blocks=freeze(claims)) if upper < time else None


def _claim(block: Block, upper: int, evidence: Evidence) -> Evidence:
    rows, columns = block.box
    return {
        "entry": divmod(block.entry, block.maze.width),
        "corner": (rows[0], columns[0]),
        "upper": upper,
    } | evidence


def _lengths(crossing: Crossing) -> set[int]:
    return {length for residue in crossing.residues for length in crossing.lengths(residue)}


def _strip(block: Block) -> Evidence:
    rows, columns = block.box
    return {"strip": True} if len(block.cells) == len(rows) * len(columns) else {}


def _residues(block: Block) -> Evidence:
    modulus, residues = residues_of(block)
    return {"modulus": modulus, "residues": sorted(residues)}


def _bottleneck(block: Block) -> Evidence:
    """Mark the minimum cut of a maximum 2-matching, which flows from the entry's colour to the other."""
    block.require_fit(len(block.cells) * _BYTES_PER_CELL)
    colour = {cell: block.colour(cell) for cell in block.each_cell()}
    spare = {cell: 1 if cell in (block.entry, block.exit) else 2 for cell in block.cells}
    # A move that is not in the matching points away from the entry's colour, and one that is points back.
    onward = {cell: [] if colour[cell] else block.neighbours(cell) for cell in block.each_cell()}
    stuck: set[int] = set()  # all that can be reached from a cell whose spare moves find no partner
    for first in block.cells:
        while spare[first] and not colour[first] and first not in stuck:
            block.budget.require()
            before, queue = {first: first}, [first]
            for cell in queue:
                if colour[cell] and spare[cell]:
                    break
                reached = [near for near in onward[cell] if near not in before and near not in stuck]
                before |= dict.fromkeys(reached, cell)
                queue += reached
            else:
                stuck.update(queue)
                break
            spare[first] -= 1
            spare[cell] -= 1
            while cell != first:
                onward[before[cell]].remove(cell)
                onward[cell].append(before[cell])
                cell = before[cell]
    marked = {cell for cell in block.cells if (cell in stuck) == colour[cell]}
    rows, columns = block.box
    width = block.maze.width
    return {
        "bottleneck": ["".join(".#"[row * width + column in marked] for column in columns) for row in rows]
    }


_KINDS: Sequence[tuple[BlockKind, Sequence[Finder]]] = (
    ("block-colours", ()),
    ("strip", (_strip,)),
    ("flow", (_strip, _bottleneck)),
    ("residue", (_strip, _residues)),
    ("residue", (_strip, _bottleneck, _residues)),
)
