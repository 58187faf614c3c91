"""The limit on nesting in TOML and JSON, past which their parsers run out of stack, time or memory."""

import re

from mazeproof._core.errors import MazeError

MAX_NESTING = 32

_BASIC, _LITERAL = r'"(?:[^\\"\n]++|\\.)*+"?', r"'[^'\n]*+'?"
# Strings and comments are matched only to pass over them.
_TOML_TOKEN = "|".join(
    [
        r'"""(?:[^\\"]++|\\[\s\S]|"(?!""))*+"{0,5}',  # """a long string"""
        r"'''[\s\S]*?(?:'{3,5}|\Z)",  # '''another'''
        _BASIC,
        _LITERAL,
        r"#.*",
        r"\[|\]|\{|\}",
        rf"\.(?:[ \t]*+(?:[\w-]++|{_BASIC}|{_LITERAL})[ \t]*+\.){{{MAX_NESTING - 1}}}",  # a.b.c.d ...
    ]
)


def too_deep(line: int | None) -> MazeError:
    return MazeError(f"keys or lists are nested too deeply: the nesting limit is {MAX_NESTING}", line=line)


def deep_toml_line(text: str) -> int | None:
    """Return the line where brackets or a dotted key pass the limit, without parsing the text."""
    depth = 0
    for token in re.finditer(_TOML_TOKEN, text):
        mark = text[token.start()]
        depth = max(0, depth + (mark in "[{") - (mark in "]}"))
        if depth > MAX_NESTING or mark == ".":
            return 1 + text.count("\n", 0, token.start())
    return None


def is_too_deep(value: dict[str, object]) -> bool:
    """Return whether parsed tables and lists pass the limit, `value` itself being the first level."""
    level: list[dict[str, object] | list[object]] = [value]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return False
    return True
