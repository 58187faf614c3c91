"""What is known of the letters before play, in one canonical form however it was written down.

A *world* is a set of harmful letters, as a bit mask: bit i stands for the i-th letter that is on the map.
Letters that are not on the map are summed out, and a joint distribution that happens to be independent
is recognised as such. So equal distributions give equal priors, equal digests and the same search.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, prod
from operator import add
from string import ascii_uppercase


@dataclass(frozen=True)
class Independent:
    """Letter `letters[i]` is harmful with chance `chances[i]`, whatever the others are."""

    letters: str
    chances: tuple[Fraction, ...]

    @property
    def total(self) -> int:
        """A common denominator of every chance."""
        return prod(chance.denominator for chance in self.chances)

    def chance(self, harmless: int, harmful: int) -> Fraction:
        """Return the chance that the letters of both masks are as named."""
        factors = (
            (1 - chance if harmless >> bit & 1 else 1) * (chance if harmful >> bit & 1 else 1)
            for bit, chance in enumerate(self.chances)
        )
        return Fraction(prod(factors))

    def spelling(self) -> str:
        return " ".join(map("{}={}".format, self.letters, self.chances))


@dataclass(frozen=True)
class Correlated:
    """The possible `worlds`, in rising order, with positive `weights` that share no factor."""

    letters: str
    worlds: tuple[int, ...]
    weights: tuple[int, ...]

    @property
    def total(self) -> int:
        """A common denominator of every chance."""
        return sum(self.weights)

    def chance(self, harmless: int, harmful: int) -> Fraction:
        """Return the chance that the letters of both masks are as named."""
        pairs = zip(self.worlds, self.weights, strict=True)
        agreeing = (weight for world, weight in pairs if world & harmful == harmful and not world & harmless)
        return Fraction(sum(agreeing), self.total)

    def spelling(self) -> str:
        return " ".join([self.letters, *map("{}:{}".format, self.worlds, self.weights)])


Prior = Independent | Correlated


def from_weights(letters: str, weights: Sequence[int]) -> Prior:
    """Return the prior of the judge's table, in which bit 0 of an index stands for A."""
    table = list(weights)
    for bit in reversed(range(len(weights).bit_length() - 1)):
        if ascii_uppercase[bit] not in letters:
            table = _sum_out(table, bit)
    return _canonical(letters, {world: weight for world, weight in enumerate(table) if weight})


def from_scenarios(letters: str, scenarios: Iterable[tuple[str, int]]) -> Prior:
    """Return the prior of (harmful letters, weight) pairs."""
    bits = {letter: 1 << bit for bit, letter in enumerate(letters)}
    table: dict[int, int] = {}
    for harmful, weight in scenarios:
        if weight:
            world = sum(bits.get(letter, 0) for letter in harmful)
            table[world] = table.get(world, 0) + weight
    return _canonical(letters, table)


def _sum_out(table: list[int], bit: int) -> list[int]:
    run = 1 << bit
    merged: list[int] = []
    for first in range(0, len(table), 2 * run):
        merged += map(add, table[first : first + run], table[first + run : first + 2 * run])
    return merged


def _canonical(letters: str, table: dict[int, int]) -> Prior:
    worlds = sorted(table)
    weights = [table[world] for world in worlds]
    chances = _independent_chances(len(letters), worlds, weights)
    if chances is not None:
        return Independent(letters, chances)
    factor = gcd(*weights)
    return Correlated(letters, tuple(worlds), tuple(weight // factor for weight in weights))


def _independent_chances(count: int, worlds: list[int], weights: list[int]) -> tuple[Fraction, ...] | None:
    """Return each letter's chance if the letters are independent, else None.

    The last letter is independent of the rest exactly when the half of the table where it is harmful is
    a multiple of the half where it is not. Then either half describes the rest.
    """
    chances = []
    for bit in reversed(range(count)):
        split = sum(world >> bit & 1 == 0 for world in worlds)
        harmless_mass, harmful_mass = sum(weights[:split]), sum(weights[split:])
        chances.append(Fraction(harmful_mass, harmless_mass + harmful_mass))
        if harmless_mass and harmful_mass:
            if [world | 1 << bit for world in worlds[:split]] != worlds[split:]:
                return None
            halves = zip(weights[:split], weights[split:], strict=True)
            if any(low * harmful_mass != high * harmless_mass for low, high in halves):
                return None
            worlds, weights = worlds[:split], weights[:split]
    return tuple(reversed(chances))
