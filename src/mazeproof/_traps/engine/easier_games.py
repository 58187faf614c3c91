"""Games in which some letters are harmless from the start. With independent letters, none has a lower chance.

Each letter so removed about halves the search, so these games give upper bounds long before the real one.
"""

from collections.abc import Sequence
from math import prod

from mazeproof._traps.situation import PackedSituation

_WAY_EXPONENT = 0.5  # With health to spare, less likely ways matter more than their chances say.


def easier_starts(
    start: PackedSituation, chances: Sequence[float], ways: Sequence[int], fewest_letters: int
) -> list[PackedSituation]:
    """Return starts with ever fewer letters removed. Those that seem to matter least are removed longest.

    `ways` are sets of letters on walks to an exit. The first game keeps `fewest_letters` letters uncertain.

    >>> starts = easier_starts(PackedSituation(0, 2, 0, 0), [0.5, 0.1, 0.5], [0b011], 1)
    >>> [f"{start.harmless:03b}" for start in starts]
    ['110', '100']
    """
    uncertain = [bit for bit, chance in enumerate(chances) if 0 < chance < 1]
    weights = [prod(1 - chances[bit] for bit in uncertain if way >> bit & 1) ** _WAY_EXPONENT for way in ways]

    def importance(bit: int) -> float:
        use = sum(weight for weight, way in zip(weights, ways, strict=True) if way >> bit & 1)
        return use * chances[bit] / (1 - chances[bit]) ** 2

    uncertain.sort(key=importance)
    return [
        start._replace(harmless=start.harmless | sum(1 << bit for bit in uncertain[:count]))
        for count in range(len(uncertain) - fewest_letters, 0, -1)
    ]
