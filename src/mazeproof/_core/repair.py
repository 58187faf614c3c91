"""Repairs text as people paste it: its typography, the headings around a maze, and Markdown fences.

The patterns are left uncompiled, since a clean file needs none of them.
"""

import re
from collections.abc import Iterator
from itertools import islice

# Unicode's own normal forms would also turn a stray "™" into the two traps T and M.
_TYPOGRAPHY: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys([0xA0, 0x2002, 0x2003, 0x2009, 0x202F, 0x3000], " "),
    **dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]),  # invisible
    0x1A: " ",  # the end-of-file mark of old judge data
    0x2026: "...",
    0x3002: ".",
}
STRAIGHT_QUOTES = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'}

# The word that marks the heading of an output. No judge's map can spell it: U would need 2^21 weights.
_OUTPUT = r"(?i)output|输出|輸出"
# The part of that heading before the word, such as "Sample ", "## Expected " or "【样例".
_BEFORE_OUTPUT = (
    r"(?i)(?:(?:sample|example|expected|correct|standard|test|the|样例|樣例|示例)[ #0-9]*|[ #*_=>(\[【-])*\Z"
)
_LONGEST_HEADING = 60
_FENCE = r"(?:```|~~~)"
# A fence, then a letter that no timed map has, as in "``` Why is this NO?".
_PROSE = rf"(?i){_FENCE}\s*+[^\n0-9`~]*?[^\W\dxsd]"
# A trap maze's start "$", or a header such as "4 4 5".
_PART_OF_A_MAZE = r"\$|(?<![0-9])[0-9]++\s++[0-9]++\s++[0-9]"
# A line above or below TOML, such as "```toml" or "**Sample Input 1:**".
_TOML_EDGE = (
    rf"(?im)^[ \t]*(?:{_FENCE}(?!\w* ?=).*|[* ]*(?:(?:sample|example|expected) )?(?:in|out)put[ #*:0-9]*)$"
)
# A line of TOML, such as "health = 2" or "[[scenario]]".
_TOML_KEY = r"""(?m)^[ \t]*+(?:[\w"'.-]++[ \t]*+=|\[++[ \t]*+\w++[ \t]*+\]++[ \t]*+$)"""
SEPARATOR_LINE = r'(?im)^[ \t]*+"?sep=."?[ \t,;]*+$'  # "sep=;", which tells Excel a file's separator
# The heading of a grid, such as "**Sample Input 1:**", on its own line or before the grid on its line.
_INPUT_HEADING = (
    r"(?im)^[ \t#*]*+(?:(?:sample|example|test|puzzle) )?(?:input|输入|輸入)(?:样例)?"
    r"(?:[ #]*+[0-9]*+[:* \t]*+$|[:*]++|[ \t](?!\w* ?=))"
)


def plain_text(text: str) -> str:
    """Undo what word processors and input methods do to typed text.

    >>> plain_text("S\\N{HORIZONTAL ELLIPSIS}\\N{FULLWIDTH LATIN CAPITAL LETTER D}")
    'S...D'
    """
    return text if text.isascii() and "\x1a" not in text else text.translate(_TYPOGRAPHY)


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


def unfenced_judge_input(text: str) -> str:
    """Return `text`, which begins at a fence, without its fences and without prose below the last of them."""
    text = above_output(text)
    # Text above a start or a header is not dropped, or a maze would be lost with it.
    last = max((found.end() for found in re.finditer(_PART_OF_A_MAZE, text)), default=0)
    prose = re.compile(_PROSE).search(text, last)
    return re.sub(r"`|~{3,}", " ", text[: prose.start() if prose else None])


def unfenced_map(drawing: str) -> str:
    """Return a drawing up to its closing fence, or the heading of its output."""
    return re.split(_FENCE, above_output(drawing), maxsplit=1)[0]


def without_grid_headings(text: str, tildes_are_marks: bool) -> str:
    """Return a bare grid on the lines where it stood, without its headings, fences or `sep=` line."""
    text = re.sub(SEPARATOR_LINE, "", above_output(text), count=1)
    fence = "```" if tildes_are_marks or text.count("~") > 6 else _FENCE
    fences = list(islice(re.finditer(rf"(?m)^[ \t]*+{fence}[a-z]*+[ \t]*+$", text), 3))
    if len(fences) == 2:
        text = "\n" * text.count("\n", 0, fences[0].end()) + text[fences[0].end() : fences[1].start()]
    return re.sub(_INPUT_HEADING, "", text, count=1)


def toml_repairs(text: str) -> Iterator[str]:
    """Yield `text` with more and more repairs, so that a title keeps its own typography if it can."""
    yield text
    yield (unfenced := _unfenced_toml(text))
    yield _without_fences(plain := plain_text(text))
    yield unfenced.translate(STRAIGHT_QUOTES)
    yield (plain := _unfenced_toml(plain))
    yield plain.translate(STRAIGHT_QUOTES)


def _unfenced_toml(text: str) -> str:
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
    return _without_fences(text)


def _without_fences(text: str) -> str:
    return re.sub(rf"(?m)^[ \t]*{_FENCE}\w*[ \t]*$", "", text)
