"""The exact odds along one line of play in a trap maze.

The *survivors* are the players, one for each world, who have made the same moves and are still alive.
A strategy may cross a letter without looking at it, so they need not all have the same health.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from mazeproof._traps.maze import TrapMaze, prior_of
from mazeproof._traps.prior import Correlated, Independent


@dataclass(frozen=True)
class _IndependentSurvivors:
    """There are too many worlds to list, so this keeps the steps taken on each letter."""

    chances: Mapping[str, Fraction]  # 0 or 1 once the letter has been looked at
    share: Fraction  # the chance of what has been seen
    steps: Counter[str]
    first_health: int

    def after(self, steps: Counter[str]) -> "Survivors":
        return replace(self, steps=self.steps + steps)

    def given(self, letter: str, harmful: bool) -> "Survivors":
        chance = self.chances[letter] if harmful else 1 - self.chances[letter]
        return replace(self, chances={**self.chances, letter: Fraction(harmful)}, share=self.share * chance)

    @cached_property
    def by_health(self) -> dict[int, Fraction]:
        masses, total = Counter({self.first_health: 1}), 1
        for letter, steps in self.steps.items():
            unlucky, out_of = self.chances[letter].as_integer_ratio()
            before, masses, total = masses, Counter(), total * out_of
            for health, mass in before.items():
                masses[health] += mass * (out_of - unlucky)
                if health > steps:
                    masses[health - steps] += mass * unlucky
        return {health: self.share * mass / total for health, mass in masses.items() if mass and self.share}


@dataclass(frozen=True)
class _ListedSurvivors:
    prior: Correlated
    events: dict[int, int]  # by health, the worlds whose player has it

    def after(self, steps: Counter[str]) -> "Survivors":
        events = self.events
        for letter, count in steps.items():
            harmed = self._harmed(letter)
            before, events = events, {}
            for health, event in before.items():
                for left, part in (health, event & ~harmed), (health - count, event & harmed):
                    if left > 0 and part:
                        events[left] = events.get(left, 0) | part
        return replace(self, events=events)

    def given(self, letter: str, harmful: bool) -> "Survivors":
        seen = self._harmed(letter) if harmful else ~self._harmed(letter)
        return replace(
            self, events={health: part for health, event in self.events.items() if (part := event & seen)}
        )

    def _harmed(self, letter: str) -> int:
        return self.prior.harmful_events[self.prior.letters.index(letter)]

    @cached_property
    def by_health(self) -> dict[int, Fraction]:
        return {health: self.prior.chance_of(event) for health, event in self.events.items()}


# `after(steps)` walks on, `given(letter, harmful)` keeps those who see that state, and `by_health` is the
# chance of being among them with each health.
Survivors = _IndependentSurvivors | _ListedSurvivors


def at_start(maze: TrapMaze) -> Survivors:
    """Return the players of all worlds, before the first move."""
    prior = prior_of(maze)
    if isinstance(prior, Independent):
        chances = dict(zip(prior.letters, prior.chances, strict=True))
        return _IndependentSurvivors(chances, Fraction(1), Counter(), maze.health)
    return _ListedSurvivors(prior, {maze.health: prior.certain_event})


def chance_of(survivors: Survivors) -> Fraction:
    """Return the chance of being among `survivors`."""
    return sum(survivors.by_health.values(), Fraction(0))
