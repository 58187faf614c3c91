"""Writes the certificate that no strategy is better. docs/certificates.md explains its rows."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from mazeproof._core.frozen import FrozenMap

Probe = tuple[int, int, int, int]  # the health, the letter's number, the rows after good and bad news
Row = tuple[int, int, int, Sequence[int], Sequence[int], Sequence[Probe] | None]  # no probes: by tolls


def certificate_of(rows: Iterable[Row], letters: str) -> Mapping[str, Any]:
    """Return the certificate of `rows`, in which bit i of a set of letters stands for `letters[i]`.

    >>> certificate_of([(0b10, 0, 2, [4, 7], [], [(2, 0, 0, 0)])], "AC")
    {'kind': 'states', 'rows': ('C;;2;4 7;;2A0/0',)}
    """

    @cache
    def spelt(mask: int) -> str:
        return "".join(letter for bit, letter in enumerate(letters) if mask >> bit & 1)

    def text(row: Row) -> str:
        harmless, harmful, health, cells, bases, probes = row
        tries = [f"{left}{letters[letter]}{good}/{bad}" for left, letter, good, bad in probes or ()]
        tries += ["tolls"] * (probes is None)
        lists = " ".join(map(str, cells)), " ".join(map(str, bases)), " ".join(tries)
        return ";".join([spelt(harmless), spelt(harmful), str(health), *lists])

    return FrozenMap({"kind": "states", "rows": tuple(map(text, rows))})
