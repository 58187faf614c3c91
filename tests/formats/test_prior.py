"""A joint distribution gives the chances that its listed worlds add up to."""

from fractions import Fraction
from string import ascii_uppercase

from hypothesis import given
from hypothesis import strategies as st

from mazeproof import TrapMaze


@given(st.sampled_from([1, 3, 8, 9, 17, 26]), st.data())
def test_the_chance_of_any_sighting_is_the_sum_over_its_worlds(count, data):
    letters, masks = ascii_uppercase[:count], st.integers(0, 2**count - 1)
    table = data.draw(st.dictionaries(masks, st.integers(1, 10**30), min_size=1, max_size=12))
    scenarios = {
        "".join(letter for bit, letter in enumerate(letters) if world >> bit & 1): weight
        for world, weight in table.items()
    }
    seen, truth = data.draw(masks) & data.draw(masks), data.draw(st.sampled_from(list(table)) | masks)
    agreeing = sum(weight for world, weight in table.items() if world & seen == truth & seen)
    prior = TrapMaze(f"${letters}@", 1, scenarios=scenarios)._prior
    assert prior.chance(seen & ~truth, seen & truth) == Fraction(agreeing, sum(table.values()))
