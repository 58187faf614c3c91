"""How numbers and users' text stand in a message."""

import re

# Controls, line breaks, overrides of direction, and what XML forbids. They are listed because Python's own
# idea of printable leaves out joiners, direction marks and every character newer than its tables.
_NOT_TEXT = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff\ufffe\uffff]"
_END_EMBEDDING, _END_ISOLATE = "\u202c", "\u2069"
_DIRECTION_ENDS = {
    **dict.fromkeys("\u202a\u202b", _END_EMBEDDING),
    **dict.fromkeys("\u2066\u2067\u2068", _END_ISOLATE),
}


def quoted(value: object) -> str:
    """Return a user's value as it should stand in a message: escaped, and cut if long."""
    try:
        text = str(value) if type(value).__name__ == "Decimal" else repr(value)  # 0.5, not Decimal('0.5')
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 40 else text[:37] + "..."


def printable(text: str) -> str:
    """Escape what a terminal would obey rather than show, so that a title or a file's name stays text.

    A change of direction that `text` leaves open is closed, so that it cannot reach what follows.
    """
    if text.isprintable():
        return text
    ends: list[str] = []
    for mark in text:
        if mark in _DIRECTION_ENDS:
            ends.append(_DIRECTION_ENDS[mark])
        elif ends and mark == ends[-1]:
            ends.pop()
    return re.sub(_NOT_TEXT, lambda found: ascii(found[0])[1:-1], text) + "".join(reversed(ends))


def counted(number: int, noun: str) -> str:
    """Return "1 cell" or "2 cells"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_digits(count: int) -> str:
    """Return a count in full, where `str` refuses one of thousands of digits."""
    from decimal import Decimal

    return str(Decimal(count))
