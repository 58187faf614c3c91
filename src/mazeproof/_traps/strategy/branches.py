"""A strategy as a tree of branches with their odds, unfolded only where play is likely to go.

A *fork* is a trap after which the strategy goes on whatever its state. A *branch* runs from the start or a
fork to the next fork or an exit. Legs may be shared, so the whole tree can be exponentially large.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

from mazeproof._core.grid import cells_along, each_cell_along
from mazeproof._core.maze import grid_of
from mazeproof._traps.answer import Leg, TrapAnswer
from mazeproof._traps.strategy.survivors import Survivors, at_start, chance_of

Way = tuple[int, Survivors]  # a leg's number, and those who play it


@dataclass
class Branch:
    """One branch. Its chances are of the whole game unless they say otherwise."""

    depth: int
    harmful: bool | None  # the state of the letter at its fork; None for the first branch
    odds: Fraction  # the chance of that state, for a player who has come to the fork
    health: int | None  # at its beginning; None if that depends on letters that were only crossed
    entered: Fraction  # the chance of beginning it
    finished: Fraction  # the chance of coming to its end and going on or winning
    cells: "array[int]"
    moves: str = ""
    crossed: str = ""  # the letters on its way that may be harmful, but for a fork at its end
    needs_all_harmless: bool = False  # whether it works exactly when none of those is harmful
    ways_on: list[Way] = field(default_factory=list)  # harmless, then harmful; empty at an exit
    children: list["Branch"] = field(default_factory=list)

    @property
    def folded(self) -> bool:
        """Whether it ends at a fork whose branches were not unfolded."""
        return bool(self.ways_on) and not self.children

    def subtree(self) -> Iterator["Branch"]:
        """Yield this branch and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.subtree()


def branches_of(answer: TrapAnswer, most_forks: int) -> list[Branch]:
    """Return the branches in reading order, with the likeliest `most_forks` forks unfolded."""
    if not answer.strategy:
        return []
    answer = replace(answer, strategy=_without_idle_forks(answer.strategy))
    start = grid_of(answer.maze).start
    first = _follow(answer, (0, at_start(answer.maze)), start, depth=0, harmful=None, arrived=Fraction(1))
    for _ in range(most_forks):
        folded = [branch for branch in first.subtree() if branch.folded]
        if not folded:
            break
        parent = max(folded, key=lambda branch: branch.finished)
        parent.children = [
            _follow(answer, way, parent.cells[-1], parent.depth + 1, harmful, parent.finished)
            for harmful, way in zip((False, True), parent.ways_on, strict=True)
        ]
    return list(first.subtree())


def _without_idle_forks(strategy: tuple[Leg, ...]) -> tuple[Leg, ...]:
    """Return the same play, but where both sides of a fork go on alike, one leg runs straight through."""
    legs = list(strategy)
    last_like: dict[Leg, int] = {}
    for number, leg in reversed(list(enumerate(strategy))):
        harmless, harmful = (later and last_like[legs[later]] for later in (leg.harmless, leg.harmful))
        if harmless and harmless == harmful:
            legs[number] = replace(legs[harmless], go=leg.go + legs[harmless].go)
        else:
            legs[number] = Leg(leg.go, harmless, harmful)
        last_like.setdefault(legs[number], number)
    return tuple(legs)


def _follow(
    answer: TrapAnswer, way: Way, cell: int, depth: int, harmful: bool | None, arrived: Fraction
) -> Branch:
    """Play legs from `cell` until an exit or a fork."""
    grid, setting_out = grid_of(answer.maze), way[1]
    entered, healths = chance_of(setting_out), list(setting_out.by_health)
    health = healths[0] if len(healths) == 1 else None
    branch = Branch(
        depth, harmful, entered / arrived, health, entered, Fraction(0), array("i", [cell]), ways_on=[way]
    )
    while len(branch.ways_on) == 1:
        number, survivors = branch.ways_on[0]
        leg = answer.strategy[number]
        cells = array("i", each_cell_along(branch.cells[-1], leg.go, grid.width))[1:]
        branch.cells += cells
        branch.moves += leg.go
        survivors = survivors.after(Counter(filter(str.isalpha, (grid.cells[cell] for cell in cells))))
        branch.ways_on = _ways_on(leg, grid.cells[branch.cells[-1]], survivors)
        going_on = [survivors] if leg.last else [survivors for _, survivors in branch.ways_on]
        branch.finished = sum(map(chance_of, going_on), Fraction(0))

    marks = [grid.cells[cell] for cell in branch.cells[1:]]
    lucky = setting_out
    for letter in dict.fromkeys(filter(str.isalpha, marks[:-1])):
        if chance_of(setting_out.given(letter, True)):
            branch.crossed += letter
            lucky = lucky.given(letter, False)
    branch.needs_all_harmless = branch.finished == chance_of(lucky) and _one_harm_ends_it(branch, marks)
    return branch


def _ways_on(leg: Leg, underfoot: str, survivors: Survivors) -> list[Way]:
    """Return the ways after `leg` that anyone takes."""
    sides = [(leg.harmless, False), (leg.harmful, True)]
    ways = [(later, survivors.given(underfoot, state)) for later, state in sides if later is not None]
    return [way for way in ways if chance_of(way[1])]


def _one_harm_ends_it(branch: Branch, marks: list[str]) -> bool:
    return branch.health is not None and all(
        marks.count(letter) >= branch.health for letter in branch.crossed
    )


def steps_beyond(answer: TrapAnswer, branches: list[Branch]) -> set[tuple[int, int]]:
    """Return the single moves that the strategy makes only after the folded forks of `branches`."""
    if not any(branch.folded for branch in branches):
        return set()
    steps, origins = set(), {0: {grid_of(answer.maze).start}}
    for number, leg in enumerate(answer.strategy):
        for origin in origins.pop(number, ()):
            cells = cells_along(origin, leg.go, answer.maze.width)
            steps |= _steps_along(cells)
            for later in leg.harmless, leg.harmful:
                if later is not None:
                    origins.setdefault(later, set()).add(cells[-1])
    return steps.difference(*(_steps_along(branch.cells) for branch in branches))


def _steps_along(cells: Sequence[int]) -> set[tuple[int, int]]:
    """Return the single moves of a walk without their direction: each as its two cells, the lower first."""
    return {(min(step), max(step)) for step in pairwise(cells)}
