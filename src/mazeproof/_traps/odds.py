"""Checks the three ways in which a user may give the odds, and reads their numbers exactly."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Number
from string import ascii_uppercase

from mazeproof._core.errors import PartError
from mazeproof._core.frozen import FrozenMap
from mazeproof._core.repair import plain_text
from mazeproof._core.wording import quoted

MAX_WEIGHT_BITS = 20
MAX_SCENARIOS = 2**20
MAX_DIGITS = 100  # With 26 letters, a result then stays inside what Python will print.
_TOO_LARGE = 10**MAX_DIGITS
_SCENARIO_FORM = 'the harmful letters must be text such as "AB", or "" for none'

Exact = int | float | str | Fraction | Decimal


def exact_number(value: object, what: str, part: str, index: int | str) -> Fraction:
    """Return `value` as it was written: 0.1 is 1/10, and "40%" is 2/5."""
    text = plain_text(str(value)).strip() if isinstance(value, (str, Number)) and _printable(value) else ""
    spelt = re.fullmatch(
        r"(-?\d+) ?/ ?(0*[1-9]\d*)|([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?) ?(%?)", text
    )
    if not spelt or len(text) > 3 * MAX_DIGITS:
        raise PartError(
            f'{what} must be a number such as 0.4, "2/5" or "40%", not {quoted(value)}', part, index
        )
    top, bottom, decimal, percent = spelt.groups()
    number = Fraction(int(top), int(bottom)) if top else Fraction(decimal) / (100 if percent else 1)
    if max(abs(number.numerator), number.denominator) > _TOO_LARGE:
        raise PartError(f"{what} has more than {MAX_DIGITS} digits, which is the limit", part, index)
    return number


def clean_chances(harmful: object) -> FrozenMap[str, Fraction]:
    """Return the chance of each letter, in alphabetical order."""
    if not isinstance(harmful, Mapping):
        raise PartError("harmful must give a chance for each letter, such as A = 0.5", "harmful")
    chances: dict[str, Fraction] = {}
    for key, value in harmful.items():
        letter = _letters(key) or ""
        if len(letter) != 1 or len(key.strip()) != 1:
            raise PartError(f"{quoted(key)} is not a letter from A to Z", "harmful", str(key))
        if letter in chances:
            raise PartError(f"the letter {letter} has two chances", "harmful", key)
        chances[letter] = exact_number(value, f"the chance of {letter}", "harmful", key)
        if not 0 <= chances[letter] <= 1:
            cause = f'the chance of {letter} must be from 0 to 1 (or "0%" to "100%"), not {value}'
            raise PartError(cause, "harmful", key)
    return FrozenMap(dict(sorted(chances.items())))


def clean_weights(weights: object) -> tuple[int, ...]:
    """Return the judge's table of 2^k whole weights."""
    if not isinstance(weights, Iterable) or isinstance(weights, (str, Mapping, Set)):
        raise PartError("weights must be a list of numbers", "weights")
    table = list(weights)
    if len(table) > 2**MAX_WEIGHT_BITS:
        raise PartError(f"{len(table)} weights are given, and the limit is 2^{MAX_WEIGHT_BITS}", "weights")
    if len(table).bit_count() != 1:
        raise PartError(
            f"k letters need 2^k weights (1, 2, 4, 8, ...), and {len(table)} are given", "weights"
        )
    return _whole_weights(table, "weights")


def clean_scenarios(scenarios: object, cells: str) -> tuple[tuple[str, int], ...]:
    """Return (harmful letters, whole weight) pairs for the map that has these `cells`."""
    pairs = scenarios.items() if isinstance(scenarios, Mapping) else scenarios
    shape = 'scenarios must be pairs of harmful letters and a weight, such as ("AB", 3)'
    if not isinstance(pairs, Iterable):
        raise PartError(shape, "scenarios")
    on_map = set(cells)
    worlds: list[str] = []
    weights = []
    for index, pair in enumerate(pairs):
        if index == MAX_SCENARIOS:
            raise PartError(f"there are more than {MAX_SCENARIOS} scenarios, which is the limit", "scenarios")
        if not (isinstance(pair, (tuple, list)) and len(pair) == 2):
            raise PartError(shape, "scenarios", index)
        world = _letters(pair[0])
        if world is None:
            raise PartError(f"{_SCENARIO_FORM}, not {quoted(pair[0])}", "scenarios", index)
        if sign := _sign_of_a_word(pair[0], world, on_map):
            cause = f"{quoted(pair[0])} reads as a word ({sign}); {_SCENARIO_FORM}"
            raise PartError(cause, "scenarios", index)
        worlds.append(world)
        weights.append(pair[1])
    return tuple(zip(worlds, _whole_weights(weights, "scenarios"), strict=True))


def _printable(value: object) -> bool:
    """Return False for a number so long that `str` would refuse it."""
    return not isinstance(value, (int, Fraction)) or max(abs(value.numerator), value.denominator) < 10**1000


def _letters(text: object) -> str | None:
    """Return the distinct letters of "b, A" as "AB", or None if it holds anything else."""
    if not isinstance(text, str) or not (text := plain_text(text)).isascii():
        return None
    letters = set(text.upper()) - set(", ")
    return "".join(sorted(letters)) if letters.issubset(ascii_uppercase) else None


def _sign_of_a_word(text: str, letters: str, on_map: set[str]) -> str | None:
    """Return what shows that `text` is prose such as "SAFE" or "B and C", which is not read as letters."""
    typed = "".join(filter(str.isalpha, plain_text(text))).upper()
    if typed == letters:
        return None
    if strays := [letter for letter in typed if letter not in on_map]:
        return f"{strays[0]} is not on the map, and the letters are not in alphabetical order"
    return "it repeats a letter" if len(typed) > len(letters) else None


def _whole_weights(given: list[object], part: str) -> tuple[int, ...]:
    """Return whole numbers in the proportions of `given`."""
    weights = [weight for weight in given if type(weight) is int]
    if len(weights) < len(given):
        weights, denominators = [], []
        for index, weight in enumerate(given):
            number = weight if type(weight) is int else exact_number(weight, "a weight", part, index)
            weights.append(number.numerator)
            denominators.append(number.denominator)
        scale = 1
        for denominator in set(denominators):
            if (scale := lcm(scale, denominator)) > _TOO_LARGE:
                raise PartError(f"the weights' common denominator has more than {MAX_DIGITS} digits", part)
        for index, denominator in enumerate(denominators):
            weights[index] *= scale // denominator
    if not any(weights):
        raise PartError("the weights are all zero, so no world is possible", part)
    if min(weights) < 0:
        raise PartError("a weight cannot be negative", part, weights.index(min(weights)))
    if max(weights) > _TOO_LARGE:
        cause = f"a weight has more than {MAX_DIGITS} digits, which is the limit"
        raise PartError(cause, part, weights.index(max(weights)))
    return tuple(weights)
