"""Finds where a pasted maze ends: at the heading of its output, or at a Markdown fence with prose below."""

import re
from collections.abc import Iterator
from itertools import chain

from mazeproof._formats.source import whole_text

# The patterns are left uncompiled, since a clean file needs none of them.
# No judge's map can spell "output": the letter U would need 2^21 weights.
_OUTPUT = r"(?i)output|输出|輸出"
_BEFORE_OUTPUT = (
    r"(?i)(?:(?:sample|example|expected|correct|standard|test|the|样例|樣例|示例)[ #0-9]*|[ #*_=>(\[【-])*\Z"
)
_LONGEST_HEADING = 60
_FENCE = r"(?:```|~~~)"
_TOML_EDGE = (
    rf"(?im)^[ \t]*(?:{_FENCE}(?!\w* ?=).*|[* ]*(?:(?:sample|example|expected) )?(?:in|out)put[ #*:0-9]*)$"
)
_TOML_KEY = r"""(?m)^[ \t]*+(?:[\w"'.-]++[ \t]*+=|\[++[ \t]*+\w++[ \t]*+\]++[ \t]*+$)"""


def output_heading(text: str, start: int, end: int) -> int | None:
    """Return where a heading such as `Sample Output` begins, if one does from `start` up to `end`."""
    word = re.compile(_OUTPUT).search(text, start, end + _LONGEST_HEADING)
    if word is None:
        return None
    before = re.compile(_BEFORE_OUTPUT).search(
        text, max(start, word.start() - _LONGEST_HEADING), word.start()
    )
    assert before
    return before.start() if before.start() < end else None


def above_output(text: str) -> str:
    """Return `text` without the heading of its output and all that follows."""
    return text[: output_heading(text, 0, len(text))]


def unfenced_numbers(pieces: Iterator[str]) -> Iterator[str]:
    """Yield the text of a judge's input without its fences, and without prose below the last of them."""
    for piece in pieces:
        if not ("`" in piece or "~" in piece):
            yield piece
            continue
        mark = min(piece.index(mark) for mark in "`~" if mark in piece)
        yield piece[:mark]
        rest = above_output(whole_text(chain([piece[mark:]], pieces)))
        # Text above a start or a header is not dropped, or a maze would be lost with it.
        mazes = re.finditer(r"\$|(?<![0-9])[0-9]++\s++[0-9]++\s++[0-9]", rest)
        last = max((found.end() for found in mazes), default=0)
        prose = re.compile(rf"(?i){_FENCE}\s*+[^\n0-9`~]*?[^\W\dxsd]").search(rest, last)
        yield re.sub(r"`|~{3,}", " ", rest[: prose.start() if prose else None])


def unfenced_map(drawing: str) -> str:
    """Return a drawing up to its closing fence, or the heading of its output."""
    return re.split(_FENCE, above_output(drawing), maxsplit=1)[0]


def unfenced_toml(text: str) -> str:
    """Return the TOML between two fences or headings, on the lines where it stood.

    If some keys lie outside them, only the fences go.
    """
    keys = re.compile(_TOML_KEY)
    if first_key := keys.search(text):
        edges = [edge.span() for edge in re.finditer(_TOML_EDGE, text)]
        start = max((end for _, end in edges if end <= first_key.start()), default=0)
        end = min((start for start, _ in edges if start > first_key.start()), default=len(text))
        if not keys.search(text, end):
            return "\n" * text.count("\n", 0, start) + text[start:end]
    return without_fences(text)


def without_fences(text: str) -> str:
    return re.sub(rf"(?m)^[ \t]*{_FENCE}\w*[ \t]*$", "", text)
